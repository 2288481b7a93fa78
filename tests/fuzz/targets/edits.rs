//! A save loads completely, or fails and changes nothing.

use std::sync::LazyLock;

use arbitrary::Unstructured;
use tilewright::world::World;
use tilewright::{Cell, Point, Recipe, Rect};
use xxhash_rust::xxh64::xxh64;

use super::check_error;
use super::draw::Draw;

static WORLD: LazyLock<World> =
    LazyLock::new(|| Recipe::new("world_small", 7).unwrap().open_world().unwrap());
static DUNGEON: LazyLock<Recipe> = LazyLock::new(|| Recipe::new("mines", 0).unwrap());
static CAVE: LazyLock<u32> = LazyLock::new(|| WORLD.caves(WORLD.bounds()).unwrap()[0].id);

const VIEW: Rect = Rect { x: -8, y: -8, width: 80, height: 80 };

pub fn fuzz_save(draw: &mut Unstructured) {
    WORLD.clear_edits();
    draw.draw_list(12, apply_edit);
    let (saved, visible_tiles) = (WORLD.save_edits().unwrap(), WORLD.to_tiles(VIEW).unwrap());

    let bytes = mutate_save(draw, &saved);
    match WORLD.load_edits(&bytes) {
        Err(error) => {
            check_error(&error, &bytes);
            assert_eq!(WORLD.save_edits().unwrap(), saved, "a rejected save changed the edits");
        }
        Ok(()) => {
            let resaved = WORLD.save_edits().unwrap();
            WORLD.load_edits(&resaved).unwrap();
            assert_eq!(WORLD.save_edits().unwrap(), resaved);
            WORLD
                .picture(VIEW, 80, 80, tilewright::world::Layer::ALL[0], &mut [0; 25_600])
                .unwrap();
            if let Err(error) = WORLD.dungeon(*CAVE, &DUNGEON) {
                check_error(&error, &bytes);
            }
        }
    }
    WORLD.load_edits(&saved).unwrap();
    assert_eq!(WORLD.to_tiles(VIEW).unwrap(), visible_tiles);
}

fn apply_edit(draw: &mut Unstructured) {
    let point = Point::new(draw.draw_coordinate(), draw.draw_coordinate());
    let result = match draw.int_between(0..=2) {
        0 => WORLD.set_tile(point, WORLD.tile(Point::new(draw.draw_coordinate(), 300))),
        1 => WORLD.set_cave_depth(point, draw.int_between(0..=255) as u8),
        _ => WORLD.set_dungeon_cell(*CAVE, point, draw.pick(&Cell::ALL)),
    };
    result.unwrap_or_else(|error| check_error(&error, &point));
}

/// Usually recomputes the checksum, so that the parser behind it is exercised.
fn mutate_save(draw: &mut Unstructured, saved: &[u8]) -> Vec<u8> {
    let (body, checksum) = saved.split_at(saved.len() - 8);
    let mut bytes = body.to_vec();
    for _ in 0..draw.int_between(1..=4) {
        let start = draw.int_between(0..=bytes.len() as i64) as usize;
        let end = (start + draw.pick(&[1, 1, 4, 20, 999])).min(bytes.len());
        let fragment = match draw.int_between(0..=5) {
            0 => Vec::new(),
            1 => bytes[start..end].repeat(2),
            2 => vec![draw.pick(&[0, 0x7f, 0x80, 0xff]); end - start],
            _ => (start..end).map(|_| draw.int_between(0..=255) as u8).collect(),
        };
        bytes.splice(start..end, fragment);
    }
    let valid_checksum = xxh64(&bytes, 0).to_le_bytes();
    bytes.extend(if draw.one_in(8) { checksum } else { &valid_checksum });
    bytes
}
