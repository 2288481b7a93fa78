//! The exported functions that are not the C API's. xtask/src/codegen/gamemaker/tables.rs declares
//! them.

use std::ffi::{CStr, CString};

use serde_json::{Value, json};
use tilewright::capi::*;
use tilewright::recipe;

use crate::calls::{check_status, read_array, read_text, read_value};
use crate::results::{Result, failure};
use crate::staging::{AlignedBytes, Staged, replace_staged, take_input};

/// GameMaker's empty tile.
const EMPTY_TILE: u16 = 0;
/// The terrain of a layer's tiles that autotiling leaves alone.
const IGNORED_TERRAIN: u8 = u8::MAX;

pub fn seed_from_real(seed: f64) -> Result<Value> {
    Ok(split_seed(recipe::seed_from_float(seed)?))
}

pub fn seed_from_text(text: &CStr) -> Result<Value> {
    let text = text.to_str().map_err(|cause| failure!(Argument, "`seed` has {cause}"))?;
    Ok(split_seed(recipe::seed_from_text(text)))
}

fn split_seed(seed: u64) -> Value {
    let [high, low] = [seed >> 32, seed].map(|half| f64::from(half as u32));
    json!({ "high": high, "low": low, "text": seed.to_string() })
}

/// # Safety
///
/// `address` points to at least `offset + size` bytes.
pub unsafe fn stage_bytes(address: *mut u8, offset: u32, size: u32) -> Result<()> {
    // SAFETY: the caller's guarantee.
    let bytes = unsafe { std::slice::from_raw_parts(address.add(offset as usize), size as usize) };
    replace_staged(Some(Staged::Bytes(AlignedBytes::copy_from(bytes)?)));
    Ok(())
}

/// Stages a JSON array of numbers.
pub fn stage_numbers(numbers: &CStr) -> Result<()> {
    let numbers = serde_json::from_slice(numbers.to_bytes())
        .map_err(|cause| failure!(Argument, "`numbers` is not a JSON array: {cause}"))?;
    replace_staged(Some(Staged::Numbers(numbers)));
    Ok(())
}

/// # Safety
///
/// `address` points to at least `size` writable bytes.
pub unsafe fn take_staged_bytes(address: *mut u8, size: u32) -> Result<()> {
    let Some(Staged::Bytes(bytes)) = replace_staged(None) else {
        return Err(failure!(Argument, "no output has been staged"));
    };
    if bytes.len() > size as usize {
        return Err(failure!(Buffer, "`buffer` has {size} bytes, but must have {}", bytes.len()));
    }
    // SAFETY: the caller's guarantee, and `size` is enough.
    unsafe { address.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    Ok(())
}

/// `value` is JSON, alone in an array, because `json_stringify` needs an array or a struct.
pub fn generator_set_json(generator: TwGenerator, key: &CStr, value: &CStr) -> Result<()> {
    let describe = |cause: &str| failure!(Recipe, "`{}` {cause}", key.to_string_lossy());
    let [value]: [Value; 1] = serde_json::from_slice(value.to_bytes())
        .map_err(|cause| describe(&format!("is not valid JSON: {cause}")))?;
    let text = match value {
        Value::Null => return Err(describe("is undefined")),
        Value::String(text) => text,
        other => other.to_string(),
    };
    let text = CString::new(text).map_err(|_| describe("holds a NUL"))?;
    // SAFETY: both are C strings.
    check_status(unsafe { tw_generator_set(generator, key.as_ptr(), text.as_ptr()) })
}

/// A setting's typed value. Its text alone does not distinguish the number 7 from the tag "7".
pub fn generator_get_json(generator: TwGenerator, key: &CStr) -> Result<Value> {
    // SAFETY: `key` is a C string, and `read_text` supplies the other pointers.
    let (text, recipe) = unsafe {
        let text =
            read_text(|to, count, n| tw_generator_get(generator, key.as_ptr(), to, count, n));
        (text?, read_text(|to, count, n| tw_generator_to_json(generator, to, count, n))?)
    };
    let recipe: Value = recipe.parse().map_err(|cause| failure!(Internal, "bad JSON: {cause}"))?;
    let pointer = format!("/{}", key.to_string_lossy().replace('.', "/"));
    Ok(recipe.pointer(&pointer).cloned().unwrap_or(text.into()))
}

/// Resets `tile_buffer` to the staged tiles of a painted layer, and returns their terrains. An empty
/// cell is floor, and a tile that the tileset lacks is the terrain `unknown`.
pub fn import_staged_tiles(
    tile_buffer: TwTileBuffer,
    tileset: TwTileset,
    &bounds: &TwRect,
    outside: u32,
    unknown: u32,
) -> Result<TwTerrainBuffer> {
    let area = u64::from(bounds.width) * u64::from(bounds.height);
    let mut tiles: Vec<u16> = take_input("tiles", Some(area))?;
    // SAFETY: `tiles` and the output both have `count` elements.
    let mut terrains = read_array(area, |terrains, count| unsafe {
        tw_tileset_terrains_of(tileset, tiles.as_ptr(), unknown, terrains, count)
    })?
    .to_vec();
    for (tile, terrain) in tiles.iter_mut().zip(&mut terrains) {
        if *tile == EMPTY_TILE {
            *terrain = TW_TERRAIN_FLOOR as u8;
        } else if *terrain == IGNORED_TERRAIN {
            // That terrain draws nothing, so a cell that is recorded as empty is never set.
            *tile = EMPTY_TILE;
        }
    }
    let grid = TwTerrainGrid { bounds, outside, period_x: 0, period_y: 0 };
    // SAFETY: each array is passed with its length.
    unsafe {
        check_status(tw_tile_buffer_reset_tiles(tile_buffer, tiles.as_ptr(), tiles.len()))?;
        read_value(|out| tw_terrain_buffer_new(&grid, terrains.as_ptr(), terrains.len(), out))
    }
}
