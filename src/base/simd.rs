//! Which vector instructions the kernels use. Every level gives the same bits.
//!
//! The best level that the CPU has is the default. The environment variable `TILEWRIGHT_SIMD`,
//! read once, picks another by name.

use std::cell::Cell;

pub use fearless_simd::Level;
use fearless_simd::prelude::*;
use once_cell::sync::Lazy;

static DEFAULT: Lazy<Level> = Lazy::new(|| {
    let requested = std::env::var("TILEWRIGHT_SIMD").unwrap_or_default();
    levels().find(|(name, _)| *name == requested).map_or_else(Level::new, |(_, level)| level)
});

thread_local! {
    static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// The level in use on this thread.
#[inline]
pub fn level() -> Level {
    FORCED.get().unwrap_or_else(|| *DEFAULT)
}

/// The name of the level in use on this thread.
pub fn level_name() -> &'static str {
    let current = std::mem::discriminant(&level());
    levels()
        .find(|(_, level)| std::mem::discriminant(level) == current)
        .map_or("scalar", |(name, _)| name)
}

/// Every level that this CPU has, with its name, from the narrowest to the widest.
pub fn levels() -> impl Iterator<Item = (&'static str, Level)> {
    [
        ("scalar", Some(Level::new()).filter(|level| level.is_fallback())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", Level::new().as_sse2().map(Level::Sse2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", Level::new().as_avx512().map(Level::Avx512)),
        #[cfg(target_arch = "aarch64")]
        ("neon", Level::new().as_neon().map(Level::Neon)),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        ("simd128", Level::new().as_wasm_simd128().map(Level::WasmSimd128)),
    ]
    .into_iter()
    .filter_map(|(name, level)| Some((name, level?)))
}

/// Runs `work` with this thread's kernels at `level`, for tests and benchmarks.
pub fn with_level<T>(level: Level, work: impl FnOnce() -> T) -> T {
    let previous = FORCED.replace(Some(level));
    let result = work();
    FORCED.set(previous);
    result
}

/// Whether a level looks bytes up in a table with one instruction, rather than one at a time.
#[inline(always)]
pub(crate) fn shuffles_bytes(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Level::Sse2(_) = level {
        return false;
    }
    !level.is_fallback()
}

/// A mask of bytes, from the low bits of a word.
#[inline(always)]
pub(crate) fn byte_mask<S: Simd>(simd: S, bits: u64) -> S::mask8s {
    if shuffles_bytes(simd.level()) {
        return S::mask8s::from_bitmask(simd, bits);
    }
    // That would go lane by lane here. A product copies eight bits to eight bytes at once.
    let copies = S::u64s::from_fn(simd, |lane| (bits >> (8 * lane) & 0xFF) * (u64::MAX / 0xFF));
    let own_bits: S::u8s = S::u64s::splat(simd, 0x8040_2010_0804_0201).bitcast();
    (copies.bitcast::<S::u8s>() & own_bits).simd_eq(own_bits)
}

/// Hints that the memory a page past `output` will soon be written. The CPU's own prefetcher
/// stops at each page's end, which leaves a quick kernel waiting on a large buffer.
#[inline(always)]
pub(crate) fn prefetch_ahead(output: *const u8) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "prefetching has no safe or portable form")]
    // SAFETY: every x86-64 CPU has this instruction, and it never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(output.wrapping_add(4096).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = output;
}

/// `vectorized!(simd => kernel(simd, …))` runs an `#[inline(always)]` kernel at the level in use.
macro_rules! vectorized {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($crate::base::simd::level(), $simd => $kernel)
    };
}

pub(crate) use vectorized;
