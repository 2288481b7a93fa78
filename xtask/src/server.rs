//! Serves a bundle to this machine's browsers. A request can reach nothing on disk.

use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use tiny_http::{Header, Response};

use crate::bundle::Bundle;

pub struct Server {
    http: tiny_http::Server,
    bundle: Bundle,
}

impl Server {
    /// Port 0 is any free one.
    pub fn new(bundle: Bundle, port: u16) -> Result<Self> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(anyhow::Error::from_boxed)
            .with_context(|| format!("cannot listen on port {port}; pick another with --port"))?;
        Ok(Self { http, bundle })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.http.server_addr())
    }

    /// Handles requests until the process exits.
    pub fn run(&self) {
        for request in self.http.incoming_requests() {
            let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
            let name = if path.is_empty() { "index.html" } else { path };
            let response = match self.bundle.files.get(name) {
                Some(contents) => {
                    Response::from_data(&**contents).with_header(get_content_type(name))
                }
                None => Response::from_string("Not found").with_status_code(404),
            };
            // A browser may close the connection at any time.
            request.respond(response).ok();
        }
    }
}

fn get_content_type(name: &str) -> Header {
    let media_type = mime_guess::from_path(name).first_or_text_plain();
    Header::from_bytes("Content-Type", media_type.as_ref()).expect("media types are ASCII")
}
