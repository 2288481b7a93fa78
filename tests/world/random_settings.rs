//! The documented guarantees, on whole worlds whose settings are drawn from the schema.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::Value;
use tilewright::world::Biome;
use tilewright::{ErrorKind, Recipe, Rect, World};

use crate::common::{recipe, sweep};
use crate::guarantees::{check_dry_radius, check_levels, check_water};
use crate::region::{LAND, RIVER, Region, SEA};

const MAX_AREA: f64 = 700_000.0;

fn get_number(recipe: &Recipe, key: &str) -> f64 {
    recipe.get(key).unwrap().as_f64().unwrap()
}

/// A limit of the range, the default, or a value between the limits: log-uniform for integers.
fn draw_value(random: &mut StdRng, schema: &Value) -> Value {
    let [min, max] = ["minimum", "maximum"].map(|key| schema[key].as_f64().unwrap());
    match random.gen_range(0..10) {
        0 | 1 => min.into(),
        2 => max.into(),
        3 | 4 => schema["default"].clone(),
        _ if schema["type"] == "number" => random.gen_range(min..max).into(),
        _ => random.gen_range(min.ln_1p()..max.ln_1p()).exp_m1().round().into(),
    }
}

fn draw_recipe(case: u32) -> Recipe {
    let mut random = StdRng::seed_from_u64(case.into());
    let mut recipe = Recipe::new("world", random.r#gen()).unwrap();
    for (key, schema) in recipe.preset().settings_schema()["properties"].as_object().unwrap() {
        recipe.set_value(key, draw_value(&mut random, schema)).unwrap();
    }
    let short_side = random.gen_range(32f64.ln()..MAX_AREA.sqrt().ln()).exp();
    let long_side = random.gen_range(short_side..MAX_AREA / short_side);
    let keys = if random.gen_bool(0.7) { ["height", "width"] } else { ["width", "height"] };
    for (key, side) in keys.into_iter().zip([short_side, long_side]) {
        recipe.set_value(key, side.ceil().into()).unwrap();
    }
    recipe
}

fn check_sea_fraction(recipe: &Recipe, region: &Region) {
    let sea_count = region.tiles.iter().filter(|tile| tile.surface == SEA).count();
    let fraction = sea_count as f64 / region.tiles.len() as f64;
    assert!((fraction - get_number(recipe, "sea_fraction")).abs() <= 0.01, "sea is {fraction}");
}

fn check_climate(recipe: &Recipe, region: &Region) {
    let [polar, weight, tundra, warm, hot, forest, swamp] = [
        "polar_fraction",
        "latitude_weight",
        "tundra_below",
        "warm_from",
        "hot_from",
        "forest_from",
        "swamp_from",
    ]
    .map(|key| get_number(recipe, key));
    let height = f64::from(region.rect.height);
    for (point, tile) in region.iterate_tiles() {
        let latitude = 2.0 * f64::from(point.y).min(height - f64::from(point.y)) / height;
        let is_polar = latitude < polar && polar * height >= 1.0;
        assert!(!is_polar || tile.surface == SEA, "{point:?} is near the pole");
        let reaches = |byte: u8, threshold: f64| f64::from(byte) >= threshold * 255.0;
        let regional = f64::from(tile.temperature) / 255.0 - weight * latitude;
        assert!((-0.005..1.005 - weight).contains(&regional), "{point:?}: {tile:?}");
        let is_wet = reaches(tile.moisture, forest);
        let expected: &[Biome] = if reaches(tile.temperature, hot) {
            &[Biome::Desert, Biome::Volcano]
        } else if reaches(tile.temperature, warm) {
            if is_wet { &[Biome::Forest] } else { &[Biome::Desert] }
        } else if !reaches(tile.temperature, tundra) {
            &[Biome::Tundra]
        } else if reaches(tile.moisture, swamp) && tile.level <= 1 {
            &[Biome::Swamp]
        } else if is_wet {
            &[Biome::Forest]
        } else {
            &[Biome::Grassland]
        };
        let is_expected = expected.contains(&Biome::ALL[usize::from(tile.biome)]);
        assert!(is_expected || tile.surface != LAND, "{point:?}: {tile:?}");
    }
}

fn check_world(recipe: &Recipe, world: &World) -> Region {
    let region = Region::read(world, world.bounds());
    check_sea_fraction(recipe, &region);
    let level_count = get_number(recipe, "levels");
    assert!(region.tiles.iter().all(|tile| f64::from(tile.level) < level_count));
    check_levels(&region);
    check_water(&region);
    check_climate(recipe, &region);
    crate::caves::check_caves(world, &region);

    let [width, height] = [world.width(), world.height()].map(f64::from);
    let to_polar_sea = height * (0.25 - 0.55 * get_number(recipe, "polar_fraction"));
    let max_radius = (0.94 * to_polar_sea).min(0.3 * width) - 6.0;
    check_dry_radius(world, get_number(recipe, "dry_radius").min(max_radius).max(0.0) as i32);

    let across_seams = Region::read(&recipe.open_world().unwrap(), Rect::new(-77, -41, 131, 97));
    assert!(across_seams.iterate_tiles().all(|(point, tile)| tile == region.get_tile(point)));
    region
}

#[test]
fn every_guarantee_holds_or_the_sea_fraction_is_refused() {
    let (case_count, mut opened_count) = (sweep(60), 0);
    for recipe in (0..case_count).map(draw_recipe) {
        println!("{recipe:?}");
        match recipe.open_world() {
            Ok(world) => {
                check_world(&recipe, &world);
                opened_count += 1;
            }
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::Impossible);
                assert!(error.to_string().starts_with("`sea_fraction`"), "{error}");
            }
        }
    }
    assert!(opened_count > case_count / 3, "{opened_count}");
}

/// Dense rivers on steep land cross many patch borders, where banks are raised.
#[test]
fn every_guarantee_holds_with_crowded_mountain_rivers() {
    for mut recipe in (0..sweep(12)).map(draw_recipe) {
        for (key, value) in [
            ("width", 777.0),
            ("height", 601.0),
            ("sea_fraction", 0.4),
            ("polar_fraction", 0.05),
            ("dry_radius", 10.0),
            ("levels", 32.0),
            ("river_spacing", 32.0),
            ("river_chance", 1.0),
            ("river_length", 600.0),
        ] {
            recipe.set_value(key, value.into()).unwrap();
        }
        println!("{recipe:?}");
        let region = check_world(&recipe, &recipe.open_world().unwrap());
        assert!(region.tiles.iter().any(|tile| tile.surface == RIVER && tile.level > 2));
    }
}

#[test]
fn a_tributary_descends_with_the_land() {
    let world = recipe("world", 7, "").open_world().unwrap();
    let region = Region::read(&world, Rect::new(1680, 11_665, 40, 25));
    check_levels(&region);
    assert!(region.tiles.iter().all(|tile| tile.surface != RIVER || tile.level <= 4));
}

#[test]
fn thin_worlds_have_their_sea_fraction() {
    // The last is too large for the library to count every tile.
    for size in ["width=39052 height=47", "width=35 height=30011", "width=400009 height=47"] {
        let recipe = recipe("world_small", 72, &format!("{size} continent_wavelength=64"));
        let world = recipe.open_world().unwrap();
        check_sea_fraction(&recipe, &Region::read(&world, world.bounds()));
    }
}
