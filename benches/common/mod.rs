//! Times our calls beside their baselines, and prints the ratios.
//!
//! Candidates are interleaved, and each keeps its best round, so that a busy machine slows both alike.

#![allow(dead_code, reason = "each benchmark uses a part of this")]

use std::ffi::{CStr, CString};
use std::time::{Duration, Instant};

use tilewright::capi::*;

const ROUNDS: u32 = 7;
const ROUND_TIME: Duration = Duration::from_millis(40);
/// Quick calls are timed in batches of about this long, far above the clock's resolution.
const BATCH_TIME: Duration = Duration::from_micros(100);

/// The best time of one call of each candidate, in nanoseconds.
pub fn measure_interleaved<const N: usize>(mut candidates: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (candidate, best) in candidates.iter_mut().zip(&mut best) {
            let round = Instant::now();
            while round.elapsed() < ROUND_TIME {
                let calls = (BATCH_TIME.as_nanos() as f64 / *best).ceil().max(1.0);
                let batch = Instant::now();
                (0..calls as u32).for_each(|_| candidate());
                *best = best.min(batch.elapsed().as_nanos() as f64 / calls);
            }
        }
    }
    best
}

/// The time of a call too slow to repeat, in nanoseconds.
pub fn measure_once(call: &mut dyn FnMut()) -> f64 {
    let start = Instant::now();
    call();
    start.elapsed().as_nanos() as f64
}

pub fn create_mapgen_rng() -> rand::rngs::StdRng {
    rand::SeedableRng::seed_from_u64(1)
}

pub fn print_heading(title: &str) {
    println!("\n{title} ({})", tilewright::simd::level_name());
}

/// Prints a time that has no baseline, in nanoseconds a cell.
pub fn print_time(job: &str, own_ns: f64) {
    println!("  {job:<44} {own_ns:>8.4} ns");
}

/// Prints how many times faster we are than a baseline, beside the target. Times are in
/// nanoseconds a cell.
pub fn print_ratio(job: &str, own_ns: f64, baseline: &str, baseline_ns: f64, target: f64) {
    let ratio = baseline_ns / own_ns;
    let verdict = if ratio >= target { "met" } else { "MISSED" };
    println!(
        "  {job:<44} {own_ns:>8.4} ns  {ratio:>7.1}x {baseline} ({baseline_ns:.4} ns); target {target}x {verdict}"
    );
}

/// Panics with the library's message unless a call succeeded.
#[track_caller]
pub fn check(status: TwStatus) {
    // SAFETY: the message is never null, and ends in NUL.
    assert!(status == TW_OK, "{:?}", unsafe { CStr::from_ptr(tw_last_error()) });
}

pub fn create_generator(preset: &str, seed: u64, settings: &[(&str, &str)]) -> TwGenerator {
    let text = |text: &str| CString::new(text).unwrap();
    let mut generator = TwGenerator::default();
    // SAFETY: every pointer outlives its call.
    unsafe {
        check(tw_generator_new(text(preset).as_ptr(), seed, &mut generator));
        for (key, value) in settings {
            check(tw_generator_set(generator, text(key).as_ptr(), text(value).as_ptr()));
        }
    }
    generator
}

pub fn build_map(generator: TwGenerator) -> TwMap {
    let mut map = TwMap::default();
    // SAFETY: `map` outlives the call.
    check(unsafe { tw_dungeon_build(generator, &mut map) });
    map
}
