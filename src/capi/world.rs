//! Worlds
//!
//! A world is a torus whose tiles are generated on demand and cached. Every coordinate is valid,
//! and wraps. The tiles do not depend on the order in which they are read.

use std::sync::Arc;

use libc::size_t;

use super::aliases::RectBuffer;
use super::boundary::{
    check_output, check_output_slice, parse_enum, read_input, write_output_list,
};
use super::generator::TwGenerator;
use super::geometry::TwRect;
use super::handles::HandleTable;
use super::status::{TwStatus, catch_errors};
use super::tileset::TwTileset;
use super::world_tiles::{TwCave, TwTile, TwWorldInfo, TwWorldLayer};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::output::Output;
use crate::world::{Layer, Tile, World};

/// Replicated, so that threads which read single tiles do not contend for one lock.
static WORLDS: HandleTable<World, 32> = HandleTable::new("world");

/// A torus world. Any coordinate is valid, and wraps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwWorld {
    /// 0 is never valid.
    pub id: u32,
}

impl TwWorld {
    pub(super) fn new(world: World) -> Self {
        Self { id: WORLDS.insert(world) }
    }

    pub(super) fn get(self) -> Result<Arc<World>> {
        WORLDS.get(self.id)
    }

    /// Checks a rectangle and a buffer with an element for each of its tiles, and lets `operation` fill it.
    unsafe fn fill<T: Copy>(
        self,
        rect: *const TwRect,
        (buffer, count, name): (*mut T, size_t, &str),
        operation: impl FnOnce(&World, Rect, &mut Output<T>) -> Result<()>,
    ) -> TwStatus {
        catch_errors(|| {
            // SAFETY: the module's contract.
            let (world, rect) = (self.get()?, Rect::from(unsafe { read_input(rect, "rect") }?));
            // SAFETY: the module's contract.
            operation(&world, rect, unsafe {
                check_output_slice(buffer, count, rect.area(), name)
            }?)
        })
    }
}

fn parse_layer(layer: u32) -> Result<Layer> {
    parse_enum(&Layer::ALL, layer, "layer")
}

/// Opens the generator's world.
///
/// - `generator`: a generator for which tw_generator_is_world() is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_open(generator: TwGenerator, out: *mut TwWorld) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwWorld::new(generator.clone_recipe()?.open_world()?));
        Ok(())
    })
}

/// Gets a world's size and start.
///
/// - `out`: the world's properties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_info(world: TwWorld, out: *mut TwWorldInfo) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (world, out) = (world.get()?, unsafe { check_output(out, "out") }?);
        out.write(TwWorldInfo {
            width: world.width(),
            height: world.height(),
            start: world.start().into(),
        });
        Ok(())
    })
}

/// Releases the handle-table lock before generating an uncached chunk.
#[inline(always)]
fn get_tile(world: TwWorld, point: Point) -> Result<Tile> {
    // As one word, the tile stays in a register.
    let cached =
        WORLDS.with_borrowed(world.id, |world| world.get_cached_tile(point).map(bytemuck::cast))?;
    let word: u64 = match cached {
        Some(word) => word,
        None => bytemuck::cast(world.get()?.generate_tile(point)),
    };
    Ok(bytemuck::cast(word))
}

/// Gets one tile.
///
/// - `x`, `y`: any position, in tiles.
/// - `out`: the tile, with any edit applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_tile(
    world: TwWorld,
    x: i32,
    y: i32,
    out: *mut TwTile,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(bytemuck::cast(get_tile(world, Point::new(x, y))?));
        Ok(())
    })
}

/// Gets one tile's value in a layer.
///
/// - `x`, `y`: any position, in tiles.
/// - `layer`: the layer to read.
/// - `out`: the value, as the layer's constant describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_value(
    world: TwWorld,
    x: i32,
    y: i32,
    layer: TwWorldLayer,
    out: *mut u8,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (layer, out) = (parse_layer(layer)?, unsafe { check_output(out, "out") }?);
        out.write(layer.of(get_tile(world, Point::new(x, y))?));
        Ok(())
    })
}

/// Writes the tiles of a rectangle.
///
/// - `rect`: any rectangle, in tiles.
/// - `tiles`: every tile of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_read(
    world: TwWorld,
    rect: *const TwRect,
    tiles: RectBuffer<TwTile>,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe {
        world.fill(rect, (tiles, count, "tiles"), |world, rect, tiles| {
            world.read(rect, tiles.cast::<Tile>())
        })
    }
}

/// Writes one layer of a rectangle.
///
/// - `rect`: any rectangle, in tiles.
/// - `layer`: the layer to read.
/// - `bytes`: the layer's value for each tile of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_read_layer(
    world: TwWorld,
    rect: *const TwRect,
    layer: TwWorldLayer,
    bytes: RectBuffer<u8>,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe {
        world.fill(rect, (bytes, count, "bytes"), |world, rect, bytes| {
            world.read_layer(rect, parse_layer(layer)?, bytes)
        })
    }
}

/// Generates a rectangle into the cache, so that reading it later only copies it.
///
/// - `rect`: in tiles. Its chunks must fit in the "cache_megabytes" setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_prefetch(world: TwWorld, rect: *const TwRect) -> TwStatus {
    // SAFETY: the module's contract.
    catch_errors(|| world.get()?.prefetch(unsafe { read_input(rect, "rect") }?.into()))
}

/// Downsamples a rectangle, at a cost that depends on the size of the result. At up to 4 x 4 tiles
/// a pixel, each pixel is the tile at its centre. Beyond that it is a close estimate without caves
/// or edits, and beyond 16 x 16 without rivers.
///
/// - `rect`: any rectangle that is not empty, in tiles.
/// - `width`, `height`: the result's size in pixels, each from 1 to 65536.
/// - `tiles`: `width` x `height` tiles, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_overview(
    world: TwWorld,
    rect: *const TwRect,
    width: u32,
    height: u32,
    tiles: *mut TwTile,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        let area = World::picture_area(width, height)?;
        // SAFETY: the module's contract.
        let (rect, tiles) = unsafe {
            (read_input(rect, "rect")?, check_output_slice(tiles, count, area, "tiles")?)
        };
        world.get()?.overview(rect.into(), width, height, tiles.cast::<Tile>())
    })
}

/// As tw_world_overview(), but draws a layer in colour.
///
/// - `rect`: any rectangle that is not empty, in tiles.
/// - `width`, `height`: the result's size in pixels, each from 1 to 65536.
/// - `layer`: the layer to draw. TW_LAYER_TERRAIN is a shaded map.
/// - `rgba`: `width` x `height` x 4 bytes, row by row: red, green, blue and alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_picture(
    world: TwWorld,
    rect: *const TwRect,
    width: u32,
    height: u32,
    layer: TwWorldLayer,
    rgba: *mut u8,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        let bytes = 4 * World::picture_area(width, height)?;
        // SAFETY: the module's contract.
        let (rect, rgba) =
            unsafe { (read_input(rect, "rect")?, check_output_slice(rgba, count, bytes, "rgba")?) };
        world.get()?.picture(rect.into(), width, height, parse_layer(layer)?, rgba)
    })
}

/// Gets the unshaded colour in which tw_world_picture() draws a tile.
///
/// - `tile`: its `surface`, `biome` and `height` must be valid for tw_world_set_tile().
/// - `layer`: the layer that is drawn.
/// - `out`: red, green, blue and alpha, from the least significant byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_get_color(
    tile: *const TwTile,
    layer: TwWorldLayer,
    out: *mut u32,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (tile, out) = unsafe { (read_input(tile, "tile")?, check_output(out, "out")?) };
        let color = parse_layer(layer)?.get_color(bytemuck::cast(tile))?;
        out.write(u32::from_le_bytes(color));
        Ok(())
    })
}

/// Lists the caves whose bounds intersect a rectangle.
///
/// - `rect`: any rectangle of at most 2^30 tiles.
/// - `caves`: the caves, each once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_caves(
    world: TwWorld,
    rect: *const TwRect,
    caves: *mut TwCave,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let found = world.get()?.caves(unsafe { read_input(rect, "rect") }?.into())?;
        let found = crate::base::memory::collect(found.into_iter().map(TwCave::from))?;
        // SAFETY: the module's contract.
        unsafe { write_output_list(&found, caves, count, total, "caves") }
    })
}

/// Writes the tiles that draw a rectangle of a world. They match those of adjacent rectangles, also
/// across the seams.
///
/// - `layer`: the layer whose values are the terrain ids.
/// - `seed`: chooses the variants; any value.
/// - `rect`: any rectangle that has at most 2^29 cells with a margin of one.
/// - `tiles`: a tile index for each cell of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_world(
    tileset: TwTileset,
    world: TwWorld,
    layer: TwWorldLayer,
    seed: u64,
    rect: *const TwRect,
    tiles: RectBuffer<u16>,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe {
        world.fill(rect, (tiles, count, "tiles"), |world, rect, tiles| {
            tileset.read(|tileset| world.autotile(tileset, parse_layer(layer)?, seed, rect, tiles))
        })
    }
}

/// Writes the masks that tw_autotile_world() chooses tiles for.
///
/// - `layer`: the layer whose values are the terrain ids.
/// - `rect`: any rectangle that has at most 2^29 cells with a margin of one.
/// - `masks`: a mask for each cell of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_world_masks(
    tileset: TwTileset,
    world: TwWorld,
    layer: TwWorldLayer,
    rect: *const TwRect,
    masks: RectBuffer<u8>,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe {
        world.fill(rect, (masks, count, "masks"), |world, rect, masks| {
            tileset.read(|tileset| world.autotile_masks(tileset, parse_layer(layer)?, rect, masks))
        })
    }
}

/// Frees a world, with its cache and its edits.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_free(world: TwWorld) -> TwStatus {
    catch_errors(|| WORLDS.remove(world.id).map(drop))
}
