//! A world's memory use, measured by a counting allocator, which needs its own test executable.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "an allocator, and the C API")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use tilewright::capi::*;
use tilewright::{ErrorKind, Recipe};

// Byte counts for each thread, so that other tests and the harness do not affect them. They are
// signed because a thread may free what another allocated.
thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    /// Allocations fail if they would take `LIVE` above this.
    static MAX_LIVE: Cell<isize> = const { Cell::new(isize::MAX) };
}

struct CountingAllocator;

unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let live = LIVE.get() + layout.size() as isize;
        if live > MAX_LIVE.get() {
            return std::ptr::null_mut();
        }
        LIVE.set(live);
        PEAK.set(PEAK.get().max(live));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn reading_stays_within_the_cache_limit_and_freeing_releases_everything() {
    for (setting, limit) in [(c"64", 64_000_000), (c"4", 4_000_000)] {
        let (mut generator, mut world, mut tile) = Default::default();
        unsafe {
            tw_generator_new(c"world".as_ptr(), 1, &mut generator);
            assert_eq!(
                tw_generator_set(generator, c"cache_megabytes".as_ptr(), setting.as_ptr()),
                TW_OK
            );
            let before = LIVE.get();
            assert_eq!(tw_world_open(generator, &mut world), TW_OK);
            PEAK.set(0);
            for step in 0..4000 {
                assert_eq!(tw_world_tile(world, step * 131, step * 29, &mut tile), TW_OK);
            }
            let peak = PEAK.get() - before;
            assert!((limit / 2..limit).contains(&peak), "{peak} bytes");
            assert_eq!(tw_world_free(world), TW_OK);
            assert!(LIVE.get() < before + 4096);
        }
    }
}

#[test]
fn a_digest_is_complete_or_a_memory_error_under_any_limit() {
    for settings in [
        r#""preset": "world""#,
        r#""preset": "world", "cache_megabytes": 1, "levels": 32, "river_length": 2000"#,
        r#""preset": "world", "cache_megabytes": 2048, "cave_spacing": 64, "cave_chance": 1"#,
        r#""preset": "world", "cache_megabytes": 1, "width": 8192, "height": 32"#,
    ] {
        let recipe = Recipe::from_json(&format!("{{{settings}}}")).unwrap();
        let (expected, mut success_count) = (recipe.digest().unwrap(), 0);
        for available_bytes in (1..200).map(|step| step << 17) {
            MAX_LIVE.set(LIVE.get() + available_bytes);
            let digest = recipe.digest();
            MAX_LIVE.set(isize::MAX);
            match digest {
                Ok(digest) => assert_eq!(digest, expected),
                Err(ref error) => {
                    assert_eq!(error.kind(), ErrorKind::Memory);
                    continue;
                }
            }
            success_count += 1;
            if success_count == 3 {
                break;
            }
        }
        assert_eq!(success_count, 3, "{settings}");
    }
}
