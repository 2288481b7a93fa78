//! A tile is the same however it is read.

use proptest::prelude::*;
use tilewright::autotile::{self, Order, Outside, Terrains, Tileset};
use tilewright::world::{Layer, Tile};
use tilewright::{ErrorKind, Point, Rect, World, simd};
use xxhash_rust::xxh64::xxh64;

use crate::common::{seeded, sweep};
use crate::region::{RIVER, Region, SEA, open};

/// A small world of odd size, with dense rivers and caves.
const DENSE_SETTINGS: &str =
    "width=709 height=643 dry_radius=20 river_spacing=50 cave_spacing=150 cave_chance=1";

fn hash_tiles(world: &World, rect: Rect) -> u64 {
    xxh64(bytemuck::cast_slice(&world.to_tiles(rect).unwrap()), 0)
}

/// The tiles of any rectangle, looked up in a read of the whole world.
fn get_expected_tiles(whole: &Region, rect: Rect) -> Vec<Tile> {
    let corner = Point::new(rect.x.rem_euclid(709), rect.y.rem_euclid(643));
    Rect { x: corner.x, y: corner.y, ..rect }.points().map(|point| whole.get_tile(point)).collect()
}

fn open_dense_world(seed: u64) -> (World, Region) {
    let whole = Region::read(&open("world", seed, DENSE_SETTINGS), Rect::new(0, 0, 709, 643));
    (open("world", seed, DENSE_SETTINGS), whole)
}

fn any_rect() -> impl Strategy<Value = Rect> {
    let coordinate =
        || prop_oneof![-800..800, any::<i32>(), Just(i32::MIN), i32::MAX - 50..=i32::MAX];
    let side = || prop_oneof![4 => 0..140u32, 1 => 600..1500u32];
    (coordinate(), coordinate(), side(), side())
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
}

#[test]
fn output_is_as_recorded_at_every_simd_level() {
    for (name, level) in simd::levels() {
        let hashes = simd::with_level(level, || {
            [
                hash_tiles(&open("world", 7, ""), Rect::new(-300, 5000, 700, 500)),
                hash_tiles(&open("world_small", 7, ""), Rect::new(-300, -100, 700, 900)),
                hash_tiles(&open("world", 7, DENSE_SETTINGS), Rect::new(0, 0, 709, 643)),
                hash_tiles(&open("world", 7, "width=97 height=61"), Rect::new(0, 0, 97, 61)),
            ]
        });
        assert_eq!(
            hashes,
            [3367947459340898323, 5593395223502405723, 4982002026925743896, 8680174333254798635],
            "{name}"
        );
    }
}

#[test]
fn tiles_are_independent_of_rectangle_order_and_cache() {
    let (large_cache, whole) = open_dense_world(1);
    let small_cache = open("world", 1, &format!("{DENSE_SETTINGS} cache_megabytes=1"));
    proptest!(seeded(sweep(80)), |(rect in any_rect(), layer in 0..Layer::ALL.len())| {
        let (expected, layer) = (get_expected_tiles(&whole, rect), Layer::ALL[layer]);
        for world in [&large_cache, &small_cache] {
            prop_assert!(world.to_tiles(rect).unwrap() == expected);
            let mut bytes = vec![77; expected.len() + 1];
            world.read_layer(rect, layer, &mut bytes).unwrap();
            prop_assert!(bytes.into_iter().eq(expected.iter().map(|&tile| layer.of(tile)).chain([77])));
            let corner = Point::new(rect.x, rect.y);
            prop_assert_eq!(world.tile(corner), whole.get_tile(corner));
        }
    });
}

#[test]
fn threads_that_contend_for_a_small_cache_agree() {
    let (_, whole) = open_dense_world(2);
    let world = open("world", 2, &format!("{DENSE_SETTINGS} cache_megabytes=1"));
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let (world, whole) = (&world, &whole);
            scope.spawn(move || {
                for step in 0..sweep(400) as i32 {
                    let rect = Rect::new(step * 37 + thread * 50, step * 23, 70, 70);
                    assert!(world.to_tiles(rect).unwrap() == get_expected_tiles(whole, rect));
                    let point = Point::new(step * 101, thread * 99 - step * 7);
                    assert_eq!(world.tile(point), whole.get_tile(point));
                }
            });
        }
    });
}

#[test]
fn autotiling_agrees_with_that_of_the_whole_wrapping_grid() {
    let (world, whole) = open_dense_world(3);
    for (layer, order) in [
        (Layer::Surface, Order::Godot),
        (Layer::Cave, Order::DualGrid),
        (Layer::Level, Order::Edges),
        (Layer::Biome, Order::Godot),
    ] {
        let mut tileset = Tileset::new(order.scheme());
        for (terrain, first) in [(0, 0), (1, 100), (1, 200), (2, 300)] {
            tileset.add_sheet(terrain, order, first, 0).unwrap();
        }
        let ids: Vec<_> = whole.tiles.iter().map(|&tile| layer.of(tile)).collect();
        let terrains = Terrains::new(&ids, 709, 643)
            .unwrap()
            .with_outside(Outside::Wrap)
            .with_period(709, 643);
        for rect in [Rect::new(-90, -70, 300, 400), Rect::new(i32::MAX - 9, i32::MIN, 130, 200)] {
            let (mut tiles, mut masks) =
                (vec![0; rect.area() as usize], vec![0; rect.area() as usize]);
            world.autotile(&tileset, layer, 5, rect, &mut tiles).unwrap();
            assert!(tiles == tileset.to_tiles(&terrains, 5, rect).unwrap(), "{layer:?} {rect:?}");
            assert!(tiles.iter().any(|&tile| tile != autotile::NO_TILE));
            let mut expected = masks.clone();
            world.autotile_masks(&tileset, layer, rect, &mut masks).unwrap();
            tileset.masks(&terrains, rect, &mut expected).unwrap();
            assert!(masks == expected);
        }
    }
}

#[test]
fn an_overview_shows_the_tiles_at_its_pixels() {
    let (world, whole) = open_dense_world(4);
    for scale in [1, 3, 9, 21] {
        let (rect, mut tiles) =
            (Rect::new(-333, 17, 150 * scale, 70 * scale), vec![Tile::default(); 150 * 70]);
        world.overview(rect, 150, 70, &mut tiles).unwrap();
        let centre = |at: i32| at * scale as i32 + scale as i32 / 2;
        let expected_tile = Rect::new(0, 0, 150, 70)
            .points()
            .map(|at| whole.get_tile(Point::new(centre(at.x) - 333, centre(at.y) + 17)));
        let pairs: Vec<_> = tiles.into_iter().zip(expected_tile).collect();
        let is_similar = |(actual, expected_tile): &&(Tile, Tile)| match scale {
            ..=4 => actual == expected_tile,
            _ => {
                (actual.surface == SEA) == (expected_tile.surface == SEA)
                    && actual.temperature.abs_diff(expected_tile.temperature) < 4
            }
        };
        let mismatch_count = pairs.len() - pairs.iter().filter(is_similar).count();
        assert!(
            mismatch_count <= if scale <= 4 { 0 } else { pairs.len() / 50 },
            "{mismatch_count} at {scale}"
        );
        assert_eq!(pairs.iter().any(|(actual, _)| actual.surface == RIVER), scale <= 16);
    }
}

#[test]
fn a_picture_is_the_same_in_pieces() {
    let world = open("world_small", 1, "");
    for (layer, scale) in Layer::ALL.into_iter().zip([1, 7, 30].into_iter().cycle()) {
        let draw = |top: u32, rows: u32| {
            let mut rgba = vec![0; 40 * 4 * rows as usize];
            let rect = Rect::new(-20, (top * scale) as i32, 40 * scale, rows * scale);
            world.picture(rect, 40, rows, layer, &mut rgba).unwrap();
            rgba
        };
        assert!(draw(0, 600) == [draw(0, 250), draw(250, 350)].concat(), "{layer:?}");
    }
    let mut rgba = [0; 64];
    world
        .picture(Rect::new(i32::MIN, i32::MAX, u32::MAX, 1), 4, 4, Layer::Terrain, &mut rgba)
        .unwrap();
    assert!(rgba.chunks(4).all(|pixel| pixel[3] == 255));
}

#[test]
fn a_prefetch_that_the_cache_cannot_hold_is_refused() {
    let world = open("world", 1, "cache_megabytes=1");
    world.prefetch(Rect::new(0, 0, 128, 128)).unwrap();
    let error = world.prefetch(world.bounds()).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("`cache_megabytes`"));
}
