//! Decodes the text files that the command reads.

use std::borrow::Cow;

use anyhow::{Result, ensure};

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "it is not valid {}; save it as UTF-8", encoding.name());
    Ok(text)
}
