//! Shared parts of the error messages about recipes.

use serde_json::Value;

use crate::base::error::{Error, error};

/// The maximum number of characters of input that a message quotes.
const MAX_QUOTED_CHARS: usize = 60;
/// The Jaro-Winkler similarity above which a known name is suggested.
const MIN_SIMILARITY: f64 = 0.75;

/// The error for a `name` that is not among `known_names`, which suggests the most similar one.
/// `prefix` is the dotted key that precedes the name.
pub fn unknown_name_error<'a>(
    noun: &str,
    prefix: &str,
    name: &str,
    known_names: impl Iterator<Item = &'a str>,
) -> Error {
    let (name, known_names) = (truncate_text(name), Vec::from_iter(known_names));
    let similarity = |other: &str| strsim::jaro_winkler(&name.to_ascii_lowercase(), other);
    let closest = known_names.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    let hint = match closest.filter(|closest| similarity(closest) > MIN_SIMILARITY) {
        Some(closest) => format!("did you mean `{closest}`?"),
        None if known_names.is_empty() => "there are none".into(),
        None => format!("there are: {}", known_names.join(", ")),
    };
    error!(Recipe, "`{prefix}{name}` is not a {noun}; {hint}")
}

/// `value` as JSON, truncated for a message.
pub fn format_value(value: &Value) -> String {
    truncate_text(&value.to_string())
}

pub fn truncate_text(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
