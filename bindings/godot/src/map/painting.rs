//! A map's masks and tiles, and the layers that show them.

use tilewright::autotile::{self, Terrains};
use tilewright::{Edge, Rect};

use super::TilewrightMap;
use crate::prelude::*;
use crate::tileset::{TilewrightTileset, read_masks, read_tiles};

impl TilewrightMap {
    fn parse_edge(&self) -> Result<Edge> {
        parse_enum(&Edge::ALL, self.edge, "edge")
    }

    /// Paints a change that has been made, so a failure is logged but not returned.
    pub(super) fn paint_change(&mut self, changed: Rect) {
        let Some(edge) = log_error(self.parse_edge()) else { return };
        let terrains = Terrains::of_map(self.map.grid(), edge);
        log_error(self.paintings.update((terrains, self.variant_seed), changed));
    }
}

#[godot_api(secondary)]
impl TilewrightMap {
    /// Paints the walls with a terrain of the layer's own [TileSet], and empties the floor's cells.
    /// The map's top-left cell goes to `offset`. The rest of the layer is left alone.
    #[func]
    fn paint_walls(
        &mut self,
        layer: TileMapLayer,
        terrain_set: i64,
        terrain: i64,
        #[opt(default = Vector2i::ZERO)] offset: Vector2i,
    ) -> CallResult<()> {
        self.paint_terrains(layer, terrain_set, terrain, NONE, offset)
    }

    /// As [method paint_walls], but paints the floor and empties the walls' cells.
    #[func]
    fn paint_floor(
        &mut self,
        layer: TileMapLayer,
        terrain_set: i64,
        terrain: i64,
        #[opt(default = Vector2i::ZERO)] offset: Vector2i,
    ) -> CallResult<()> {
        self.paint_terrains(layer, terrain_set, NONE, terrain, offset)
    }

    /// As [method paint_walls], but paints walls and floor on one layer. A terrain of -1 is empty.
    #[func]
    fn paint_terrains(
        &mut self,
        layer: TileMapLayer,
        terrain_set: i64,
        wall_terrain: i64,
        floor_terrain: i64,
        #[opt(default = Vector2i::ZERO)] offset: Vector2i,
    ) -> CallResult<()> {
        let tile_set = TileSet::from_layer(&layer.clone().into_object()?)?;
        let tileset =
            TilewrightTileset::import(tile_set, terrain_set, &[floor_terrain, wall_terrain])?;
        self.paint(layer, Some(tileset), Rect2i::default(), offset)
    }

    /// Paints a rectangle of the map, or all of it, with a tileset. Each cell goes to its own
    /// coordinates plus `offset`. A dual grid has one more column and row, and its layer belongs
    /// half a tile up and left.
    #[func]
    fn paint(
        &mut self,
        layer: TileMapLayer,
        tileset: Option<Gd<TilewrightTileset>>,
        #[opt(default = Rect2i::default())] rect: Rect2i,
        #[opt(default = Vector2i::ZERO)] offset: Vector2i,
    ) -> CallResult<()> {
        let terrains = Terrains::of_map(self.map.grid(), self.parse_edge()?);
        self.paintings.paint((terrains, self.variant_seed), layer, tileset, rect, offset)
    }

    /// Paints again on every layer that this map has painted, after a change to [member edge],
    /// [member variant_seed] or a tileset: around `changed`, or everywhere if that is left out.
    #[func]
    fn repaint(&mut self, #[opt(default = Rect2i::default())] changed: Rect2i) -> CallResult<()> {
        let terrains = Terrains::of_map(self.map.grid(), self.parse_edge()?);
        self.paintings.repaint((terrains, self.variant_seed), changed)
    }

    /// One cell's mask: a bit for each neighbour of the same kind, floor or wall. N is 1, NE 2,
    /// E 4, SE 8, S 16, SW 32, W 64 and NW 128. A corner counts only with both its sides.
    #[func]
    fn get_mask(&self, position: Vector2i) -> CallResult<i64> {
        Ok(autotile::mask(self.grid(), to_point(position), self.parse_edge()?)?.into())
    }

    /// Every cell's [method get_mask].
    #[func]
    fn get_masks(&self) -> CallResult<PackedByteArray> {
        let edge = self.parse_edge()?;
        read_packed(self.count_cells(), |masks| autotile::masks(self.grid(), edge, masks))
    }

    /// The tile indices that [method paint] would draw.
    #[func]
    fn get_tiles(
        &self,
        tileset: Option<Gd<TilewrightTileset>>,
        #[opt(default = Rect2i::default())] rect: Rect2i,
    ) -> CallResult<PackedInt32Array> {
        let terrains = Terrains::of_map(self.map.grid(), self.parse_edge()?);
        read_tiles((terrains, self.variant_seed), tileset, rect)
    }

    /// The masks from which [method get_tiles] chooses: in the tileset's scheme, with its joins.
    #[func]
    fn get_tile_masks(
        &self,
        tileset: Option<Gd<TilewrightTileset>>,
        #[opt(default = Rect2i::default())] rect: Rect2i,
    ) -> CallResult<PackedByteArray> {
        read_masks(Terrains::of_map(self.grid(), self.parse_edge()?), tileset, rect)
    }
}
