//! Numbers encoded as JSON strings, which recipe format 1 accepts.
//!
//! GameMaker's `json_stringify` writes them. A stored recipe must give the same map in every host,
//! and an undecoded seed would be hashed as text, so they are decoded here and not in a binding.

/// Decodes `@i64@HEX$i64$`. A negative value is in two's complement, or has a minus sign.
pub fn parse_encoded_int64(text: &str) -> Option<i64> {
    let digits = text.strip_prefix("@i64@")?.strip_suffix("$i64$")?;
    let unsigned = u64::from_str_radix(digits, 16).map(u64::cast_signed);
    unsigned.or_else(|_| i64::from_str_radix(digits, 16)).ok()
}

/// Whether `text` encodes NaN, an infinity or a malformed int64.
pub fn is_invalid_encoded_number(text: &str) -> bool {
    let is_malformed = text.starts_with("@i64@") && parse_encoded_int64(text).is_none();
    is_malformed || matches!(text, "@@nan$$" | "@@infinity$$" | "@@-infinity$$")
}
