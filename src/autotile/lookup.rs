//! From a terrain and a mask to a tile.
//!
//! The masks of a scheme are numbered without gaps, and each terrain's numbers follow those of the
//! one before. That gives every case a small key, and few enough keys fit in vector tables.

use fearless_simd::prelude::*;

use super::block::TileBlock;
use super::variants::{self, Bucket, BucketRange, PositionHasher};
use super::vector_kernels::{Area, Table, map_vectors, shuffle, splat_table};
use super::{Scheme, bit};
use crate::base::output::Output;
use crate::base::simd::shuffles_bytes;

/// Weighted tiles, of which one is drawn.
pub type Variants<'a> = &'a [(u16, f32)];

/// Numbers a scheme's masks from 0, as the sum of a term for each half of the mask.
#[derive(Clone, Debug, Default)]
struct Numbering {
    low: [u8; 16],
    high: [u8; 16],
}

impl Numbering {
    fn new(scheme: Scheme) -> Self {
        // Only N and SE restrict the high half. In this order of theirs, the low halves that go
        // with any one high half stand together.
        let order = [0, bit::N, bit::N | bit::SE, bit::SE];
        let mut lows = Vec::new();
        for bits in order {
            let is_used = |low: &u8| scheme.masks().any(|mask| mask & 15 == *low);
            lows.extend((0..16).filter(|low| low & (bit::N | bit::SE) == bits).filter(is_used));
        }
        let mut numbering = Self::default();
        let mut next = 0u8;
        for high in 0..16 {
            for (rank, &low) in (0..).zip(&lows).filter(|(_, low)| scheme.has(high << 4 | **low)) {
                numbering.low[usize::from(low)] = rank;
                numbering.high[usize::from(high)] = next.wrapping_sub(rank);
                next += 1;
            }
        }
        numbering
    }

    #[inline(always)]
    fn get_number(&self, mask: u8) -> u8 {
        self.low[usize::from(mask & 15)].wrapping_add(self.high[usize::from(mask >> 4)])
    }
}

/// A tileset's tiles, arranged for speed.
#[derive(Clone, Debug)]
pub struct Lookup {
    numbering: Numbering,
    /// For each terrain: its first key, low byte then high, and 255 if its mask matters.
    terrains: Table<3>,
    /// By key.
    choices: Vec<BucketRange>,
    buckets: Vec<Bucket>,
    /// By key, if there are no variants.
    tiles: Vec<u16>,
    /// The same, if the keys fit in a byte.
    small: Option<Table<2>>,
}

impl Lookup {
    /// `variants` gives the tiles of a terrain and mask. Terrains above `last` look like it.
    pub fn new<'a>(scheme: Scheme, last: u8, variants: &dyn Fn(u8, u8) -> Variants<'a>) -> Self {
        let numbering = Numbering::new(scheme);
        let mut masks = vec![0; scheme.masks().count()];
        scheme.masks().for_each(|mask| masks[usize::from(numbering.get_number(mask))] = mask);

        let mut cases: Vec<Variants> = Vec::new();
        let terrains = Table::new((0..=last).map(|terrain| {
            let mut own: Vec<_> = masks.iter().map(|&mask| variants(terrain, mask)).collect();
            let shaped = own.iter().any(|&case| !std::ptr::eq(case, own[0]));
            own.truncate(if shaped { masks.len() } else { 1 });
            let known = cases.iter().position(|&case| !shaped && std::ptr::eq(case, own[0]));
            let [low, high] = (known.unwrap_or(cases.len()) as u16).to_le_bytes();
            if known.is_none() {
                cases.extend(own);
            }
            [low, high, if shaped { u8::MAX } else { 0 }]
        }));

        let mut lookup = Self {
            numbering,
            terrains,
            choices: Vec::new(),
            buckets: Vec::new(),
            tiles: Vec::new(),
            small: None,
        };
        if cases.iter().any(|case| case.len() > 1) {
            lookup.add_choices(&cases, masks.len());
        } else {
            lookup.tiles = cases.iter().map(|case| case[0].0).collect();
            let bytes = lookup.tiles.iter().map(|tile| tile.to_le_bytes());
            lookup.small = (cases.len() <= 256).then(|| Table::new(bytes));
        }
        lookup
    }

    fn add_choices(&mut self, cases: &[Variants], masks: usize) {
        for (key, &case) in cases.iter().enumerate() {
            // A terrain's missing masks borrow the tiles of its others, and reuse their buckets.
            let shared_key =
                (key.saturating_sub(masks)..key).rfind(|&key| std::ptr::eq(cases[key], case));
            self.choices.push(shared_key.map(|key| self.choices[key]).unwrap_or_else(|| {
                let start = self.buckets.len() as u32;
                self.buckets.extend(variants::build_buckets(case));
                BucketRange { start, count: case.len() as u32 }
            }));
        }
    }

    /// Writes a block's tiles to rows that are `pitch` apart, from its terrains and its masks.
    #[inline(always)]
    #[expect(
        unsafe_code,
        reason = "clearing `out` before writing the keys would cost a second pass"
    )]
    pub fn tiles<S: Simd>(
        &self,
        simd: S,
        block: TileBlock,
        pitch: usize,
        cases: [&[u8]; 2],
        hasher: &mut PositionHasher,
        out: &mut Output<u16>,
    ) {
        let area = block.area(pitch);
        if shuffles_bytes(simd.level()) {
            map_vectors(
                simd,
                area,
                cases,
                out.cast(),
                #[inline(always)]
                |[terrain, mask]| self.compute_keys_or_tiles(simd, terrain, mask),
            );
            if self.small.is_some() {
                return;
            }
        } else {
            self.compute_keys_scalar(area, cases, out);
        }
        let (tiles, choices, buckets) = (&self.tiles[..], &self.choices[..], &self.buckets[..]);
        for (y, row) in (block.y..).zip(out.chunks_mut(pitch).take(block.height)) {
            // SAFETY: both branches above wrote `block.width` keys to each row of the block.
            let keys = unsafe { row[..block.width].assume_init() };
            if choices.is_empty() {
                keys.iter_mut().for_each(|key| *key = tiles[usize::from(*key)]);
            } else {
                for (key, &hash) in keys.iter_mut().zip(hasher.hash_row(block.x, y, block.width)) {
                    *key = choices[usize::from(*key)].draw(buckets, hash);
                }
            }
        }
    }

    /// A vector of cells' keys, as 16-bit numbers, or their tiles where `small` has them.
    #[inline(always)]
    fn compute_keys_or_tiles<S: Simd>(
        &self,
        simd: S,
        terrain: S::u8s,
        mask: S::u8s,
    ) -> [S::u8s; 2] {
        let [low, high, shaped] = self.terrains.get(simd, terrain);
        let number = shuffle::<S>(splat_table(simd, &self.numbering.low), mask & 15)
            + shuffle::<S>(splat_table(simd, &self.numbering.high), mask >> 4);
        let sum = low + (number & shaped);
        let [low, high] = match &self.small {
            Some(small) => small.get(simd, sum),
            None => [sum, sum.simd_lt(low).select(high + 1, high)],
        };
        low.interleave(high).into()
    }

    #[inline(always)]
    fn compute_keys_scalar(&self, area: Area, cases: [&[u8]; 2], out: &mut Output<u16>) {
        for (row, keys) in out.chunks_mut(area.pitch).take(area.height).enumerate() {
            let [terrains, masks] = cases.map(|bytes| &bytes[row * area.stride..][..area.width]);
            keys.write_iter(terrains.iter().zip(masks).map(|(&terrain, &mask)| {
                let [low, high, shaped] = self.terrains.entry(terrain);
                u16::from_le_bytes([low, high])
                    + u16::from(self.numbering.get_number(mask) & shaped)
            }));
        }
    }
}
