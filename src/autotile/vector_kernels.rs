//! What the kernels have in common: iteration over rows of bytes, and tables held in vectors.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::base::output::{AsOutput, Output};
use crate::base::simd::shuffles_bytes;

/// The bytes in the widest vector. Every input has this many as padding at its end.
pub const MAX_VECTOR_BYTES: usize = 64;

/// Working bytes. Byte 1 is aligned for any vector, since byte 0 is a block's padding.
#[derive(Default)]
pub struct ScratchBuffer {
    bytes: Vec<u8>,
    start: usize,
}

impl ScratchBuffer {
    /// Grows to `length` bytes and the [`MAX_VECTOR_BYTES`]. If it does, it is reset to zeros.
    #[inline(never)]
    pub fn ensure_length(&mut self, length: usize) {
        if self.len() < length + MAX_VECTOR_BYTES {
            self.bytes = vec![0; length + 2 * MAX_VECTOR_BYTES];
            self.start = MAX_VECTOR_BYTES - 1 - self.bytes.as_ptr().addr() % MAX_VECTOR_BYTES;
        }
    }
}

impl Deref for ScratchBuffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for ScratchBuffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

/// The elements that a kernel works on.
#[derive(Clone, Copy)]
pub struct Area {
    pub width: usize,
    pub height: usize,
    /// The elements from one row of an input to the next.
    pub stride: usize,
    /// Likewise in the output.
    pub pitch: usize,
}

impl Area {
    pub fn row(width: usize) -> Self {
        Self { width, height: 1, stride: width, pitch: width }
    }
}

/// Fills an area of `out` from the same elements of each input, a vector at a time. Each element has
/// `M` bytes of output.
#[inline(always)]
#[expect(unsafe_code, reason = "a bounds check on each load costs as much as a small kernel")]
pub fn map_vectors<S: Simd, const N: usize, const M: usize>(
    simd: S,
    Area { width, height, stride, pitch }: Area,
    inputs: [&[u8]; N],
    out: &mut Output<u8>,
    kernel: impl Fn([S::u8s; N]) -> [S::u8s; M],
) {
    let lanes = S::u8s::LEN;
    let span = width.max(lanes);
    let reach = height.saturating_sub(1).saturating_mul(stride).saturating_add(span);
    assert!(inputs.iter().all(|input| input.len() >= reach));
    // A row's last vector steps back to end with it. A row too short for that is staged in `staging`.
    let (last, mut staging) = (span - lanes, [[0; MAX_VECTOR_BYTES]; M]);
    for row in 0..height {
        let out = &mut out[row * pitch * M..][..width * M];
        let target =
            &mut if width < lanes { staging.as_flattened_mut().as_output() } else { &mut *out }
                [..span * M];
        for step in 0..span.div_ceil(lanes) {
            let at = (step * lanes).min(last);
            let mut vectors = [S::u8s::splat(simd, 0); N];
            for (vector, input) in vectors.iter_mut().zip(&inputs) {
                let start = row * stride + at;
                // SAFETY: `at + lanes` is at most `span`, so this ends within `reach`.
                *vector =
                    S::u8s::from_slice(simd, unsafe { input.get_unchecked(start..start + lanes) });
            }
            for (part, vector) in kernel(vectors).iter().enumerate() {
                // SAFETY: likewise, this ends within `span * M`.
                unsafe {
                    Output::from_raw_parts(target.as_mut_ptr().add(at * M + part * lanes), lanes)
                }
                .copy_from_slice(vector.as_slice());
            }
        }
        if width < lanes {
            out.copy_from_slice(&staging.as_flattened()[..width * M]);
        }
    }
}

/// Sixteen bytes, to [`shuffle`] from.
#[inline(always)]
pub fn splat_table<S: Simd>(simd: S, entries: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::from_slice(simd, entries))
}

/// The entries of a [`splat_table`] at indices from 0 to 15.
#[inline(always)]
pub fn shuffle<S: Simd>(table: S::u8s, indices: S::u8s) -> S::u8s {
    table.swizzle_dyn_within_blocks(indices.to_bytes())
}

/// A table of `M` bytes for each byte, whose cost grows with its length.
#[derive(Clone, Debug)]
pub struct Table<const M: usize> {
    /// Sixteen entries at a time, with each of their bytes apart.
    pages: Vec<[[u8; 16]; M]>,
    last: u8,
    /// For levels that look up one byte at a time.
    entries: Box<[[u8; M]; 256]>,
}

impl<const M: usize> Table<M> {
    /// From 1 to 256 entries. The last also stands for all that would follow it.
    pub fn new(entries: impl IntoIterator<Item = [u8; M]>) -> Self {
        let mut table = Self { pages: Vec::new(), last: 0, entries: Box::new([[0; M]; 256]) };
        for (index, entry) in entries.into_iter().enumerate() {
            table.pages.resize(index / 16 + 1, [[0; 16]; M]);
            for (bytes, byte) in table.pages[index / 16].iter_mut().zip(entry) {
                bytes[index % 16] = byte;
            }
            (table.last, table.entries[index]) = (index as u8, entry);
        }
        let last = table.entry(table.last);
        table.entries[table.last.into()..].fill(last);
        table
    }

    #[inline(always)]
    pub fn entry(&self, index: u8) -> [u8; M] {
        self.entries[usize::from(index)]
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, index: S::u8s) -> [S::u8s; M] {
        let index = index.min(self.last);
        let (mut page_start, within) = (index & 0xF0, index & 0x0F);
        let mut found = [within; M];
        for (found, bytes) in found.iter_mut().zip(&self.pages[0]) {
            *found = shuffle::<S>(splat_table(simd, bytes), within);
        }
        for page in &self.pages[1..] {
            page_start -= 16;
            let here = page_start.simd_eq(0);
            for (found, bytes) in found.iter_mut().zip(page) {
                let entries = shuffle::<S>(splat_table(simd, bytes), within);
                *found = here.select(entries, *found);
            }
        }
        found
    }

    /// Looks up every byte of a row.
    #[inline(always)]
    pub fn translate<S: Simd>(&self, simd: S, indices: &[u8], out: &mut [u8]) {
        if !shuffles_bytes(simd.level()) {
            let pairs = out.as_chunks_mut().0.iter_mut().zip(indices);
            return pairs.for_each(|(out, &index)| *out = self.entry(index));
        }
        map_vectors(
            simd,
            Area::row(out.len() / M),
            [indices],
            out.as_output(),
            #[inline(always)]
            |[index]| self.get(simd, index),
        );
    }
}
