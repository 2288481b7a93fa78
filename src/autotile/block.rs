//! Rectangles are tiled a block at a time. A block's window is its cells and one cell of padding.

use super::vector_kernels::{Area, MAX_VECTOR_BYTES};
use crate::base::geometry::Rect;

/// A block is at most this wide, and has up to twice this many cells.
const BLOCK_WIDTH: usize = 4096;
const BLOCK_CELLS: usize = 1 << 15;

/// A part of the rectangle that is being tiled.
#[derive(Clone, Copy)]
pub struct TileBlock {
    pub x: i64,
    pub y: i64,
    pub width: usize,
    pub height: usize,
    /// Where its first cell is among the rectangle's.
    pub offset: usize,
}

impl TileBlock {
    /// The blocks of a rectangle, down each column of blocks in turn.
    pub fn cover(rect: Rect) -> impl Iterator<Item = Self> {
        let (width, height) = (rect.width as usize, rect.height as usize);
        let rows = BLOCK_CELLS / width.clamp(MAX_VECTOR_BYTES, BLOCK_WIDTH / 2);
        (0..width).step_by(BLOCK_WIDTH).flat_map(move |left| {
            (0..height).step_by(rows).map(move |top| Self {
                x: i64::from(rect.x) + left as i64,
                y: i64::from(rect.y) + top as i64,
                width: BLOCK_WIDTH.min(width - left),
                height: rows.min(height - top),
                offset: top * width + left,
            })
        })
    }

    /// The bytes from one row of its window to the next.
    pub fn stride(self) -> usize {
        // Aligned rows are quicker, where the padding is not most of them.
        if self.width < MAX_VECTOR_BYTES {
            self.padded_width()
        } else {
            self.padded_width().next_multiple_of(MAX_VECTOR_BYTES)
        }
    }

    /// Its width with one cell of padding on each side.
    pub fn padded_width(self) -> usize {
        self.width + 2
    }

    /// Its cells in its window, for output whose rows are `pitch` apart.
    pub fn area(self, pitch: usize) -> Area {
        Area { width: self.width, height: self.height, stride: self.stride(), pitch }
    }

    /// The bytes in its window.
    pub fn span(self) -> usize {
        self.stride() * (self.height + 2)
    }

    /// Where a row's first cell is in its window.
    pub fn start(self, row: usize) -> usize {
        (row + 1) * self.stride() + 1
    }
}
