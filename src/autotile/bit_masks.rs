//! Computes a map's masks from its bit plane. Each cell becomes a triple: three bits that say whether its
//! western neighbour (1), itself (2) and its eastern neighbour (4) are floor. A cell's triple, and
//! how it differs from those above and below, then give the mask by three table look-ups.

use fearless_simd::prelude::*;

use super::bit;
use super::scheme::clear_isolated_corners;
use super::vector_kernels::{Area, ScratchBuffer, shuffle, splat_table};
use crate::base::output::{AsOutput, Output};
use crate::base::simd::prefetch_ahead;

/// The bytes of bits that [`TripleExpander`] needs for a row of this many cells.
pub fn count_row_bytes(width: usize) -> usize {
    width.div_ceil(64) * 8 + 8
}

/// For each bit of a byte that a row can start at, and each pair of cells: the two bytes that
/// hold the pair's four bits, and the factor that moves those bits to their top.
static PAIRS: [([[u8; 2]; 32], [u16; 32]); 8] = {
    let mut pairs = [([[0; 2]; 32], [0; 32]); 8];
    let mut index = 0;
    while index < 8 * 32 {
        let (first, pair) = (index % 8, index / 8);
        let bit = (first + 2 * pair) as u8;
        pairs[first].0[pair] = [bit / 8, bit / 8 + 1];
        pairs[first].1[pair] = 1 << (12 - bit % 8);
        index += 1;
    }
    pairs
};

/// Turns bits into triples, 64 cells at a time.
#[derive(Clone, Copy)]
struct TripleExpander<S: Simd> {
    simd: S,
    bytes: S::u8s,
    factors: S::u16s,
    /// Copies a pair's bits to both its bytes.
    doubler: S::u16s,
}

impl<S: Simd> TripleExpander<S> {
    /// `first` is the bit, from 0 to 7, of the first cell's western neighbour.
    #[inline(always)]
    fn new(simd: S, first: usize) -> Self {
        let (bytes, factors) = &PAIRS[first];
        Self {
            simd,
            bytes: S::u8s::from_slice(simd, &bytes.as_flattened()[..S::u8s::LEN]),
            factors: S::u16s::from_slice(simd, &factors[..S::u16s::LEN]),
            // A constant that the compiler can see becomes two instructions instead of one.
            doubler: S::u16s::splat(simd, std::hint::black_box(0x81)),
        }
    }

    /// The triples of one vector of cells, from cell `at` of the 64.
    #[inline(always)]
    fn triples(self, bits: &[u8; 16], at: usize) -> S::u8s {
        let pairs = shuffle::<S>(splat_table(self.simd, bits), self.bytes + (at / 8) as u8);
        let nibbles = (pairs.bitcast::<S::u16s>() * self.factors) >> 12;
        ((nibbles * self.doubler) & 0x0707).bitcast()
    }

    /// 64 masks, from the bits of the row to the south. Its triples replace those of `north`.
    #[inline(always)]
    fn masks(
        self,
        [above, beside, below]: [S::u8s; 3],
        bits: &[u8; 16],
        north: &mut [u8; 64],
        middle: &[u8; 64],
        out: &mut Output<u8>,
    ) {
        let (lanes, bits) = (S::u8s::LEN, *bits);
        for part in 0..64 / lanes {
            let at = part * lanes;
            let (north, south) = (&mut north[at..at + lanes], self.triples(&bits, at));
            let own = S::u8s::from_slice(self.simd, &middle[at..at + lanes]);
            let upper = shuffle::<S>(above, own ^ S::u8s::from_slice(self.simd, north));
            let mask = upper & shuffle::<S>(beside, own) & shuffle::<S>(below, own ^ south);
            south.store_slice(north);
            out[at..at + lanes].copy_from_slice(mask.as_slice());
        }
    }

    /// Fills `out` with a row's triples.
    #[inline(always)]
    fn row(self, bits: &[u8], out: &mut [[u8; 64]]) {
        for (out, bits) in out.iter_mut().zip(bits.array_windows().step_by(8)) {
            for (part, out) in out.chunks_exact_mut(S::u8s::LEN).enumerate() {
                self.triples(bits, part * S::u8s::LEN).store_slice(out);
            }
        }
    }
}

/// For each triple, what is left of a mask once it has lost the `bits` that the triple has set or,
/// with `relative`, those where the triple differs from its middle.
const fn build_mask_table(bits: [u8; 3], relative: bool) -> [u8; 16] {
    let mut masks = [0; 16];
    let mut triple = 0;
    while triple < 8 {
        let lost = if relative && triple & 2 != 0 { !triple } else { triple };
        let lost = (lost & 1) * bits[0] + (lost >> 1 & 1) * bits[1] + (lost >> 2 & 1) * bits[2];
        masks[triple as usize] = clear_isolated_corners(!lost);
        triple += 1;
    }
    masks
}

// A corner is alike if the cell beside it is, and neither differs from the cell above or below.
const ABOVE: [u8; 16] = build_mask_table([bit::NW, bit::N, bit::NE], false);
const BESIDE: [u8; 16] = build_mask_table([bit::W, 0, bit::E], true);
const BELOW: [u8; 16] = build_mask_table([bit::SW, bit::S, bit::SE], false);

/// Writes an area's masks, keeping only `kept`. `bits` has the area's rows and one more at each
/// end, `stride` bytes apart. Each starts with its western neighbour at bit `first`.
#[inline(always)]
pub fn masks<S: Simd>(
    simd: S,
    area: Area,
    bits: &[u8],
    first: usize,
    kept: u8,
    scratch: &mut ScratchBuffer,
    out: &mut Output<u8>,
) {
    let words = area.width.div_ceil(64);
    let tables =
        [splat_table(simd, &ABOVE), splat_table(simd, &BESIDE) & kept, splat_table(simd, &BELOW)];
    let expander = TripleExpander::new(simd, first);
    scratch.ensure_length(2 * words * 64);
    let (mut north, mut middle) =
        scratch[1..].as_chunks_mut::<64>().0[..2 * words].split_at_mut(words);
    expander.row(bits, north);
    expander.row(&bits[area.stride..], middle);

    for row in 0..area.height {
        let bits = bits[(row + 2) * area.stride..].as_chunks::<8>().0;
        // Where rows follow without a gap, one spills into the next, which then overwrites it.
        let capacity = if area.pitch == area.width { area.height - row } else { 1 } * area.width;
        let length = if capacity >= 64 * words { 64 * words } else { area.width };
        let (whole, rest) = out[row * area.pitch..][..length].split_chunks::<64>();
        for (((out, north), middle), bits) in
            whole.zip(&mut *north).zip(&*middle).zip(bits.array_windows::<2>())
        {
            prefetch_ahead(out.as_mut_ptr());
            expander.masks(tables, bytemuck::cast_ref(bits), north, middle, out);
        }
        if !rest.is_empty() {
            let (last, mut staging) = (words - 1, [0; 64]);
            expander.masks(
                tables,
                bytemuck::cast_ref(&[bits[last], bits[words]]),
                &mut north[last],
                &middle[last],
                staging.as_output(),
            );
            rest.copy_from_slice(&staging[..rest.len()]);
        }
        (north, middle) = (middle, north);
    }
}
