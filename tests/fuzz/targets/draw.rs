//! Draws values that are valid or nearly so, since random ones would fail the first check.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use serde_json::{Map, Value, json};
use tilewright::recipe::Preset;

/// Fragments to splice into text.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\"", "\\", "{", "}", "[", "]", ",", ":", ".", "-", " ", "\r\n", "\u{feff}", "é", "🦇", "null",
    "true", "NaN", "1e999", "-0.0", ".0", "4294967296", "18446744073709551616", "\\u0000", "\\ud800",
    "B", "S", "/", "8", "9", "#", "?",
];

/// The maximum that the fuzzer draws for each setting that determines a build's cost.
#[rustfmt::skip]
const SIZE_LIMITS: &[(&str, f64)] = &[
    ("width", 130.0), ("height", 130.0), ("rooms", 40.0), ("level", 12.0), ("attempts", 6.0),
    ("room_size", 30.0), ("min_room_size", 30.0), ("max_room_size", 60.0), ("steps", 8.0),
];

pub trait Draw {
    fn int_between(&mut self, range: RangeInclusive<i64>) -> i64;

    fn one_in(&mut self, denominator: i64) -> bool {
        self.int_between(1..=denominator) == denominator
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.int_between(0..=options.len() as i64 - 1) as usize].clone()
    }

    fn draw_list<T>(&mut self, max: i64, mut draw: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.int_between(0..=max)).map(|_| draw(self)).collect()
    }

    fn draw_seed(&mut self) -> u64 {
        self.int_between(i64::MIN..=i64::MAX) as u64
    }

    fn draw_preset(&mut self) -> &'static Preset {
        self.pick(&Preset::all().iter().collect::<Vec<_>>())
    }

    fn draw_coordinate(&mut self) -> i32 {
        let near = self.pick(&[0, 0, 0, 0, 64, 1024, 41_600, i32::MAX]);
        near.wrapping_add(self.int_between(-8..=70) as i32)
    }

    /// Deletes, duplicates and replaces short ranges of `text`.
    fn mutate_text(&mut self, text: &str) -> String {
        let mut characters: Vec<char> = text.chars().collect();
        for _ in 0..self.int_between(1..=3) {
            let start = self.int_between(0..=characters.len() as i64) as usize;
            let end = (start + self.int_between(0..=6) as usize).min(characters.len());
            let fragment = match self.int_between(0..=3) {
                0 => Vec::new(),
                1 => [&characters[start..end]; 2].concat(),
                2 => vec![char::from(self.int_between(1..=255) as u8)],
                _ => self.pick(FRAGMENTS).chars().collect(),
            };
            characters.splice(start..end, fragment);
        }
        characters.into_iter().collect()
    }

    fn draw_rule(&mut self) -> String {
        let mut counts = || self.draw_list(6, |draw| draw.int_between(0..=8).to_string()).concat();
        format!("B{}/S{}", counts(), counts())
    }

    /// A block of text, mostly of the first character.
    fn draw_rows(&mut self, characters: &[char]) -> Vec<String> {
        let (width, denominator) = (self.int_between(1..=14), self.int_between(2..=12));
        let character = |draw: &mut Self| {
            if draw.one_in(denominator) { draw.pick(characters) } else { characters[0] }
        };
        self.draw_list(14, |draw| (0..width).map(|_| character(draw)).collect())
    }

    fn draw_recipe(&mut self, preset: &Preset) -> Value {
        let mut recipe = self.draw_setting("", preset.settings_schema());
        recipe["preset"] = preset.name().into();
        recipe["seed"] = self.draw_seed().into();
        if !preset.is_level() && self.one_in(2) {
            recipe["width"] = self.int_between(32..=1 << 20).into();
            recipe["height"] = self.int_between(32..=1 << 20).into();
        }
        recipe
    }

    /// A value that a setting's schema allows, often at the end of its range.
    fn draw_setting(&mut self, key: &str, schema: &Value) -> Value {
        match (schema["type"].as_str(), key) {
            (_, "rule") => self.draw_rule().into(),
            (_, "pins") => self.draw_rows(&[' ', '.', '#']).into(),
            (_, "rows") => self.draw_rows(&['.', '#', '#', ' ', '?', 'A', 'é']).into(),
            (Some("boolean"), _) => self.one_in(2).into(),
            (Some("integer"), _) => (self.draw_number(key, schema) as i64).into(),
            (Some("number"), _) => self.draw_number(key, schema).into(),
            (Some("array"), _) => {
                self.draw_list(3, |draw| draw.draw_setting("", &schema["items"])).into()
            }
            (Some("object"), _) => {
                let (denominator, mut fields) = (self.int_between(2..=8), Map::new());
                for (key, schema) in schema["properties"].as_object().unwrap() {
                    if self.one_in(denominator) {
                        fields.insert(key.clone(), self.draw_setting(key, schema));
                    }
                }
                fields.into()
            }
            _ => match schema["oneOf"].as_array() {
                Some(options) => self.pick(options)["const"].clone(),
                None => json!(self.pick(FRAGMENTS)),
            },
        }
    }

    fn draw_number(&mut self, key: &str, schema: &Value) -> f64 {
        let [min, max] = ["minimum", "maximum"].map(|end| schema[end].as_f64().unwrap());
        let max = SIZE_LIMITS.iter().find(|(name, _)| *name == key).map_or(max, |&(_, max)| max);
        let fraction = self.int_between(0..=255) as f64 / 255.0;
        let low = min + (max - min).min(12.0) * fraction;
        let any = min + (max - min) * fraction;
        self.pick(&[min, max, low, low, any, any])
    }
}

impl Draw for Unstructured<'_> {
    /// The start of the range, once the bytes have run out.
    fn int_between(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.int_in_range(range).unwrap()
    }
}

/// Whether a mutated recipe is still small enough to build quickly.
pub fn is_small(recipe: &tilewright::Recipe) -> bool {
    let is_within_limit = |&(key, max): &(&str, f64)| {
        recipe.get(key).ok().and_then(|value| value.as_f64()).is_none_or(|value| value <= 2.0 * max)
    };
    !recipe.preset().is_level()
        || SIZE_LIMITS.iter().filter(|(key, _)| *key != "attempts").all(is_within_limit)
}
