//! Random numbers that depend only on a seed and a grid cell.

use crate::base::random::split_mix;

/// A counter-based generator keyed by one cell. It is far cheaper to initialize than a ChaCha
/// stream, which matters because every read visits hundreds of cells.
pub struct PositionHasher {
    seed: u64,
    draw_count: i64,
}

impl PositionHasher {
    /// `cell` must be wrapped.
    #[inline]
    pub fn new(seed: u64, [x, y]: [i32; 2]) -> Self {
        let cell = ((x as u64) << 32 | y as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        Self { seed: seed ^ cell, draw_count: 0 }
    }

    /// A number from 0 to `bound` - 1.
    #[inline]
    pub fn draw_below(&mut self, bound: i32) -> i32 {
        self.draw_count += 1;
        (((split_mix(self.seed, self.draw_count) >> 32) * bound as u64) >> 32) as i32
    }

    /// True with this probability.
    #[inline]
    pub fn draw_bool(&mut self, probability: f64) -> bool {
        const RESOLUTION: i32 = 1 << 30;
        f64::from(self.draw_below(RESOLUTION)) < probability * f64::from(RESOLUTION)
    }
}
