//! Maps positions on a wrapping axis to points on the unit circle.

use std::f64::consts::TAU;
use std::ops::Range;

use super::field::LANES;

/// The cosines and sines of `LANES` angles.
pub(super) type PointBatch = [[f64; LANES]; 2];

/// Positions along one axis, as points on the unit circle.
pub struct Circle {
    pub(super) len: usize,
    pub(super) points: Vec<PointBatch>,
}

impl Circle {
    /// `size` is the period. `positions` need not be wrapped.
    pub fn new(size: i32, positions: &[i32]) -> Self {
        let step = TAU / f64::from(size);
        let mut points = vec![PointBatch::default(); positions.len().div_ceil(LANES)];
        for ([cosines, sines], positions) in points.iter_mut().zip(positions.chunks(LANES)) {
            for (lane, position) in positions.iter().enumerate() {
                (sines[lane], cosines[lane]) =
                    libm::sincos(f64::from(position.rem_euclid(size)) * step);
            }
        }
        Self { len: positions.len(), points }
    }

    /// The points with these indices.
    pub fn slice(&self, indices: Range<usize>) -> Self {
        let mut points = vec![PointBatch::default(); indices.len().div_ceil(LANES)];
        for (to, from) in indices.clone().enumerate() {
            let ([cosines, sines], lane) = (&self.points[from / LANES], from % LANES);
            points[to / LANES][0][to % LANES] = cosines[lane];
            points[to / LANES][1][to % LANES] = sines[lane];
        }
        Self { len: indices.len(), points }
    }
}
