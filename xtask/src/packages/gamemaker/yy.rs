//! GameMaker's project files, in the format of its version 2024.14.

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use crate::VERSION;

pub const IDE_VERSION: &str = "2024.14.4.222";
/// Where the library's assets appear in the Asset Browser.
const FOLDER: &str = "Tilewright";

/// A named object of some kind, such as `GMScript`, in one version of that kind's format.
pub fn create_record(kind: &str, version: &str, name: &str, mut fields: Value) -> Value {
    fields[format!("${kind}")] = version.into();
    fields["%Name"] = name.into();
    fields["name"] = name.into();
    fields["resourceType"] = kind.into();
    fields["resourceVersion"] = "2.0".into();
    fields
}

pub fn get_parent_folder() -> Value {
    json!({ "name": FOLDER, "path": format!("folders/{FOLDER}.yy") })
}

pub fn describe_script(name: &str) -> Value {
    let fields = json!({ "isCompatibility": false, "isDnD": false, "parent": get_parent_folder() });
    create_record("GMScript", "v1", name, fields)
}

fn describe_folder() -> Value {
    create_record("GMFolder", "", FOLDER, json!({ "folderPath": get_parent_folder()["path"] }))
}

/// The project inside a package. Each asset is a name and the path of its `.yy`.
pub fn describe_package_project(id: &str, assets: &[Value]) -> Value {
    let audio = json!({ "exportDir": "", "targets": -1 });
    let textures = json!({
        "autocrop": true, "border": 2, "compressFormat": "bz2", "customOptions": "", "directory": "",
        "groupParent": null, "isScaled": true, "loadType": "default", "mipsToGenerate": 0,
        "targets": -1,
    });
    let fields = json!({
        "AudioGroups": [create_record("GMAudioGroup", "v1", "audiogroup_default", audio)],
        "configs": { "children": [], "name": "Default" },
        "defaultScriptType": 1,
        "Folders": [describe_folder()],
        "ForcedPrefabProjectReferences": [],
        "IncludedFiles": [],
        "isEcma": false,
        "LibraryEmitters": [],
        "MetaData": {
            "IDEVersion": IDE_VERSION, "PackageType": "Asset", "PackageName": FOLDER,
            "PackageID": id, "PackagePublisher": FOLDER, "PackageVersion": VERSION,
        },
        "resources": assets.iter().map(|asset| json!({ "id": asset })).collect::<Value>(),
        "RoomOrderNodes": [],
        "templateType": null,
        "TextureGroups": [create_record("GMTextureGroup", "", "Default", textures)],
    });
    create_record("GMProject", "v1", id, fields)
}

/// The text of a project with the library's assets added, as importing the package would.
pub fn import_assets(project: &str, assets: &[Value]) -> Result<String> {
    let resources = assets.iter().map(|asset| json!({ "id": asset })).collect();
    let mut project = project.to_owned();
    for (key, entries) in [("Folders", vec![describe_folder()]), ("resources", resources)] {
        let opening = format!("\"{key}\":[");
        ensure!(project.contains(&opening), "the project has no list of {key}");
        let lines: String =
            entries.iter().map(|entry| format!("\n    {},", format_inline(entry))).collect();
        project = project.replacen(&opening, &format!("{opening}{lines}"), 1);
    }
    Ok(project)
}

/// JSON with trailing commas, laid out so that a list has one entry on each line.
pub fn format_file(value: &Value) -> String {
    format_block(value, "")
}

fn format_block(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let (open, lines, close): (_, Vec<_>, _) = match value {
        Value::Object(fields) if !fields.is_empty() => {
            let field = |(key, value)| format!("\"{key}\":{}", format_block(value, &inner));
            ('{', sort_fields(fields).into_iter().map(field).collect(), '}')
        }
        Value::Array(items) if !items.is_empty() => {
            let has_records = |item: &Value| item["functions"].is_array();
            let entry = |item| {
                if has_records(item) { format_block(item, &inner) } else { format_inline(item) }
            };
            ('[', items.iter().map(entry).collect(), ']')
        }
        _ => return value.to_string(),
    };
    let lines: String = lines.iter().map(|line| format!("{inner}{line},\n")).collect();
    format!("{open}\n{lines}{indent}{close}")
}

fn format_inline(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let field = |(key, value)| format!("\"{key}\":{},", format_inline(value));
            format!("{{{}}}", sort_fields(fields).into_iter().map(field).collect::<String>())
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| format_inline(item) + ",").collect::<String>())
        }
        _ => value.to_string(),
    }
}

/// GameMaker reads the fields in this order, in which `$` and `%` come first.
fn sort_fields(fields: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut fields: Vec<_> = fields.iter().collect();
    fields.sort_by_key(|(key, _)| key.to_uppercase());
    fields
}
