//! Dungeon edits, and the level recipe that they belong to.

use tilewright::world::Plane;
use tilewright::{Cell, ErrorKind, Map, Point, Recipe, World};

use crate::common::recipe;
use crate::region::open;
use crate::release_saves::Fixture;
use crate::saves::replace_in_save;

const POINT: Point = Point::new(5, 5);

fn open_with_cave() -> (World, u32) {
    let world = open("world_small", 1, "");
    let cave = world.caves(world.bounds()).unwrap()[0].id;
    (world, cave)
}

fn build(world: &World, cave: u32, preset: &str, settings: &str) -> Result<Map, ErrorKind> {
    world.dungeon(cave, &recipe(preset, 0, settings)).map_err(|error| error.kind())
}

fn save_and_open(world: &World) -> World {
    Recipe::open_save(&world.save_edits().unwrap()).unwrap()
}

fn find_wall(map: &Map) -> Point {
    map.grid().bounds().points().find(|&point| map.grid().get(point) == Some(Cell::Wall)).unwrap()
}

#[test]
fn edits_refuse_a_recipe_that_generates_other_cells() {
    let (world, cave) = open_with_cave();
    build(&world, cave, "bsp", "rooms=17").unwrap();
    build(&world, cave, "bsp", "").unwrap();
    world.set_dungeon_cell(cave, POINT, Cell::PermanentFloor).unwrap();
    for world in [save_and_open(&world), world] {
        let save = world.save_edits().unwrap();
        for (preset, settings) in [("bsp", "rooms=17"), ("bsp", "wall_fraction=0.5"), ("cave", "")]
        {
            assert_eq!(build(&world, cave, preset, settings).unwrap_err(), ErrorKind::Data);
        }
        for settings in ["", "seed=99", "stages=true", "attempts=50", "points=[{}]"] {
            let map = build(&world, cave, "bsp", settings).unwrap();
            assert_eq!(map.grid().get(POINT), Some(Cell::PermanentFloor), "{settings}");
        }
        assert_eq!(world.save_edits().unwrap(), save);
    }
}

#[test]
fn the_world_stores_each_dungeons_recipe() {
    let world = open("world_small", 1, "");
    let caves = world.caves(world.bounds()).unwrap();
    let levels = [("isaac", "locks=1"), ("cave", "width=44"), ("isaac", "locks=1")];
    for (cave, (preset, settings)) in caves.iter().zip(levels) {
        build(&world, cave.id, preset, settings).unwrap();
        assert!(Recipe::from_dungeon(&world, cave.id).unwrap().is_none());
        world.set_dungeon_cell(cave.id, POINT, Cell::Floor).unwrap();
    }
    let world = save_and_open(&world);
    for (cave, (preset, settings)) in caves.iter().zip(levels) {
        let stored = Recipe::from_dungeon(&world, cave.id).unwrap().unwrap();
        assert_eq!(stored.to_json(), recipe(preset, cave.dungeon_seed, settings).to_json());
        world.dungeon(cave.id, &stored).unwrap();
    }
}

#[test]
fn a_dungeon_without_edits_accepts_any_recipe_again() {
    let removals: [fn(&World, u32); 3] = [
        |world, cave| world.revert(Plane::Dungeon(cave), POINT).unwrap(),
        |world, cave| world.clear_dungeon_edits(cave).unwrap(),
        |world, _| world.clear_edits(),
    ];
    for remove in removals {
        let (world, cave) = open_with_cave();
        build(&world, cave, "bsp", "").unwrap();
        world.set_dungeon_cell(cave, POINT, Cell::Floor).unwrap();
        remove(&world, cave);
        assert_eq!(world.edit_count(), 0);
        build(&world, cave, "cave", "").unwrap();
    }
}

#[test]
fn an_edit_outside_the_dungeon_is_refused() {
    let (world, cave) = open_with_cave();
    let check_refusals = |world: &World| {
        for (x, y) in [(500, 3), (60, 0), (0, 40), (-1, 0), (i32::MAX, i32::MIN)] {
            let error = world.set_dungeon_cell(cave, Point::new(x, y), Cell::Floor).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Argument);
            assert!(error.to_string().contains("60 x 40"), "{error}");
        }
    };
    let empty_save = world.save_edits().unwrap();
    build(&world, cave, "cave", "width=60 height=40").unwrap();
    check_refusals(&world);
    world.load_edits(&empty_save).unwrap();
    check_refusals(&world);
    world.set_dungeon_cell(cave, Point::new(59, 39), Cell::Floor).unwrap();
    check_refusals(&save_and_open(&world));
    assert_eq!(world.edit_count(), 1);
}

#[test]
fn edits_before_any_build_belong_to_the_next_level_and_never_block_it() {
    let (world, cave) = open_with_cave();
    for point in [POINT, Point::new(70, 3), Point::new(500, 3)] {
        world.set_dungeon_cell(cave, point, Cell::PermanentFloor).unwrap();
    }
    // The first level is too small for the edit at x = 70, so a wider one can replace it.
    build(&world, cave, "cave", "width=60").unwrap();
    let world = save_and_open(&world);
    let map = build(&world, cave, "cave", "").unwrap();
    assert_eq!(map.grid().get(Point::new(70, 3)), Some(Cell::PermanentFloor));
    assert_eq!(build(&world, cave, "cave", "width=90").unwrap_err(), ErrorKind::Data);
    world.set_dungeon_cell(cave, POINT, Cell::Wall).unwrap();
    assert_eq!(build(&world, cave, "cave", "width=501").unwrap_err(), ErrorKind::Data);
    assert_eq!(world.edit_count(), 3);
}

#[test]
fn edits_from_a_format_1_save_remember_the_recipe_that_builds_them() {
    let fixture = Fixture::read("retuned");
    let (world, cave) = (fixture.get_recipe().open_world().unwrap(), fixture.dungeons[0].cave);
    world.load_edits(&fixture.save).unwrap();
    build(&world, cave, "bsp", "").unwrap();
    let error = build(&save_and_open(&world), cave, "bsp", "rooms=17").unwrap_err();
    assert_eq!(error, ErrorKind::Data);
}

#[test]
fn the_stored_recipe_builds_even_if_another_release_generated_other_cells() {
    let (world, cave) = open_with_cave();
    build(&world, cave, "cave", "").unwrap();
    world.set_dungeon_cell(cave, POINT, Cell::PermanentFloor).unwrap();
    let save = replace_in_save(&world.save_edits().unwrap(), "[80,50]", "[81,50]");
    let map = build(&Recipe::open_save(&save).unwrap(), cave, "cave", "").unwrap();
    assert_eq!(map.grid().get(POINT), Some(Cell::PermanentFloor));
}

#[test]
fn digging_persists_and_other_map_changes_do_not() {
    let (world, cave) = open_with_cave();
    let mut map = build(&world, cave, "bsp", "").unwrap();
    assert!(map.dig(find_wall(&map)) && !map.dig(map.start()) && !map.dig(Point::new(-1, 0)));
    let expected = map.grid().clone();
    map.fill(map.links()[0].door, Cell::Wall).unwrap();
    assert_eq!(world.edit_count(), 1);
    assert!(*build(&save_and_open(&world), cave, "bsp", "").unwrap().grid() == expected);

    let reopened = recipe("world_small", 1, "cache_megabytes=2").reopen_world(&world).unwrap();
    drop(world);
    assert!(map.dig(find_wall(&map)));
    assert_eq!(reopened.edit_count(), 2);
    drop(reopened);
    assert!(map.dig(find_wall(&map)));
}

#[test]
fn digging_in_a_map_of_another_recipe_is_refused() {
    let (world, cave) = open_with_cave();
    let [mut first, mut second] = ["bsp", "cave"].map(|it| build(&world, cave, it, "").unwrap());
    assert!(first.dig(find_wall(&first)));
    let wall = find_wall(&second);
    assert_eq!(second.try_dig(wall).unwrap_err().kind(), ErrorKind::Data);
    assert_eq!((second.grid().get(wall), world.edit_count()), (Some(Cell::Wall), 1));
    assert!(build(&world, cave, "bsp", "").unwrap().grid() == first.grid());
}

#[test]
fn an_edit_outside_the_level_never_blocks_it_after_a_larger_level_is_built() {
    let (world, cave) = open_with_cave();
    for point in [POINT, Point::new(90, 3)] {
        world.set_dungeon_cell(cave, point, Cell::PermanentFloor).unwrap();
    }
    let mut map = build(&world, cave, "cave", "").unwrap();
    build(&world, cave, "cave", "width=100").unwrap();
    assert!(build(&save_and_open(&world), cave, "cave", "").unwrap().grid() == map.grid());
    assert!(map.dig(find_wall(&map)));
    assert_eq!(build(&world, cave, "cave", "width=100").unwrap_err(), ErrorKind::Data);
}

#[test]
fn a_build_before_loading_a_format_1_save_does_not_bind_its_edits() {
    let fixture = Fixture::read("retuned");
    let (world, cave) = (fixture.get_recipe().open_world().unwrap(), fixture.dungeons[0].cave);
    build(&world, cave, "bsp", "rooms=17").unwrap();
    world.load_edits(&fixture.save).unwrap();
    world.set_dungeon_cell(cave, POINT, Cell::PermanentFloor).unwrap();
    let error = world.set_dungeon_cell(cave, Point::new(500, 3), Cell::Floor).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Argument);
    let map = build(&world, cave, "bsp", "").unwrap();
    assert_eq!(map.grid().get(POINT), Some(Cell::PermanentFloor));
}

#[test]
fn digging_is_recorded_in_the_original_world_and_in_reopened_ones_with_its_seed() {
    let (world, cave) = open_with_cave();
    let mut map = build(&world, cave, "bsp", "").unwrap();
    let reopen = |world: &World, seed, settings| {
        recipe("world_small", seed, settings).reopen_world(world).unwrap()
    };
    let retuned = reopen(&world, 1, "swamp_from=0.71");
    let retuned_twice = reopen(&retuned, 1, "swamp_from=0.72");
    let reseeded = reopen(&world, 2, "");
    drop(reopen(&world, 1, "cache_megabytes=2"));
    assert!(map.dig(find_wall(&map)));
    for world in [world, retuned, retuned_twice] {
        assert!(build(&save_and_open(&world), cave, "bsp", "").unwrap().grid() == map.grid());
    }
    assert_eq!(reseeded.edit_count(), 0);
}
