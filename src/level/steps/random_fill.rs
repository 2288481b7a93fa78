//! Fills a grid with independent random cells.

use std::ops::Range;

use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::random::{self, Random};
use crate::grid::{BitPlane, CancellationToken, Grid};

/// A probability is rounded to this many bits.
const PROBABILITY_BITS: u32 = 8;
/// The lowest bits decide only one cell in 16, so distant cells share them. That nearly halves the
/// random bits needed, and correlates those cells by about 1/256.
const SHARED_BITS: u32 = 4;
/// The number of cells that share one sample of the lowest bits.
const SHARING_FACTOR: u32 = 8;
/// The number of words sampled at a time.
const BATCH_WORDS: usize = random::BLOCK_WORDS / 2;

/// Flips each cell of `plane` that is set in `mask`, with this probability.
pub fn flip_random_cells(
    plane: &mut BitPlane,
    mask: &BitPlane,
    probability: f64,
    random: &mut Random,
) {
    let threshold = (probability * f64::from(1 << PROBABILITY_BITS)).round() as u32;
    let mut sampler = BernoulliSampler { threshold, shared: [0; BATCH_WORDS], batch_count: 0 };
    let (range, mut batch, mut batch_index) = (plane.word_range(), [0; BATCH_WORDS], BATCH_WORDS);
    for (word, &mask) in plane.words_mut()[range.clone()].iter_mut().zip(&mask.words()[range]) {
        if batch_index >= BATCH_WORDS {
            (batch, batch_index) = (sampler.sample_batch(random), 0);
        }
        *word ^= batch[batch_index] & mask;
        batch_index += usize::from(mask != 0);
    }
}

/// Generates words whose bits are each set with probability `threshold` / 256.
struct BernoulliSampler {
    threshold: u32,
    /// The comparison result of the lowest bits.
    shared: [u64; BATCH_WORDS],
    batch_count: u32,
}

impl BernoulliSampler {
    fn sample_batch(&mut self, random: &mut Random) -> [u64; BATCH_WORDS] {
        if self.batch_count.is_multiple_of(SHARING_FACTOR) {
            self.shared =
                [if self.threshold >> PROBABILITY_BITS == 0 { 0 } else { u64::MAX }; BATCH_WORDS];
            compare_bits(&mut self.shared, self.threshold, 0..SHARED_BITS, random);
        }
        let rotation = self.batch_count % SHARING_FACTOR * (64 / SHARING_FACTOR);
        let mut words = self.shared.map(|word| word.rotate_left(rotation));
        compare_bits(&mut words, self.threshold, SHARED_BITS..PROBABILITY_BITS, random);
        self.batch_count += 1;
        words
    }
}

/// Compares bit-sliced random numbers with `threshold`, 64 in each word, from the least significant
/// bit. `below` is set where the number is less than `threshold` in the bits so far.
fn compare_bits(
    below: &mut [u64; BATCH_WORDS],
    threshold: u32,
    bit_range: Range<u32>,
    random: &mut Random,
) {
    // No number is below the threshold's trailing zero bits.
    for bit_index in bit_range.start.max(threshold.trailing_zeros())..bit_range.end {
        let pairs = bytemuck::cast_slice_mut::<_, u32>(below).iter_mut().zip(random.draw_block());
        match threshold >> bit_index & 1 {
            0 => pairs.for_each(|(below, bits)| *below &= bits),
            _ => pairs.for_each(|(below, bits)| *below |= bits),
        }
    }
}

/// Makes exactly `count` uniformly chosen free cells floor, or all of them if there are fewer.
/// Every free cell must be wall, and lie in `bounds`.
pub fn carve_exact_count(
    grid: &mut Grid,
    bounds: Rect,
    count: usize,
    random: &mut Random,
    cancellation: CancellationToken,
) -> Result<()> {
    let (free, pinned_count) = (grid.free.count(), grid.floor.count());
    let count = count.min(free);
    flip_random_cells(&mut grid.floor, &grid.free, count as f64 / free.max(1) as f64, random);
    // The Bernoulli fill is close to `count`, and single random cells correct the difference.
    let carved_count = grid.floor.count() - pinned_count;
    let (needs_more_floor, mut remaining_count) =
        (carved_count < count, carved_count.abs_diff(count));
    while remaining_count > 0 {
        cancellation.check()?;
        let point = draw_random_point(bounds, random);
        if grid.free.get(point) && grid.floor.get(point) != needs_more_floor {
            grid.floor.set(point, needs_more_floor);
            remaining_count -= 1;
        }
    }
    Ok(())
}

pub fn draw_random_point(bounds: Rect, random: &mut Random) -> Point {
    Point::new(
        bounds.x + random.draw_below(bounds.width) as i32,
        bounds.y + random.draw_below(bounds.height) as i32,
    )
}

/// Makes the free cells floor where `shape` is set. They must all be wall.
pub fn carve_shape(grid: &mut Grid, mut shape: BitPlane) {
    shape.combine(&grid.free, |shape, free| shape & free);
    grid.floor.combine(&shape, |floor, shape| floor | shape);
}
