//! Morphological dilation and erosion of bit planes.

use super::{BitPlane, CancellationToken, Edge};
use crate::base::error::Result;
use crate::base::simd::vectorized;

impl BitPlane {
    /// Swaps set and clear cells.
    fn invert(&mut self) {
        let tail = u64::MAX >> (self.width().wrapping_neg() % 64);
        for y in 0..self.height() {
            let row = self.row_mut(y);
            row.iter_mut().for_each(|word| *word = !*word);
            row[row.len() - 1] &= tail;
        }
    }

    /// Dilates by a disc: the offsets with dx² + dy² <= `radius` * (`radius` + 1). Cells outside
    /// the plane count as clear, unless it wraps.
    pub fn dilate(
        &self,
        radius: u32,
        wraps: bool,
        cancellation: CancellationToken,
    ) -> Result<Self> {
        let (mut result, mut widened, mut half_width) =
            (self.try_new_zeroed()?, self.try_clone()?, 0);
        // The disc is a stack of rows, processed from the narrowest to the widest.
        for row_offset in (0..=radius).rev() {
            // Half a cell more than the radius, which avoids one-cell spikes on the axes.
            while half_width < (radius * (radius + 1) - row_offset * row_offset).isqrt() {
                cancellation.check()?;
                widened.blend_rows(wraps, |west, cell, east| west | cell | east);
                half_width += 1;
            }
            cancellation.check()?;
            for rows in [row_offset as i32, -(row_offset as i32)] {
                result.blend_with_row(&widened, rows, wraps, |target_word, source_word| {
                    target_word | source_word
                });
            }
        }
        Ok(result)
    }

    /// Geodesic dilation: grows the set cells inside `mask` by up to `steps` 4-connected steps. Set
    /// cells outside `mask` are cleared.
    pub fn dilate_within(
        &mut self,
        mask: &Self,
        steps: u32,
        cancellation: CancellationToken,
    ) -> Result<()> {
        let (mut next, range, stride) = (self.try_new_zeroed()?, self.word_range(), self.stride());
        for _ in 0..steps {
            cancellation.check()?;
            let from = |start: usize| &self.words()[start..][..range.len()];
            let [north, west, cells, east, south] = [
                range.start - stride,
                range.start - 1,
                range.start,
                range.start + 1,
                range.start + stride,
            ]
            .map(from);
            let (mask, next_words) =
                (&mask.words()[range.clone()], &mut next.words_mut()[range.clone()]);
            let changes = vectorized!(_ => {
                let mut changes = 0;
                for index in 0..cells.len() {
                    let word = cells[index];
                    let sides = word << 1 | west[index] >> 63 | word >> 1 | east[index] << 63;
                    next_words[index] = (word | sides | north[index] | south[index]) & mask[index];
                    changes |= next_words[index] ^ cells[index];
                }
                changes
            });
            if changes == 0 {
                break;
            }
            std::mem::swap(self, &mut next);
        }
        Ok(())
    }

    /// Erodes by the disc of [`BitPlane::dilate`]. Cells outside the plane count as set, unless it
    /// wraps.
    pub fn erode(
        mut self,
        radius: u32,
        wraps: bool,
        cancellation: CancellationToken,
    ) -> Result<Self> {
        self.invert();
        let mut result = self.dilate(radius, wraps, cancellation)?;
        result.invert();
        Ok(result)
    }

    /// Erodes by a square: returns the top-left cells of all `side` x `side` squares of set cells.
    pub fn erode_square(&self, side: u32, wraps: bool) -> Result<Self> {
        let mut result = self.try_clone()?;
        if side > 1 {
            (1..side).for_each(|_| result.blend_rows(wraps, |_, cell, east| cell & east));
            let strips = result.try_clone()?;
            for rows in 1..side as i32 {
                result.blend_with_row(&strips, rows, wraps, |target_word, source_word| {
                    target_word & source_word
                });
            }
        }
        Ok(result)
    }

    /// Replaces each cell by a blend of its west neighbour, itself and its east neighbour.
    fn blend_rows(&mut self, wraps: bool, blend: impl Fn(u64, u64, u64) -> u64) {
        let last_bit = (self.width() - 1) % 64;
        for y in 0..self.height() {
            let row = self.row_mut(y);
            let last = row.len() - 1;
            let (mut carry, first_cell) =
                if wraps { (row[last] >> last_bit, row[0] & 1) } else { (0, 0) };
            for index in 0..last {
                let word = row[index];
                row[index] = blend(word << 1 | carry, word, word >> 1 | row[index + 1] << 63);
                carry = word >> 63;
            }
            let word = row[last];
            row[last] = blend(word << 1 | carry, word, word >> 1 | first_cell << last_bit)
                & u64::MAX >> (63 - last_bit);
        }
    }

    /// Replaces each cell by a blend of itself and the cell of `other` that is `rows` below.
    fn blend_with_row(
        &mut self,
        other: &Self,
        rows: i32,
        wraps: bool,
        blend: impl Fn(u64, u64) -> u64,
    ) {
        let (stride, height) = (self.stride(), self.height() as i32);
        let mut y = 0;
        while y < height {
            // Rows with consecutive source rows are processed as one slice of words.
            let source =
                Edge::for_level(wraps).resolve(y + rows, height as u32).map(|source| source as i32);
            let count = source.map_or(1, |source| height - source.max(y));
            let start = self.row_start(y);
            let target_word = &mut self.words_mut()[start..][..count as usize * stride];
            match source.map(|source| &other.words()[other.row_start(source)..]) {
                Some(source_word) => target_word.iter_mut().zip(source_word).for_each(
                    |(target_word, &source_word)| *target_word = blend(*target_word, source_word),
                ),
                None => target_word
                    .iter_mut()
                    .for_each(|target_word| *target_word = blend(*target_word, 0)),
            }
            y += count;
        }
    }
}
