//! Sums of noise octaves, and reading them by rectangle.

use std::f64::consts::TAU;

use super::circle::Circle;
use super::field::Field;
use super::kernel::{self, CircleMapping, MAX_LINES, Octave};
use crate::base::geometry::Rect;
use crate::base::output::Output;
use crate::base::random::Random;

/// The root mean square of one octave.
const RMS: f64 = 0.444;
/// The RMS of 4D Perlin noise whose gradients are uniform in [-1, 1]^4: sqrt(4/3 a b^3), where,
/// over a cell with fade s, a is the mean of 2 s^2 (1 - t)^2 and b is the mean of 2 s^2.
const RAW_RMS: f64 = 0.195_169;
/// The width and height of the blocks that a large read is split into, to fit the CPU cache.
const BLOCK_SIZE: [usize; 2] = [240, MAX_LINES];

/// A sum of octaves.
#[derive(Clone, Debug, Default)]
pub struct Fractal(pub(super) Vec<Octave>);

impl Fractal {
    /// Adds an octave whose RMS is `amplitude` x 0.444.
    pub fn add_octave(
        &mut self,
        random: &mut Random,
        size: [i32; 2],
        wavelength: f64,
        amplitude: f64,
    ) {
        let mappings = size.map(|size| CircleMapping {
            radius: f64::from(size) / TAU / wavelength,
            // A random offset, so that the lattice points of different octaves do not coincide.
            centre: [(); 2].map(|()| f64::from(random.draw_u32()) / f64::from(u32::MAX)),
            salt: random.draw_u32(),
        });
        self.0.push(Octave { mappings, amplitude: (amplitude * RMS / RAW_RMS) as f32 });
    }

    /// Samples every intersection of `columns` and `rows`. There can be at most [`MAX_LINES`]
    /// rows.
    pub fn sample(&self, columns: &Circle, rows: &Circle) -> Field {
        let mut field = Field::new(columns.len, rows.len);
        kernel::add_octaves(&self.0, columns, rows, &mut field);
        field
    }

    pub(super) fn read(&self, size: [i32; 2], rect: Rect, values: &mut Output<f32>) {
        let (width, height) = (rect.width as usize, rect.height as usize);
        let create_circle = |axis: usize, origin: i32, from: usize, end: usize| {
            let first = (i64::from(origin) + from as i64).rem_euclid(size[axis].into()) as i32;
            let positions: Vec<_> =
                (first..first + BLOCK_SIZE[axis].min(end - from) as i32).collect();
            Circle::new(size[axis], &positions)
        };
        // Column circles are computed one strip at a time, which bounds the memory of a very wide
        // read.
        for strip in (0..width).step_by(BLOCK_SIZE[0] * 64) {
            let lefts = (strip..width).step_by(BLOCK_SIZE[0]).take(64);
            let blocks: Vec<_> =
                lefts.map(|left| (left, create_circle(0, rect.x, left, width))).collect();
            for top in (0..height).step_by(BLOCK_SIZE[1]) {
                let rows = create_circle(1, rect.y, top, height);
                for (left, columns) in &blocks {
                    let field = self.sample(columns, &rows);
                    for y in 0..rows.len {
                        values[(top + y) * width + left..][..columns.len]
                            .copy_from_slice(field.row(y));
                    }
                }
            }
        }
    }
}
