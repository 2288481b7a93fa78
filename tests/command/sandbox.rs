//! Runs the command in a temporary directory, and reads the files that it writes.

#![allow(dead_code, reason = "each test target uses a part of this")]

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tilewright::art::Rgba;
use tilewright::{Point, Recipe, Rect};

use crate::common;

pub const SMALL_CAVE: &str = "cave --seed 5 --set width=30 --set height=20";

pub fn create_small_recipe() -> Recipe {
    common::recipe("cave", 5, "width=30 height=20")
}

/// A temporary working directory for the command.
pub struct Sandbox(pub tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn create_command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.create_command(line).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, line: &str, cause: &str) {
        let output = self.create_command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(cause),
            "{line}: {message}"
        );
    }

    pub fn read_text(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    pub fn list_files(&self) -> Vec<PathBuf> {
        fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into()).collect()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.join(name)).unwrap()).unwrap()
    }

    pub fn read_image(&self, name: &str) -> Image {
        let mut reader =
            png::Decoder::new(Cursor::new(fs::read(self.join(name)).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgba);
        Image { width: info.width, height: info.height, pixels: bytes.as_chunks().0.to_vec() }
    }
}

#[derive(PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<Rgba>,
}

impl Image {
    pub fn get(&self, Point { x, y }: Point) -> Rgba {
        self.pixels[y as usize * self.width as usize + x as usize]
    }

    pub fn contains_at(&self, part: &Self, corner: Point) -> bool {
        Rect::new(0, 0, part.width, part.height)
            .points()
            .all(|position| self.get(corner + position) == part.get(position))
    }

    pub fn find(&self, part: &Self) -> Option<Point> {
        let corners = Rect::new(0, 0, self.width - part.width + 1, self.height - part.height + 1);
        corners.points().find(|&corner| self.contains_at(part, corner))
    }
}

/// Markup, quotes, white space that XML normalizes, characters that XML forbids, and non-ASCII.
pub const SPECIAL_TAG: &str = "<a&\"'>\t\n\r\u{1}\u{1b}\u{ffff}é🦇]]>";
/// `SPECIAL_TAG` as the name of a Tiled object.
pub const SPECIAL_TAG_IN_TMX: &str = "<a&\"'>\t\n\r\\u0001\\u001b\\uffffé🦇]]>";

/// Writes `recipe.json`: a dungeon with a lock and three points tagged `SPECIAL_TAG`.
pub fn write_dungeon_recipe(sandbox: &Sandbox) -> Recipe {
    let points = serde_json::json!([{"tag": SPECIAL_TAG, "count": 3}]);
    let mut recipe = common::recipe("isaac", 4, "locks=1");
    recipe.set_value("points", points).unwrap();
    fs::write(sandbox.join("recipe.json"), recipe.to_json()).unwrap();
    recipe
}
