//! Synchronous automaton steps: every cell reads the map as it was before the step.

use fearless_simd::prelude::*;

use super::bit_sliced_logic::{
    Majority, Polynomial, TransitionLogic, load_row, load_vector, sum_block, sum_row,
};
use super::rule::Rule;
use super::two_radius_test;
use crate::base::error::Result;
use crate::base::memory;
use crate::base::simd::vectorized;
use crate::grid::{BitPlane, Grid};

/// Words in the widest vector.
const MAX_LANES: usize = 8;
/// The approximate number of words copied at a time, chosen to fit the L1 cache.
const BAND_WORDS: usize = 1280;

pub fn run_steps(grid: &mut Grid, rule: &Rule, steps: u32) -> Result<()> {
    let Grid { floor, free } = grid;
    let mut previous = memory::try_with_capacity(
        get_band_word_count(floor) + 2 * (floor.stride() + 1) + MAX_LANES,
    )?;
    let mut open_space = (rule.min_wide_walls > 0).then(|| floor.try_new_zeroed()).transpose()?;
    let margin_depth = if open_space.is_some() { 2 } else { 1 };
    let transitions = rule.to_transition_table();
    let is_standard = transitions == Rule::STANDARD.to_transition_table();
    for _ in 0..steps {
        floor.with_edge(rule.edge, margin_depth, |floor| {
            if let Some(open_space) = &mut open_space {
                two_radius_test::find_open_space(floor, rule.min_wide_walls, open_space);
            }
            if is_standard {
                vectorized!(simd => step_plane(simd, floor, free, &mut previous, &Majority));
            } else {
                vectorized!(simd => {
                    let logic = Polynomial::new(transitions, |word| SimdBase::splat(simd, word));
                    step_plane(simd, floor, free, &mut previous, &logic);
                });
            }
        });
        if let Some(open_space) = &mut open_space {
            open_space.combine(free, |open, free| open & free);
            floor.combine(open_space, |floor, open| floor & !open);
        }
    }
    Ok(())
}

/// The word count of a band of whole rows. A band reads two extra rows, so it has at least 12 to
/// amortise them.
fn get_band_word_count(plane: &BitPlane) -> usize {
    ((BAND_WORDS / plane.stride()).max(12) * plane.stride()).min(plane.word_range().len())
}

/// Overwrites the map one band at a time, reading from a copy of the band and its adjacent rows.
#[inline(always)]
fn step_plane<S: Simd>(
    simd: S,
    floor: &mut BitPlane,
    free: &BitPlane,
    previous: &mut Vec<u64>,
    rule: &impl TransitionLogic<S::u64s>,
) {
    let (stride, range, band) = (floor.stride(), floor.word_range(), get_band_word_count(floor));
    let row_words = floor.width().div_ceil(64) as usize;
    let (floor, free) = (floor.words_mut(), free.words());
    let (before, after) = (stride + 1, stride + 1 + MAX_LANES);
    previous.clear();
    previous.extend_from_slice(&floor[range.start - before..range.start + after]);
    for start in range.clone().step_by(band) {
        let count = band.min(range.end - start);
        previous.extend_from_slice(&floor[start + after..][..count]);
        // The last strip may extend into the next rows, for which it also computes correct values.
        for column in (0..row_words).step_by(S::u64s::LEN) {
            let strip = start + column..start + column + count - stride + S::u64s::LEN;
            step_strip(
                simd,
                &previous[column..],
                stride,
                &mut floor[strip.clone()],
                &free[strip],
                rule,
            );
        }
        previous.drain(..count);
    }
}

/// Processes a column one vector wide, so that each row's sums stay in registers for the three rows
/// that need them. `previous` starts one row and one word before `floor` and `free`.
#[inline(always)]
fn step_strip<S: Simd>(
    simd: S,
    previous: &[u64],
    stride: usize,
    floor: &mut [u64],
    free: &[u64],
    rule: &impl TransitionLogic<S::u64s>,
) {
    let mut above = sum_row(load_row(simd, previous, 1));
    let first = load_row(simd, previous, stride + 1);
    let (mut current, mut cells) = (sum_row(first), first[1]);
    // Slices of one length share one bounds check.
    let [west, middle, east] = [0, 1, 2].map(|word| &previous[2 * stride + word..][..floor.len()]);
    let mut index = 0;
    while let Some(new) = floor.get_mut(index..index + S::u64s::LEN) {
        let next = load_vector(simd, middle, index);
        let below = sum_row([load_vector(simd, west, index), next, load_vector(simd, east, index)]);
        rule.compute_next(sum_block(above, current, below), cells, load_vector(simd, free, index))
            .store_slice(new);
        (above, current, cells, index) = (current, below, next, index + stride);
    }
}
