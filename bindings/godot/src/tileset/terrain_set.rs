//! Reads the terrains and peering bits of a `TileSet`, for the core to import.

use std::collections::BTreeMap;

use tilewright::autotile::{PeeringTile, Scheme, Tileset};

use super::{Atlas, AtlasTile};
use crate::prelude::*;

/// By `TileSet.TerrainMode`.
const SCHEMES: [Scheme; 3] = [Scheme::Blob, Scheme::Corners, Scheme::Edges];
/// The `TileSet.CellNeighbor` of each mask bit, on square tiles.
const NEIGHBOURS: [i64; 8] = [12, 15, 0, 3, 4, 7, 8, 11];

/// Imports the tileset that draws value `n` with `terrains[n]` or, if `terrains` is empty, with
/// terrain `n`. Also returns a warning about missing and ignored tiles.
pub fn import_terrain_set(
    mut tile_set: Gd<Object>,
    set: i64,
    terrains: &[i64],
) -> Result<(Tileset, Atlas, String)> {
    let set_count: i64 = tile_set.call("get_terrain_sets_count", &[]).to();
    if !(0..set_count).contains(&set) {
        let message =
            format!("`terrain_set` is {set}, but the TileSet has {set_count} terrain sets");
        return Err(argument_error(message));
    }
    let count: i64 = tile_set.call("get_terrains_count", vslice![set]).to();
    if let Some(terrain) = terrains.iter().find(|terrain| !(NONE..count).contains(terrain)) {
        let message = format!("`terrain` is {terrain}, but terrain set {set} has {count} terrains");
        return Err(argument_error(message));
    }
    let scheme =
        parse_enum(&SCHEMES, tile_set.call("get_terrain_set_mode", vslice![set]).to(), "mode")?;
    let requested: Vec<_> = match terrains {
        [] => (0..count as u32).map(Some).collect(),
        _ => terrains.iter().map(|&terrain| terrain.try_into().ok()).collect(),
    };
    let (ids, tiles): (Vec<_>, Vec<_>) =
        read_tiles(&mut tile_set, set, scheme, &requested)?.into_iter().unzip();
    let mut atlas = Atlas::default();
    let import =
        Tileset::import_peering_tiles(scheme, &tiles, &requested, |it| atlas.insert(ids[it]))?;

    let mut describe = |terrain: u32, problem: &str| {
        let name = tile_set.call("get_terrain_name", vslice![set, terrain]);
        format!("terrain {terrain} (\"{name}\") of terrain set {set} {problem}")
    };
    let mut problems =
        Vec::from_iter(import.incomplete_terrains.iter().map(|(&it, text)| describe(it, text)));
    if let Some(first) = import.centreless_tiles.first().map(|&index| ids[index]) {
        let (count, coords, source) = (import.centreless_tiles.len(), first.coords(), first.source);
        problems.push(format!(
            "Ignored {count} tile(s) with peering bits but no centre terrain, starting with {coords} of source {source}. Paint a terrain on the centre of each."
        ));
    }
    if let Some(&terrain) = import.empty_terrains.first().filter(|_| !terrains.is_empty()) {
        let problem = "has no tiles: in the TileSet editor, paint it on the centre and the peering bits of some.";
        problems.insert(0, describe(terrain, problem));
        return Err(argument_error(problems.join(" ")));
    }
    Ok((import.tileset, atlas, problems.join(" ")))
}

/// The difference between the `CellNeighbor` numbers of the tile shape and those of squares.
fn get_neighbour_rotation(tile_set: &Gd<Object>) -> Result<i64> {
    const SQUARE: i64 = 0;
    const ISOMETRIC: i64 = 1;
    const DIAMOND_RIGHT: i64 = 4;
    const DIAMOND_DOWN: i64 = 5;
    match (tile_set.get("tile_shape").to(), tile_set.get("tile_layout").to()) {
        (SQUARE, _) => Ok(0),
        (ISOMETRIC, DIAMOND_DOWN) => Ok(2),
        (ISOMETRIC, DIAMOND_RIGHT) => Ok(14),
        _ => Err(argument_error(
            "the TileSet's cells are not a square grid: its `tile_shape` must be Square, or Isometric with a Diamond `tile_layout`",
        )),
    }
}

/// The tiles and alternatives of terrain set `set` whose centre is requested or absent. In sheet
/// order, a seed selects the same variants as in the other engines.
fn read_tiles(
    tile_set: &mut Gd<Object>,
    set: i64,
    scheme: Scheme,
    requested: &[Option<u32>],
) -> Result<BTreeMap<AtlasTile, PeeringTile>> {
    let [get_tile_id, count_alternatives, get_alternative, get_data] =
        ["get_tile_id", "get_alternative_tiles_count", "get_alternative_tile_id", "get_tile_data"]
            .map(StringName::from);
    let [get_terrain, get_set, get_weight, get_bit] =
        ["get_terrain", "get_terrain_set", "get_probability", "get_terrain_peering_bit"]
            .map(StringName::from);
    let to_terrain = |terrain: Variant| u32::try_from(terrain.to::<i64>()).ok();
    let (rotation, mut tiles) = (get_neighbour_rotation(tile_set)?, BTreeMap::new());
    let sources = TileSet::get_sources(tile_set).into_iter();
    for (id, mut source) in sources.filter(|(_, source)| source.has_method(&get_data)) {
        for index in 0..source.call("get_tiles_count", &[]).to::<i64>() {
            let coords: Vector2i = source.call(&get_tile_id, vslice![index]).to();
            for index in 0..source.call(&count_alternatives, vslice![coords]).to::<i64>() {
                let alternative = source.call(&get_alternative, vslice![coords, index]).to();
                let mut data: Gd<Object> =
                    source.call(&get_data, vslice![coords, alternative]).to();
                let centre = to_terrain(data.call(&get_terrain, &[]));
                let is_relevant = centre.is_none() || requested.contains(&centre);
                if !is_relevant || data.call(&get_set, &[]).to::<i64>() != set {
                    continue;
                }
                let peering_bits = std::array::from_fn(|bit| {
                    let neighbour = (scheme.bits() >> bit & 1 == 1).then_some(NEIGHBOURS[bit])?;
                    to_terrain(data.call(&get_bit, vslice![(neighbour + rotation) % 16]))
                });
                let tile =
                    PeeringTile { centre, peering_bits, weight: data.call(&get_weight, &[]).to() };
                tiles.insert(AtlasTile::new(id, coords, alternative)?, tile);
            }
        }
    }
    Ok(tiles)
}
