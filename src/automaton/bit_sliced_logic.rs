//! Bit-sliced neighbour counting and rule evaluation. Each bit position of a word is one cell, and
//! an integer is one word for each of its bits.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

use super::rule::TransitionTable;

/// A word, or a vector of words.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<T> Bits for T where
    T: Copy
        + BitAnd<Output = T>
        + BitOr<Output = T>
        + BitXor<Output = T>
        + Not<Output = T>
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>
{
}

/// Loads the vector that starts at word `index`.
#[inline(always)]
pub fn load_vector<S: Simd>(simd: S, words: &[u64], index: usize) -> S::u64s {
    S::u64s::from_slice(simd, &words[index..index + S::u64s::LEN])
}

/// Loads the vectors that start at words `index` - 1, `index` and `index` + 1.
#[inline(always)]
pub fn load_row<S: Simd>(simd: S, words: &[u64], index: usize) -> [S::u64s; 3] {
    let words = &words[index - 1..index + 1 + S::u64s::LEN];
    [load_vector(simd, words, 0), load_vector(simd, words, 1), load_vector(simd, words, 2)]
}

/// The cells `distance` to the west and to the east of those in `word`.
#[inline(always)]
pub fn shift_neighbours<T: Bits>([before, word, after]: [T; 3], distance: u32) -> [T; 2] {
    [word << distance | before >> (64 - distance), word >> distance | after << (64 - distance)]
}

/// A full adder. Returns the sum bit and the carry bit.
#[inline(always)]
pub fn full_add<T: Bits>(a: T, b: T, c: T) -> [T; 2] {
    let partial = a ^ b;
    [partial ^ c, a & b | partial & c]
}

/// For each cell of the middle word, the sum of it and its two neighbours in the row.
#[inline(always)]
pub fn sum_row<T: Bits>(words: [T; 3]) -> [T; 2] {
    let [west, east] = shift_neighbours(words, 1);
    full_add(west, words[1], east)
}

/// The four bits of the sum of three row sums, least significant first.
#[inline(always)]
pub fn sum_block<T: Bits>(above: [T; 2], middle: [T; 2], below: [T; 2]) -> [T; 4] {
    let [ones, carry] = full_add(above[0], middle[0], below[0]);
    let [twos, fours] = full_add(above[1], middle[1], below[1]);
    [ones, twos ^ carry, fours ^ twos & carry, fours & twos & carry]
}

/// A rule, as Boolean logic on a cell and the floor count of its 3 x 3 block.
pub trait TransitionLogic<T: Bits> {
    /// Set where the rule changes the cell.
    fn compute_changes(&self, sum: [T; 4], cell: T) -> T;

    /// The cells after a step, in which only the `free` ones may change.
    #[inline(always)]
    fn compute_next(&self, sum: [T; 4], cell: T, free: T) -> T {
        cell ^ self.compute_changes(sum, cell) & free
    }
}

/// The standard rule, which needs a tenth of a general rule's logic.
pub struct Majority;

impl<T: Bits> TransitionLogic<T> for Majority {
    #[inline(always)]
    fn compute_changes(&self, [ones, twos, fours, eights]: [T; 4], cell: T) -> T {
        cell ^ (eights | fours & (twos | ones))
    }
}

/// Any rule, in algebraic normal form: a branch-free exclusive-or of products of its inputs.
pub struct Polynomial<T> {
    /// Term n multiplies those of ones, twos, fours and the cell whose bit is set in n.
    terms: [T; 16],
    /// Corrections for a wall with a sum of 8, and for a sum of 9.
    overflow: [T; 2],
}

impl<T: Bits> Polynomial<T> {
    #[inline(always)]
    pub fn new(transitions: TransitionTable, splat: impl Fn(u64) -> T) -> Self {
        let compute_changes = |cell: bool, sum: u32| transitions.is_floor(cell, sum) != cell;
        // Floor counts itself and never has a sum of 0, so that entry serves its sum of 8.
        let entry = |n: u32| compute_changes(n >= 8, if n == 8 { 8 } else { n % 8 });
        // The Möbius transform turns a truth table into coefficients.
        let mut terms = (0..16).fold(0u32, |table, n| table | u32::from(entry(n)) << n);
        for (input, clear) in [0x5555, 0x3333, 0x0f0f, 0x00ff].into_iter().enumerate() {
            terms ^= (terms & clear) << (1 << input);
        }
        let overflow = [(false, 8), (true, 9)]
            .map(|(cell, sum)| compute_changes(cell, sum) != compute_changes(cell, sum - 8));
        let splat_bit = |bit: bool| splat(if bit { u64::MAX } else { 0 });
        Self {
            terms: std::array::from_fn(|n| splat_bit(terms >> n & 1 != 0)),
            overflow: overflow.map(splat_bit),
        }
    }

    #[inline(always)]
    fn four_terms(&self, first: usize, ones: T, twos: T) -> T {
        let terms = &self.terms[first..first + 4];
        terms[0] ^ ones & terms[1] ^ twos & (terms[2] ^ ones & terms[3])
    }
}

impl<T: Bits> TransitionLogic<T> for Polynomial<T> {
    #[inline(always)]
    fn compute_changes(&self, [ones, twos, fours, eights]: [T; 4], cell: T) -> T {
        let any = self.four_terms(0, ones, twos) ^ fours & self.four_terms(4, ones, twos);
        let floor = self.four_terms(8, ones, twos) ^ fours & self.four_terms(12, ones, twos);
        let [walls, nines] = self.overflow;
        any ^ cell & floor ^ eights & (!cell & walls | ones & nines)
    }
}
