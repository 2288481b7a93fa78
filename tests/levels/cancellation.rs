//! Builds that would take many seconds stop soon after they are cancelled.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;
use tilewright::{ErrorKind, Recipe};

use crate::common::recipe;

/// Generous, so that a loaded machine passes. Each build's longest loop takes longer.
const TIMEOUT: Duration = Duration::from_secs(2);

#[track_caller]
fn assert_stops_promptly(recipe: &Recipe) {
    let cancelled = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let build = scope.spawn(|| recipe.build_cancellable(&cancelled).map(drop));
        std::thread::sleep(Duration::from_millis(400));
        cancelled.store(true, Ordering::Relaxed);
        let cancel_time = Instant::now();
        assert_eq!(build.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
        assert!(cancel_time.elapsed() < TIMEOUT, "{:?}", recipe.preset());
    });
}

#[test]
fn large_prefab_dungeons_stop_promptly() {
    let wall = "#".repeat(128);
    let mut rows = vec![wall.clone(); 128];
    rows[64] = format!("{0}..{0}", &wall[..63]);
    for preset in crate::DUNGEON_PRESETS {
        let mut recipe = recipe(preset, 1, "rooms=4000 prefab_share=1");
        recipe.set_value("prefabs", json!([{"rows": rows}])).unwrap();
        assert_stops_promptly(&recipe);
    }
}

#[test]
fn the_largest_caves_stop_promptly() {
    for (preset, settings) in [
        ("cave", "fill=worley wavelength=4 wrap=true"),
        ("blobs", "density=0.25"),
        ("blobs", "density=0.0001 radius=64 delta=64 min_radius=64"),
    ] {
        assert_stops_promptly(&recipe(preset, 1, &format!("width=16384 height=16384 {settings}")));
    }
}
