//! Autotiling for the user's own terrain ids.

use tilewright::Rect;
use tilewright::autotile::GridShape;
use tilewright::capi::{TW_OUTSIDE_NEAREST, TwTerrainGrid};

use crate::painting::Paintings;
use crate::prelude::*;
use crate::tileset::{TilewrightTileset, read_masks, read_tiles};

/// Your own grid of terrain ids, to autotile with a [TilewrightTileset].
#[derive(GodotClass)]
#[class(tool, init)]
pub struct TilewrightTerrainGrid {
    /// One id for each cell of [member bounds], row by row.
    #[var]
    terrains: PackedByteArray,
    /// Where the grid lies: at (0, 0), or at its position in a larger world. Give a chunk a margin of
    /// one cell, and its tiles agree with those of the next.
    #[var]
    bounds: Rect2i,
    /// What lies outside: a terrain id, or one of the `Tilewright.OUTSIDE_` constants.
    #[var]
    #[init(val = TW_OUTSIDE_NEAREST.into())]
    outside: i64,
    /// The size of a larger world that wraps, so that a position has the same variant in every period.
    #[var]
    period: Vector2i,
    /// Selects among a tile's variants.
    #[var]
    variant_seed: i64,
    paintings: Paintings,
}

impl TilewrightTerrainGrid {
    /// The shape, after checking that `terrains` fills it.
    fn get_shape(&self) -> Result<GridShape> {
        let (period_x, period_y) = to_size(self.period, "period")?;
        let (bounds, outside) = (to_rect(self.bounds)?.into(), narrow(self.outside, "outside")?);
        let shape = GridShape::try_from(TwTerrainGrid { bounds, outside, period_x, period_y })?;
        shape.to_terrains(self.terrains.as_slice()).map(|_| shape)
    }
}

#[godot_api]
impl TilewrightTerrainGrid {
    /// One cell's terrain. A position outside the grid is an error, and gives -1.
    #[func]
    fn get_cell(&self, position: Vector2i) -> CallResult<i64> {
        Ok(self.terrains[self.get_shape()?.find_index(to_point(position))?].into())
    }

    /// Changes one cell's terrain, and repaints around it.
    #[func]
    fn set_cell(&mut self, position: Vector2i, terrain: i64) -> CallResult<()> {
        let index = self.get_shape()?.find_index(to_point(position))?;
        self.terrains[index] = narrow(terrain, "terrain")?;
        let terrains = self.get_shape()?.to_terrains(self.terrains.as_slice())?;
        // The cell has changed, so a failure to paint it is logged but not returned.
        let changed = Rect::new(position.x, position.y, 1, 1);
        log_error(self.paintings.update((terrains, self.variant_seed), changed));
        Ok(())
    }

    /// Paints again on every layer that this grid has painted, after a change to a property or a
    /// tileset: around `changed`, or everywhere if that is left out.
    #[func]
    fn repaint(&mut self, #[opt(default = Rect2i::default())] changed: Rect2i) -> CallResult<()> {
        let terrains = self.get_shape()?.to_terrains(self.terrains.as_slice())?;
        self.paintings.repaint((terrains, self.variant_seed), changed)
    }

    /// Paints a rectangle of the grid, or all of it. Each cell goes to its own coordinates plus
    /// `offset`, and the rest of the layer is left alone.
    #[func]
    fn paint(
        &mut self,
        layer: TileMapLayer,
        tileset: Option<Gd<TilewrightTileset>>,
        #[opt(default = Rect2i::default())] rect: Rect2i,
        #[opt(default = Vector2i::ZERO)] offset: Vector2i,
    ) -> CallResult<()> {
        let terrains = self.get_shape()?.to_terrains(self.terrains.as_slice())?;
        self.paintings.paint((terrains, self.variant_seed), layer, tileset, rect, offset)
    }

    /// The tile indices that [method paint] would draw.
    #[func]
    fn get_tiles(
        &self,
        tileset: Option<Gd<TilewrightTileset>>,
        #[opt(default = Rect2i::default())] rect: Rect2i,
    ) -> CallResult<PackedInt32Array> {
        let terrains = self.get_shape()?.to_terrains(self.terrains.as_slice())?;
        read_tiles((terrains, self.variant_seed), tileset, rect)
    }

    /// The masks from which [method get_tiles] chooses.
    #[func]
    fn get_tile_masks(
        &self,
        tileset: Option<Gd<TilewrightTileset>>,
        #[opt(default = Rect2i::default())] rect: Rect2i,
    ) -> CallResult<PackedByteArray> {
        let terrains = self.get_shape()?.to_terrains(self.terrains.as_slice())?;
        read_masks(terrains, tileset, rect)
    }
}
