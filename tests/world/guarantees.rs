//! The documented guarantees with default settings, checked tile by tile.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tilewright::world::{Biome, Layer, Tile};
use tilewright::{ErrorKind, Point, Rect, World};

use crate::common::{recipe, seeded, sweep};
use crate::region::{LAND, RIVER, Region, SEA, STAIR, open};

pub fn check_levels(region: &Region) {
    for (point, tile) in region.iterate_tiles() {
        assert_eq!(i16::from(tile.level), (tile.height - 3).div_euclid(14), "{point:?}");
        assert!(tile.surface == STAIR || (tile.surface == SEA) == (tile.level < 0), "{point:?}");
        if tile.surface == RIVER {
            for index in Point::SIDES.iter().filter_map(|&side| region.get_index(point + side)) {
                let bank = region.tiles[index];
                assert!(
                    bank.surface != LAND || bank.level >= tile.level,
                    "high river at {point:?}"
                );
            }
        }
        for step in &Point::AROUND[1..5] {
            let other = region.get_index(point + *step).map_or(tile, |index| region.tiles[index]);
            let is_cliff = (tile.level - other.level).abs() > 1;
            assert!(
                !(is_cliff && tile.surface == LAND && other.surface == LAND),
                "cliff at {point:?}"
            );
        }
    }
}

/// Returns the tile count of the largest sea.
pub fn check_water(region: &Region) -> usize {
    let seas = region.find_components(|tile| tile.surface == SEA);
    for sea in seas.iter().filter(|sea| sea.len() < 8) {
        assert!(!region.is_enclosed(sea), "undersized sea at {:?}", region.get_point(sea[0]));
    }
    // A search upstream from the sea, and from where rivers leave the region, reaches every river
    // tile.
    let is_outlet = |point: Point| {
        let mut neighbours = Point::SIDES.iter().map(|&side| region.get_index(point + side));
        neighbours.any(|index| index.is_none_or(|index| region.tiles[index].surface == SEA))
    };
    let rivers = || (0..region.tiles.len()).filter(|&index| region.tiles[index].surface == RIVER);
    let mut drains = vec![false; region.tiles.len()];
    let outlets = rivers().filter(|&index| is_outlet(region.get_point(index)));
    region.flood_fill(outlets, &mut drains, |from, to| {
        to.surface == RIVER && to.height >= from.height
    });
    let undrained = rivers().find(|&index| !drains[index]).map(|index| region.get_point(index));
    assert_eq!(undrained, None, "this river tile has no descending path to the sea");
    seas.iter().map(Vec::len).max().unwrap_or(0)
}

fn check_climate(world: &World, region: &Region) {
    let rows = f64::from(world.height());
    for (point, tile) in region.iterate_tiles() {
        let y = f64::from(world.wrap(point).y);
        let latitude = 2.0 * y.min(rows - y) / rows;
        assert!(latitude > 0.12 || tile.surface == SEA, "{point:?} is near the pole");
        let temperature = f64::from(tile.temperature) / 255.0;
        assert!((-0.003..0.283).contains(&(temperature - 0.72 * latitude)), "{point:?}");
        let wet = tile.moisture >= 128;
        let allowed: &[Biome] = match temperature {
            ..0.27 => &[Biome::Tundra],
            ..0.64 if wet => &[Biome::Forest, Biome::Swamp],
            ..0.64 => &[Biome::Grassland],
            ..0.83 if wet => &[Biome::Forest],
            ..0.83 => &[Biome::Desert],
            _ => &[Biome::Desert, Biome::Volcano],
        };
        assert!(allowed.contains(&Biome::ALL[usize::from(tile.biome)]), "{point:?}: {tile:?}");
    }
}

fn check_start(world: &World) {
    let max_radius = (world.height() as f64 * 0.17).min(world.width() as f64 * 0.3);
    check_dry_radius(world, (max_radius as i32 - 6).clamp(0, 300));
}

pub fn check_dry_radius(world: &World, radius: i32) {
    let start = world.start();
    assert_eq!((start.y as u32, world.tile(start).surface), (world.height() / 4, LAND));
    let side = 2 * radius as u32 + 1;
    for (point, tile) in
        Region::read(world, Rect::new(start.x - radius, start.y - radius, side, side))
            .iterate_tiles()
    {
        let Point { x, y } = point - start;
        assert!(!tile.is_water() || x * x + y * y > radius * radius, "water at {point:?}");
    }
}

fn check_whole_world(world: &World) -> Region {
    let region = Region::read(world, world.bounds());
    let sea = region.tiles.iter().filter(|tile| tile.surface == SEA).count() as f64;
    let fraction = sea / region.tiles.len() as f64;
    assert!((fraction - 0.4).abs() <= 0.01, "sea is {fraction}");
    let largest = check_water(&region) as f64 / sea;
    assert!(largest >= 0.32, "the largest sea is {largest}");
    check_levels(&region);
    check_climate(world, &region);
    check_start(world);
    crate::caves::check_caves(world, &region);
    region
}

#[test]
fn guarantees_hold_in_whole_small_worlds() {
    for seed in 0..sweep(3) {
        println!("seed {seed}");
        let region = check_whole_world(&open("world_small", seed.into(), ""));
        let mut seen = [false; 9];
        region.tiles.iter().for_each(|&tile| seen[usize::from(Layer::Terrain.of(tile))] = true);
        assert_eq!(seen, [true; 9], "every biome and surface appears");
    }
}

#[test]
fn guarantees_hold_at_unaligned_sizes() {
    for seed in 0..sweep(1) {
        for [width, height] in
            [[1009, 1801], [32, 32], [33, 65], [67, 9001], [20_011, 37], [521, 509]]
        {
            println!("seed {seed}, {width} x {height}");
            check_whole_world(&open(
                "world",
                seed.into(),
                &format!("width={width} height={height}"),
            ));
        }
    }
}

proptest! {
    #![proptest_config(seeded(sweep(60)))]

    #[test]
    fn guarantees_hold_at_any_size(seed: u64, width in 5.0..10.0f64, height in 5.0..10.0f64) {
        let size = format!("width={} height={}", width.exp2() as u32, height.exp2() as u32);
        check_whole_world(&open("world", seed, &format!("{size} cave_spacing=100 river_spacing=40")));
    }

    /// The steepest and most crowded worlds that the settings allow.
    #[test]
    fn guarantees_hold_with_steep_dense_terrain(
        seed: u64,
        side in 200..700u32,
        levels in 1..=32u32,
        continent in 64..300u32,
        roughness in 0.0..2.0f64,
        width in 2..=16u32,
        sea in 0.2..0.7f64,
    ) {
        let world = open("world", seed, &format!(
            "width={side} height=301 levels={levels} continent_wavelength={continent} \
             relief_wavelength=32 coast_roughness={roughness} river_width={width} river_spacing=32 \
             sea_fraction={sea} dry_radius=10 cave_spacing=64 cave_chance=1"
        ));
        let region = Region::read(&world, world.bounds());
        let fraction = region.tiles.iter().filter(|tile| tile.surface == SEA).count() as f64;
        prop_assert!((fraction / region.tiles.len() as f64 - sea).abs() <= 0.01);
        prop_assert!(region.tiles.iter().all(|tile| i32::from(tile.level) < levels as i32));
        check_levels(&region);
        check_water(&region);
        crate::caves::check_caves(&world, &region);
    }
}

#[test]
fn guarantees_hold_in_samples_of_large_worlds() {
    for seed in 0..sweep(3) {
        for size in ["", "width=1048576 height=1048573", "width=1048571 height=2003"] {
            println!("seed {seed} {size}");
            let world = open("world", seed.into(), size);
            check_start(&world);
            // Of a million samples, the standard error is 0.05 points.
            let mut tiles = vec![Tile::default(); 1009 * 997];
            world.overview(world.bounds(), 1009, 997, &mut tiles).unwrap();
            let fraction =
                tiles.iter().filter(|tile| tile.surface == SEA).count() as f64 / tiles.len() as f64;
            assert!((fraction - 0.4).abs() < 0.007, "sea is {fraction}");
            // Across the seam, and across the polar coast.
            for (x, y) in [(-400, world.height() as i32 / 3), (77_777, world.height() as i32 / 15)]
            {
                let region = Region::read(&world, Rect::new(x, y, 800, 600));
                check_levels(&region);
                check_water(&region);
                check_climate(&world, &region);
                crate::caves::check_caves(&world, &region);
            }
        }
    }
}

#[test]
fn no_layer_shows_a_seam() {
    let mut crossings = BTreeSet::new();
    for layer in Layer::ALL {
        // The total difference between each pair of adjacent lines near a seam. The middle pair
        // spans the seam.
        let mut changes = [[0u64; 9]; 2];
        for seed in 0..12 {
            // Without the polar sea, land crosses both seams.
            let size = "width=1013 height=1021 polar_fraction=0 cave_spacing=150 cave_chance=1 river_spacing=50";
            let world = open("world", seed, size);
            for (axis, rect) in
                [Rect::new(-5, 0, 10, 1021), Rect::new(0, -5, 1013, 10)].into_iter().enumerate()
            {
                let region = Region::read(&world, rect);
                for (point, tile) in region.iterate_tiles() {
                    let Some(next) = region.get_index(point + Point::SIDES[1 + axis]) else {
                        continue;
                    };
                    let (line, next) = ([point.x, point.y][axis] + 5, region.tiles[next]);
                    changes[axis][line as usize] +=
                        u64::from(layer.of(tile).abs_diff(layer.of(next)));
                    if line == 4 {
                        crossings.extend(
                            (tile.surface == RIVER && next.surface == RIVER)
                                .then_some((axis, "river")),
                        );
                        crossings.extend(
                            (tile.cave_depth > 0 && next.cave_depth > 0).then_some((axis, "cave")),
                        );
                    }
                }
            }
        }
        for mut pairs in changes {
            let seam = std::mem::take(&mut pairs[4]);
            assert!(
                seam * 4 <= pairs.iter().max().unwrap() * 5,
                "{layer:?}: {seam} among {pairs:?}"
            );
        }
    }
    assert_eq!(crossings.len(), 4, "{crossings:?}");
}

#[test]
fn an_impossible_sea_is_refused_by_name() {
    for (settings, setting) in
        [("sea_fraction=0.05", "polar_fraction"), ("sea_fraction=0.95 width=2000", "dry_radius")]
    {
        let error = recipe("world_small", 1, settings).open_world().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Impossible);
        assert!(
            error.to_string().starts_with("`sea_fraction`") && error.to_string().contains(setting),
            "{error}"
        );
    }
    let dry = open("world", 1, "width=300 height=200 sea_fraction=0 polar_fraction=0");
    assert!(dry.to_tiles(dry.bounds()).unwrap().iter().all(|tile| !tile.is_water()));
}
