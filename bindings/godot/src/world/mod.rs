//! The torus world.

mod edits;

use std::sync::Arc;

use tilewright::autotile::Tileset;
use tilewright::capi::TwTile;
use tilewright::runtime::job::Job;
use tilewright::world::{Layer, Tile};
use tilewright::{Recipe, Rect, World};

use crate::job::{JobOutput, TilewrightJob};
use crate::painting::LayerRect;
use crate::prelude::*;
use crate::records::{TilewrightCave, TilewrightTile};
use crate::tileset::TilewrightTileset;
use crate::torus::TilewrightTorus;

/// A world that wraps both ways, from [method TilewrightGenerator.open_world].
///
/// Its tiles are computed when they are read, and every position is valid. A [TilewrightWorldView]
/// puts it on screen. A `world_layer` is one of the `Tilewright.LAYER_` constants.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightWorld {
    base: Base<RefCounted>,
    /// The tiles around the world from west to east.
    #[var(no_set)]
    width: i64,
    /// The tiles around the world from the pole, at y = 0, over the equator and back.
    #[var(no_set)]
    height: i64,
    /// The width and height.
    #[var(no_set)]
    size: Vector2i,
    /// One period of it.
    #[var(no_set)]
    bounds: Rect2i,
    /// Where a player begins: on dry land, midway between the pole and the equator.
    #[var(no_set)]
    start: Vector2i,
    /// The world's shape, in tiles.
    #[var(no_set)]
    torus: Gd<TilewrightTorus>,
    /// Selects among a tile's variants. At first it is the generator's seed.
    #[var]
    variant_seed: i64,
    pub world: Arc<World>,
    recipe: Recipe,
}

pub fn parse_layer(world_layer: i64) -> Result<Layer> {
    parse_enum(&Layer::ALL, world_layer, "world_layer")
}

impl TilewrightWorld {
    pub fn wrap(world: World, recipe: Recipe) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            base,
            width: world.width().into(),
            height: world.height().into(),
            size: to_rect2i(world.bounds()).size,
            bounds: to_rect2i(world.bounds()),
            start: to_vector(world.start()),
            torus: Gd::from_object(TilewrightTorus { torus: world.torus() }),
            variant_seed: world.seed().cast_signed(),
            world: Arc::new(world),
            recipe,
        })
    }

    fn autotile(&self, tileset: &Tileset, world_layer: i64, rect: Rect) -> Result<Vec<u16>> {
        let (layer, seed) = (parse_layer(world_layer)?, self.variant_seed.cast_unsigned());
        read_vec(rect.area(), |tiles| self.world.autotile(tileset, layer, seed, rect, tiles))
    }
}

fn read_tile_bytes(
    count: u64,
    read: impl FnOnce(&mut [Tile]) -> Result<()>,
) -> CallResult<PackedByteArray> {
    pack_bytes(bytemuck::cast_slice(&read_vec(count, read)?))
}

#[godot_api]
impl TilewrightWorld {
    /// Emitted after an edit of the surface or the cave plane. `rect` is all of the world if the
    /// edits were loaded or cleared.
    #[signal]
    fn changed(rect: Rect2i);

    /// The same position, within the world's size.
    #[func]
    fn wrap_cell(&self, position: Vector2i) -> Vector2i {
        to_vector(self.world.wrap(to_point(position)))
    }

    /// The tile at any position.
    #[func]
    fn get_tile(&self, position: Vector2i) -> Gd<TilewrightTile> {
        TilewrightTile::wrap(bytemuck::cast::<_, TwTile>(self.world.tile(to_point(position))))
    }

    /// One tile's value in a layer. Unlike [method get_tile], it makes no object.
    #[func]
    fn get_value(&self, position: Vector2i, world_layer: i64) -> CallResult<i64> {
        Ok(parse_layer(world_layer)?.of(self.world.tile(to_point(position))).into())
    }

    /// The tiles of any rectangle, row by row. Each takes 8 bytes: a signed 16-bit height, a signed
    /// level, then the surface, biome, temperature, moisture and cave depth.
    #[func]
    fn read(&self, rect: Rect2i) -> CallResult<PackedByteArray> {
        let rect = to_rect(rect)?;
        read_tile_bytes(rect.area(), |tiles| self.world.read(rect, tiles))
    }

    /// One byte for each tile of any rectangle, row by row: its value in a layer.
    #[func]
    fn read_layer(&self, rect: Rect2i, world_layer: i64) -> CallResult<PackedByteArray> {
        let (rect, layer) = (to_rect(rect)?, parse_layer(world_layer)?);
        read_packed(rect.area(), |bytes| self.world.read_layer(rect, layer, bytes))
    }

    /// Generates a rectangle into the cache, so that reading it later is a copy.
    #[func]
    fn prefetch(&self, rect: Rect2i) -> CallResult<()> {
        Ok(self.world.prefetch(to_rect(rect)?)?)
    }

    /// Starts [method prefetch] in the background. Freeing the world cancels it.
    #[func]
    fn start_prefetch(&self, rect: Rect2i) -> CallResult<Gd<TilewrightJob>> {
        Ok(TilewrightJob::watch(Job::prefetch(&self.world, to_rect(rect)?)?, JobOutput::Nothing))
    }

    /// Reduces a rectangle to `size` tiles, laid out as in [method read], at a cost set by their
    /// number. Far out, it is a close estimate without caves, edits or rivers.
    #[func]
    fn get_overview(&self, rect: Rect2i, size: Vector2i) -> CallResult<PackedByteArray> {
        let (rect, (width, height)) = (to_rect(rect)?, to_size(size, "size")?);
        let count = World::picture_area(width, height)?;
        read_tile_bytes(count, |tiles| self.world.overview(rect, width, height, tiles))
    }

    /// Draws a layer of [method get_overview], for a minimap. The default is a shaded map.
    #[func]
    fn get_picture(
        &self,
        rect: Rect2i,
        size: Vector2i,
        #[opt(default = 0)] world_layer: i64,
    ) -> CallResult<Image> {
        let (rect, (width, height)) = (to_rect(rect)?, to_size(size, "size")?);
        let (layer, count) = (parse_layer(world_layer)?, World::picture_area(width, height)? * 4);
        let rgba = read_packed(count, |rgba| self.world.picture(rect, width, height, layer, rgba))?;
        Ok(Image::from_rgba(width, height, &rgba))
    }

    /// The caves whose bounds meet a rectangle, each once.
    #[func]
    fn get_caves(&self, rect: Rect2i) -> CallResult<Array<Gd<TilewrightCave>>> {
        Ok(self.world.caves(to_rect(rect)?)?.into_iter().map(TilewrightCave::wrap).collect())
    }

    /// Paints any rectangle, with a world layer's values as the tileset's terrains. Its top-left
    /// tile goes to the cell `at`. The tiles agree with those around them, and across the seams.
    #[func]
    fn paint(
        &self,
        layer: TileMapLayer,
        tileset: Option<Gd<TilewrightTileset>>,
        world_layer: i64,
        rect: Rect2i,
        #[opt(default = Vector2i::ZERO)] at: Vector2i,
    ) -> CallResult<()> {
        let (tileset, rect) = (require(tileset, "tileset")?, to_rect(rect)?);
        let (tileset, cells) = (tileset.bind(), LayerRect::new(Rect { x: 0, y: 0, ..rect }, at)?);
        let tiles = self.autotile(&tileset.tileset, world_layer, rect)?;
        tileset.paint(&mut layer.into_object()?, cells, &tiles)
    }

    /// The tile indices that [method paint] would draw.
    #[func]
    fn get_tiles(
        &self,
        tileset: Option<Gd<TilewrightTileset>>,
        world_layer: i64,
        rect: Rect2i,
    ) -> CallResult<PackedInt32Array> {
        let tileset = require(tileset, "tileset")?;
        pack_tiles(&self.autotile(&tileset.bind().tileset, world_layer, to_rect(rect)?)?)
    }

    /// The masks from which [method get_tiles] chooses.
    #[func]
    fn get_tile_masks(
        &self,
        tileset: Option<Gd<TilewrightTileset>>,
        world_layer: i64,
        rect: Rect2i,
    ) -> CallResult<PackedByteArray> {
        let (tileset, rect) = (require(tileset, "tileset")?, to_rect(rect)?);
        let (tileset, layer) = (&tileset.bind().tileset, parse_layer(world_layer)?);
        read_packed(rect.area(), |masks| self.world.autotile_masks(tileset, layer, rect, masks))
    }
}
