//! Saves written by release 0.1.0. Each `.json` beside one holds its recipe, and the values that
//! the release read back.

use serde::Deserialize;
use serde_json::Value;
use tilewright::world::Tile;
use tilewright::{Cell, Point, Recipe, World};

const DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/release-0.1.0/saves");

/// x, y, height, level, surface, biome, temperature and moisture.
type TileFixture = (i32, i32, i16, i8, u8, u8, u8, u8);

#[derive(Deserialize)]
pub struct Fixture {
    #[serde(skip)]
    pub save: Vec<u8>,
    recipe: Value,
    digest: String,
    edit_count: usize,
    tiles: Vec<TileFixture>,
    cave_depths: Vec<(i32, i32, u8)>,
    pub dungeons: Vec<DungeonFixture>,
}

#[derive(Deserialize)]
pub struct DungeonFixture {
    pub cave: u32,
    seed: String,
    recipe: Value,
    cells: Vec<(i32, i32, usize)>,
}

fn parse_recipe(json: &Value) -> Recipe {
    Recipe::from_json(&json.to_string()).unwrap()
}

impl Fixture {
    const NAMES: [&str; 3] = ["world", "world_small", "retuned"];

    pub fn read(name: &str) -> Self {
        let read = |extension| std::fs::read(format!("{DIRECTORY}/{name}.{extension}")).unwrap();
        Self { save: read("save"), ..serde_json::from_slice(&read("json")).unwrap() }
    }

    pub fn get_recipe(&self) -> Recipe {
        parse_recipe(&self.recipe)
    }

    pub fn check_edits(&self, world: &World) {
        assert_eq!(world.edit_count(), self.edit_count);
        for &(x, y, height, level, surface, biome, temperature, moisture) in &self.tiles {
            let expected =
                Tile { height, level, surface, biome, temperature, moisture, cave_depth: 0 };
            assert_eq!(Tile { cave_depth: 0, ..world.tile(Point::new(x, y)) }, expected);
        }
        for &(x, y, depth) in &self.cave_depths {
            assert_eq!(world.tile(Point::new(x, y)).cave_depth, depth);
        }
        for dungeon in &self.dungeons {
            let mut recipe = parse_recipe(&dungeon.recipe);
            let actual = world.dungeon(dungeon.cave, &recipe).unwrap();
            recipe.set("seed", &dungeon.seed).unwrap();
            let mut expected = recipe.build().unwrap();
            for &(x, y, cell) in &dungeon.cells {
                expected.grid_mut().set(Point::new(x, y), Cell::ALL[cell]).unwrap();
            }
            assert!(actual.grid() == expected.grid(), "cave {}", dungeon.cave);
        }
    }
}

/// `retuned` changes every setting, so it pins the whole fingerprint. It also has a dungeon edit
/// that is out of bounds.
#[test]
fn every_edit_loads_and_survives_saving_in_the_current_format() {
    for fixture in Fixture::NAMES.map(Fixture::read) {
        let world = fixture.get_recipe().open_world().unwrap();
        world.load_edits(&fixture.save).unwrap();
        fixture.check_edits(&world);
        fixture.check_edits(&Recipe::open_save(&world.save_edits().unwrap()).unwrap());
    }
}

#[test]
fn a_preset_name_and_seed_load_the_saves_of_default_worlds() {
    for (preset, seed) in [("world", 7), ("world_small", 1)] {
        let world = Recipe::new(preset, seed).unwrap().open_world().unwrap();
        world.load_edits(&Fixture::read(preset).save).unwrap();
    }
}

#[test]
fn only_heights_differ_from_the_release() {
    let get_other_parts = |digest: &str| -> Vec<String> {
        let is_height = |part: &&str| part.starts_with("height:") || part.starts_with("level:");
        digest.split(' ').filter(|part| !is_height(part)).map(String::from).collect()
    };
    for fixture in Fixture::NAMES.map(Fixture::read) {
        let digest = fixture.get_recipe().digest().unwrap();
        assert_eq!(get_other_parts(&digest), get_other_parts(&fixture.digest));
    }
}
