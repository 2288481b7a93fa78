//! Reads and writes the cells of a `TileMapLayer` as tile indices.

use tilewright::autotile::NO_TILE;
use tilewright::{Error, ErrorKind, Rect};

use crate::prelude::*;
use crate::tileset::{Atlas, AtlasTile};

/// Godot allocates hundreds of bytes for each cell, and aborts when memory runs out.
const MAX_CELLS: u64 = 2048 * 2048;
/// Fewer cells are set one by one, because `get_used_rect` visits every cell of the layer.
const MIN_BULK_CELLS: u64 = 256;

/// A rectangle of cells that is within a layer's limits.
#[derive(Clone, Copy)]
pub struct LayerRect(pub Rect);

impl LayerRect {
    /// `rect`, translated by `offset`.
    pub fn new(rect @ Rect { width, height, .. }: Rect, offset: Vector2i) -> Result<Self> {
        if rect.area() > MAX_CELLS {
            let message = format!(
                "`rect` has {width} x {height} cells, but the limit for painting is {MAX_CELLS}"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let x = i64::from(rect.x) + i64::from(offset.x);
        let y = i64::from(rect.y) + i64::from(offset.y);
        let end = (x + i64::from(width)).max(y + i64::from(height));
        if x.min(y) < i16::MIN.into() || end - 1 > i16::MAX.into() {
            return Err(argument_error(format!(
                "{width} x {height} cells at ({x}, {y}) do not fit a TileMapLayer, whose coordinates run from -32768 to 32767: paint them nearer to its origin"
            )));
        }
        Ok(Self(Rect::new(x as i32, y as i32, width, height)))
    }

    /// The cell with this row-major index.
    pub fn get_cell(self, index: u32) -> Vector2i {
        let Rect { x, y, width, .. } = self.0;
        Vector2i::new(x + (index % width) as i32, y + (index / width) as i32)
    }

    pub fn read(self, layer: &mut Gd<Object>, atlas: &Atlas) -> Vec<u16> {
        let read_cell = |cell| {
            let mut get = |method| layer.call(method, vslice![to_vector(cell)]);
            let (source, coords) = (get("get_cell_source_id"), get("get_cell_atlas_coords"));
            let tile =
                AtlasTile::new(source.to(), coords.to(), get("get_cell_alternative_tile").to());
            tile.ok().and_then(|tile| atlas.find_index(tile)).unwrap_or(NO_TILE)
        };
        self.0.points().map(read_cell).collect()
    }

    /// Whether clearing the layer loses nothing: it has no cell elsewhere, and no scene tile, which
    /// Godot would instantiate again.
    fn can_clear(self, layer: &mut Gd<Object>) -> Result<bool> {
        let used: Rect2i = layer.call("get_used_rect", &[]).to();
        let has_scenes = |(_, source): &(_, Gd<Object>)| source.has_method("get_scene_tiles_count");
        Ok(!used.has_area()
            || to_rect2i(self.0).encloses(used)
                && !TileSet::get_sources(&mut TileSet::from_layer(layer)?).iter().any(has_scenes))
    }

    /// Replaces the layer's cells in this rectangle, and no others.
    pub fn write(self, layer: &mut Gd<Object>, atlas: &Atlas, tiles: &[u16]) -> CallResult<()> {
        let cells = self.0.points().map(to_vector).zip(tiles.iter().copied());
        if self.0.area() < MIN_BULK_CELLS || !self.can_clear(layer)? {
            set_cells(layer, atlas, cells);
            return Ok(());
        }
        // `tile_map_data` is a format number, then six little-endian words for each cell.
        let mut words = vec![0u16];
        for (cell, tile) in cells {
            if let Some(AtlasTile { source, x, y, alternative }) = atlas.get_tile(tile) {
                words.extend(
                    [cell.x as u16, cell.y as u16, source, x, y, alternative].map(u16::to_le),
                );
            }
        }
        let bytes = pack_bytes(bytemuck::cast_slice(&words))?;
        layer.call("set_tile_map_data_from_array", vslice![bytes]);
        Ok(())
    }
}

pub fn set_cells(
    layer: &mut Gd<Object>,
    atlas: &Atlas,
    cells: impl Iterator<Item = (Vector2i, u16)>,
) {
    let [set_cell, erase_cell] = ["set_cell", "erase_cell"].map(StringName::from);
    for (cell, tile) in cells {
        match atlas.get_tile(tile) {
            Some(it) => {
                layer.call(&set_cell, vslice![cell, it.source, it.coords(), it.alternative])
            }
            None => layer.call(&erase_cell, vslice![cell]),
        };
    }
}
