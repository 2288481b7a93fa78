//! What the C API's declarations do not say about its GameMaker binding.

use heck::ToSnakeCase;

use crate::codegen::model::{Api, Function, Parameter, Return, Role, Scalar, Type};

/// Each handle that has generated methods, its GML constructor, and that constructor's ancestor.
pub const CLASSES: &[(&str, &str, &str)] = &[
    ("TwGenerator", "TwGenerator", "TwResource"),
    ("TwJob", "TwJob", "TwResource"),
    ("TwMap", "TwMap", "TwTerrain"),
    ("TwStreamer", "TwStreamer", "TwResource"),
    ("TwTerrainBuffer", "TwTerrainGrid", "TwTerrain"),
    ("TwTileset", "TwTileset", "TwResource"),
    ("TwWorld", "TwWorld", "TwTerrain"),
];

/// The GML constructors that take nothing but a handle, so that a public function can return one.
pub const HANDLE_CONSTRUCTORS: &[&str] = &["TwGenerator", "TwJob", "TwMap", "TwTileset"];

/// Functions that are not exported, since GML reaches them through others, each with the reason.
pub const SUPERSEDED: &[(&str, &str)] = &[
    ("tw_ca_step", "step() calls tw_ca_step_wide."),
    ("tw_autotile_grid", "A TwTerrainGrid is a terrain buffer, which has its own functions."),
    ("tw_autotile_grid_masks", "A TwTerrainGrid is a terrain buffer, which has its own functions."),
    ("tw_generator_get", "get() calls generator_get_json, which keeps the value's type."),
    ("tw_generator_set", "set() calls generator_set_json, which takes any GML value."),
    ("tw_tile_buffer_reset_tiles", "import_staged_tiles calls it."),
];

/// Public names that are not the C name, or for a method the C name without its prefix.
pub const PUBLIC_NAMES: &[(&str, &str)] = &[
    ("dungeon_build", "build_dungeon"),
    ("job_build", "start_build"),
    ("job_prefetch", "start_prefetch"),
    ("jobs_stop", "tw_stop_jobs"),
    ("map_read", "cells"),
    ("terrain_buffer_get_cell", "cell"),
    ("world_dungeon", "build_dungeon"),
];

/// The default of an optional parameter, or of a struct's field: its owner, its name and its value.
pub const DEFAULTS: &[(&str, &str, &str)] = &[
    ("streamer_affected", "period_x", "0"),
    ("streamer_affected", "period_y", "0"),
    ("tileset_add_plain", "weight", "1"),
    ("tileset_add_sheet", "first", "1"),
    ("tileset_add_sheet", "columns", "0"),
    ("tileset_add_table", "weight", "1"),
    ("tileset_add_tile", "weight", "1"),
    ("TwRoom", "prefab", "TW_NONE"),
    ("TwRule", "alive", "TW_CELL_WALL"),
    ("TwRule", "edge", "TW_EDGE_WALL"),
    ("TwTaggedPoint", "room", "TW_NONE"),
    // The map's points() replaces the tag's index with its text.
    ("TwTaggedPoint", "tag", "\"\""),
];

/// The number of elements that a function reads from its input array, as a Rust expression. A GML
/// buffer may be longer.
pub const INPUT_COUNTS: &[(&str, &str)] = &[
    ("map_from_cells", "u64::from(width) * u64::from(height)"),
    ("terrain_buffer_new", "u64::from(grid.bounds.width) * u64::from(grid.bounds.height)"),
    ("tileset_terrains_of", "u64::from(count)"),
];

/// The functions after which a world's views must repaint.
pub const WORLD_EDITS: &[&str] = &[
    "world_clear_edits",
    "world_load_edits",
    "world_migrate_edits",
    "world_revert",
    "world_set_cave_depth",
    "world_set_tile",
];

/// Phrases of the C API's documentation, and what is true of GML instead.
pub const PHRASES: &[(&str, &str)] = &[
    ("NULL", "\"\""),
    ("`id`", "`cave_id`"),
    ("returns its error", "throws its error"),
    ("returns the error", "throws the error"),
    (" It must still be freed.", ""),
    (", to free with free()", ""),
    ("tw_streamer_set_targets()", "set_targets()"),
    ("tw_world_load_edits()", "load_edits()"),
    ("tw_world_open()", "open_world()"),
    ("a TwTile for", "8 bytes, which tw_tile_read() reads, for"),
];

/// The functions of bindings/gamemaker/src/helpers.rs, as a name and `name: type` parameters. The
/// compiler checks them against the generated calls.
const HELPERS: &[(&str, &[&str])] = &[
    ("generator_get_json", &["generator: TwGenerator", "key: Text", "out: Json"]),
    ("generator_set_json", &["generator: TwGenerator", "key: Text", "value: Text"]),
    (
        "import_staged_tiles",
        &[
            "tile_buffer: TwTileBuffer",
            "tileset: TwTileset",
            "bounds: TwRect",
            "outside: u32",
            "unknown: u32",
            "out: TwTerrainBuffer",
        ],
    ),
    ("seed_from_real", &["seed: f64", "out: Json"]),
    ("seed_from_text", &["text: Text", "out: Json"]),
    ("stage_bytes", &["address: Address", "offset: u32", "size: u32"]),
    ("stage_numbers", &["numbers: Text"]),
    ("take_staged_bytes", &["address: Address", "size: u32"]),
];

/// A helper's `Address` is a `Char` by value, and its `Json` is a struct that the model lacks.
pub fn declare_helpers(api: &Api) -> Vec<Function> {
    let declare_parameter = |declaration: &&str| {
        let (name, type_name) = declaration.split_once(": ").expect("a name and a type");
        let (role, ty) = match (type_name, Scalar::from_rust_name(type_name)) {
            (_, Some(scalar)) => (Role::Value, Type::Scalar(scalar)),
            ("Text", _) => (Role::InputText, Type::Scalar(Scalar::Char)),
            ("Address", _) => (Role::Value, Type::Scalar(Scalar::Char)),
            _ if api.handles.iter().any(|it| it.name == type_name) => {
                (Role::Value, Type::Handle(type_name.into()))
            }
            _ => (Role::Input, Type::Struct(type_name.into())),
        };
        let role = if name == "out" { Role::Output } else { role };
        Parameter { name: name.into(), docs: String::new(), role, ty, is_nullable: false }
    };
    let declare_function = |(name, parameters): &(&str, &[&str])| Function {
        name: format!("tw_{name}"),
        docs: String::new(),
        module: String::new(),
        parameters: parameters.iter().map(declare_parameter).collect(),
        returns: Return::Status,
    };
    HELPERS.iter().map(declare_function).collect()
}

pub fn find_entry(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

pub fn find_default(owner: &str, name: &str) -> Option<&'static str> {
    DEFAULTS.iter().find(|entry| (entry.0, entry.1) == (owner, name)).map(|entry| entry.2)
}

/// A type's name in snake case without its prefix, such as `chunk_view`.
pub fn get_kind(type_name: &str) -> String {
    type_name.trim_start_matches("Tw").to_snake_case()
}

/// A field's name in GML, where `exit` is a keyword, `room` is a global and `id` is read-only.
pub fn get_field_name(struct_name: &str, field: &str) -> String {
    match field {
        "start" | "exit" => format!("{field}_point"),
        "room" => "room_index".into(),
        "id" => format!("{}_id", get_kind(struct_name)),
        _ => field.into(),
    }
}
