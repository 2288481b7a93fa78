//! Writes a level as JSON.

use std::io::Write;

use anyhow::Result;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::Value;
use tilewright::autotile::NO_TILE;
use tilewright::map::{Key, Link, Room};
use tilewright::{Grid, Map, Point, Recipe, Rect};

use super::scene::Scene;
use crate::args::GenerateArgs;
use crate::output::Writer;

#[derive(Serialize)]
struct LevelJson<'a> {
    /// First, so that a reader finds it without parsing the cells.
    recipe: Value,
    width: u32,
    height: u32,
    start: Point,
    exit: Point,
    rooms: &'a [Room],
    links: &'a [Link],
    arches: &'a [Rect],
    keys: &'a [Key],
    points: Vec<TaggedPoint<'a>>,
    cells: CellRows<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room_layer: Option<LayerRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_layer: Option<LayerRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<TileRows>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<Stage<'a>>,
}

#[derive(Serialize)]
struct Stage<'a> {
    name: &'a str,
    help: &'a str,
    cells: CellRows<'a>,
}

#[derive(Serialize)]
struct TaggedPoint<'a> {
    tag: &'a str,
    position: Point,
    room: Option<u32>,
}

/// Rows of numbers, with -1 for none.
struct LayerRows {
    width: usize,
    values: Vec<i32>,
}

impl Serialize for LayerRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.values.chunks_exact(self.width))
    }
}

/// Rows of cell numbers.
struct CellRows<'a>(&'a Grid);

impl Serialize for CellRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.0.to_cells().map_err(S::Error::custom)?;
        serializer.collect_seq(cells.chunks_exact(self.0.width() as usize))
    }
}

/// Rows of tile indices in the sheet, with -1 for no tile.
struct TileRows {
    width: usize,
    tiles: Vec<u16>,
}

impl Serialize for TileRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let to_signed = |&tile: &u16| if tile == NO_TILE { -1 } else { i32::from(tile) };
        serializer.collect_seq(
            self.tiles
                .chunks_exact(self.width)
                .map(|row| Vec::from_iter(row.iter().map(to_signed))),
        )
    }
}

pub fn write_level(
    out: &mut Writer,
    recipe: &Recipe,
    map: &Map,
    scene: &Scene,
    args: &GenerateArgs,
) -> Result<()> {
    let tiles = args.get_art_sheet().map(|sheet| scene.compute_tiles(&sheet)).transpose()?;
    let read_layer = |read: fn(&Map) -> tilewright::Result<Vec<i32>>| {
        let width = map.grid().width() as usize;
        args.layers.then(|| read(map).map(|values| LayerRows { width, values })).transpose()
    };
    let level = LevelJson {
        recipe: recipe.to_value(),
        width: map.grid().width(),
        height: map.grid().height(),
        start: map.start(),
        exit: map.exit(),
        rooms: map.rooms(),
        links: map.links(),
        arches: map.arches(),
        keys: map.keys(),
        points: (map.points().iter())
            .map(|point| TaggedPoint {
                tag: map.tag_of(point),
                position: point.position,
                room: point.room,
            })
            .collect(),
        cells: CellRows(map.grid()),
        room_layer: read_layer(Map::room_layer)?,
        distance_layer: read_layer(Map::distance_layer)?,
        tiles: tiles.map(|(bounds, tiles)| TileRows { width: bounds.width as usize, tiles }),
        stages: (map.stages().iter())
            .map(|stage| Stage {
                name: &stage.name,
                help: &stage.help,
                cells: CellRows(&stage.grid),
            })
            .collect(),
    };
    serde_json::to_writer(&mut *out, &level)?;
    Ok(writeln!(out)?)
}
