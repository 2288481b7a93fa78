//! Caves and dungeons, checked against independent per-cell reference implementations.

#[path = "../common/mod.rs"]
mod common;

mod c_api;
mod cancellation;
mod caves;
mod checker;
mod clearance;
mod dungeon_checker;
mod dungeons;
mod mines;
mod paths;
mod pins;
mod placement;
mod prefabs;
mod properties;
mod random_recipes;
mod sizes;
mod validation;

use tilewright::{ErrorKind, Recipe};

const CAVE_PRESETS: [&str; 4] = ["cave", "roguebasin", "mines", "blobs"];
const DUNGEON_PRESETS: [&str; 3] = ["isaac", "bsp", "rooms_and_mazes"];

/// Asserts that the build fails with a user error whose message contains all of `words`.
#[track_caller]
fn assert_refused(recipe: &Recipe, words: &[&str]) {
    let error = recipe.build().map(drop).expect_err("the build should fail");
    assert!(matches!(error.kind(), ErrorKind::Impossible | ErrorKind::Recipe), "{error}");
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{words:?} in: {error}");
}
