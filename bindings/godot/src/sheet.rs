//! The starter art.

use tilewright::art::{Palette, Sheet, TILE_SIZE};
use tilewright::autotile::Order;
use tilewright::capi::{TW_PALETTE_NONE, TW_TERRAIN_FLOOR, TW_TERRAIN_WALL};

use crate::prelude::*;
use crate::records::TilewrightSheetTile;
use crate::tileset::TilewrightTileset;

/// A sheet of starter art: one terrain in a built-in order, followed by rows of variants.
///
/// [TilewrightStarterArt] makes ready [TileSet]s from these.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightSheet {
    /// In pixels.
    #[var(no_set)]
    width: i64,
    /// In pixels.
    #[var(no_set)]
    height: i64,
    /// The pixels on one side of a tile.
    #[var(no_set)]
    tile_size: i64,
    /// The number of tile slots, unused ones included.
    #[var(no_set)]
    tile_count: i64,
    /// The name of its palette, such as `"rock"`.
    #[var(no_set)]
    name: GString,
    /// Its main colour, for a minimap.
    #[var(no_set)]
    color: Color,
    /// Whether its palette is a wall.
    #[var(no_set)]
    is_solid: bool,
    sheet: Sheet,
}

#[godot_api]
impl TilewrightSheet {
    /// Describes a sheet of one `Tilewright.PALETTE_` on another, in a `Tilewright.ORDER_`. With
    /// [constant Tilewright.PALETTE_NONE] as the ground, the tiles are clear around the terrain.
    #[func]
    fn create(
        order: i64,
        palette: i64,
        #[opt(default = i64::from(TW_PALETTE_NONE))] ground: i64,
    ) -> CallResult<Gd<Self>> {
        let (order, palette) = (
            parse_enum(&Order::ALL, order, "order")?,
            parse_enum(&Palette::ALL, palette, "palette")?,
        );
        let ground = (ground != i64::from(TW_PALETTE_NONE))
            .then(|| parse_enum(&Palette::ALL, ground, "ground"));
        let sheet = Sheet::new(order, palette, ground.transpose()?);
        let [red, green, blue, alpha] = palette.colour();
        Ok(Gd::from_object(Self {
            width: sheet.width().into(),
            height: sheet.height().into(),
            tile_size: TILE_SIZE.into(),
            tile_count: sheet.tile_count().into(),
            name: palette.name().into(),
            color: Color::from_rgba8(red, green, blue, alpha),
            is_solid: palette.is_solid(),
            sheet,
        }))
    }

    /// Draws the sheet.
    #[func]
    fn get_image(&self) -> CallResult<Image> {
        let bytes = pack_bytes(self.sheet.pixels().as_flattened())?;
        Ok(Image::from_rgba(self.sheet.width(), self.sheet.height(), &bytes))
    }

    /// The tiles that are drawn on it.
    #[func]
    fn get_tiles(&self) -> Array<Gd<TilewrightSheetTile>> {
        let tiles = self.sheet.tiles().into_iter().map(|tile| TilewrightSheetTile {
            atlas_coords: to_rect2i(self.sheet.tile_rect(tile.index)).position / TILE_SIZE as i32,
            mask: to_index_or_none(tile.mask),
            weight: tile.weight,
        });
        tiles.map(Gd::from_object).collect()
    }

    /// Creates the tileset that draws a map with it, as it lies in an atlas source from `origin`:
    /// its terrain for walls, its ground for floor.
    #[func]
    fn create_tileset(
        &self,
        #[opt(default = 0)] source_id: i64,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> CallResult<Gd<TilewrightTileset>> {
        let tileset = TilewrightTileset::create(self.sheet.order().scheme() as i64)?;
        let (wall, floor) = (TW_TERRAIN_WALL.into(), TW_TERRAIN_FLOOR.into());
        self.add_to(Some(tileset.clone()), wall, floor, source_id, origin).map(|()| tileset)
    }

    /// Adds its tiles to a tileset, as they lie in an atlas source from `origin`. The terrain
    /// `ground` gets the ground's, if the sheet has one.
    #[func]
    fn add_to(
        &self,
        tileset: Option<Gd<TilewrightTileset>>,
        terrain: i64,
        ground: i64,
        #[opt(default = 0)] source_id: i64,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> CallResult<()> {
        let (terrain, ground) = (narrow(terrain, "terrain")?, narrow(ground, "ground")?);
        let mut tileset = require(tileset, "tileset")?;
        let mut tileset = tileset.bind_mut();
        let mut extended = tileset.tileset.clone();
        self.sheet.add_renumbered(&mut extended, terrain, ground, &mut |index| {
            tileset.atlas.insert_from_block(source_id, origin, self.sheet.columns(), index.into())
        })?;
        tileset.tileset = extended;
        Ok(())
    }
}
