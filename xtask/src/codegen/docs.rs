//! Doc comments: reading them from Rust, and rewriting the C names in them for other languages.

use std::collections::BTreeMap;

use syn::{Attribute, Expr, ExprLit, Lit, Meta};

/// The doc comment's paragraphs and list items, one on each line.
pub fn read_docs(attributes: &[Attribute]) -> String {
    let mut text = String::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        if let Meta::NameValue(pair) = &attribute.meta
            && let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &pair.value
        {
            let line = line.value();
            text += if line.is_empty() || line.starts_with(" - ") { "\n" } else { " " };
            text += line.trim();
        }
    }
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Splits a function's docs into its description and its parameters' docs. Those are list items
/// such as ``- `x`: the column.`` or ``- `x`, `y`: the cell.``
pub fn split_parameter_docs(docs: &str) -> (String, BTreeMap<String, String>) {
    let (mut description, mut parameters) = (Vec::new(), BTreeMap::new());
    for line in docs.lines() {
        match line.strip_prefix("- `").and_then(|item| item.split_once("`: ")) {
            Some((names, text)) => {
                let (first, rest) = text.split_at(text.ceil_char_boundary(1));
                let sentence = first.to_uppercase() + rest;
                parameters.extend(names.split("`, `").map(|name| (name.into(), sentence.clone())));
            }
            None => description.push(line),
        }
    }
    (description.join("\n"), parameters)
}

/// Replaces each constant (`TW_EDGE_WALL`) or prefix of constants (`TW_EDGE_`) in `docs`.
pub fn rewrite_constants(docs: &str, rewrite: impl Fn(&str) -> String) -> String {
    let (mut result, mut rest) = (String::new(), docs);
    while let Some(start) = rest.find("TW_") {
        let (before, tail) = rest.split_at(start);
        let end = tail.find(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '_');
        let (name, after) = tail.split_at(end.unwrap_or(tail.len()));
        result += before;
        result += &rewrite(name);
        rest = after;
    }
    result + rest
}
