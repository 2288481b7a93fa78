//! Copies a block with one cell of padding, so that kernels need no cases for edges.

use fearless_simd::prelude::*;

use super::block::TileBlock;
use super::terrains::{Cells, Outside, SourceRun, Terrains};
use super::vector_kernels::ScratchBuffer;
use super::{FLOOR, WALL, bit_masks};
use crate::base::geometry::Point;
use crate::base::simd::byte_mask;
use crate::grid::BitPlane;

/// Fills a window with terrain ids, a run of columns at a time.
#[inline(always)]
pub fn copy_cells<S: Simd>(simd: S, terrains: &Terrains, block: TileBlock, window: &mut [u8]) {
    let [columns, rows] = terrains.axes();
    let (mut runs, mut left) = (Vec::new(), 0);
    while left < block.padded_width() {
        let (run, length) = columns.find_run(block.x - 1 + left as i64);
        let length = length.min((block.padded_width() - left) as i64) as usize;
        runs.push((run, left, length));
        left += length;
    }
    for row in 0..block.height + 2 {
        let line = &mut window[row * block.stride()..];
        let y = match rows.find_run(block.y - 1 + row as i64).0 {
            SourceRun::From(y) | SourceRun::Repeat(y) => y,
            SourceRun::Terrain(terrain) => {
                line[..block.padded_width()].fill(terrain);
                continue;
            }
        };
        let start = y * columns.size as usize;
        for &(run, left, length) in &runs {
            let line = &mut line[left..];
            match (run, terrains.cells) {
                (SourceRun::From(x), Cells::Bits(floor)) if length > 1 => {
                    expand_bits(simd, &get_row_bytes(floor, y as i32)[1..], x, length, line);
                }
                (SourceRun::From(x), Cells::Ids(ids)) => {
                    line[..length].copy_from_slice(&ids[start + x..][..length])
                }
                (SourceRun::Repeat(x), Cells::Ids(ids)) => {
                    fill(&mut line[..length], ids[start + x])
                }
                (_, Cells::Bits(floor)) => {
                    fill(&mut line[..length], get_first_terrain(floor, run, y))
                }
                (SourceRun::Terrain(terrain), _) => fill(&mut line[..length], terrain),
            }
        }
    }
}

/// Writes at least `count` terrain ids, from bit `first` on.
#[inline(always)]
fn expand_bits<S: Simd>(simd: S, bits: &[u8], first: usize, count: usize, ids: &mut [u8]) {
    let [floor, wall] = [FLOOR, WALL].map(|id| S::u8s::splat(simd, id));
    let words = bits[first / 8..].array_windows().step_by(8);
    for (ids, &bytes) in ids.as_chunks_mut::<64>().0[..count.div_ceil(64)].iter_mut().zip(words) {
        let word = (u128::from_le_bytes(bytes) >> (first % 8)) as u64;
        for (part, ids) in ids.chunks_exact_mut(S::u8s::LEN).enumerate() {
            let is_floor = byte_mask(simd, word >> (part * S::u8s::LEN));
            is_floor.select(floor, wall).store_slice(ids);
        }
    }
}

/// Whether a map's block can be copied as bits: its columns are the map's, and its padding is floor or wall.
pub fn can_copy_bits(terrains: &Terrains, block: TileBlock) -> bool {
    let left = block.x - i64::from(terrains.bounds.x);
    let within = left >= 0 && left + block.width as i64 <= terrains.bounds.width.into();
    within && !matches!(terrains.outside, Outside::Terrain(terrain) if terrain > WALL)
}

/// A map's window as rows of bits, the bytes in a row, and the bit where each starts.
pub fn load_window_bits<'a>(
    floor: &'a BitPlane,
    terrains: &Terrains,
    block: TileBlock,
    bits: &'a mut ScratchBuffer,
) -> (&'a [u8], usize, usize) {
    let [columns, rows] = terrains.axes();
    let (start, top) = ((block.x - columns.origin) as usize + 7, block.y - rows.origin);
    let (first, stride) = (start % 8, bit_masks::count_row_bytes(block.width));
    // The plane's own margin is wall.
    let is_walled = terrains.outside == Outside::Terrain(WALL);
    if is_walled && top >= 0 && top + block.height as i64 <= floor.height().into() {
        return (&get_row_bytes(floor, top as i32 - 1)[start / 8..], 8 * floor.stride(), first);
    }
    let padding =
        [0, block.width + 1].map(|at| (first + at, columns.find_run(block.x - 1 + at as i64).0));
    bits.ensure_length(stride * (block.height + 2));
    for (y, line) in (block.y - 1..).zip(bits.chunks_exact_mut(stride).take(block.height + 2)) {
        match rows.find_run(y).0 {
            SourceRun::Terrain(terrain) => line.fill(if terrain == FLOOR { u8::MAX } else { 0 }),
            SourceRun::From(y) | SourceRun::Repeat(y) => {
                line.copy_from_slice(&get_row_bytes(floor, y as i32)[start / 8..][..stride]);
                if !is_walled {
                    for (bit, run) in padding {
                        line[bit / 8] |=
                            u8::from(get_first_terrain(floor, run, y) == FLOOR) << (bit % 8);
                    }
                }
            }
        }
    }
    (bits, stride, first)
}

/// A row's bits and all that follow, from the byte before the row.
#[inline(always)]
fn get_row_bytes(floor: &BitPlane, y: i32) -> &[u8] {
    &bytemuck::cast_slice(floor.words())[floor.row_start(y) * 8 - 1..]
}

#[inline(always)]
fn get_first_terrain(floor: &BitPlane, run: SourceRun, y: usize) -> u8 {
    match run {
        SourceRun::Terrain(terrain) => terrain,
        SourceRun::From(x) | SourceRun::Repeat(x) if floor.get(Point::new(x as i32, y as i32)) => {
            FLOOR
        }
        _ => WALL,
    }
}

/// Most runs outside the grid are one cell of the padding, and not worth a call to `memset`.
#[inline(always)]
fn fill(cells: &mut [u8], value: u8) {
    match cells {
        [only] => *only = value,
        _ => cells.fill(value),
    }
}
