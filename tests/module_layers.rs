//! Each top-level module of src/ may use only the modules before it, which also rules out cycles.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[rustfmt::skip]
const LAYERS: [&str; 13] = [
    "base", "grid", "automaton", "noise", "map", "navigation", "autotile", "art", "level", "world",
    "recipe", "runtime", "capi",
];

fn tokenize(source: &str) -> Vec<TokenTree> {
    source.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn is_token(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// The tokens after a leading `::`.
fn strip_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [first, second, rest @ ..] if is_token(first, ":") && is_token(second, ":") => Some(rest),
        _ => None,
    }
}

/// The first segment of a path, or of each path in a `{...}` group.
fn list_first_segments(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(group) = token else { return vec![token.to_string()] };
    let tokens = Vec::from_iter(group.stream());
    let paths = tokens.split(|token| is_token(token, ","));
    paths.filter_map(<[_]>::first).flat_map(list_first_segments).collect()
}

/// The items of the crate root that `tokens` name, in a module `depth` levels below the root.
fn find_root_items(tokens: &[TokenTree], depth: usize) -> Vec<String> {
    let mut items = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = group.delimiter() == Delimiter::Brace
                && index.checked_sub(2).is_some_and(|index| is_token(&tokens[index], "mod"));
            let inner_depth = depth + usize::from(is_module);
            items.extend(find_root_items(&Vec::from_iter(group.stream()), inner_depth));
        }
        let mut path = Some(&tokens[index..]);
        let root_prefix =
            if is_token(token, "crate") { vec!["crate"] } else { vec!["super"; depth] };
        for segment in root_prefix {
            path = path
                .and_then(<[_]>::split_first)
                .filter(|(first, _)| is_token(first, segment))
                .and_then(|(_, rest)| strip_separator(rest));
        }
        items.extend(path.and_then(<[_]>::first).into_iter().flat_map(list_first_segments));
    }
    items
}

/// The layer of each module and `pub use` re-export of src/lib.rs.
fn map_root_items_to_layers() -> BTreeMap<String, usize> {
    let find_layer = |name: &TokenTree| {
        let layer = LAYERS.iter().position(|layer| is_token(name, layer));
        layer.unwrap_or_else(|| panic!("add the module `{name}` to LAYERS"))
    };
    let tokens = tokenize(&fs::read_to_string("src/lib.rs").unwrap());
    let mut layers = BTreeMap::new();
    for statement in tokens.split(|token| is_token(token, ";")) {
        let find_after = |first, second| {
            statement.windows(3).find(|it| is_token(&it[0], first) && is_token(&it[1], second))
        };
        match (statement, find_after("pub", "use")) {
            ([.., keyword, name], _) if is_token(keyword, "mod") => {
                layers.insert(name.to_string(), find_layer(name));
            }
            ([.., exports], Some([.., module])) => {
                let names = list_first_segments(exports).into_iter();
                layers.extend(names.map(|name| (name, find_layer(module))));
            }
            _ => {}
        }
    }
    layers
}

fn list_sources(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { list_sources(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The root items of later layers that a file uses. `path` is relative to src/.
fn find_violations(path: &Path, source: &str, layers: &BTreeMap<String, usize>) -> Vec<String> {
    let top_module = Path::new(path.iter().next().unwrap()).file_stem().unwrap();
    let own_layer = layers[top_module.to_str().unwrap()];
    let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
    let mut items = find_root_items(&tokenize(source), depth);
    items.retain(|item| layers.get(item).is_none_or(|&layer| layer > own_layer));
    items
}

#[test]
fn modules_use_only_earlier_layers() {
    let layers = map_root_items_to_layers();
    let (mut violations, mut file_count) = (Vec::new(), 0);
    for path in list_sources(Path::new("src")) {
        let relative_path = path.strip_prefix("src").unwrap();
        if relative_path.starts_with("bin") || relative_path == "lib.rs" {
            continue;
        }
        let items = find_violations(relative_path, &fs::read_to_string(&path).unwrap(), &layers);
        violations.extend(items.iter().map(|item| format!("{} uses {item}", path.display())));
        file_count += 1;
    }
    assert!(file_count > LAYERS.len());
    assert!(violations.is_empty(), "the layer order is {LAYERS:?}, but: {violations:#?}");
}

#[test]
fn every_form_of_import_is_detected() {
    let layers = map_root_items_to_layers();
    for (path, source, expected) in [
        ("map/a.rs", "use crate::{grid::Grid, world::{World}};", &["world"][..]),
        ("map/a.rs", "fn f() { call!($crate::Recipe::new()) }", &["Recipe"]),
        ("map/a.rs", "use crate::*;", &["*"]),
        ("map/mod.rs", "use super::level::Pins;", &["level"]),
        ("map/a.rs", "use super::world::A; use super::super::capi;", &["capi"]),
        ("map/mod.rs", "mod tests { use super::*; use super::super::art; }", &["art"]),
        ("map/a.rs", "/// [`crate::World`]\npub(crate) use crate::{Error, Map, Point};", &[]),
    ] {
        assert_eq!(find_violations(Path::new(path), source, &layers), expected, "{source}");
    }
}
