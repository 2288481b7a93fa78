//! Conversions between Godot's values and the library's.
//!
//! Integer parameters are `i64`, as in GDScript, so that an out-of-range value gets a message.

use bytemuck::Zeroable;
use godot::meta::PackedElement;
use tilewright::{Error, ErrorKind, Point, Rect};

use crate::prelude::*;

/// The maximum length of a returned array: the cell count of the largest map.
const MAX_ELEMENTS: u64 = 1 << 28;

/// The value of an absent room, prefab, mask, terrain or cell.
pub const NONE: i64 = tilewright::capi::TW_NONE as i64;

pub fn to_point(Vector2i { x, y }: Vector2i) -> Point {
    Point::new(x, y)
}

pub fn to_vector(Point { x, y }: Point) -> Vector2i {
    Vector2i::new(x, y)
}

pub fn to_size(size: Vector2i, name: &str) -> Result<(u32, u32)> {
    let sides = u32::try_from(size.x).ok().zip(u32::try_from(size.y).ok());
    sides.ok_or_else(|| argument_error(format!("`{name}` has the negative size {size}")))
}

pub fn to_rect(rect: Rect2i) -> Result<Rect> {
    let (width, height) = to_size(rect.size, "rect")?;
    Ok(Rect::new(rect.position.x, rect.position.y, width, height))
}

/// Converts an optional parameter, for which `Rect2i()` means `default`.
pub fn to_rect_or(rect: Rect2i, default: Rect) -> Result<Rect> {
    if rect == Rect2i::default() { Ok(default) } else { to_rect(rect) }
}

pub fn to_rect2i(Rect { x, y, width, height }: Rect) -> Rect2i {
    Rect2i::from_components(x, y, width as i32, height as i32)
}

/// Converts the parameter `name` to a narrower, unsigned type.
pub fn narrow<T: TryFrom<i64>>(value: i64, name: &str) -> Result<T> {
    let max = u64::MAX >> (64 - 8 * size_of::<T>());
    T::try_from(value).map_err(|_| range_error(value, name, max))
}

/// The variant that a constant selects. `variants` is in the order of the constants' values.
pub fn parse_enum<T: Copy>(variants: &[T], value: i64, name: &str) -> Result<T> {
    let variant = usize::try_from(value).ok().and_then(|index| variants.get(index).copied());
    variant.ok_or_else(|| range_error(value, name, variants.len() as u64 - 1))
}

fn range_error(value: i64, name: &str, max: u64) -> Error {
    argument_error(format!("`{name}` is {value}, but must be from 0 to {max}"))
}

pub fn to_index_or_none(index: Option<impl Into<i64>>) -> i64 {
    index.map_or(NONE, Into::into)
}

pub fn require<T>(object: Option<T>, name: &str) -> Result<T> {
    object.ok_or_else(|| argument_error(format!("`{name}` is null")))
}

fn check_length(count: u64) -> Result<usize> {
    if count > MAX_ELEMENTS {
        let message = format!("the result has {count} elements, but the limit is {MAX_ELEMENTS}");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(count as usize)
}

fn memory_error() -> Error {
    Error::new(ErrorKind::Memory, "out of memory for the result")
}

/// Allocates `count` elements, and passes them to `read`.
pub fn read_vec<T: Zeroable>(
    count: u64,
    read: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Vec<T>> {
    let mut items = bytemuck::try_zeroed_vec(check_length(count)?).map_err(|()| memory_error())?;
    read(&mut items).map(|()| items)
}

/// As [`read_vec`], in one of Godot's packed arrays.
pub fn read_packed<T: PackedElement>(
    count: u64,
    read: impl FnOnce(&mut [T]) -> Result<()>,
) -> CallResult<PackedArray<T>> {
    let mut array = allocate_packed(check_length(count)?)?;
    read(array.as_mut_slice())?;
    Ok(array)
}

pub fn pack_bytes(bytes: &[u8]) -> CallResult<PackedByteArray> {
    let mut array = allocate_packed(bytes.len())?;
    array.as_mut_slice().copy_from_slice(bytes);
    Ok(array)
}

/// Widens tile indices, since Godot has no array of 16-bit integers.
pub fn pack_tiles(tiles: &[u16]) -> CallResult<PackedInt32Array> {
    let mut array = allocate_packed(tiles.len())?;
    array.as_mut_slice().iter_mut().zip(tiles).for_each(|(output, &tile)| *output = tile.into());
    Ok(array)
}

fn allocate_packed<T: PackedElement>(length: usize) -> Result<PackedArray<T>> {
    let mut array = PackedArray::new();
    array.resize(length);
    if array.len() == length { Ok(array) } else { Err(memory_error()) }
}

pub fn unpack_tiles(tiles: &PackedInt32Array) -> Result<Vec<u16>> {
    tiles.as_slice().iter().map(|&tile| narrow(tile.into(), "tiles")).collect()
}
