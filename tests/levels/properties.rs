//! Every recipe gives a map that meets all guarantees, or an error that names a setting.

use tilewright::{ErrorKind, Recipe};

use crate::checker::check_guarantees;
use crate::common::sweep;
use crate::random_recipes::draw_recipe;
use crate::{CAVE_PRESETS, DUNGEON_PRESETS};

fn check_random_recipes(preset: &str, recipe_count: u32) {
    let mut success_count = 0;
    for index in 0..recipe_count {
        let recipe = draw_recipe(preset, index);
        match recipe.build() {
            Ok(map) => {
                check_guarantees(&recipe, &map);
                success_count += 1;
            }
            Err(error) => {
                let is_user_error =
                    matches!(error.kind(), ErrorKind::Impossible | ErrorKind::Recipe);
                assert!(is_user_error, "{error}: {recipe:?}");
                check_message(&recipe, &error.to_string());
            }
        }
    }
    assert!(success_count * 3 > recipe_count, "{preset}: only {success_count} recipes built");
}

fn check_message(recipe: &Recipe, message: &str) {
    let key = message.strip_prefix('`').and_then(|rest| rest.split('`').next()).unwrap_or_default();
    assert!(recipe.get(key).is_ok(), "no setting is named first: {message}");
    let is_automatic = |key| recipe.get(key).unwrap_or(0.into()) == 0;
    if ["width", "height", "rooms", "level"].into_iter().all(is_automatic) {
        let is_count = ["rooms", "treasure_rooms", "secret_rooms", "locks"].contains(&key);
        assert!(!is_count, "the level did not grow: {message}: {recipe:?}");
    }
}

#[test]
fn random_cave_recipes_meet_the_guarantees() {
    CAVE_PRESETS.iter().for_each(|preset| check_random_recipes(preset, sweep(600)));
}

#[test]
fn random_dungeon_recipes_meet_the_guarantees() {
    DUNGEON_PRESETS.iter().for_each(|preset| check_random_recipes(preset, sweep(400)));
}

#[test]
fn every_level_preset_is_covered() {
    let levels = tilewright::recipe::Preset::all().iter().filter(|preset| preset.is_level());
    assert!(levels.map(|preset| preset.name()).eq(CAVE_PRESETS.into_iter().chain(DUNGEON_PRESETS)));
}
