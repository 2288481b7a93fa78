//! Decides what is sea. A tile is sea if it is part of a 3 x 3 block where the shore function is
//! negative, so no body of water has under 9 tiles.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::patch_lattice::PatchLattice;
use super::terrain::Terrain;
use crate::base::geometry::{Point, Rect};
use crate::base::simd::vectorized;
use crate::noise::{Field, LANES};
use crate::world::chunk::SIDE;
use crate::world::sampling::field_sampler::FieldSampler;
use crate::world::sampling::fixed_point::{FixedPointField, FixedPointScale, lerp, load};
use crate::world::sampling::upsampler::{BORDER, MAX_CELLS, Upsampler};

/// The stored value of a shore function of 0.
const WATERLINE: i16 = 1 << 14;

/// One bit per tile, and one word per row.
pub type SeaMask = [u64; SIDE];

/// The shore function at the nodes of a patch.
pub struct ShoreField(pub FixedPointField);

impl ShoreField {
    pub fn new(terrain: &Terrain, lattice: &PatchLattice, shore: &Field) -> Self {
        let [columns, rows] = &lattice.inner;
        let fields = [(shore, rows.start, Self::get_scale(terrain))];
        Self(FixedPointField::from_fields(&fields, columns, rows.len(), columns.len()))
    }

    /// How the shore function is stored.
    pub fn get_scale(terrain: &Terrain) -> FixedPointScale {
        FixedPointScale { zero: WATERLINE, unit: 1.0 / terrain.get_shore_quantum() }
    }

    /// Classifies one tile as [`ShoreField::compute_sea_mask`] does. `shore` has the scale of
    /// [`ShoreField::get_scale`].
    pub fn is_sea(shore: &FieldSampler, point: Point) -> bool {
        let is_wet = |point| shore.interpolate(point) < WATERLINE;
        let get_block = |centre: Point| Rect::new(centre.x - 1, centre.y - 1, 3, 3).points();
        is_wet(point) && get_block(point).any(|centre| get_block(centre).all(is_wet))
    }

    pub fn compute_sea_mask(&self, upsampler: &Upsampler) -> SeaMask {
        let ([columns, rows], [width, height]) = (&upsampler.nodes, upsampler.size);
        let (mut minimums, mut maximums) = ([i16::MAX; MAX_CELLS], [0; MAX_CELLS]);
        for y in rows.clone() {
            for (lane, &value) in self.0.row(y)[columns.start..][..MAX_CELLS].iter().enumerate() {
                (minimums[lane], maximums[lane]) =
                    (minimums[lane].min(value), maximums[lane].max(value));
            }
        }
        let is_wet = |value: &i16| *value < WATERLINE;
        let (mut sea, whole_row) = ([0; SIDE], u64::MAX >> (SIDE - width));
        if maximums[..columns.len()].iter().all(is_wet) {
            sea[..height].fill(whole_row);
        } else if minimums[..columns.len()].iter().any(is_wet) {
            let (shore, mut wet) = (upsampler.upsample(&self.0, 1), [0; SIDE + 2 * BORDER]);
            vectorized!(simd => find_wet_tiles(simd, upsampler, &shore, &mut wet));
            // After this, each bit marks the first of three consecutive wet tiles.
            wet.iter_mut().for_each(|row| *row &= *row >> 1 & *row >> 2);
            for (row, &[a, b, c, d, e]) in sea[..height].iter_mut().zip(wet.array_windows()) {
                let blocks = c & (a & b | b & d | d & e);
                *row = (blocks | blocks >> 1 | blocks >> 2) as u64 & whole_row;
            }
        }
        sea
    }
}

#[inline(always)]
fn find_wet_tiles<S: Simd>(
    simd: S,
    upsampler: &Upsampler,
    shore: &FixedPointField,
    wet: &mut [u128],
) {
    for (bits, row) in wet.iter_mut().zip(upsampler.rows()) {
        let [above, below] =
            row.get_source_rows(shore, 1, upsampler.left..upsampler.left + SIDE + LANES);
        for x in (0..SIDE + LANES).step_by(LANES) {
            let weight = i16x16::splat(simd, row.weight);
            let values = lerp(load(simd, above, x), load(simd, below, x), weight);
            *bits |= u128::from(values.simd_lt(WATERLINE).to_bitmask()) << x;
        }
    }
}
