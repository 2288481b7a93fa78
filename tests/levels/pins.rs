//! Pinned rooms that the agent cannot enter or leave.

use tilewright::{Cell, ErrorKind, Grid, Point, Recipe, Rect};

use crate::checker::build_checked;
use crate::common::recipe;
use crate::{CAVE_PRESETS, assert_refused};

/// A recipe with a pinned wall around `interior`, and a doorway in its east side.
fn pin_room(preset: &str, settings: &str, interior: Rect, cell: Cell, door_width: u32) -> Recipe {
    let (mut recipe, Rect { x, y, width, height }) = (recipe(preset, 1, settings), interior);
    let mut pins = Grid::new(80, 21, Cell::Wall).unwrap();
    pins.fill(Rect::new(x - 1, y - 1, width + 2, height + 2), Cell::PermanentWall);
    pins.fill(interior, cell);
    pins.fill(Rect::new(x + width as i32, y, 1, door_width), Cell::PermanentFloor);
    recipe.pin(&pins).unwrap();
    recipe
}

#[test]
fn a_doorway_narrower_than_the_agent_is_an_error() {
    for preset in CAVE_PRESETS {
        let room = Rect::new(3, 3, 5, 2);
        let pin =
            |door_width| pin_room(preset, "clearance=2", room, Cell::PermanentFloor, door_width);
        assert_refused(&pin(1), &["`pins`", "`clearance` = 2", "(3, 3)"]);
        build_checked(&pin(2));
    }
}

#[test]
fn the_start_is_outside_a_pinned_alcove_that_the_agent_cannot_leave() {
    for (preset, width) in CAVE_PRESETS.into_iter().flat_map(|preset| [(preset, 2), (preset, 4)]) {
        let alcove = Rect::new(3, 3, width, 2);
        let map = build_checked(&pin_room(preset, "clearance=2", alcove, Cell::PermanentFloor, 1));
        assert!(!alcove.contains(map.start()));
    }
}

#[test]
fn a_closed_room_with_pinned_floor_is_an_error() {
    for preset in CAVE_PRESETS {
        for (room, description) in [
            (Rect::new(3, 3, 5, 2), "5 x 2 cells at (3, 3)"),
            (Rect::new(9, 2, 60, 15), "60 x 15 cells at (9, 2)"),
        ] {
            let pin = |settings| pin_room(preset, settings, room, Cell::PermanentFloor, 0);
            for settings in ["", "min_floor=0", "join=largest", "wrap=true", "clearance=2"] {
                assert_refused(&pin(settings), &["`pins`", "closed room", description]);
                assert_eq!(pin(settings).build().unwrap_err().kind(), ErrorKind::Recipe);
            }
            build_checked(&pin("join=none"));
        }
    }
}

#[test]
fn a_closed_room_without_pinned_floor_is_filled() {
    let room = Rect::new(20, 3, 22, 15);
    let mut recipe = pin_room("mines", "min_floor=0", room, Cell::Wall, 0);
    for seed in 0..100 {
        recipe.set_seed(seed);
        let map = build_checked(&recipe);
        assert!(room.points().all(|cell| map.grid().get(cell) == Some(Cell::Wall)));
    }
}

#[test]
fn a_pinned_outline_holds_the_cave() {
    let (outline, mut pins) = (Rect::new(8, 5, 64, 40), Grid::new(80, 50, Cell::Wall).unwrap());
    pins.fill(outline, Cell::PermanentWall);
    pins.fill(outline.inset(1), Cell::Wall);
    pins.set(Point::new(40, 25), Cell::PermanentFloor).unwrap();
    let mut recipe = recipe("cave", 1, "");
    recipe.pin(&pins).unwrap();
    assert!(outline.contains(build_checked(&recipe).start()));
}
