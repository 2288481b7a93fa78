//! Errors name their cause, and those that follow from the settings precede any generation.

use serde_json::json;
use tilewright::{ErrorKind, Recipe};

use crate::common::recipe;
use crate::{CAVE_PRESETS, DUNGEON_PRESETS, assert_refused};

/// Asserts that validation alone, which generates nothing, rejects the recipe as a build does.
#[track_caller]
fn assert_invalid(recipe: &Recipe, kind: ErrorKind, prefix: &str) {
    let error = recipe.get_min_level_size().unwrap_err();
    assert!(error.kind() == kind && error.to_string().starts_with(prefix), "{error:?}");
    assert_eq!(recipe.build().map(drop), Err(error));
}

#[test]
fn an_invalid_pass_is_a_recipe_error_with_its_index() {
    for preset in ["cave", "roguebasin"].into_iter().chain(DUNGEON_PRESETS) {
        let recipe = recipe(preset, 1, r#"passes=[{},{"order":"in_place","min_wide_walls":3}]"#);
        assert_invalid(&recipe, ErrorKind::Recipe, "`passes.1.min_wide_walls` is 3");
    }
}

#[test]
fn impossible_settings_are_rejected_before_generation() {
    use ErrorKind::{Impossible, Limit, Recipe};
    let check = |preset, settings: &str, kind, prefix| {
        assert_invalid(&recipe(preset, 1, settings), kind, prefix);
    };
    for preset in CAVE_PRESETS {
        check(preset, r#"points=[{},{"roles":["boss"]}]"#, Recipe, "`points.1.roles`");
        check(preset, r#"pins=["."]"#, Recipe, "`pins` has floor at (0, 0)");
        check(preset, r#"pins=["","???#","??#.#","???#"]"#, Recipe, "`pins` draws a closed room");
    }
    for preset in DUNGEON_PRESETS {
        check(
            preset,
            r#"shop_rooms=0 points=[{"roles":["shop"]}]"#,
            Impossible,
            "`points.0.roles`",
        );
    }
    for preset in CAVE_PRESETS.into_iter().chain(DUNGEON_PRESETS) {
        for (points, prefix) in [
            (r#"[{"count":2000},{"count":2000}]"#, "`points.1.count`"),
            (r#"[{"count":20,"spacing":60}]"#, "`points.0.count`"),
            (r#"[{"start_distance":3000}]"#, "`points.0.start_distance`"),
            (r#"[{"wall_distance":16}]"#, "`points.0.wall_distance`"),
        ] {
            check(preset, &format!("width=90 height=30 points={points}"), Impossible, prefix);
        }
    }
    for preset in ["cave", "bsp"] {
        check(preset, "width=9000 height=9000 passes.0.steps=90 stages=true", Limit, "`stages`");
    }
}

#[test]
fn too_many_markers_are_rejected_before_generation() {
    for preset in DUNGEON_PRESETS {
        let mut recipe = recipe(preset, 1, "rooms=4000");
        recipe.set_value("prefabs", json!([{"rows": vec!["m".repeat(128); 128]}])).unwrap();
        assert_invalid(&recipe, ErrorKind::Limit, "`prefabs` would place 32735232 markers");
    }
}

#[test]
fn too_little_floor_names_the_setting_that_removed_it() {
    for (settings, prefix) in
        [("join=largest", "`join` is largest"), ("min_area=9999", "`min_area`")]
    {
        let recipe = recipe("mines", 1, &format!("width=256 height=256 attempts=3 {settings}"));
        assert!(recipe.build().unwrap_err().to_string().starts_with(prefix));
    }
    let mut recipe = recipe("cave", 1, "min_floor=0.45");
    recipe.set_value("pins", json!(vec![format!("{:>40}", "#"); 50])).unwrap();
    assert_refused(&recipe, &["`pins` has walls that divide the map"]);
}

#[test]
fn the_minimum_size_is_exact_except_for_isaac() {
    for preset in CAVE_PRESETS.into_iter().chain(DUNGEON_PRESETS) {
        for seed in 0..20 {
            let recipe = recipe(preset, seed, "");
            let ([width, height], map) =
                (recipe.get_min_level_size().unwrap(), recipe.build().unwrap());
            assert!(width <= map.grid().width() && height <= map.grid().height());
            assert!(preset == "isaac" || (width * height) as usize == map.grid().area());
        }
    }
}
