//! Caves, their stairs, and their listing.

use std::collections::BTreeSet;

use tilewright::world::Cave;
use tilewright::{ErrorKind, Point, Rect, World};

use crate::region::{LAND, Region, STAIR, open};

/// Every cave that lies within the region is as listed, and there is no other.
pub fn check_caves(world: &World, region: &Region) {
    let caves = world.caves(region.rect).unwrap();
    let mut reached = vec![false; region.tiles.len()];
    for cave in &caves {
        let find_index = |point| region.get_index(point);
        if cave.bounds.points().all(|point| find_index(point).is_some()) {
            check_stairs(region, cave);
            check_floor(world, region, cave, &mut reached);
        } else {
            cave.bounds.points().filter_map(find_index).for_each(|index| reached[index] = true);
        }
    }
    let stairs: BTreeSet<_> = caves
        .iter()
        .flat_map(|cave| cave.stairs)
        .map(|position| region.get_index(position))
        .collect();
    for (index, (point, tile)) in region.iterate_tiles().enumerate() {
        assert!(tile.cave_depth == 0 || reached[index], "no stairs lead to {point:?}");
        assert!(
            tile.surface != STAIR || stairs.contains(&Some(index)),
            "unlisted stair at {point:?}"
        );
    }
}

fn check_stairs(region: &Region, cave: &Cave) {
    let [top, middle, bottom] = cave.stairs;
    let (first, second) = (middle - top, bottom - middle);
    assert!(Point::SIDES.contains(&first) && Point::SIDES.contains(&second));
    assert_eq!(first.x * second.x + first.y * second.y, 0, "the stairs make an L");
    let ground = region.get_tile(top - first);
    assert_eq!(ground.surface, LAND);
    for (step_count, stair) in (1..).zip(cave.stairs) {
        let tile = region.get_tile(stair);
        assert_eq!(
            (tile.surface, tile.level, tile.cave_depth),
            (STAIR, ground.level - step_count, 3)
        );
        assert!(Point::AROUND.iter().all(|&step| !region.get_tile(stair + step).is_water()));
    }
}

fn check_floor(world: &World, region: &Region, cave: &Cave, reached: &mut [bool]) {
    let entrance = region.get_index(cave.stairs[2]).unwrap();
    assert!(!reached[entrance], "two caves meet");
    let floor = region.flood_fill([entrance], reached, |from, to| {
        assert!(to.cave_depth == 0 || from.cave_depth.abs_diff(to.cave_depth) <= 1);
        to.cave_depth > 0
    });
    for &index in &floor {
        let Point { x, y } =
            world.wrap(region.get_point(index) - Point::new(cave.bounds.x, cave.bounds.y));
        assert!(
            x < cave.bounds.width as i32 && y < cave.bounds.height as i32,
            "outside its bounds"
        );
        assert!((3..=5).contains(&region.tiles[index].cave_depth));
    }
    for hall in cave.halls {
        assert_eq!(region.get_tile(hall.centre).cave_depth, hall.depth);
        let edge_points =
            [hall.radius as i32, -(hall.radius as i32)].map(|x| hall.centre + Point::new(x, 0));
        assert!(edge_points.iter().all(|&point| floor.contains(&region.get_index(point).unwrap())));
    }
    let deepest = cave.halls.iter().map(|hall| hall.depth).max();
    assert_eq!(Some(region.get_tile(cave.dungeon_entrance).cave_depth), deepest);
    assert!(cave.halls.iter().any(|hall| hall.centre == cave.dungeon_entrance));
}

#[test]
fn about_a_third_of_dry_cells_have_a_cave() {
    let world = open("world", 4, "sea_fraction=0 polar_fraction=0 river_chance=0");
    let caves = world.caves(world.bounds()).unwrap();
    let fraction = caves.len() as f64 / (95.0 * 47.0);
    assert!((fraction - 0.34).abs() < 0.025, "{fraction}");
    let seeds: BTreeSet<_> = caves.iter().map(|cave| cave.dungeon_seed).collect();
    assert_eq!(seeds.len(), caves.len());
    assert!(caves.iter().all(|cave| world.tile(cave.dungeon_entrance).cave_depth == 5));
}

#[test]
fn listed_caves_are_in_the_period_of_the_rectangle() {
    let world = open("world_small", 2, "");
    let all = world.caves(Rect::new(i32::MAX, i32::MIN, u32::MAX, u32::MAX)).unwrap();
    assert_eq!(all.len(), world.caves(world.bounds()).unwrap().len());
    for cave in &all {
        let position = world.wrap(cave.stairs[0]) + Point::new(-3 * 4096, 5 * 2048);
        let [found] = &world.caves(Rect::new(position.x, position.y, 1, 1)).unwrap()[..] else {
            panic!("not one cave")
        };
        assert_eq!(
            (found.id, found.dungeon_seed, found.stairs[0]),
            (cave.id, cave.dungeon_seed, position)
        );
    }
    assert!(!all.is_empty() && world.caves(Rect::new(0, 0, 0, 900)).unwrap().is_empty());
    let huge = open("world", 2, "width=1048576 height=1048576");
    assert_eq!(huge.caves(huge.bounds()).unwrap_err().kind(), ErrorKind::Limit);
}
