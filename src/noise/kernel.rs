//! 4D Perlin noise, factored for a torus.
//!
//! Two of a sample's four coordinates depend only on its column, and two only on its row. So its 16
//! lattice corners are 4 column corners times 4 row corners, and each row corner adds a plane whose
//! three coefficients depend on the column. The coefficients contain the gradients, and are reused
//! for all consecutive rows that share the corner.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::circle::{Circle, PointBatch};
use super::field::{Field, LANES};
use crate::base::simd::vectorized;

/// The maximum number of rows in one call, and the number of columns in one batch.
pub const MAX_LINES: usize = 128;
/// Scales a hash, read as a 32-bit integer, to [-1, 1].
const GRADIENT_UNIT: f32 = 1.0 / (1u32 << 31) as f32;
/// Adding this rounds a double to an integer, which is then the low bits of the sum.
const ROUNDING_CONSTANT: f64 = (3u64 << 51) as f64;

pub(super) const CELL_PRIMES: [u32; 2] = [0x9E37_79B1, 0x85EB_CA77];
pub(super) const MIXERS: [u32; 3] = [0x7FEB_352D, 0x846C_A68B, 0x2C1B_3C6D];

/// The position of one axis's circle in an octave's lattice.
#[derive(Clone, Copy, Debug)]
pub struct CircleMapping {
    pub radius: f64,
    pub centre: [f64; 2],
    pub salt: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Octave {
    pub mappings: [CircleMapping; 2],
    pub amplitude: f32,
}

/// The four lattice corners around each column or row. Corners are indexed by the parity of their
/// coordinates, so the two that adjacent cells share keep their indices.
#[derive(Zeroable)]
#[repr(align(64))]
struct Corners {
    hashes: [[u32; MAX_LINES]; 4],
    weights: [[f32; MAX_LINES]; 4],
    /// For each of the two axes, the offsets from the even corner and from the odd corner.
    offsets: [[[f32; MAX_LINES]; 2]; 2],
}

/// Consecutive rows that have the same corners.
#[derive(Clone, Copy, Zeroable)]
struct RowSpan {
    start: u8,
    /// One bit for each corner that differs from the previous row's.
    new_corners: u8,
}

pub fn add_octaves(octaves: &[Octave], columns: &Circle, rows: &Circle, field: &mut Field) {
    assert!(rows.len <= MAX_LINES);
    let [column_corners, row_corners] = &mut <[Corners; 2]>::zeroed();
    let mut spans = [RowSpan::zeroed(); MAX_LINES + 1];
    for octave in octaves {
        row_corners.compute_corners(&octave.mappings[1], &rows.points, octave.amplitude);
        let spans = row_corners.find_spans(rows.len, &mut spans);
        let groups = columns.points.chunks(MAX_LINES / LANES);
        for (left, points) in (0..).step_by(MAX_LINES).zip(groups) {
            column_corners.compute_corners(&octave.mappings[0], points, GRADIENT_UNIT);
            vectorized!(simd => add_octave(simd, column_corners, row_corners, spans, left, field));
        }
    }
}

impl Corners {
    #[inline(never)]
    fn compute_corners(&mut self, mapping: &CircleMapping, points: &[PointBatch], scale: f32) {
        vectorized!(_ => for (batch_index, points) in (0..MAX_LINES / LANES).zip(points) {
            self.compute_batch(*mapping, *points, scale, batch_index * LANES);
        });
    }

    /// Written as scalar loops over the lanes, which the compiler vectorizes.
    #[inline(always)]
    fn compute_batch(
        &mut self,
        mapping: CircleMapping,
        points: PointBatch,
        scale: f32,
        first: usize,
    ) {
        // On each axis, for the even corner and for the odd one.
        let mut cells = [[[0; LANES]; 2]; 2];
        let mut weights = [[[0.0; LANES]; 2]; 2];
        for axis in 0..2 {
            for lane in 0..LANES {
                let position = points[axis][lane] * mapping.radius + mapping.centre[axis];
                let rounded = (position - 0.5) + ROUNDING_CONSTANT;
                let (cell, fraction) =
                    (rounded.to_bits() as u32, (position - (rounded - ROUNDING_CONSTANT)) as f32);
                let is_odd = (cell & 1) as i32 as f32;
                cells[axis][0][lane] = cell.wrapping_add(1) & !1;
                cells[axis][1][lane] = cell | 1;
                self.offsets[axis][0][first + lane] = fraction - is_odd;
                self.offsets[axis][1][first + lane] = fraction - (1.0 - is_odd);
                weights[axis][1][lane] = fade((fraction - is_odd).abs());
                weights[axis][0][lane] = 1.0 - weights[axis][1][lane];
            }
        }
        for corner in 0..4 {
            let (u, v) = (corner & 1, corner >> 1);
            for lane in 0..LANES {
                self.weights[corner][first + lane] =
                    weights[0][u][lane] * weights[1][v][lane] * scale;
                self.hashes[corner][first + lane] =
                    hash_corner([cells[0][u][lane], cells[1][v][lane]], mapping.salt);
            }
        }
    }

    /// The spans in the first `count` rows, followed by an empty sentinel.
    fn find_spans<'a>(
        &self,
        count: usize,
        spans: &'a mut [RowSpan; MAX_LINES + 1],
    ) -> &'a [RowSpan] {
        let mut changes = [0u32; MAX_LINES];
        for (corner, hashes) in self.hashes.iter().enumerate() {
            for ((change, previous_hash), hash) in
                changes[1..count].iter_mut().zip(hashes).zip(&hashes[1..])
            {
                *change |= u32::from(hash != previous_hash) << corner;
            }
        }
        changes[0] = 0b1111;
        let mut span_count = 0;
        for (y, &change) in changes[..count].iter().enumerate() {
            spans[span_count] = RowSpan { start: y as u8, new_corners: change as u8 };
            span_count += usize::from(change != 0);
        }
        spans[span_count].start = count as u8;
        &spans[..=span_count]
    }
}

#[inline(always)]
fn fade(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[inline(always)]
pub fn hash_corner([u, v]: [u32; 2], salt: u32) -> u32 {
    let hash = u.wrapping_mul(CELL_PRIMES[0]).wrapping_add(v.wrapping_mul(CELL_PRIMES[1])) ^ salt;
    let hash = (hash ^ hash >> 16).wrapping_mul(MIXERS[0]);
    let hash = (hash ^ hash >> 15).wrapping_mul(MIXERS[1]);
    hash ^ hash >> 16
}

/// Adds one octave to the field's columns from `left` on.
#[inline(always)]
fn add_octave<S: Simd>(
    simd: S,
    columns: &Corners,
    rows: &Corners,
    spans: &[RowSpan],
    left: usize,
    field: &mut Field,
) {
    let (width, stride, sums) =
        (field.width - left, field.vectors_per_row * LANES, field.values_mut());
    let mut coefficients = [[S::f32s::splat(simd, 0.0); 3]; 4];
    for x in (0..MAX_LINES).step_by(S::f32s::LEN).take_while(|&x| x < width) {
        let mut index = left + x;
        for [span, next] in spans.array_windows() {
            let (start, mut new_corners) = (usize::from(span.start), span.new_corners);
            while new_corners != 0 {
                let corner = new_corners.trailing_zeros() as usize % 4;
                coefficients[corner] = compute_plane(simd, columns, x, rows.hashes[corner][start]);
                new_corners &= new_corners - 1;
            }
            for y in start..MAX_LINES.min(next.start.into()) {
                let sums = &mut sums[index..index + S::f32s::LEN];
                add_planes::<S>(S::f32s::from_slice(simd, sums), &coefficients, rows, y)
                    .store_slice(sums);
                index += stride;
            }
        }
    }
}

/// The plane of one row corner, for the columns from `x`: its constant term and two slopes.
#[inline(always)]
fn compute_plane<S: Simd>(simd: S, columns: &Corners, x: usize, row_hash: u32) -> [S::f32s; 3] {
    // Adding to a negative zero changes nothing, so the compiler leaves that step out.
    let mut coefficients = [S::f32s::splat(simd, -0.0); 3];
    for corner in 0..4 {
        let lanes = x..x + S::f32s::LEN;
        let hash = S::u32s::from_slice(simd, &columns.hashes[corner][lanes.clone()]);
        let hash = (hash ^ row_hash) * MIXERS[2];
        let hash = hash ^ (hash >> 15);
        let weight = S::f32s::from_slice(simd, &columns.weights[corner][lanes.clone()]);
        let u = S::f32s::from_slice(simd, &columns.offsets[0][corner & 1][lanes.clone()]);
        let v = S::f32s::from_slice(simd, &columns.offsets[1][corner >> 1][lanes]);
        coefficients[0] += extract_gradient::<S>(hash, 0) * (u * weight)
            + extract_gradient::<S>(hash, 1) * (v * weight);
        coefficients[1] += extract_gradient::<S>(hash, 2) * weight;
        coefficients[2] += extract_gradient::<S>(hash, 3) * weight;
    }
    coefficients
}

/// Each byte of `hash` is the most significant byte of one gradient component.
#[inline(always)]
fn extract_gradient<S: Simd>(hash: S::u32s, component: u32) -> S::f32s {
    (hash << (8 * component)).bitcast::<S::i32s>().to_float()
}

#[inline(always)]
fn add_planes<S: Simd>(
    sum: S::f32s,
    coefficients: &[[S::f32s; 3]; 4],
    rows: &Corners,
    y: usize,
) -> S::f32s {
    let mut terms = [sum; 4];
    for (corner, &[height, u_slope, v_slope]) in coefficients.iter().enumerate() {
        let (u, v) = (rows.offsets[0][corner & 1][y], rows.offsets[1][corner >> 1][y]);
        terms[corner] = (height + u_slope * u + v_slope * v) * rows.weights[corner][y];
    }
    (sum + terms[0] + terms[1]) + (terms[2] + terms[3])
}
