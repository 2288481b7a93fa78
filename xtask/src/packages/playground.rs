//! The playground: a static page, and the same wasm library as in the C package.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::bundle::Bundle;
use crate::platform::Target;
use crate::server::Server;
use crate::{native, notices};

const LIBRARY: &str = "tilewright.wasm";
const MAX_LIBRARY_BYTES: usize = 2_000_000;

/// It runs in any browser, so the targets are ignored.
pub fn write(sh: &Shell, _: &[Target], directory: &Path) -> Result<Vec<PathBuf>> {
    let path = directory.join("playground");
    bundle(sh)?.write(&path)?;
    Ok(vec![path])
}

pub fn serve(sh: &Shell, port: u16) -> Result<()> {
    let server = Server::new(bundle(sh)?, port)?;
    println!("The playground is at {} until you press Ctrl+C.", server.url());
    server.run();
    Ok(())
}

pub fn bundle(sh: &Shell) -> Result<Bundle> {
    let mut bundle = Bundle::default();
    bundle.add_directory("", "samples/playground")?;
    bundle.files.retain(|name, _| !name.starts_with("tests/"));
    bundle.add_file(LIBRARY, native::build(sh, "tilewright", Target::Wasm)?)?;
    let size = bundle.files[LIBRARY].len();
    ensure!(size < MAX_LIBRARY_BYTES, "{LIBRARY} has {size} bytes, of {MAX_LIBRARY_BYTES} allowed");
    notices::add(sh, &mut bundle, "", "tilewright")?;
    Ok(bundle)
}
