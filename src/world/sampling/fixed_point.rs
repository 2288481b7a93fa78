//! Fields in 16-bit fixed point, which doubles the number of lanes in a vector.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i32x8, i32x16};

use crate::base::simd::vectorized;
use crate::noise::{Field, LANES};
use crate::world::chunk::SIDE;

/// 1.0 in Q7 fixed point, the format of interpolation weights.
pub const FIXED_ONE: i16 = 1 << FRACTION_BITS;
const FRACTION_BITS: u32 = 7;

/// The affine map from floats to stored values.
#[derive(Clone, Copy)]
pub struct FixedPointScale {
    /// The stored value of 0.0.
    pub zero: i16,
    /// The difference between the stored values of 1.0 and 0.0.
    pub unit: f32,
}

impl FixedPointScale {
    /// Converts one value exactly as [`FixedPointScale::quantize_slice`] does.
    #[inline(always)]
    pub fn quantize(self, value: f32) -> i16 {
        ((value * self.unit + (f32::from(self.zero) + 0.5)) as i16).max(0)
    }

    #[inline(always)]
    fn quantize_slice<S: Simd>(self, simd: S, from: &[f32], to: &mut [i16]) {
        for (from, to) in from.chunks_exact(LANES).zip(to.chunks_exact_mut(LANES)) {
            let values = f32x16::from_slice(simd, from) * self.unit + (f32::from(self.zero) + 0.5);
            let values: i32x16<S> = values.max(0.0).min(f32::from(i16::MAX)).to_int();
            let (low, high) = values.split();
            low.saturating_narrow(high).store_slice(to);
        }
    }
}

/// Rows of values from 0 to `i16::MAX`, so that any difference between two also fits an `i16`.
pub struct FixedPointField {
    stride: usize,
    values: Vec<i16>,
}

impl FixedPointField {
    pub fn new(stride: usize, rows: usize) -> Self {
        Self { stride, values: vec![0; stride * rows + SIDE] }
    }

    /// Rounds and clamps `row_count` rows of each field, from the row index given with it. The
    /// result interleaves the fields row by row.
    pub fn from_fields(
        fields: &[(&Field, usize, FixedPointScale)],
        columns: &Range<usize>,
        row_count: usize,
        stride: usize,
    ) -> Self {
        let mut fixed = Self::new(stride, row_count * fields.len());
        // The last vector of a row may overrun into the next row, which then overwrites it.
        let width = columns.len().next_multiple_of(LANES);
        vectorized!(simd => for row in 0..row_count {
            for (field_index, &(field, first_row, scale)) in fields.iter().enumerate() {
                let to = fixed.row_mut(row * fields.len() + field_index);
                let from = field.slice_from([columns.start, first_row + row]);
                scale.quantize_slice(simd, &from[..width], &mut to[..width]);
            }
        });
        fixed
    }

    /// The values from the start of row `y`. At least a chunk's width follows the row's end.
    #[inline(always)]
    pub fn row(&self, y: usize) -> &[i16] {
        &self.values[y * self.stride..]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [i16] {
        &mut self.values[y * self.stride..]
    }

    pub fn count_bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[i16], first: usize) -> i16x16<S> {
    i16x16::from_slice(simd, &values[first..first + LANES])
}

/// `value * weight / FIXED_ONE`, rounded down. The high and low bits are multiplied separately to
/// avoid overflow.
#[inline(always)]
pub fn multiply_by_weight<S: Simd>(value: i16x16<S>, weight: i16x16<S>) -> i16x16<S> {
    (value >> FRACTION_BITS) * weight + (((value & (FIXED_ONE - 1)) * weight) >> FRACTION_BITS)
}

/// Linear interpolation. The result is always between `from` and `to`.
#[inline(always)]
pub fn lerp<S: Simd>(from: i16x16<S>, to: i16x16<S>, weight: i16x16<S>) -> i16x16<S> {
    from + multiply_by_weight(to - from, weight)
}

/// Stores lane 0 of each vector, then lane 1 of each, and so on.
#[inline(always)]
pub fn store_interleaved<S: Simd>([a, b, c, d]: [i16x16<S>; 4], out: &mut [i16]) {
    let (ab, cd) = (a.interleave(b), c.interleave(d));
    let low = ab.0.bitcast::<i32x8<S>>().interleave(cd.0.bitcast::<i32x8<S>>());
    let high = ab.1.bitcast::<i32x8<S>>().interleave(cd.1.bitcast::<i32x8<S>>());
    let out = out[..4 * LANES].chunks_exact_mut(LANES);
    for (vector, out) in [low.0, low.1, high.0, high.1].iter().zip(out) {
        vector.bitcast::<i16x16<S>>().store_slice(out);
    }
}
