//! The lattice nodes of one patch, and of a margin around it.

use std::ops::Range;

use super::terrain::{Terrain, TerrainNoise};
use crate::noise::Field;
use crate::world::chunk::PATCH_SIDE;
use crate::world::sampling::axis_grid::NODE_STEP;
use crate::world::sampling::math::fast_min;
use crate::world::sampling::upsampler::BORDER;

/// The maximum height difference between 4-connected tiles. Twice this, for a diagonal step, is
/// less than one level, with a tolerance for rounding.
pub const MAX_SLOPE: f32 = 6.9;

pub struct PatchLattice {
    pub noise: TerrainNoise,
    /// The nodes that tiles are interpolated from, without the margin.
    pub inner: [Range<usize>; 2],
}

impl PatchLattice {
    /// The nodes of the patch that begins at `origin`, and of at least `margin` tiles around it.
    pub fn new(terrain: &Terrain, origin: [i32; 2], margin: i32) -> Self {
        let find_node_range = |axis: usize, margin: i32| {
            let last = terrain.size[axis].min(origin[axis] + PATCH_SIDE) - 1;
            let cells = terrain.nodes[axis].find_cells(origin[axis] - margin, last + margin);
            *cells.start()..cells.end() + 2
        };
        let outer = [0, 1].map(|axis| find_node_range(axis, margin.max(BORDER as i32)));
        let inner = [0, 1].map(|axis| {
            let (inner, first) = (find_node_range(axis, BORDER as i32), outer[axis].start);
            (inner.start - first) as usize..(inner.end - first) as usize
        });
        let [xs, ys] = [0, 1].map(|axis| terrain.nodes[axis].list_starts(outer[axis].clone()));
        Self { noise: terrain.sample_noise(xs, ys), inner }
    }

    /// The positions of the inner columns and rows.
    pub fn positions(&self) -> [Vec<i32>; 2] {
        let ([columns, rows], samples) = (self.inner.clone(), &self.noise.samples);
        [samples.xs[columns].to_vec(), samples.ys[rows].to_vec()]
    }

    /// Whether the value at any inner node exceeds `limit`.
    pub fn has_node_above(&self, field: &Field, limit: f32) -> bool {
        let [columns, rows] = &self.inner;
        rows.clone().any(|y| field.row(y)[columns.clone()].iter().any(|&value| value > limit))
    }

    /// Lowers nodes until no slope exceeds [`MAX_SLOPE`]. Adjacent patches agree on the result if
    /// their margins are at least the maximum height divided by that slope.
    pub fn limit_slopes(&self, height: &mut Field) {
        let (xs, ys) = (&self.noise.samples.xs, &self.noise.samples.ys);
        for y in 0..ys.len() {
            let row = height.row_mut(y);
            if may_be_steep(row) {
                scan_both_ways(xs, |to, from, max_rise| {
                    row[to] = fast_min(row[to], row[from] + max_rise)
                });
            }
        }
        scan_both_ways(ys, |to, from, max_rise| {
            let [to, from] = height.rows_mut([to, from]);
            to.iter_mut().zip(from).for_each(|(to, from)| *to = fast_min(*to, *from + max_rise));
        });
    }
}

/// A forward pass and a backward pass. `visit` gets an index, the one visited before it, and the
/// maximum rise between them.
fn scan_both_ways(positions: &[i32], mut visit: impl FnMut(usize, usize, f32)) {
    let count = positions.len();
    for (to, from) in (1..count)
        .map(|index| (index, index - 1))
        .chain((1..count).rev().map(|index| (index - 1, index)))
    {
        visit(to, from, (positions[to] - positions[from]).abs() as f32 * MAX_SLOPE);
    }
}

/// Returns `false` only if no step along `row` is too steep, even for the narrowest cell.
fn may_be_steep(row: &[f32]) -> bool {
    let is_steep = |(a, b): (&f32, &f32)| (a - b).abs() > (NODE_STEP - 1) as f32 * MAX_SLOPE;
    row.iter().zip(&row[1..]).fold(false, |any_steep, pair| any_steep | is_steep(pair))
}
