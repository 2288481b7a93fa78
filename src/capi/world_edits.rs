//! World edits and saves
//!
//! An edit overrides one generated position of the surface, the cave plane, or a cave's dungeon. A
//! world holds at most 2^24 edits. A save contains its recipe and its edits.

use libc::{c_char, size_t};

use super::aliases::TwFlag;
use super::boundary::{
    check_output, check_pointer, parse_byte, parse_enum, read_input_slice, write_output_list,
    write_output_text,
};
use super::generator::TwGenerator;
use super::map::{TwCell, TwMap};
use super::status::{TwStatus, catch_errors};
use super::world::TwWorld;
use super::world_tiles::{TwTile, TwWorldPlane};
use crate::base::geometry::Point;
use crate::grid::Cell;
use crate::recipe::Recipe;
use crate::world::Plane;

/// Replaces the surface at a position.
///
/// - `x`, `y`: any position, in tiles.
/// - `tile`: the new tile. Its `height` must be from -1789 to 1794. Its `level` and `cave_depth`
///   are not read: the level is computed from the height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_set_tile(
    world: TwWorld,
    x: i32,
    y: i32,
    tile: *const TwTile,
) -> TwStatus {
    catch_errors(|| {
        check_pointer(tile, "tile")?;
        // SAFETY: the module's contract. The ignored fields may be uninitialised, and are not read.
        let tile = unsafe {
            let TwTile { height, surface, biome, temperature, moisture, .. } = *tile;
            TwTile { height, surface, biome, temperature, moisture, ..TwTile::default() }
        };
        world.get()?.set_tile(Point::new(x, y), bytemuck::cast(tile))
    })
}

/// Digs or fills the cave plane at a position.
///
/// - `x`, `y`: any position, in tiles.
/// - `depth`: the floor's depth in levels, from 1 to 255; or 0 for rock.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_set_cave_depth(world: TwWorld, x: i32, y: i32, depth: u32) -> TwStatus {
    catch_errors(|| world.get()?.set_cave_depth(Point::new(x, y), parse_byte(depth, "depth")?))
}

/// Records a change to a cave's dungeon, for tw_world_dungeon() to apply.
///
/// - `cave`: the `id` of one of the world's caves.
/// - `x`, `y`: a cell of the dungeon, each from 0 and less than TW_MAX_MAP_SIDE. Once the dungeon
///   has been built, a cell outside it is TW_ERROR_ARGUMENT.
/// - `cell`: the new value.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_set_dungeon_cell(
    world: TwWorld,
    cave: u32,
    x: i32,
    y: i32,
    cell: TwCell<u32>,
) -> TwStatus {
    catch_errors(|| {
        world.get()?.set_dungeon_cell(cave, Point::new(x, y), parse_enum(&Cell::ALL, cell, "cell")?)
    })
}

/// Builds a generator's level with the seed of a cave's dungeon, and applies that dungeon's edits.
/// tw_map_dig() on the map records an edit in the world.
///
/// - `cave`: the `id` of one of the world's caves.
/// - `generator`: a level's generator. Once the dungeon has edits, one that gives other cells is
///   TW_ERROR_DATA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_dungeon(
    world: TwWorld,
    cave: u32,
    generator: TwGenerator,
    out: *mut TwMap,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwMap::new(world.get()?.dungeon(cave, &generator.clone_recipe()?)?));
        Ok(())
    })
}

/// Writes the level recipe that a dungeon's edits belong to, with the dungeon's seed.
///
/// - `cave`: the `id` of one of the world's caves.
/// - `text`: the recipe as JSON. It is empty if the dungeon has no edits, or their level is not yet
///   known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_get_dungeon_recipe(
    world: TwWorld,
    cave: u32,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let recipe = Recipe::from_dungeon(&*world.get()?, cave)?;
        let json = recipe.as_ref().map(Recipe::to_json).unwrap_or_default();
        // SAFETY: the module's contract.
        unsafe { write_output_text(&json, text, count, total) }
    })
}

/// Removes every edit of a cave's dungeon, after which any level generator can build it.
///
/// - `cave`: the `id` of one of the world's caves.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_clear_dungeon_edits(world: TwWorld, cave: u32) -> TwStatus {
    catch_errors(|| world.get()?.clear_dungeon_edits(cave))
}

/// Removes the edit at a position, if there is one.
///
/// - `plane`: the edit's plane. For a dungeon, add the cave's `id` to TW_PLANE_DUNGEON.
/// - `x`, `y`: any position in tiles, or a cell of the dungeon.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_revert(world: TwWorld, plane: TwWorldPlane, x: i32, y: i32) -> TwStatus {
    catch_errors(|| world.get()?.revert(Plane::from_number(plane), Point::new(x, y)))
}

/// Removes every edit.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_clear_edits(world: TwWorld) -> TwStatus {
    catch_errors(|| world.get().map(|world| world.clear_edits()))
}

/// Gets the number of edited positions.
///
/// - `out`: the number in all planes, at most 2^24.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_edit_count(world: TwWorld, out: *mut u32) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(world.get()?.edit_count() as u32);
        Ok(())
    })
}

/// Saves the world's recipe and every edit.
///
/// - `bytes`: the save, for tw_world_load_edits() or tw_world_open_save().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_save_edits(
    world: TwWorld,
    bytes: *mut u8,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    catch_errors(|| unsafe {
        write_output_list(&world.get()?.save_edits()?, bytes, count, total, "bytes")
    })
}

/// Replaces every edit with those of a save.
///
/// - `bytes`: a save from tw_world_save_edits(). One that is damaged, or is from a world with
///   another seed or other settings, is TW_ERROR_DATA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_load_edits(
    world: TwWorld,
    bytes: *const u8,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    catch_errors(|| world.get()?.load_edits(unsafe { read_input_slice(bytes, count, "bytes") }?))
}

/// As tw_world_load_edits(), but accepts a save from a world with other settings or another seed.
///
/// - `bytes`: a save from tw_world_save_edits().
/// - `out`: the number of edits that were skipped: those outside this world, and those of a dungeon
///   that is known to have had another seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_migrate_edits(
    world: TwWorld,
    bytes: *const u8,
    count: size_t,
    out: *mut u32,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (bytes, out) =
            unsafe { (read_input_slice(bytes, count, "bytes")?, check_output(out, "out")?) };
        out.write(world.get()?.migrate_edits(bytes)? as u32);
        Ok(())
    })
}

/// Opens the world in a save, with its edits.
///
/// - `bytes`: a save from tw_world_save_edits(). One from release 0.1.0 has no recipe, and is
///   TW_ERROR_DATA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_open_save(
    bytes: *const u8,
    count: size_t,
    out: *mut TwWorld,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (bytes, out) =
            unsafe { (read_input_slice(bytes, count, "bytes")?, check_output(out, "out")?) };
        out.write(TwWorld::new(Recipe::open_save(bytes)?));
        Ok(())
    })
}

/// Creates a generator from the world recipe in a save, with the default "cache_megabytes".
///
/// - `bytes`: a save from tw_world_save_edits(). One from release 0.1.0 has no recipe, and is
///   TW_ERROR_DATA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_from_save(
    bytes: *const u8,
    count: size_t,
    out: *mut TwGenerator,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (bytes, out) =
            unsafe { (read_input_slice(bytes, count, "bytes")?, check_output(out, "out")?) };
        out.write(TwGenerator::new(Recipe::from_save(bytes)?));
        Ok(())
    })
}

/// Compares two generators' worlds.
///
/// - `out`: whether both are worlds with the same seed and settings, apart from "cache_megabytes".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_is_same_world(
    generator: TwGenerator,
    other: TwGenerator,
    out: *mut TwFlag,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(generator.clone_recipe()?.is_same_world(&other.clone_recipe()?).into());
        Ok(())
    })
}

/// Opens the generator's world with a copy of every edit of `world`, which stays open. It is
/// TW_ERROR_DATA if tw_world_migrate_edits() would skip an edit. If the seed is the same, existing
/// maps from tw_world_dungeon() record digging in both worlds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_reopen(
    world: TwWorld,
    generator: TwGenerator,
    out: *mut TwWorld,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwWorld::new(generator.clone_recipe()?.reopen_world(&*world.get()?)?));
        Ok(())
    })
}
