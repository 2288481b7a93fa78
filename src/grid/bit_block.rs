//! Blocks of 32 x 32 cells, small enough to fit in a few SIMD registers.

use super::{BitPlane, set_bits};
use crate::base::geometry::{Point, Rect};

/// Bit x of row y is the cell at offset (x, y) in the block.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct BitBlock(pub [u32; BitBlock::SIDE]);

impl BitBlock {
    pub const SIDE: usize = 32;

    /// Copies the block of `plane` at `corner`, whose coordinates must be multiples of 32.
    #[inline]
    pub fn load_from(plane: &BitPlane, corner: Point) -> Self {
        let mut block = Self::default();
        if plane.bounds().contains(corner) {
            let ((first, bit), stride) = (plane.locate(corner), plane.stride());
            let rows = (plane.height() as usize - corner.y as usize).min(Self::SIDE);
            for (y, row) in block.0[..rows].iter_mut().enumerate() {
                *row = (plane.words()[first + y * stride] >> bit) as u32;
            }
        }
        block
    }

    /// The cells of the block at `corner` that lie in `rect`.
    pub fn from_rect(rect: Rect, corner: Point) -> Self {
        let overlap = rect.intersection(Rect::square(corner, Self::SIDE as u32));
        let mut block = Self::default();
        if overlap.area() > 0 {
            let Point { x, y } = overlap.corner() - corner;
            block.0[y as usize..][..overlap.height as usize]
                .fill(u32::MAX >> (32 - overlap.width) << x);
        }
        block
    }

    /// Returns a cell, given its position in the plane.
    #[inline]
    pub fn get(&self, point: Point) -> bool {
        self.0[point.y as usize % Self::SIDE] >> (point.x as usize % Self::SIDE) & 1 != 0
    }

    #[inline(always)]
    pub fn combined(mut self, other: &Self, merge: impl Fn(u32, u32) -> u32) -> Self {
        for (row, &other_row) in self.0.iter_mut().zip(&other.0) {
            *row = merge(*row, other_row);
        }
        self
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The plane positions of the set cells, if the block is at `corner`.
    #[inline]
    pub fn points(&self, corner: Point) -> impl Iterator<Item = Point> {
        let rows = (0..Self::SIDE).fold(0, |rows, y| rows | u32::from(self.0[y] != 0) << y);
        set_bits(rows.into()).flat_map(move |y| {
            set_bits(self.0[y as usize].into())
                .map(move |x| corner + Point::new(x as i32, y as i32))
        })
    }
}
