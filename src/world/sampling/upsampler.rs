//! Bilinear upsampling from the nodes of a patch to the tiles of one chunk.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::axis_grid::NODE_STEP;
use super::fixed_point::{FIXED_ONE, FixedPointField, lerp, load, store_interleaved};
use crate::base::simd::vectorized;
use crate::noise::LANES;
use crate::world::chunk::{Chunk, SIDE};

/// The width of the border around a chunk that is also upsampled, because the sea mask depends on
/// it.
pub const BORDER: usize = 2;
const STEP: usize = NODE_STEP as usize;
/// An upper bound on the lattice cells across a chunk and its border, in whole vectors.
pub const MAX_CELLS: usize = 2 * LANES;
/// The stride of an upsampled field.
pub const UPSAMPLED_STRIDE: usize = MAX_CELLS * STEP;

/// A row of tiles, the two field rows that it interpolates, and the weight of the second.
#[derive(Clone, Copy, Default)]
pub struct RowWeights {
    pub y: i32,
    pub source_rows: [u8; 2],
    pub weight: i16,
}

pub struct Upsampler<'a> {
    /// The ranges of node columns and rows that the tiles are interpolated from.
    pub nodes: [Range<usize>; 2],
    /// The index of the border's first column in an upsampled row.
    pub left: usize,
    /// The index of the border's first row in `rows`.
    top: usize,
    rows: [RowWeights; SIDE + 2 * BORDER + 2 * STEP],
    pub size: [usize; 2],
    xs: &'a [i32],
    /// Indexed by a tile's offset in its cell and by the cell: the horizontal weight.
    weights: [[i16; MAX_CELLS]; STEP],
}

impl<'a> Upsampler<'a> {
    /// `positions` are the tile coordinates of the patch's node columns and rows.
    pub fn new(positions: &'a [Vec<i32>; 2], chunk: Chunk) -> Self {
        let first = chunk.origin.map(|at| at - BORDER as i32);
        let nodes = [0, 1].map(|axis| {
            let find_next_node = |tile: i32| positions[axis].partition_point(|&node| node <= tile);
            let last = first[axis] + (chunk.size[axis] + 2 * BORDER) as i32 - 1;
            find_next_node(first[axis]) - 1..find_next_node(last) + 1
        });
        let [xs, ys] = [0, 1].map(|axis| &positions[axis][nodes[axis].clone()]);
        let mut weights = [[0; MAX_CELLS]; STEP];
        for (cell, [left, right]) in xs.array_windows().enumerate() {
            for (weights, weight) in weights.iter_mut().zip(get_cell_weights(right - left)) {
                weights[cell] = weight;
            }
        }
        // Each cell writes `STEP` rows. If it has fewer, the next cell overwrites the excess.
        let mut rows = [RowWeights::default(); _];
        for (row_index, &[top, bottom]) in (0..).zip(ys.array_windows()) {
            let cell = &mut rows[(top - ys[0]) as usize..][..STEP];
            for ((row, y), weight) in cell.iter_mut().zip(top..).zip(get_cell_weights(bottom - top))
            {
                *row = RowWeights { y, source_rows: [row_index, row_index + 1], weight };
            }
        }
        let (left, top) = ((first[0] - xs[0]) as usize, (first[1] - ys[0]) as usize);
        Self { nodes, left, top, rows, size: chunk.size, xs, weights }
    }

    /// The rows of the chunk and its border.
    #[inline(always)]
    pub fn rows(&self) -> &[RowWeights] {
        &self.rows[self.top..][..self.size[1] + 2 * BORDER]
    }

    /// Interpolates the rows of `fields` around the chunk to every tile column. `field_count`
    /// fields are interleaved row by row.
    pub fn upsample(&self, fields: &FixedPointField, field_count: usize) -> FixedPointField {
        let rows = self.nodes[1].start * field_count..self.nodes[1].end * field_count;
        let row_count = rows.len();
        let mut upsampled = FixedPointField::new(UPSAMPLED_STRIDE, row_count);
        vectorized!(simd => self.upsample_rows(simd, fields, &rows, &mut upsampled));
        // Every cell was given `STEP` columns. Removes the unused one from each narrower cell.
        for (cell, [left, right]) in self.xs.array_windows().enumerate().rev() {
            if right - left < NODE_STEP {
                let next = (cell + 1) * STEP;
                (0..row_count).for_each(|y| {
                    upsampled.row_mut(y).copy_within(next..UPSAMPLED_STRIDE, next - 1)
                });
            }
        }
        upsampled
    }

    #[inline(always)]
    fn upsample_rows<S: Simd>(
        &self,
        simd: S,
        fields: &FixedPointField,
        rows: &Range<usize>,
        upsampled: &mut FixedPointField,
    ) {
        for (row_index, y) in rows.clone().enumerate() {
            let nodes = &fields.row(y)[self.nodes[0].start..][..=MAX_CELLS];
            let tiles = &mut upsampled.row_mut(row_index)[..UPSAMPLED_STRIDE];
            for cell in (0..MAX_CELLS).step_by(LANES) {
                let (left, right) = (load(simd, nodes, cell), load(simd, nodes, cell + 1));
                let mut values = [left; STEP];
                for (value, weights) in values.iter_mut().zip(&self.weights).skip(1) {
                    *value = lerp(left, right, load(simd, weights, cell));
                }
                store_interleaved(values, &mut tiles[cell * STEP..]);
            }
        }
    }
}

impl RowWeights {
    /// The `columns` of both source rows, where `field_count` fields are interleaved.
    #[inline(always)]
    pub fn get_source_rows<'a>(
        &self,
        fields: &'a FixedPointField,
        field_count: usize,
        columns: Range<usize>,
    ) -> [&'a [i16]; 2] {
        let (above, below) = (usize::from(self.source_rows[0]), usize::from(self.source_rows[1]));
        [
            &fields.row(above * field_count)[columns.clone()],
            &fields.row(below * field_count)[columns],
        ]
    }
}

/// The interpolation weight of each tile in a cell of `cell_size` tiles.
#[inline(always)]
pub fn get_cell_weights(cell_size: i32) -> [i16; STEP] {
    const THIRD: i16 = (FIXED_ONE + 1) / 3;
    match cell_size {
        NODE_STEP => [0, FIXED_ONE / 4, FIXED_ONE / 2, FIXED_ONE / 4 * 3],
        _ => [0, THIRD, FIXED_ONE - THIRD, FIXED_ONE],
    }
}
