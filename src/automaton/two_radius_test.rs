//! The two-radius test, which finds wide open space.

use fearless_simd::prelude::*;

use super::bit_sliced_logic::{Bits, full_add, load_row, shift_neighbours, sum_row};
use super::rule::WIDE_CELLS;
use crate::base::simd::vectorized;
use crate::grid::BitPlane;

/// Sets the cells of `open` that have fewer than `min_walls` walls among their 21. Leaves
/// arbitrary bits in its margin.
pub fn find_open_space(floor: &BitPlane, min_walls: u32, open: &mut BitPlane) {
    vectorized!(simd => mark_open_space(simd, floor, WIDE_CELLS + 1 - min_walls, open));
}

#[inline(always)]
fn mark_open_space<S: Simd>(simd: S, floor: &BitPlane, min_floors: u32, open: &mut BitPlane) {
    let (stride, words) = (floor.stride(), floor.words());
    // Adding this to a 5-bit sum carries out exactly if the sum is at least `min_floors`.
    let complement: [_; 5] = std::array::from_fn(|digit| {
        S::u64s::splat(simd, 0u64.wrapping_sub(u64::from((32 - min_floors) >> digit & 1)))
    });
    for index in floor.word_range().step_by(S::u64s::LEN) {
        let sum = sum_wide_block([
            load_row(simd, words, index - 2 * stride),
            load_row(simd, words, index - stride),
            load_row(simd, words, index),
            load_row(simd, words, index + stride),
            load_row(simd, words, index + 2 * stride),
        ]);
        let mut carry = S::u64s::splat(simd, 0);
        for (digit, other) in sum.into_iter().zip(complement) {
            carry = full_add(digit, other, carry)[1];
        }
        carry.store_slice(&mut open.words_mut()[index..index + S::u64s::LEN]);
    }
}

/// The sum of five cells of a row, as one bit of weight 1 and two bits of weight 2.
#[inline(always)]
fn sum_five_cells<T: Bits>(words: [T; 3]) -> [T; 3] {
    let ([ones, twos], [west, east]) = (sum_row(words), shift_neighbours(words, 2));
    let [ones, more_twos] = full_add(ones, west, east);
    [ones, twos, more_twos]
}

/// The five bits of the sum of a 5 x 5 block without its corners, least significant first.
#[inline(always)]
fn sum_wide_block<T: Bits>(rows: [[T; 3]; 5]) -> [T; 5] {
    let (top, bottom) = (sum_row(rows[0]), sum_row(rows[4]));
    let (above, middle, below) =
        (sum_five_cells(rows[1]), sum_five_cells(rows[2]), sum_five_cells(rows[3]));
    let [ones, twos_a] = full_add(above[0], middle[0], below[0]);
    let [ones, twos_b] = full_add(ones, top[0], bottom[0]);
    let [twos_c, fours_a] = full_add(above[1], middle[1], below[1]);
    let [twos_d, fours_b] = full_add(above[2], middle[2], below[2]);
    let [twos, fours_c] = full_add(top[1], bottom[1], twos_a);
    let [twos, fours_d] = full_add(twos, twos_b, twos_c);
    let [fours, eights_a] = full_add(fours_a, fours_b, fours_c);
    let [fours, eights_b] = full_add(fours, fours_d, twos & twos_d);
    [ones, twos ^ twos_d, fours, eights_a ^ eights_b, eights_a & eights_b]
}
