//! Seeds from text and from floating point.

use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::encoded_number::{is_invalid_encoded_number, parse_encoded_int64};
use super::messages::format_value;
use crate::base::error::{Result, ensure, error};

/// A signed or unsigned decimal integer of 64 bits is that number, and so is an encoded
/// `@i64@…$i64$`. Any other text is hashed. White space around the text is ignored.
pub fn seed_from_text(text: &str) -> u64 {
    let text = text.trim();
    let parse_signed =
        || text.parse().ok().or_else(|| parse_encoded_int64(text)).map(i64::cast_unsigned);
    text.parse().ok().or_else(parse_signed).unwrap_or_else(|| xxh64(text.as_bytes(), 0))
}

/// An integer that a double holds exactly. Any other number is rejected, since it may have been rounded.
pub fn seed_from_float(number: f64) -> Result<u64> {
    ensure!(
        number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64,
        Recipe,
        "`seed` is {number:?}, but a floating-point seed must be whole and within 2^53; give it as text"
    );
    Ok((number as i64).cast_unsigned())
}

pub(super) fn from_json(value: &Value) -> Result<u64> {
    match value {
        // Hashing an invalid number would generate a map, but not the intended one.
        Value::String(text) if !is_invalid_encoded_number(text.trim()) => Ok(seed_from_text(text)),
        Value::Number(number) => {
            match number.as_u64().or(number.as_i64().map(i64::cast_unsigned)) {
                Some(seed) => Ok(seed),
                None => seed_from_float(number.as_f64().unwrap_or(f64::NAN)),
            }
        }
        _ => Err(error!(
            Recipe,
            "`seed` is {}, but must be a whole number or text",
            format_value(value)
        )),
    }
}
