//! Bit matrix transposition.

use super::BitPlane;
use crate::base::error::Result;

/// Transposes a square matrix of bits whose rows are words.
#[inline(never)]
fn transpose(rows: &mut [u64; 64]) {
    swap_blocks::<32>(rows);
    swap_blocks::<16>(rows);
    swap_blocks::<8>(rows);
    swap_blocks::<4>(rows);
    swap_blocks::<2>(rows);
    swap_blocks::<1>(rows);
}

/// In each square of 2 x 2 blocks that are `SIDE` wide, swaps the two off the diagonal.
#[inline(always)]
fn swap_blocks<const SIDE: usize>(rows: &mut [u64; 64]) {
    let low = u64::MAX / ((1 << SIDE) + 1);
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> SIDE ^ *lower) & low;
            *upper ^= difference << SIDE;
            *lower ^= difference;
        }
    }
}

impl BitPlane {
    /// The plane with x and y swapped.
    pub fn transposed(&self) -> Result<Self> {
        let mut result = Self::new(self.height(), self.width())?;
        for top in (0..self.height()).step_by(64) {
            for left in (0..self.width()).step_by(64) {
                let mut block = [0; 64];
                for (word, y) in block.iter_mut().zip(top..self.height()) {
                    *word = self.row(y)[left as usize / 64];
                }
                transpose(&mut block);
                for (&word, x) in block.iter().zip(left..self.width()) {
                    result.row_mut(x)[top as usize / 64] = word;
                }
            }
        }
        Ok(result)
    }
}
