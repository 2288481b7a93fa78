//! The library's tileset, with a tile of a `TileSet` for each of its indices.

mod atlas;
mod terrain_set;

use std::sync::atomic::{AtomicBool, Ordering};

use tilewright::autotile::{NO_TILE, Order, Scheme, Terrains, Tileset};

use crate::error::warn_once;
use crate::painting::{LayerRect, release_cells};
use crate::prelude::*;
pub use atlas::{Atlas, AtlasTile};
use terrain_set::import_terrain_set;

/// Says which tile shows each terrain with each set of neighbours.
///
/// Read one from a [TileSet]'s terrains with [method from_tile_set], or from a sheet in a built-in
/// order with [method from_order]. A terrain is a number from 0 to 255. A mask has a bit for each
/// neighbour of the same terrain: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128. A tile is an
/// index from [method index_tile].
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightTileset {
    /// One of the `Tilewright.SCHEME_` constants.
    #[var(get, no_set)]
    scheme: PhantomVar<i64>,
    /// The tile of a cell with nothing to draw. [constant Tilewright.NO_TILE] erases the cell.
    #[var(get, set)]
    empty: PhantomVar<i64>,
    /// What [method from_tile_set] reported about missing or ignored tiles, or an empty string.
    #[var(no_set)]
    warning: GString,
    pub tileset: Tileset,
    pub atlas: Atlas,
    /// Whether it has been checked for missing tiles.
    is_checked: AtomicBool,
}

/// The tile indices of `rect`, or of all the terrains.
pub fn read_tiles(
    (terrains, seed): (Terrains, i64),
    tileset: Option<Gd<TilewrightTileset>>,
    rect: Rect2i,
) -> CallResult<PackedInt32Array> {
    let tileset = require(tileset, "tileset")?;
    let (tileset, seed) = (&tileset.bind().tileset, seed.cast_unsigned());
    let rect = to_rect_or(rect, tileset.bounds(&terrains))?;
    pack_tiles(&read_vec(rect.area(), |tiles| tileset.tiles(&terrains, seed, rect, tiles))?)
}

/// The masks of `rect`, or of all the terrains.
pub fn read_masks(
    terrains: Terrains,
    tileset: Option<Gd<TilewrightTileset>>,
    rect: Rect2i,
) -> CallResult<PackedByteArray> {
    let tileset = require(tileset, "tileset")?;
    let tileset = &tileset.bind().tileset;
    let rect = to_rect_or(rect, tileset.bounds(&terrains))?;
    read_packed(rect.area(), |masks| tileset.masks(&terrains, rect, masks))
}

impl TilewrightTileset {
    /// Without a `warning`, it is checked when it first paints.
    fn wrap(tileset: Tileset, atlas: Atlas, warning: Option<&str>) -> Gd<Self> {
        let (scheme, empty) = Default::default();
        let (is_checked, warning) = (warning.is_some().into(), warning.unwrap_or_default().into());
        Gd::from_object(Self { scheme, empty, warning, tileset, atlas, is_checked })
    }

    pub fn import(tile_set: Gd<Object>, terrain_set: i64, terrains: &[i64]) -> Result<Gd<Self>> {
        let (tileset, atlas, warning) = import_terrain_set(tile_set, terrain_set, terrains)?;
        warn_once(&warning);
        Ok(Self::wrap(tileset, atlas, Some(&warning)))
    }

    /// Sets `cells`, and takes them from whatever painted them before.
    pub fn paint(&self, layer: &mut Gd<Object>, cells: LayerRect, tiles: &[u16]) -> CallResult<()> {
        let tile_set = TileSet::from_layer(layer)?;
        if !self.is_checked.swap(true, Ordering::Relaxed) {
            self.warn_of_missing_tiles(tile_set);
        }
        cells.write(layer, &self.atlas, tiles)?;
        release_cells(layer.instance_id(), Some(to_rect2i(cells.0)));
        Ok(())
    }

    fn warn_of_missing_tiles(&self, mut tile_set: Gd<Object>) {
        let describe = |id| Some(format!("terrain {id} {}", self.tileset.describe_missing(id)?));
        let mut problems: Vec<_> = (0..=u8::MAX).filter_map(describe).collect();
        let sources = TileSet::get_sources(&mut tile_set);
        let mut absent = self.atlas.tiles.iter().filter(|tile| {
            let source = sources.iter().find(|(id, _)| *id == i64::from(tile.source));
            !source.is_some_and(|it| it.1.clone().call("has_tile", vslice![tile.coords()]).to())
        });
        if let Some(first) = absent.next() {
            let (count, source, coords) = (absent.count() + 1, first.source, first.coords());
            problems.push(format!(
                "the layer's TileSet lacks {count} of the tileset's tiles, starting with {coords} of source {source}. Create them in the TileSet editor."
            ));
        }
        warn_once(&problems.join(" "));
    }
}

#[godot_api]
impl TilewrightTileset {
    /// Reads the peering bits of a terrain set, in any of its three modes. Tiles with the same
    /// bits are variants, drawn by their [member TileData.probability].
    ///
    /// `terrains` gives the [TileSet]'s terrain for each of your values, or -1 to draw nothing. For
    /// a map, that is its floor and then its walls. If it is empty, each value is its own terrain.
    #[func]
    fn from_tile_set(
        tile_set: TileSet,
        #[opt(default = 0)] terrain_set: i64,
        #[opt(default = &PackedInt32Array::new())] terrains: PackedInt32Array,
    ) -> CallResult<Gd<Self>> {
        let terrains = Vec::from_iter(terrains.as_slice().iter().copied().map(i64::from));
        Ok(Self::import(tile_set.into_object()?, terrain_set, &terrains)?)
    }

    /// Creates a tileset for an atlas source that holds one terrain in a `Tilewright.ORDER_`, from
    /// the tile at `origin`. It needs no peering bits.
    #[func]
    fn from_order(
        order: i64,
        terrain: i64,
        #[opt(default = 0)] source_id: i64,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> CallResult<Gd<Self>> {
        let mut tileset = Self::create(parse_enum(&Order::ALL, order, "order")?.scheme() as i64)?;
        tileset.bind_mut().add_sheet(terrain, order, source_id, origin)?;
        Ok(tileset)
    }

    /// Creates a tileset with a `Tilewright.SCHEME_` and no tiles.
    #[func]
    pub fn create(scheme: i64) -> CallResult<Gd<Self>> {
        let scheme = parse_enum(&Scheme::ALL, scheme, "scheme")?;
        Ok(Self::wrap(Tileset::new(scheme), Atlas::default(), None))
    }

    /// The index that represents a tile of the [TileSet]. Indices count from 0, in the order that
    /// tiles are first named.
    #[func]
    fn index_tile(
        &mut self,
        source_id: i64,
        atlas_coords: Vector2i,
        #[opt(default = 0)] alternative: i64,
    ) -> CallResult<i64> {
        Ok(self.atlas.insert(AtlasTile::new(source_id, atlas_coords, alternative)?)?.into())
    }

    /// The source id, atlas x, atlas y and alternative that an index represents, or four times -1.
    #[func]
    fn get_atlas_tile(&self, tile: i64) -> Vector4i {
        match u16::try_from(tile).ok().and_then(|index| self.atlas.get_tile(index)) {
            Some(t) => Vector4i::new(t.source.into(), t.x.into(), t.y.into(), t.alternative.into()),
            None => Vector4i::splat(NONE as i32),
        }
    }

    /// Adds a tile for one mask. Several for the same mask are variants, drawn in proportion to
    /// their weights.
    #[func]
    fn add_tile(
        &mut self,
        terrain: i64,
        mask: i64,
        tile: i64,
        #[opt(default = 1.0)] weight: f32,
    ) -> CallResult<()> {
        let (terrain, mask) = (narrow(terrain, "terrain")?, narrow(mask, "mask")?);
        Ok(self.tileset.add_tile(terrain, mask, narrow(tile, "tile")?, weight)?)
    }

    /// Adds a tile for every mask that has none of its own: all that plain ground needs.
    #[func]
    fn add_plain(
        &mut self,
        terrain: i64,
        tile: i64,
        #[opt(default = 1.0)] weight: f32,
    ) -> CallResult<()> {
        Ok(self.tileset.add_plain(narrow(terrain, "terrain")?, narrow(tile, "tile")?, weight)?)
    }

    /// Adds a block of an atlas source, as in [method from_order].
    #[func]
    fn add_sheet(
        &mut self,
        terrain: i64,
        order: i64,
        #[opt(default = 0)] source_id: i64,
        #[opt(default = Vector2i::ZERO)] origin: Vector2i,
    ) -> CallResult<()> {
        let (terrain, order) =
            (narrow(terrain, "terrain")?, parse_enum(&Order::ALL, order, "order")?);
        let insert_slot = |(index, mask): (u32, Option<u8>)| match mask {
            Some(_) => self.atlas.insert_from_block(source_id, origin, order.columns(), index),
            None => Ok(NO_TILE),
        };
        let tiles = (order.first_tile().into()..).zip(order.slots()).map(insert_slot);
        Ok(self.tileset.add_table(terrain, order, &tiles.collect::<Result<Vec<_>>>()?, 1.0)?)
    }

    /// Adds a tile for each slot of a `Tilewright.ORDER_`. [constant Tilewright.NO_TILE] leaves a
    /// slot out.
    #[func]
    fn add_table(
        &mut self,
        terrain: i64,
        order: i64,
        tiles: PackedInt32Array,
        #[opt(default = 1.0)] weight: f32,
    ) -> CallResult<()> {
        let (terrain, order) =
            (narrow(terrain, "terrain")?, parse_enum(&Order::ALL, order, "order")?);
        Ok(self.tileset.add_table(terrain, order, &unpack_tiles(&tiles)?, weight)?)
    }

    /// Makes `terrain` treat `other` as itself, and draw no transition tiles against it. That is one
    /// way only.
    #[func]
    fn join(&mut self, terrain: i64, other: i64) -> CallResult<()> {
        self.tileset.join(narrow(terrain, "terrain")?, narrow(other, "other")?);
        Ok(())
    }

    /// The masks that a terrain has no tile for. Each is drawn as the nearest mask that has one.
    #[func]
    fn get_missing(&self, terrain: i64) -> CallResult<PackedByteArray> {
        pack_bytes(&self.tileset.missing(narrow(terrain, "terrain")?))
    }

    /// The terrain that each tile shows, or `other` for a tile that the tileset does not have.
    #[func]
    fn get_terrains_of(&self, tiles: PackedInt32Array, other: i64) -> CallResult<PackedByteArray> {
        let (tiles, other) = (unpack_tiles(&tiles)?, narrow(other, "other")?);
        read_packed(tiles.len() as u64, |terrains| {
            self.tileset.terrains_of(&tiles, other, terrains)
        })
    }

    /// Reads a rectangle of a painted layer back as tiles, for [method get_terrains_of].
    #[func]
    fn get_painted_tiles(&self, layer: TileMapLayer, rect: Rect2i) -> CallResult<PackedInt32Array> {
        let cells = LayerRect::new(to_rect(rect)?, Vector2i::ZERO)?;
        pack_tiles(&cells.read(&mut layer.into_object()?, &self.atlas))
    }

    /// The rectangles to tile again after the cells of `changed` have changed, in a map or grid
    /// that lies at `bounds`. There is at most one, or four if it wraps.
    #[func]
    fn get_affected(
        &self,
        bounds: Rect2i,
        wraps: bool,
        changed: Rect2i,
    ) -> CallResult<Array<Rect2i>> {
        let rects = self.tileset.affected(to_rect(bounds)?, wraps, to_rect(changed)?)?;
        Ok(rects.into_iter().map(to_rect2i).collect())
    }

    /// The highest tile index that it can draw, or 0 if it has no tile.
    #[func]
    fn get_max_tile(&self) -> u16 {
        self.tileset.find_max_tile()
    }

    #[func]
    fn get_scheme(&self) -> i64 {
        self.tileset.scheme() as i64
    }

    #[func]
    fn get_empty(&self) -> i64 {
        self.tileset.empty().into()
    }

    #[func]
    fn set_empty(&mut self, tile: i64) {
        log_error(narrow(tile, "empty").map(|tile| self.tileset.set_empty(tile)));
    }
}
