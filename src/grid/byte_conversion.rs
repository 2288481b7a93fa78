//! Conversion between bit planes and one byte for each cell.

use fearless_simd::prelude::*;

use super::{Cell, Grid, check_size};
use crate::base::error::{Result, ensure, error};
use crate::base::memory;
use crate::base::output::{AsOutput, Output};
use crate::base::simd::{byte_mask, vectorized};

impl Grid {
    /// A grid from [`Cell`] numbers, row by row.
    pub fn from_cells(cells: &[u8], width: u32, height: u32) -> Result<Self> {
        check_size(width, height)?;
        let (columns, buffer_length) = (width as usize, cells.len());
        let area = columns * height as usize;
        ensure!(
            buffer_length == area,
            Buffer,
            "`cells` holds {buffer_length} cells, but {width} x {height} is {area}"
        );
        let mut grid = Self::new(width, height, Cell::PermanentWall)?;
        if vectorized!(simd => pack_cells(simd, cells, &mut grid)) {
            return Ok(grid);
        }
        let index = cells.iter().position(|&cell| cell > 3).unwrap_or_default();
        let (x, y, value) = (index % columns, index / columns, cells[index]);
        Err(error!(Argument, "`cells` has {value} at ({x}, {y}), but a cell must be from 0 to 3"))
    }

    /// Writes the [`Cell`] numbers, row by row, to the start of `cells`.
    pub fn read(&self, cells: &mut (impl AsOutput<u8> + ?Sized)) -> Result<()> {
        self.write_cells(cells.as_output())
    }

    fn write_cells(&self, cells: &mut Output<u8>) -> Result<()> {
        let (area, buffer_length) = (self.area(), cells.len());
        ensure!(
            buffer_length >= area,
            Buffer,
            "`cells` holds {buffer_length} cells, but the map has {area}"
        );
        vectorized!(simd => unpack_cells(simd, self, &mut cells[..area]));
        Ok(())
    }

    /// The [`Cell`] numbers, row by row.
    pub fn to_cells(&self) -> Result<Vec<u8>> {
        let mut cells = memory::zeroed(self.area())?;
        self.read(&mut cells)?;
        Ok(cells)
    }
}

/// Returns whether every byte was a valid [`Cell`] value.
#[inline(always)]
fn pack_cells<S: Simd>(simd: S, cells: &[u8], grid: &mut Grid) -> bool {
    let mut combined_bits = S::u8s::splat(simd, 0);
    for (y, row) in (0..).zip(cells.chunks_exact(grid.width() as usize)) {
        let (full_chunks, remainder) = row.as_chunks::<64>();
        let mut tail = [Cell::PermanentWall as u8; 64];
        tail[..remainder.len()].copy_from_slice(remainder);
        let words = grid.floor.row_mut(y).iter_mut().zip(grid.free.row_mut(y));
        for (index, (floor, free)) in words.enumerate() {
            for (vector_index, bytes) in
                full_chunks.get(index).unwrap_or(&tail).chunks_exact(S::u8s::LEN).enumerate()
            {
                let bytes = S::u8s::from_slice(simd, bytes);
                combined_bits |= bytes;
                *floor |= (bytes & 1).simd_eq(0).to_bitmask() << (vector_index * S::u8s::LEN);
                *free |= (bytes & 2).simd_eq(0).to_bitmask() << (vector_index * S::u8s::LEN);
            }
        }
    }
    combined_bits.reduce_max() <= 3
}

#[inline(always)]
fn unpack_cells<S: Simd>(simd: S, grid: &Grid, cells: &mut Output<u8>) {
    let width = grid.width() as usize;
    for y in 0..grid.height() {
        for (index, (&floor, &free)) in grid.floor.row(y).iter().zip(grid.free.row(y)).enumerate() {
            // A row's last word spills into the next row, which then overwrites it.
            let remainder = &mut cells[y as usize * width + index * 64..];
            if remainder.len() >= 64 {
                unpack_word(simd, floor, free, &mut remainder[..64]);
            } else {
                let mut bytes = [0; 64];
                unpack_word(simd, floor, free, bytes.as_output());
                remainder.copy_from_slice(&bytes[..remainder.len()]);
            }
        }
    }
}

#[inline(always)]
fn unpack_word<S: Simd>(simd: S, floor: u64, free: u64, bytes: &mut Output<u8>) {
    let zero = S::u8s::splat(simd, 0);
    let (wall, permanent) = (zero + 1, zero + 2);
    for vector_index in 0..64 / S::u8s::LEN {
        let floor = byte_mask(simd, floor >> (vector_index * S::u8s::LEN));
        let free = byte_mask(simd, free >> (vector_index * S::u8s::LEN));
        let cells = floor.select(zero, wall) | free.select(zero, permanent);
        bytes[vector_index * S::u8s::LEN..][..S::u8s::LEN].copy_from_slice(cells.as_slice());
    }
}
