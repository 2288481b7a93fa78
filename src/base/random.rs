//! Sequential randomness. The draws are written here, not taken from `rand`, whose
//! distributions may change between versions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh64::xxh64;

/// The 32-bit words that the cipher makes at a time.
pub const BLOCK_WORDS: usize = 64;

/// One stream of random numbers.
pub struct Random {
    cipher: ChaCha8Rng,
    /// Its latest block, of which `used` words are drawn. This keeps each draw's inlined code short.
    block: [u32; BLOCK_WORDS],
    used: usize,
}

impl Random {
    /// The stream of one stage. Stages with other names, and other attempts, draw independently.
    #[inline(never)]
    pub fn new(seed: u64, stage: &str, attempt: u32) -> Self {
        let key = [seed, attempt.into(), 0, 0].map(u64::to_le_bytes);
        let mut cipher = ChaCha8Rng::from_seed(bytemuck::cast(key));
        cipher.set_stream(xxh64(stage.as_bytes(), 0));
        Self { cipher, block: [0; BLOCK_WORDS], used: BLOCK_WORDS }
    }

    /// 32 random bits.
    #[inline]
    pub fn draw_u32(&mut self) -> u32 {
        if self.used >= BLOCK_WORDS {
            self.refill();
        }
        self.used += 1;
        self.block[(self.used - 1) % BLOCK_WORDS]
    }

    /// Fills words with random bits.
    pub fn fill(&mut self, words: &mut [u64]) {
        words.fill_with(|| u64::from(self.draw_u32()) | u64::from(self.draw_u32()) << 32);
    }

    /// A whole block of random words.
    pub fn draw_block(&mut self) -> &[u32; BLOCK_WORDS] {
        self.refill();
        self.used = BLOCK_WORDS;
        &self.block
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        self.cipher.fill_bytes(bytemuck::cast_slice_mut(&mut self.block));
        self.used = 0;
    }

    /// A number from 0 to `bound` - 1, or 0 if `bound` is.
    #[inline]
    pub fn draw_below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.draw_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A number from `min` to `max`, inclusive; `max` must be at least `min`.
    #[inline]
    pub fn draw_between(&mut self, min: u32, max: u32) -> u32 {
        min + self.draw_below(max - min + 1)
    }

    /// Removes one of the items, if there are any. The others may be reordered.
    pub fn remove_random<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.draw_below(items.len() as u32) as usize))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.draw_below(last as u32 + 1) as usize);
        }
    }

    /// True with this probability.
    #[inline]
    pub fn draw_bool(&mut self, probability: f64) -> bool {
        f64::from(self.draw_u32()) < probability * (1u64 << 32) as f64
    }
}

/// Output number `index` of the SplitMix64 generator.
#[inline(always)]
pub fn split_mix(seed: u64, index: i64) -> u64 {
    let state = seed.wrapping_add(index.cast_unsigned().wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let state = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let state = (state ^ state >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ state >> 31
}
