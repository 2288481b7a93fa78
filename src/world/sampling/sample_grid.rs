//! The positions at which noise is sampled.

use std::ops::Range;

use crate::noise::{Circle, Field, Fractal, LANES};

/// The intersections of a list of columns and a list of rows. Positions need not be wrapped.
pub struct SampleGrid {
    pub xs: Vec<i32>,
    pub ys: Vec<i32>,
    circles: [Circle; 2],
}

impl SampleGrid {
    pub fn new(size: [i32; 2], xs: Vec<i32>, ys: Vec<i32>) -> Self {
        let circles = [Circle::new(size[0], &xs), Circle::new(size[1], &ys)];
        Self { xs, ys, circles }
    }

    pub fn sample_fractal(&self, fractal: &Fractal) -> Field {
        fractal.sample(&self.circles[0], &self.circles[1])
    }

    /// As [`SampleGrid::sample_fractal`], for only the rows with these indices.
    pub fn sample_rows(&self, fractal: &Fractal, rows: Range<usize>) -> Field {
        fractal.sample(&self.circles[0], &self.circles[1].slice(rows))
    }

    /// Applies `value` to each column's position. The result is padded like a row of a [`Field`].
    pub fn map_columns(&self, value: impl Fn(i32) -> f32) -> Vec<[f32; LANES]> {
        let mut vectors = vec![[0.0; LANES]; self.xs.len().div_ceil(LANES)];
        for (slot, &x) in vectors.as_flattened_mut().iter_mut().zip(&self.xs) {
            *slot = value(x);
        }
        vectors
    }
}
