//! Interpolates a field at single tiles, with the same arithmetic as the vector kernels.

use std::ops::RangeInclusive;

use super::axis_grid::NODE_STEP;
use super::fixed_point::{FIXED_ONE, FixedPointScale};
use super::upsampler::get_cell_weights;
use crate::base::geometry::Point;
use crate::noise::Field;

/// A field and its lattice. Sampled tiles must lie between the first and last nodes.
pub struct FieldSampler<'a> {
    /// The tile coordinates of the field's columns and rows.
    pub positions: [&'a [i32]; 2],
    pub field: &'a Field,
    pub scale: FixedPointScale,
}

impl FieldSampler<'_> {
    /// Whether any node that these columns and rows of tiles depend on is less than `limit`.
    pub fn has_node_below(&self, [xs, ys]: &[RangeInclusive<i32>; 2], limit: f32) -> bool {
        let find_nodes = |positions, tiles: &RangeInclusive<i32>| {
            find_cell(positions, *tiles.start())..find_cell(positions, *tiles.end()) + 2
        };
        let columns = find_nodes(self.positions[0], xs);
        find_nodes(self.positions[1], ys)
            .any(|row| self.field.row(row)[columns.clone()].iter().any(|&value| value < limit))
    }

    /// The field's fixed-point value at a tile.
    #[inline]
    pub fn interpolate(&self, point: Point) -> i16 {
        let Self { positions, field, scale } = self;
        let locate = |positions: &[i32], tile: i32| {
            let cell = find_cell(positions, tile);
            let weights = get_cell_weights(positions[cell + 1] - positions[cell]);
            (cell, weights[(tile - positions[cell]) as usize])
        };
        let (column, x_weight) = locate(positions[0], point.x);
        let (row, y_weight) = locate(positions[1], point.y);
        let interpolate_row = |row: usize| {
            let nodes = field.slice_from([column, row]);
            lerp(scale.quantize(nodes[0]), scale.quantize(nodes[1]), x_weight)
        };
        lerp(interpolate_row(row), interpolate_row(row + 1), y_weight)
    }
}

/// The index of the last node at or before `tile`.
#[inline(always)]
fn find_cell(positions: &[i32], tile: i32) -> usize {
    // No cell is wider than `NODE_STEP`, so this starts at or before the result.
    let mut index = (tile - positions[0]) as usize / NODE_STEP as usize;
    while positions[index + 1] <= tile {
        index += 1;
    }
    index
}

#[inline(always)]
fn lerp(from: i16, to: i16, weight: i16) -> i16 {
    from + (i32::from(to - from) * i32::from(weight)).div_euclid(FIXED_ONE.into()) as i16
}
