//! Formats the presets and their settings as text or Markdown, from the schema.

use serde_json::Value;
use tilewright::recipe::Preset;

const MARKDOWN_HEADER: &str = "\
# Settings

<!-- Written by `cargo xtask settings`. Do not edit. -->

Change a setting in a recipe file, with `--set KEY=VALUE`, or with `tw_generator_set`. In a key, `N`
stands for a list index, counted from 0. Every preset also has a `seed`: a 64-bit integer, or any
other text, which is hashed.

## Nested, optional and union settings

| Shape | In a recipe | By dotted key |
|---|---|---|
| List | `[...]` | `passes.0.steps` sets part of an item. Set the whole list to add or remove one |
| Nested object | `{...}`; omitted keys take their defaults | `KEY.NAME` sets one property |
| Optional | Its value, or `null` | `null` clears it. Setting a property of a null one creates it |
| Union | An object whose `type` selects its other keys | `KEY.type` switches the variant, and keeps changed values that the new one accepts |

The presets below use only lists. Settings nest up to 32 levels deep, and errors name the dotted key.

## Writing an editor

`tw_recipe_describe_fields` writes the fields that apply to a recipe's current values, as a JSON tree.
Show them, pass each edit to `tw_recipe_set_value`, and describe the result again.

| Key of a field | Meaning |
|---|---|
| `key`, `name` | The dotted key, and its last segment |
| `kind` | `boolean`, `integer`, `number`, `text`, `choice`, `text_list`, `choice_list`, `list` or `object` |
| `help`, `value`, `default` | One line of help, the current value, and the value to revert to |
| `minimum`, `maximum` | A number's range |
| `max_length` | The limit on a text's characters or a list's items |
| `format` | `automaton_rule` for text such as `B5678/S45678` |
| `choices` | The `name` and `help` of each allowed value |
| `new_item` | In a list, the value to append |
| `enabled_value` | Only in an optional field: the value to set in place of `null` |
| `children` | An `object`'s properties or a `list`'s items. A union's first child is its `type` |
";

/// One setting, or one property nested in it.
struct Row {
    key: String,
    values: String,
    default: Option<String>,
    help: String,
}

pub fn format_presets() -> String {
    let width = Preset::all().iter().map(|preset| preset.name().len()).max().unwrap_or(0);
    Preset::all()
        .iter()
        .map(|preset| format!("{:width$}  {}\n", preset.name(), preset.help()))
        .collect()
}

pub fn format_text(presets: &[Preset]) -> String {
    let mut page = String::new();
    for preset in presets {
        page += &format!("{}: {}\n\n", preset.name(), preset.help());
        for Row { key, values, default, help } in list_rows(preset.settings_schema(), "") {
            let default = default.map(|value| format!(" = {value}")).unwrap_or_default();
            page += &format!("  {key}{default}  ({values})\n      {help}\n");
        }
        page += "\n";
    }
    page
}

pub fn format_markdown(presets: &[Preset]) -> String {
    let mut page = MARKDOWN_HEADER.to_owned();
    for preset in presets {
        page += &format!("\n## {}\n\n{}\n\n", preset.name(), preset.help());
        page += "| Setting | Default | Values | Meaning |\n|---|---|---|---|\n";
        for Row { key, values, default, help } in list_rows(preset.settings_schema(), "") {
            let default = default.map(|value| format!("`{value}`")).unwrap_or_default();
            let cells =
                [format!("`{key}`"), default, values, help].map(|cell| cell.replace('|', "\\|"));
            page += &format!("| {} |\n", cells.join(" | "));
        }
    }
    page
}

/// The rows of the properties nested in a value of `schema`. `prefix` is its key and a dot.
fn list_rows(schema: &Value, prefix: &str) -> Vec<Row> {
    let schema = unwrap_optional(schema);
    if let Some(items) = schema.get("items") {
        return list_rows(items, &format!("{prefix}N."));
    }
    if let Some(tag) = find_tag(schema) {
        return list_union_rows(schema, tag, prefix);
    }
    get_properties(schema).flat_map(|property| list_property_rows(property, prefix)).collect()
}

fn list_property_rows((name, schema): (&String, &Value), prefix: &str) -> Vec<Row> {
    let key = format!("{prefix}{name}");
    let mut rows = list_rows(schema, &format!("{key}."));
    let (values, default) = (format_values(schema), schema.get("default").map(format_literal));
    rows.insert(0, Row { key, values, default, help: format_help(schema) });
    rows
}

/// The tag's row, and then each distinct property once, with the variants that have it.
fn list_union_rows(schema: &Value, tag: &str, prefix: &str) -> Vec<Row> {
    let variants = get_alternatives(schema);
    let get_name = |variant: &Value| format_literal(&variant["properties"][tag]["const"]);
    let explain = |variant| format!("`{}`: {}", get_name(variant), get_description(variant));
    let mut rows = vec![Row {
        key: format!("{prefix}{tag}"),
        values: Vec::from_iter(variants.iter().map(get_name)).join(", "),
        default: None,
        help: Vec::from_iter(variants.iter().map(explain)).join(" "),
    }];
    let mut listed = Vec::new();
    for property @ (name, property_schema) in variants.iter().flat_map(get_properties) {
        if name == tag || listed.contains(&property) {
            continue;
        }
        listed.push(property);
        let owners = variants.iter().filter(|it| it["properties"][name] == *property_schema);
        let owners = Vec::from_iter(owners.map(get_name));
        let mut property_rows = list_property_rows(property, prefix);
        if owners.len() < variants.len() {
            property_rows[0].help.insert_str(0, &format!("For {}: ", owners.join(", ")));
        }
        rows.append(&mut property_rows);
    }
    rows
}

fn unwrap_optional(schema: &Value) -> &Value {
    schema["anyOf"].get(0).unwrap_or(schema)
}

fn get_properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn get_alternatives(schema: &Value) -> &[Value] {
    schema["oneOf"].as_array().map_or(&[], Vec::as_slice)
}

fn get_description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// The key of a union's tag, or `None` if `schema` is not a union.
fn find_tag(schema: &Value) -> Option<&str> {
    let mut properties = get_properties(&schema["oneOf"][0]);
    properties.find(|(_, property)| property.get("const").is_some()).map(|(name, _)| &**name)
}

/// The name and schema of each value of a choice.
fn list_choices(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let alternatives = get_alternatives(unwrap_optional(schema)).iter();
    alternatives.filter_map(|choice| Some((choice["const"].as_str()?, choice)))
}

fn format_literal(value: &Value) -> String {
    value.as_str().filter(|text| !text.is_empty()).map_or_else(|| value.to_string(), String::from)
}

/// Describes the values that `schema` allows.
fn format_values(schema: &Value) -> String {
    if let Some(inner) = schema["anyOf"].get(0) {
        return format!("{}, or null", format_values(inner));
    }
    if let Some(type_name) = schema["$ref"].as_str().and_then(|it| it.rsplit('/').next()) {
        return format!("a nested {}", type_name.to_lowercase());
    }
    let choices = Vec::from_iter(list_choices(schema).map(|(name, _)| name));
    let range = || format!("{} to {}", schema["minimum"], schema["maximum"]);
    match schema["type"].as_str() {
        _ if !choices.is_empty() => choices.join(", "),
        Some("boolean") => "true or false".into(),
        Some("integer") => format!("whole number, {}", range()),
        Some("number") => format!("number, {}", range()),
        Some("string") => "text".into(),
        Some("array") => {
            format!(
                "list of up to {}; each: {}",
                schema["maxItems"],
                format_values(&schema["items"])
            )
        }
        _ => "object".into(),
    }
}

/// A setting's description and those of its choices, on one line.
fn format_help(schema: &Value) -> String {
    let explain = |(name, choice)| format!(" `{name}`: {}", get_description(choice));
    get_description(schema) + &String::from_iter(list_choices(schema).map(explain))
}

#[test]
fn unions_optionals_and_recursive_types_are_listed() {
    let schema = include_str!("../../../tests/data/example-settings.schema.json");
    let rows = list_rows(&serde_json::from_str(schema).unwrap(), "");
    let get_row = |key: &str| {
        let mut matches = rows.iter().filter(|row| row.key == key);
        let row = matches.next().expect(key);
        assert!(matches.next().is_none(), "{key} is listed twice");
        row
    };
    assert_eq!(get_row("start").values, "object, or null");
    assert_eq!(get_row("start.x").values, "whole number, 1 to 999");
    assert_eq!(get_row("pipeline.N.type").values, "pools, automaton, mirror, nested");
    assert!(get_row("pipeline.N.coverage").help.starts_with("For pools: "));
    assert!(!get_row("pipeline.N.where").help.starts_with("For "));
    assert_eq!(get_row("pipeline.N.where.not").values, "a nested condition, or null");
}
