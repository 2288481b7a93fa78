//! A recipe that is accepted gives a valid map or an error that names its cause.

use arbitrary::Unstructured;
use serde_json::{Value, json};
use tilewright::automaton::Counts;
use tilewright::recipe::Preset;
use tilewright::{Map, Point, Recipe, Rect};

use super::check_error;
use super::draw::{Draw, is_small};
use crate::common::{UNREACHED, check_level};

pub fn fuzz_json(draw: &mut Unstructured) {
    let preset = draw.draw_preset();
    let text = draw.draw_recipe(preset).to_string();
    let text = if draw.one_in(4) { draw.mutate_text(&text) } else { text };
    check_recipe(&text, draw);
}

pub fn fuzz_rule(draw: &mut Unstructured) {
    let text = match draw.int_between(0..=2) {
        0 => draw.draw_rule(),
        1 => draw.arbitrary().unwrap_or_default(),
        _ => {
            let rule = draw.draw_rule();
            draw.mutate_text(&rule)
        }
    };
    let counts = match text.parse::<Counts>() {
        Ok(counts) => counts,
        Err(error) => return check_error(&error, &text),
    };
    assert_eq!(counts.to_string().parse(), Ok(counts), "{text:?}");
    let digits = text.chars().filter_map(|character| character.to_digit(10));
    assert_eq!(digits.fold(0, |bits, n| bits | 1 << n), counts.birth | counts.survive, "{text:?}");

    let schema = &Preset::named("cave").unwrap().settings_schema()["properties"]["passes"];
    let mut pass = draw.draw_setting("", &schema["items"]);
    pass["rule"] = text.into();
    let cave =
        json!({"preset": "cave", "width": 24, "height": 16, "attempts": 2, "passes": [pass]});
    check_recipe(&cave.to_string(), draw);
}

pub fn fuzz_prefabs(draw: &mut Unstructured) {
    let preset = Preset::named(draw.pick(&["isaac", "bsp", "rooms_and_mazes"])).unwrap();
    let schema = &preset.settings_schema()["properties"]["prefabs"]["items"];
    let mut recipe = match draw.one_in(2) {
        true => draw.draw_recipe(preset),
        false => json!({"preset": preset.name(), "seed": draw.draw_seed(), "attempts": 6}),
    };
    let prefab = |draw: &mut Unstructured| {
        let mut prefab = draw.draw_setting("", schema);
        prefab["rows"] = draw.draw_setting("rows", &Value::Null);
        if let Some(row) = prefab["rows"].get_mut(0).filter(|_| draw.one_in(12)) {
            *row = draw.mutate_text(row.as_str().unwrap()).into();
        }
        prefab
    };
    recipe["prefabs"] = (0..draw.int_between(1..=2)).map(|_| prefab(draw)).collect();
    recipe["clearance"] = draw.pick(&[1, 1, 1, 2, 3]).into();
    check_recipe(&recipe.to_string(), draw);
}

/// Prints the recipe if a panic unwinds past it.
struct PrintOnPanic<'a>(&'a str);

impl Drop for PrintOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the recipe was {}", self.0);
        }
    }
}

fn check_recipe(text: &str, draw: &mut Unstructured) {
    let _print_on_panic = PrintOnPanic(text);
    let result = Recipe::from_json(text).and_then(|recipe| {
        let saved = Recipe::from_json(&recipe.to_json()).expect("a saved recipe reads back");
        assert_eq!(saved.to_value(), recipe.to_value());
        if !recipe.preset().is_level() {
            return check_world(&recipe, draw);
        }
        if is_small(&recipe) {
            let map = recipe.build()?;
            if recipe.get("join").ok().is_none_or(|join| join != "none") {
                check_map(&map, recipe.get("clearance")?.as_u64().unwrap() as u32);
            }
        }
        Ok(())
    });
    if let Err(error) = result {
        check_error(&error, &"");
    }
}

fn check_map(map: &Map, clearance: u32) {
    let (distances, bounds) = (check_level(map, clearance, &""), map.grid().bounds());
    let centres = map.rooms().iter().map(|room| room.centre);
    let keys = map.keys().iter().map(|key| key.position);
    for position in map.points().iter().map(|point| point.position).chain(centres).chain(keys) {
        let index = || (position.y * bounds.width as i32 + position.x) as usize;
        assert!(
            bounds.contains(position) && distances[index()] != UNREACHED,
            "{position:?} is unreachable"
        );
    }
    map.room_layer().unwrap();
    map.distance_layer().unwrap();
}

fn check_world(recipe: &Recipe, draw: &mut Unstructured) -> tilewright::Result<()> {
    let world = recipe.open_world()?;
    assert!(!world.tile(world.start()).is_water(), "the start is under water");
    let corner = Point::new(draw.draw_coordinate(), draw.draw_coordinate());
    let rect = Rect::new(corner.x, corner.y, 24, 24);
    let tiles = world.to_tiles(rect).unwrap();
    assert_eq!(tiles[0], world.tile(corner));
    let next_period =
        world.wrap(corner) + Point::new(world.width() as i32, -(world.height() as i32));
    assert_eq!(tiles, world.to_tiles(Rect { x: next_period.x, y: next_period.y, ..rect }).unwrap());
    world.caves(rect).map(drop)
}
