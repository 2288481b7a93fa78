//! Random recipes drawn from a preset's schema, so that a new setting is covered automatically.

use rand::prelude::*;
use serde_json::{Map, Value, json};
use tilewright::{Point, Recipe, Rect};

/// Upper bounds below the schema's, which keep the maps small and most recipes satisfiable.
const MAXIMUMS: [(&str, i64); 23] = [
    ("attempts", 12),
    ("count", 40),
    ("delta", 3),
    ("height", 110),
    ("level", 8),
    ("locks", 10),
    ("max_room_size", 60),
    ("min_area", 400),
    ("min_radius", 4),
    ("min_room_size", 12),
    ("min_wide_walls", 6),
    ("radius", 8),
    ("room_size", 26),
    ("rooms", 45),
    ("secret_rooms", 24),
    ("shop_rooms", 8),
    ("spacing", 14),
    ("start_distance", 70),
    ("steps", 6),
    ("treasure_rooms", 24),
    ("wall_distance", 4),
    ("wavelength", 60),
    ("width", 150),
];

/// The recipe with this index. The same arguments always give the same recipe.
pub fn draw_recipe(preset: &str, index: u32) -> Recipe {
    let name_hash = preset.bytes().fold(0, |hash, byte| hash * 31 % 65_521 + u64::from(byte));
    let mut random = StdRng::seed_from_u64(name_hash << 32 | u64::from(index));
    let mut recipe = Recipe::new(preset, random.r#gen()).unwrap();
    for (key, schema) in recipe.preset().settings_schema()["properties"].as_object().unwrap() {
        let is_emphasised = ["clearance", "pins", "prefabs", "locks"].contains(&key.as_str());
        if !random.gen_bool(if is_emphasised { 0.6 } else { 0.3 }) {
            continue;
        }
        let value = match key.as_str() {
            "pins" => draw_pins(&recipe, &mut random),
            _ => draw_value(key, schema, &mut random),
        };
        recipe.set_value(key, value).unwrap();
    }
    recipe
}

fn draw_value(key: &str, schema: &Value, random: &mut StdRng) -> Value {
    if let Some(choices) = schema["oneOf"].as_array() {
        return choices.choose(random).unwrap()["const"].clone();
    }
    match (key, schema["type"].as_str().unwrap()) {
        ("rows", _) => draw_prefab_rows(random),
        ("rule", _) => {
            json!(
                ["B5678/S45678", "B678/S345678", "B3/S23", "B/S", "B45678/S345678"].choose(random)
            )
        }
        ("min_floor", _) => json!(random.gen_range(0.0..0.3f64).powi(2) * 4.0),
        (_, "boolean") => json!(random.gen_bool(0.7)),
        (_, "string") => json!(["bat", "gold", "épée"].choose(random)),
        (_, "integer") => json!(draw_integer(key, schema, random)),
        (_, "number") => {
            let [minimum, maximum] =
                ["minimum", "maximum"].map(|end| schema[end].as_f64().unwrap());
            let (uniform, default) = (random.gen_range(minimum..=maximum), &schema["default"]);
            let near_default = (uniform + 3.0 * default.as_f64().unwrap()) / 4.0;
            json!([minimum, maximum, uniform, uniform, near_default, near_default].choose(random))
        }
        (_, "array") => {
            (0..random.gen_range(0..4)).map(|_| draw_value("", &schema["items"], random)).collect()
        }
        (_, "object") => {
            let mut object = Map::new();
            for (key, schema) in schema["properties"].as_object().unwrap() {
                if ["rows", "role"].contains(&key.as_str()) || random.gen_bool(0.4) {
                    object.insert(key.clone(), draw_value(key, schema, random));
                }
            }
            object.into()
        }
        (_, other) => panic!("`{key}` has the unsupported type {other}"),
    }
}

fn draw_integer(key: &str, schema: &Value, random: &mut StdRng) -> i64 {
    let schema_maximum = schema["maximum"].as_i64().unwrap();
    let maximum = MAXIMUMS.iter().find(|entry| entry.0 == key).map_or(schema_maximum, |it| it.1);
    let minimum = schema["minimum"].as_i64().unwrap().max(-maximum);
    // The minimum of several samples favours small values.
    let sample_count = if ["width", "height", "max_room_size"].contains(&key) { 1 } else { 3 };
    (0..sample_count).map(|_| random.gen_range(minimum..=maximum)).min().unwrap()
}

/// Lines and filled rectangles of wall or floor, and rooms with doorways of 0 to 4 cells.
fn draw_pins(recipe: &Recipe, random: &mut StdRng) -> Value {
    let [width, height] =
        ["width", "height"].map(|key| recipe.get(key).unwrap().as_u64().unwrap() as u32);
    let mut rows = vec![vec![' '; width as usize]; height as usize];
    let bounds = Rect::new(0, 0, width, height);
    let mut paint = |rect: Rect, symbol: char| {
        let allowed = if symbol == '.' { bounds.inset(2) } else { bounds };
        for Point { x, y } in rect.points().filter(|&point| allowed.contains(point)) {
            rows[y as usize][x as usize] = symbol;
        }
    };
    for _ in 0..random.gen_range(1..4) {
        let [x, y] = [width, height].map(|side| random.gen_range(0..side) as i32);
        let max_side = *[6, 12, 50].choose(random).unwrap();
        let rect = Rect::new(x, y, random.gen_range(1..=max_side), random.gen_range(1..=max_side));
        let symbol = *['.', '#', ' '].choose(random).unwrap();
        match random.gen_range(0..6) {
            0 => paint(rect, symbol),
            1 => paint(Rect { width: 1, ..rect }, symbol),
            2 => paint(Rect { height: 1, ..rect }, symbol),
            3 => {
                paint(Rect::new(x, 0, 1, height), '#');
                paint(Rect::new(x, y, 1, random.gen_range(0..6)), ' ');
            }
            _ => {
                let interior = if symbol == '#' { '.' } else { symbol };
                paint(rect, '#');
                paint(rect.inset(1), interior);
                paint(Rect::new(x, y + 1, 1, random.gen_range(0..5)), interior);
            }
        }
    }
    rows.into_iter().map(String::from_iter).collect()
}

/// A room with scattered walls and markers, often with a marker at its centre.
fn draw_prefab_rows(random: &mut StdRng) -> Value {
    let [width, height] = [0; 2].map(|_| random.gen_range(1..12usize) + random.gen_range(0..4));
    let (wall_chance, marker_chance) = (random.gen_range(0.0..0.04), random.gen_range(0.0..0.3f64));
    let mut draw_symbol = || match random.gen_bool(wall_chance) {
        true => *['#', '?'].choose(random).unwrap(),
        false if random.gen_bool(marker_chance.powi(2)) => 'm',
        false => '.',
    };
    let mut rows: Vec<Vec<char>> =
        (0..height).map(|_| (0..width).map(|_| draw_symbol()).collect()).collect();
    if random.gen_bool(0.6) {
        rows[(height - 1) / 2][(width - 1) / 2] = 'T';
    }
    if random.gen_bool(0.5) {
        rows.iter_mut().for_each(|row| *row = [&['#'], &row[..], &['#']].concat());
        rows = [vec![vec!['#'; width + 2]], rows, vec![vec!['#'; width + 2]]].concat();
    }
    rows.into_iter().map(String::from_iter).collect()
}
