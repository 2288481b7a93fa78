//! The member of the Godot addon for each C function. The addon calls the Rust API, so the two can
//! only be matched by name.

use std::collections::BTreeSet;

use anyhow::Result;
use heck::ToUpperCamelCase;
use syn::{Attribute, ImplItem, Item};

use super::{Exemption, read_sources};
use crate::codegen::parse::split_path;

/// The members whose names do not follow the rule of [`has_counterpart`].
const RENAMED: &[(&str, &str)] = &[
    ("tw_autotile_affected", "TilewrightTileset.get_affected"),
    ("tw_autotile_grid", "TilewrightTerrainGrid.get_tiles"),
    ("tw_autotile_grid_masks", "TilewrightTerrainGrid.get_tile_masks"),
    ("tw_autotile_map", "TilewrightMap.get_tiles"),
    ("tw_autotile_map_masks", "TilewrightMap.get_tile_masks"),
    ("tw_autotile_mask", "TilewrightMap.get_mask"),
    ("tw_autotile_masks", "TilewrightMap.get_masks"),
    ("tw_autotile_world", "TilewrightWorld.get_tiles"),
    ("tw_autotile_world_masks", "TilewrightWorld.get_tile_masks"),
    ("tw_ca_step", "TilewrightMap.step"),
    ("tw_ca_step_wide", "TilewrightMap.step"),
    ("tw_dungeon_build", "TilewrightGenerator.build_dungeon"),
    ("tw_generator_get", "TilewrightGenerator.get_setting"),
    ("tw_generator_new", "TilewrightGenerator.from_preset"),
    ("tw_generator_set", "TilewrightGenerator.set_setting"),
    ("tw_job_build", "TilewrightGenerator.start_build"),
    ("tw_job_prefetch", "TilewrightWorld.start_prefetch"),
    ("tw_jobs_stop", "Tilewright.stop_jobs"),
    ("tw_map_info", "TilewrightMap.size"),
    ("tw_map_read", "TilewrightMap.get_cells"),
    ("tw_map_seed", "TilewrightMap.variant_seed"),
    ("tw_map_stage", "TilewrightMap.get_stages"),
    ("tw_map_stage_count", "TilewrightMap.get_stages"),
    ("tw_map_stage_help", "TilewrightStage.help"),
    ("tw_map_stage_name", "TilewrightStage.name"),
    ("tw_map_tag", "TilewrightMap.get_tags"),
    ("tw_map_tag_count", "TilewrightMap.get_tags"),
    ("tw_preset_count", "Tilewright.get_presets"),
    ("tw_preset_name", "Tilewright.get_presets"),
    ("tw_recipe_describe_fields", "TilewrightSettingsDocument.from_json"),
    ("tw_recipe_set_value", "TilewrightSettingsDocument.to_json"),
    ("tw_sheet_info", "TilewrightSheet.tile_count"),
    ("tw_sheet_pixels", "TilewrightSheet.get_image"),
    ("tw_sheet_tileset", "TilewrightSheet.create_tileset"),
    ("tw_terrain_buffer_get_cell", "TilewrightTerrainGrid.get_cell"),
    ("tw_terrain_buffer_new", "TilewrightTerrainGrid.terrains"),
    ("tw_terrain_buffer_read_masks", "TilewrightTerrainGrid.get_tile_masks"),
    ("tw_terrain_buffer_read_terrains", "TilewrightTerrainGrid.terrains"),
    ("tw_terrain_buffer_read_tiles", "TilewrightTerrainGrid.get_tiles"),
    ("tw_terrain_buffer_set_cell", "TilewrightTerrainGrid.set_cell"),
    ("tw_theme_list_sheets", "Tilewright.get_theme_sheets"),
    ("tw_tileset_info", "TilewrightTileset.scheme"),
    ("tw_world_dungeon", "TilewrightWorld.build_dungeon"),
    ("tw_world_get_dungeon_recipe", "TilewrightWorld.get_dungeon_generator"),
    ("tw_world_info", "TilewrightWorld.size"),
    ("tw_world_open", "TilewrightGenerator.open_world"),
    ("tw_world_reopen", "TilewrightGenerator.reopen_world"),
];

pub const EXEMPTIONS: &[Exemption] = &[
    ("tw_*_free", "Godot frees objects by reference counting."),
    ("tw_abi_version", "The addon contains the library, so they cannot differ."),
    ("tw_tile_buffer_*", "paint() and repaint() keep a tile buffer for each TileMapLayer."),
];

/// `tw_OBJECT_NAME` is `TilewrightObject.NAME`, and any function may be a member of `Tilewright`.
/// The member may add `get_`, or have it for `list_`, and `new` is `create`.
pub fn has_counterpart(members: &BTreeSet<String>, function: &str) -> bool {
    if let Some((_, member)) = RENAMED.iter().find(|(name, _)| *name == function) {
        return members.contains(*member);
    }
    function.match_indices('_').any(|(index, _)| {
        let class = format!("Tilewright{}", function["tw".len()..index].to_upper_camel_case());
        let name = &function[index + 1..];
        let getter = format!("get_{}", name.trim_start_matches("list_"));
        let name = if name == "new" { "create" } else { name };
        [name, &getter].iter().any(|name| members.contains(&format!("{class}.{name}")))
    })
}

/// Every method and property that the extension registers, as `Class.member`.
pub fn list_members() -> Result<BTreeSet<String>> {
    let is_registered = |attributes: &[Attribute]| {
        let mut paths = attributes.iter().map(Attribute::path);
        paths.any(|path| ["func", "var", "export"].iter().any(|name| path.is_ident(name)))
    };
    let mut members = BTreeSet::new();
    for source in read_sources("bindings/godot/src", "rs")? {
        for item in syn::parse_file(&source)?.items {
            if let Item::Impl(block) = &item {
                let class = split_path(&block.self_ty).0;
                members.extend(block.items.iter().filter_map(|item| match item {
                    ImplItem::Fn(method) if is_registered(&method.attrs) => {
                        Some(format!("{class}.{}", method.sig.ident))
                    }
                    _ => None,
                }));
            } else if let Item::Struct(class) = &item {
                let fields = class.fields.iter().filter(|field| is_registered(&field.attrs));
                let names = fields.filter_map(|field| field.ident.as_ref());
                members.extend(names.map(|name| format!("{}.{name}", class.ident)));
            }
        }
    }
    Ok(members)
}
