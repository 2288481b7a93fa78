//! Blends the land height towards the bank height of nearby rivers.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::patch_rivers::PatchRivers;
use crate::base::simd::vectorized;
use crate::noise::{Field, LANES, MAX_LINES};
use crate::world::sampling::sample_grid::SampleGrid;

/// The distance from a river at which its valley ends, in tiles.
pub const VALLEY_RADIUS: f32 = 26.0;

/// A point on a river, and the rows of nodes that it affects.
struct ValleyPoint {
    position: [f32; 2],
    bank: f32,
    rows: Range<usize>,
}

impl PatchRivers {
    pub fn shape_valleys(&self, nodes: &SampleGrid, height: &mut Field) {
        if self.curves.is_empty() {
            return;
        }
        let columns = nodes.map_columns(|x| (x - self.origin[0]) as f32);
        let ys: Vec<_> = nodes.ys.iter().map(|&y| (y - self.origin[1]) as f32).collect();
        let count_rows_before = |limit: f32| ys.partition_point(|&y| y < limit);
        let mut points = Vec::with_capacity(2 * self.curves.len());
        for vertex in self.curves.iter().flat_map(|curve| [&curve[1], &curve[3]]) {
            let rows = count_rows_before(vertex.position[1] - VALLEY_RADIUS)
                ..count_rows_before(vertex.position[1] + VALLEY_RADIUS);
            points.push(ValleyPoint { position: vertex.position, bank: vertex.bank, rows });
        }
        vectorized!(simd => blend_heights(simd, &points, columns.as_flattened(), &ys, height));
    }
}

#[inline(always)]
fn blend_heights<S: Simd>(
    simd: S,
    points: &[ValleyPoint],
    xs: &[f32],
    ys: &[f32],
    height: &mut Field,
) {
    let blends = &mut [ValleyBlend::<S>::zero(simd); MAX_LINES][..ys.len()];
    for first in (0..height.width).step_by(S::f32s::LEN) {
        let last = (first + S::f32s::LEN).min(height.width) - 1;
        let x_range = xs[first] - VALLEY_RADIUS..xs[last] + VALLEY_RADIUS;
        let xs = S::f32s::from_slice(simd, &xs[first..][..S::f32s::LEN]);
        for ValleyPoint { position, bank, rows } in
            points.iter().filter(|it| x_range.contains(&it.position[0]))
        {
            let x_distance_squared = (xs - position[0]) * (xs - position[0]);
            for (blend, y) in blends[rows.clone()].iter_mut().zip(&ys[rows.clone()]) {
                blend.add(x_distance_squared + (y - position[1]) * (y - position[1]), *bank);
            }
        }
        for (y, blend) in blends.iter_mut().enumerate() {
            let heights = &mut height.vector_mut(first / LANES, y)[first % LANES..][..S::f32s::LEN];
            blend.apply(S::f32s::from_slice(simd, heights)).store_slice(heights);
            *blend = ValleyBlend::zero(simd);
        }
    }
}

/// The accumulated effect of rivers on one vector of nodes.
#[derive(Clone, Copy)]
struct ValleyBlend<S: Simd> {
    /// 1 on a river, and 0 outside all valleys.
    strength: S::f32s,
    weight: S::f32s,
    weighted_bank: S::f32s,
}

impl<S: Simd> ValleyBlend<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self { strength: zero, weight: zero, weighted_bank: zero }
    }

    #[inline(always)]
    fn add(&mut self, distance_squared: S::f32s, bank: f32) {
        let falloff = (distance_squared * (-1.0 / (VALLEY_RADIUS * VALLEY_RADIUS)) + 1.0).max(0.0);
        let strength = falloff * falloff;
        self.strength = self.strength.max(strength);
        self.weight += strength * strength;
        self.weighted_bank += strength * strength * bank;
    }

    #[inline(always)]
    fn apply(&self, height: S::f32s) -> S::f32s {
        const EPSILON: f32 = 1e-12;
        let bank = (self.weighted_bank + height * EPSILON) / (self.weight + EPSILON);
        height + (bank - height) * self.strength
    }
}
