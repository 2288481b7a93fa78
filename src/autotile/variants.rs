//! Weighted choice among tiles, fixed by seed and position.

use super::terrains::Axis;
use crate::base::random::split_mix;

/// One of a choice's equally likely buckets, in Walker's alias method. It holds at most two tiles,
/// so a draw takes the same few steps however many variants there are.
#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    /// The probability of the first tile, out of 2^32.
    threshold: u32,
    tiles: [u16; 2],
}

/// One bucket for each of some weighted tiles. If all weights are 0, all tiles are equally likely.
pub fn build_buckets(variants: &[(u16, f32)]) -> Vec<Bucket> {
    const FULL: u64 = 1 << 32;
    let total: f64 = variants.iter().map(|&(_, weight)| f64::from(weight)).sum();
    let scale = variants.len() as f64 * FULL as f64 / total;
    let mut probabilities: Vec<u64> = (variants.iter())
        .map(|&(_, weight)| if total > 0.0 { (f64::from(weight) * scale) as u64 } else { FULL })
        .collect();
    let mut buckets: Vec<_> =
        variants.iter().map(|&(tile, _)| Bucket { threshold: 0, tiles: [tile; 2] }).collect();
    let (mut underfull, mut overfull): (Vec<_>, Vec<_>) =
        (0..probabilities.len()).partition(|&index| probabilities[index] < FULL);
    while let (Some(filled), Some(&donor)) = (underfull.pop(), overfull.last()) {
        buckets[filled].threshold = probabilities[filled] as u32;
        buckets[filled].tiles[1] = variants[donor].0;
        probabilities[donor] -= FULL - probabilities[filled];
        if probabilities[donor] < FULL {
            underfull.extend(overfull.pop());
        }
    }
    buckets
}

/// The buckets of one terrain and mask, within a list of all buckets.
#[derive(Clone, Copy, Debug, Default)]
pub struct BucketRange {
    pub start: u32,
    pub count: u32,
}

impl BucketRange {
    /// The tile for 32 random bits.
    #[inline(always)]
    pub fn draw(self, buckets: &[Bucket], random: u32) -> u16 {
        let scaled = u64::from(random) * u64::from(self.count);
        let bucket = &buckets[self.start as usize + (scaled >> 32) as usize];
        bucket.tiles[usize::from(scaled as u32 >= bucket.threshold)]
    }
}

/// Random bits for each position: a hash of its column, mixed with a hash of its row.
pub struct PositionHasher {
    axes: [Axis; 2],
    keys: [u64; 2],
    first_column: i64,
    columns: Vec<u32>,
    hashes: Vec<u32>,
}

impl PositionHasher {
    pub fn new(seed: u64, axes: [Axis; 2]) -> Self {
        let keys = [split_mix(seed, 1), split_mix(seed, 2)];
        Self { axes, keys, first_column: 0, columns: Vec::new(), hashes: Vec::new() }
    }

    /// The bits of `width` positions, from (`x`, `y`) eastward.
    #[inline(always)]
    pub fn hash_row(&mut self, x: i64, y: i64, width: usize) -> &[u32] {
        if (self.first_column, self.columns.len()) != (x, width) {
            self.first_column = x;
            self.columns =
                (0..width).map(|step| self.hash_coordinate(0, x + step as i64)).collect();
            self.hashes.resize(width, 0);
        }
        let row = self.hash_coordinate(1, y);
        for (hash, column) in self.hashes.iter_mut().zip(&self.columns) {
            let mixed = (column ^ row).wrapping_mul(0x7FEB_352D);
            *hash = (mixed ^ mixed >> 15).wrapping_mul(0x846C_A68B);
        }
        &self.hashes
    }

    fn hash_coordinate(&self, axis: usize, position: i64) -> u32 {
        split_mix(self.keys[axis], self.axes[axis].wrap_position(position)) as u32
    }
}
