//! A 2D bit set: one bit for each cell, in row-major 64-bit words.

use std::ops::Range;

use super::Edge;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::simd::vectorized;

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Shifts `cells` left by `bit`, and returns the low and the high word.
#[inline(always)]
fn split_across_words(cells: u64, bit: u32) -> [u64; 2] {
    [cells << bit, cells >> 1 >> (63 - bit)]
}

/// A rectangle of bits. Cell x of a row is bit x % 64 of its word x / 64.
///
/// A margin of [`BitPlane::MARGIN`] cells surrounds it, so kernels can treat the whole plane as one
/// bit string, with no edge cases. The cells left of a row are the top bits of the previous row.
/// All bits outside the rectangle are zero, except during [`BitPlane::with_edge`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitPlane {
    width: u32,
    height: u32,
    stride: usize,
    words: Vec<u64>,
}

impl BitPlane {
    /// Cells of margin on each side.
    pub const MARGIN: u32 = 2;
    /// Padding at each end of the buffer, so that the widest vector can read past the last row.
    pub const PADDING_WORDS: usize = 16;

    /// A plane of zeros.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let stride = (width + 2 * Self::MARGIN).div_ceil(64) as usize;
        let rows = (height + 2 * Self::MARGIN) as usize;
        Ok(Self {
            width,
            height,
            stride,
            words: memory::zeroed(rows * stride + 2 * Self::PADDING_WORDS)?,
        })
    }

    /// A plane of zeros of the same size.
    pub fn try_new_zeroed(&self) -> Result<Self> {
        Self::new(self.width, self.height)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { words: memory::collect(self.words.iter().copied())?, ..*self })
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Words from one row to the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Every word, including margins and padding.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The index in [`BitPlane::words`] of the start of row `y`, which may be in the margin.
    #[inline]
    pub fn row_start(&self, y: i32) -> usize {
        Self::PADDING_WORDS + (y + Self::MARGIN as i32) as usize * self.stride
    }

    /// The range of [`BitPlane::words`] that holds the rows inside the rectangle.
    pub fn word_range(&self) -> Range<usize> {
        self.row_start(0)..self.row_start(self.height as i32)
    }

    /// The words of a row that hold cells.
    #[inline]
    pub fn row(&self, y: u32) -> &[u64] {
        &self.words[self.row_start(y as i32)..][..self.width.div_ceil(64) as usize]
    }

    /// As [`BitPlane::row`]. Bits past the width must be left zero.
    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [u64] {
        let start = self.row_start(y as i32);
        &mut self.words[start..][..self.width.div_ceil(64) as usize]
    }

    /// The word index and bit index of a cell inside the rectangle or its margin.
    #[inline]
    pub fn locate(&self, point: Point) -> (usize, u32) {
        (self.row_start(point.y).wrapping_add_signed(point.x as isize >> 6), point.x as u32 % 64)
    }

    /// A cell inside the rectangle or its margin.
    #[inline]
    pub fn get(&self, point: Point) -> bool {
        let (word, bit) = self.locate(point);
        self.words[word] >> bit & 1 != 0
    }

    /// Any cell, with `edge` saying what is outside. Floor is a set bit.
    #[inline]
    pub fn get_with_edge(&self, point: Point, edge: Edge) -> bool {
        edge.resolve_point(point, self.bounds())
            .map_or(edge == Edge::Floor, |point| self.get(point))
    }

    /// Changes a cell inside the rectangle.
    #[inline]
    pub fn set(&mut self, point: Point, value: bool) {
        let (word, bit) = self.locate(point);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(value) << bit;
    }

    /// Changes the cells of `rect` that lie inside.
    pub fn fill(&mut self, rect: Rect, value: bool) {
        let clip = |from: i32, size: u32, limit: u32| {
            let clamp = |index: i64| index.clamp(0, limit.into()) as u32;
            clamp(from.into())..clamp(i64::from(from) + i64::from(size))
        };
        let columns = clip(rect.x, rect.width, self.width);
        let rows = clip(rect.y, rect.height, self.height);
        if columns.is_empty() {
            return;
        }
        let (first, last) = (columns.start as usize / 64, (columns.end as usize - 1) / 64);
        let (head, tail) =
            (u64::MAX << (columns.start % 64), u64::MAX >> (63 - (columns.end - 1) % 64));
        let pattern = if value { u64::MAX } else { 0 };
        let blend = |word: &mut u64, mask: u64| *word = *word & !mask | pattern & mask;
        for y in rows {
            match &mut self.row_mut(y)[first..=last] {
                [left, middle @ .., right] => {
                    blend(left, head);
                    middle.fill(pattern);
                    blend(right, tail);
                }
                only => blend(&mut only[0], head & tail),
            }
        }
    }

    /// Sets the cells of `rect`, which must lie inside. Much faster than `fill` for small
    /// rectangles.
    #[inline]
    pub fn draw_rect(&mut self, rect: Rect) {
        if !(1..=64).contains(&rect.width) {
            return self.fill(rect, true);
        }
        let cells = u64::MAX >> (64 - rect.width);
        self.draw_rows(rect.corner(), (0..rect.height).map(|_| cells));
    }

    /// ORs `rows` into the plane at `corner`; they must lie inside. Returns whether any of their
    /// cells was already set.
    #[inline(always)]
    pub fn draw_rows(&mut self, corner: Point, rows: impl Iterator<Item = u64>) -> bool {
        let ((mut index, bit), stride, mut overlap) = (self.locate(corner), self.stride, 0);
        let words = &mut self.words[..];
        for row in rows {
            for (word, cells) in
                words[index..index + 2].iter_mut().zip(split_across_words(row, bit))
            {
                overlap |= *word & cells;
                *word |= cells;
            }
            index += stride;
        }
        overlap != 0
    }

    /// Whether every cell of `rect` is `value`. `rect` must lie inside, and be from 1 to 64 wide.
    #[inline]
    pub fn is_uniform(&self, rect: Rect, value: bool) -> bool {
        let (first, bit) = self.locate(rect.corner());
        let cells = split_across_words(u64::MAX >> (64 - rect.width), bit);
        let (expected, mut mismatch) = (if value { u64::MAX } else { 0 }, 0);
        for index in (0..rect.height as usize).map(|row| first + row * self.stride) {
            mismatch |= (self.words[index] ^ expected) & cells[0]
                | (self.words[index + 1] ^ expected) & cells[1];
        }
        mismatch == 0
    }

    /// The number of set cells.
    pub fn count(&self) -> usize {
        vectorized!(_ => {
            let mut count = 0;
            for word in &self.words {
                count += word.count_ones() as usize;
            }
            count
        })
    }

    /// Whether every set cell is also set in `other`.
    pub fn is_subset_of(&self, other: &Self) -> bool {
        self.words
            .iter()
            .zip(&other.words)
            .fold(0, |any, (word, other_word)| any | word & !other_word)
            == 0
    }

    /// Replaces each word by `merge(word, other's word)`, which must map two zeros to zero.
    pub fn combine(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        for (word, &other_word) in self.words.iter_mut().zip(&other.words) {
            *word = merge(*word, other_word);
        }
    }
}
