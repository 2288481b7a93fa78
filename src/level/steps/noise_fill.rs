//! Fills a plane by thresholding gradient or cellular noise.
//!
//! Noise is expensive and smooth, so it is sampled on a coarse lattice and interpolated bilinearly.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use noise::core::perlin::{perlin_2d, perlin_4d};
use noise::core::simplex::{simplex_2d, simplex_4d};
use noise::core::worley::distance_functions::euclidean;
use noise::core::worley::{ReturnType, worley_2d, worley_4d};
use noise::permutationtable::NoiseHasher;
use noise::{Vector2, Vector4};

use crate::base::error::Result;
use crate::base::memory;
use crate::base::random::Random;
use crate::base::simd::vectorized;
use crate::grid::{BitPlane, CancellationToken};

const SAMPLES_PER_WAVELENGTH: u32 = 4;
/// The maximum number of cells sampled to estimate the threshold.
const THRESHOLD_SAMPLE_COUNT: u32 = 2048;

/// One kind of noise: its 2D function, and its 4D function for maps that wrap.
pub struct NoiseFunctions(
    fn(Vector2<f64>, &LatticeHasher) -> f64,
    fn(Vector4<f64>, &dyn NoiseHasher) -> f64,
);

pub const PERLIN: NoiseFunctions =
    NoiseFunctions(perlin_2d, |position, hasher| perlin_4d(position, hasher));
pub const SIMPLEX: NoiseFunctions = NoiseFunctions(
    |position, hasher| simplex_2d(position, hasher).0,
    |position, hasher| simplex_4d(position, hasher).0,
);
pub const WORLEY: NoiseFunctions = NoiseFunctions(
    |position, hasher| worley_2d(hasher, euclidean, ReturnType::Distance, position),
    |position, hasher| worley_4d(hasher, euclidean, ReturnType::Distance, position),
);

/// Hashes a point of the noise's lattice to a byte. The `noise` crate's permutation table is
/// slower, and repeats within a large map.
struct LatticeHasher(u64);

impl NoiseHasher for LatticeHasher {
    #[inline]
    fn hash(&self, point: &[isize]) -> usize {
        let mix = |hash: u64, &position: &isize| {
            (hash ^ hash >> 32).wrapping_add(position as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        (mix(point.iter().fold(self.0, mix), &0) >> 56) as usize
    }
}

/// Returns a plane in which the `fraction` of cells with the lowest noise are set.
pub fn threshold_noise(
    NoiseFunctions(noise_2d, noise_4d): NoiseFunctions,
    [width, height]: [u32; 2],
    wraps: bool,
    wavelength: u32,
    fraction: f64,
    random: &mut Random,
    cancellation: CancellationToken,
) -> Result<BitPlane> {
    let hasher = LatticeHasher(random.draw_u32().into());
    let (x_axis, y_axis) =
        (Axis::new(width, wavelength, random), Axis::new(height, wavelength, random));
    let mut samples = memory::try_with_capacity(x_axis.nodes.len() * y_axis.nodes.len())?;
    for y in &y_axis.nodes {
        cancellation.check()?;
        samples.extend(x_axis.nodes.iter().map(|x| {
            let value = if wraps {
                noise_4d([x.circle[0], x.circle[1], y.circle[0], y.circle[1]].into(), &hasher)
            } else {
                noise_2d([x.linear, y.linear].into(), &hasher)
            };
            (value * 8192.0) as i16
        }));
    }
    let row = |node: usize| &samples[node * x_axis.nodes.len()..];
    // The quantile is of interpolated values, since interpolation narrows their range.
    let threshold_samples: Vec<_> = (0..THRESHOLD_SAMPLE_COUNT.min(width * height))
        .map(|index| {
            let (x, (node, weight)) = (
                x_axis.pick_quasirandom_cell(index, 0xC13F_A9A9),
                y_axis.pick_quasirandom_cell(index, 0x91E1_0DA5),
            );
            lerp(interpolate_row(row(node), x), interpolate_row(row(node + 1), x), weight)
        })
        .collect();
    let threshold = find_quantile(&threshold_samples, fraction);

    let mut plane = BitPlane::new(width, height)?;
    let upsample_row = |node: usize| x_axis.upsample_row(row(node), threshold);
    let (mut node, mut upper, mut lower) = (0, upsample_row(0), upsample_row(1));
    for (y, &(above, weight)) in (0..).zip(&y_axis.cells) {
        if above > node {
            cancellation.check()?;
            (node, upper, lower) = (above, lower, upsample_row(above + 1));
        }
        vectorized!(simd => mark_negative(simd, &upper, &lower, weight, plane.row_mut(y)));
    }
    Ok(plane)
}

/// The noise coordinates of one sample column or row.
struct Node {
    linear: f64,
    /// For a map that wraps, an axis is a circle.
    circle: [f64; 2],
}

/// The lattice along one side of the map. Its last node lies just past the last cell.
struct Axis {
    nodes: Vec<Node>,
    /// For each cell, the index of the preceding node and the interpolation weight of the next.
    cells: Vec<(usize, f32)>,
}

impl Axis {
    fn new(size: u32, wavelength: u32, random: &mut Random) -> Self {
        // A random offset stops the noise's own lattice from aligning the same way on every map.
        let offset = f64::from(random.draw_below(1 << 16)) / 256.0;
        let interval_count =
            (size * SAMPLES_PER_WAVELENGTH).div_ceil(wavelength).min(size.div_ceil(2));
        let length = f64::from(size) / f64::from(wavelength);
        let node = |index: u32| {
            let (sine, cosine) =
                libm::sincos(TAU * f64::from(index % interval_count) / f64::from(interval_count));
            Node {
                linear: offset + length * f64::from(index) / f64::from(interval_count),
                circle: [sine, cosine].map(|unit| offset + unit * length / TAU),
            }
        };
        let cell = |position: u32| {
            (
                (position * interval_count / size) as usize,
                (position * interval_count % size) as f32 / size as f32,
            )
        };
        Self {
            nodes: (0..=interval_count).map(node).collect(),
            cells: (0..size).map(cell).collect(),
        }
    }

    /// Interpolates a row of samples to one value for each cell, minus `threshold`. The result is
    /// zero-padded to a multiple of 64.
    fn upsample_row(&self, samples: &[i16], threshold: f32) -> Vec<f32> {
        let mut values = vec![0.0; self.cells.len().next_multiple_of(64)];
        for (value, &cell) in values.iter_mut().zip(&self.cells) {
            *value = interpolate_row(samples, cell) - threshold;
        }
        values
    }

    /// Element `index` of a low-discrepancy sequence of cells. `step` is a fraction of 2^32.
    fn pick_quasirandom_cell(&self, index: u32, step: u32) -> (usize, f32) {
        self.cells[((u64::from(index.wrapping_mul(step)) * self.cells.len() as u64) >> 32) as usize]
    }
}

fn lerp(from: f32, to: f32, weight: f32) -> f32 {
    from + (to - from) * weight
}

/// A cell's value in a row of samples.
fn interpolate_row(samples: &[i16], (node, weight): (usize, f32)) -> f32 {
    lerp(samples[node].into(), samples[node + 1].into(), weight)
}

/// The least integer that `fraction` of `values` are below. The values must fit in 16 bits.
fn find_quantile(values: &[f32], fraction: f64) -> f32 {
    let target_count = (fraction * values.len() as f64) as u32;
    if target_count as usize >= values.len() {
        return f32::from(i16::MAX) + 1.0;
    }
    (0..16).rev().fold(f32::from(i16::MIN), |lower_bound, bit_index| {
        let next = lower_bound + (1 << bit_index) as f32;
        let below: u32 = values.iter().map(|&value| u32::from(value < next - 1.0)).sum();
        if below < target_count { next } else { lower_bound }
    })
}

#[inline(always)]
fn mark_negative<S: Simd>(simd: S, upper: &[f32], lower: &[f32], weight: f32, row: &mut [u64]) {
    for (word, (upper, lower)) in
        row.iter_mut().zip(upper.chunks_exact(64).zip(lower.chunks_exact(64)))
    {
        for position in (0..64).step_by(S::f32s::LEN) {
            let upper = S::f32s::from_slice(simd, &upper[position..position + S::f32s::LEN]);
            let lower = S::f32s::from_slice(simd, &lower[position..position + S::f32s::LEN]);
            *word |= (upper + (lower - upper) * weight).simd_lt(0.0).to_bitmask() << position;
        }
    }
}
