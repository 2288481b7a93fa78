//! The cave presets keep the level guarantees.

use crate::CAVE_PRESETS;
use crate::common::{Floor, UNREACHED, check_level, recipe, sweep};
use proptest::prelude::*;
use serde_json::json;
use tilewright::{Cell, ErrorKind, Grid, Map, Point, Recipe, Rect, simd};

#[track_caller]
fn check_cave(map: &Map, clearance: u32, recipe: &Recipe) {
    let distances = check_level(map, clearance, recipe);
    let longest = *distances.iter().filter(|&&distance| distance != UNREACHED).max().unwrap();
    let exit_distance = distances[Floor::of(map).index(map.exit()).unwrap()];
    let across = exit_distance * 100 >= (map.grid().width() + map.grid().height()) * 92
        && exit_distance * 2 > longest;
    assert!(
        exit_distance == longest || across,
        "the exit is {exit_distance} steps away, of {longest}: {recipe:?}"
    );
}

#[track_caller]
fn check_seeds(preset: &str, settings: &str, clearance: u32, seeds: u32) {
    let mut recipe = recipe(preset, 0, &format!("{settings} clearance={clearance}"));
    for seed in 0..seeds {
        recipe.set_seed(seed.into());
        check_cave(
            &recipe.build().unwrap_or_else(|error| panic!("{error}: {recipe:?}")),
            clearance,
            &recipe,
        );
    }
}

fn find_stage<'a>(map: &'a Map, name: &str) -> &'a Grid {
    &map.stages().iter().find(|stage| stage.name == name).unwrap().grid
}

fn get_floor_fraction(grid: &Grid) -> f64 {
    grid.floor_count() as f64 / grid.area() as f64
}

#[test]
fn ten_thousand_seeds_at_clearance_1() {
    CAVE_PRESETS.iter().for_each(|preset| check_seeds(preset, "", 1, sweep(10_000)));
}

#[test]
fn ten_thousand_seeds_at_clearance_2() {
    CAVE_PRESETS.iter().for_each(|preset| check_seeds(preset, "", 2, sweep(10_000)));
}

#[test]
fn ten_thousand_seeds_at_clearance_3() {
    CAVE_PRESETS.iter().for_each(|preset| check_seeds(preset, "", 3, sweep(10_000)));
}

#[test]
fn tiny_narrow_and_huge_maps() {
    for (preset, clearance) in
        CAVE_PRESETS.into_iter().flat_map(|preset| [1, 2, 3].map(|clearance| (preset, clearance)))
    {
        for (width, height, seeds) in [
            (6, (2 * clearance + 2).max(6), 200),
            (8, 8, 200),
            (12, 9, 200),
            (6, 300, 30),
            (300, 5, 30),
            (16_384, 7, 1),
            (8, 16_384, 1),
            (1500, 1100, 1),
        ] {
            check_seeds(preset, &format!("width={width} height={height}"), clearance, sweep(seeds));
        }
    }
    check_seeds("cave", "width=4096 height=4096", 1, 1);
}

#[test]
fn sparse_caves_with_thousands_of_regions() {
    check_seeds(
        "cave",
        "width=700 height=700 wall_fraction=0.6 min_area=1 min_floor=0",
        1,
        sweep(2),
    );
    check_seeds(
        "cave",
        "width=300 height=300 wall_fraction=0.6 min_area=1 passes=[] wrap=true",
        2,
        sweep(2),
    );
}

fn pin_rows(width: u32, height: u32) -> impl Strategy<Value = Vec<String>> {
    let stroke = (0..width, 0..height, 1..40u32, any::<bool>(), prop::bool::weighted(0.3));
    prop::collection::vec(stroke, 0..6).prop_map(move |strokes| {
        let mut rows = vec![vec![' '; width as usize]; height as usize];
        for (x, y, length, across, floor) in strokes {
            let stroke = Rect::new(
                x as i32,
                y as i32,
                if across { length } else { 1 },
                if across { 1 } else { length },
            );
            for point in stroke
                .points()
                .filter(|&point| Rect::new(0, 0, width, height).inset(2).contains(point))
            {
                rows[point.y as usize][point.x as usize] = if floor { '.' } else { '#' };
            }
        }
        rows.into_iter().map(String::from_iter).collect()
    })
}

fn recipes() -> impl Strategy<Value = (Recipe, u32, Vec<String>)> {
    let canvas = (1..140u32, 1..70u32).prop_flat_map(|(width, height)| {
        (Just((width, height)), any::<bool>(), pin_rows(width, height))
    });
    let joining =
        (prop::sample::select(vec!["tunnels", "tunnels", "largest"]), 1..40u32, 1..5u32, 0.0..1.0);
    let fill = (
        prop::sample::select(vec!["random", "random", "perlin", "simplex", "worley"]),
        0.3..0.7,
        0..6u32,
        4..40u32,
    );
    (0..4usize, any::<u64>(), 1..5u32, canvas, joining, fill).prop_map(
        |(preset, seed, clearance, ((width, height), wrap, pins), (join, min_area, tunnel, loops), (fill, walls, steps, wavelength))| {
            let mut settings = format!("width={width} height={height} wrap={wrap} clearance={clearance} join={join} min_area={min_area} tunnel_width={tunnel} loops={loops} min_floor=0 attempts=3");
            if preset < 2 {
                settings += &format!(" fill={fill} wall_fraction={walls} passes.0.steps={steps} wavelength={wavelength}");
            }
            let mut recipe = recipe(CAVE_PRESETS[preset], seed, &settings);
            recipe.set_value("pins", json!(pins)).unwrap();
            (recipe, clearance, pins)
        },
    )
}

proptest! {
    #![proptest_config(crate::common::seeded(sweep(4000)))]

    #[test]
    fn any_settings_give_a_valid_cave_or_name_a_setting((recipe, clearance, pins) in recipes()) {
        let result = recipe.build();
        prop_assert!(simd::with_level(simd::Level::baseline(), || recipe.build()) == result);
        match result {
            Ok(map) => {
                check_cave(&map, clearance, &recipe);
                for (point, symbol) in map.grid().bounds().points().zip(pins.concat().chars()).filter(|(_, symbol)| *symbol != ' ') {
                    prop_assert_eq!(map.grid().get(point), Some(if symbol == '.' { Cell::PermanentFloor } else { Cell::PermanentWall }));
                }
            }
            Err(error) => prop_assert!(["`width`", "`height`", "`clearance`", "`pins`"].iter().any(|name| error.to_string().starts_with(name)), "{error}"),
        }
    }
}

#[test]
fn fills_have_the_requested_fraction_of_wall() {
    for fill in ["random", "perlin", "simplex", "worley"] {
        for (walls, wrap) in [(0.3, false), (0.45, true)] {
            let settings = format!(
                "width=512 height=512 fill={fill} wall_fraction={walls} wrap={wrap} grain=0 stages=true"
            );
            let fraction = get_floor_fraction(find_stage(
                &recipe("cave", 1, &settings).build().unwrap(),
                "fill",
            ));
            assert!((fraction - (1.0 - walls)).abs() < 0.025, "{settings}: {fraction}");
        }
    }
}

#[test]
fn five_standard_steps_leave_68_percent_floor() {
    let fraction =
        get_floor_fraction(recipe("cave", 1, "width=256 height=256").build().unwrap().grid());
    assert!((fraction - 0.68).abs() < 0.015, "{fraction}");
}

#[test]
fn a_cave_that_wraps_has_no_seam() {
    for (preset, settings) in [
        ("cave", "fill=random"),
        ("cave", "fill=perlin"),
        ("cave", "fill=simplex"),
        ("cave", "fill=worley"),
        ("blobs", ""),
    ] {
        // How often a cell differs from the one before it, at the seam and in the middle.
        let mut changes = [0.0f64; 2];
        for seed in 0..300 {
            let floor = Floor::of(
                &recipe(preset, seed, &format!("width=61 height=61 wrap=true {settings}"))
                    .build()
                    .unwrap(),
            );
            for (changes, line) in changes.iter_mut().zip([0, 30]) {
                let differs = |a, b| f64::from(floor.is_open(a) != floor.is_open(b));
                *changes += (0..61)
                    .map(|at| {
                        differs(Point::new(line, at), Point::new(line - 1, at))
                            + differs(Point::new(at, line), Point::new(at, line - 1))
                    })
                    .sum::<f64>();
            }
        }
        // At a real seam they would differ about five times as often.
        assert!(changes[0] < 1.5 * changes[1], "{preset} {settings}: {changes:?}");
    }
}

#[test]
fn blobs_match_reference_morphology() {
    let map = recipe(
        "blobs",
        3,
        "width=70 height=40 wrap=true radius=5 delta=1 min_radius=2 density=0.04 stages=true",
    )
    .build()
    .unwrap();
    let floor =
        |name| Floor { wraps: true, ..Floor::of(&Map::new(find_stage(&map, name).clone())) };
    // Whether some cell within the radius is `open`.
    let near = |floor: &Floor, radius: i32, open: bool| {
        let disc = || {
            Rect::new(-radius, -radius, 2 * radius as u32 + 1, 2 * radius as u32 + 1)
                .points()
                .filter(|step| step.x * step.x + step.y * step.y <= radius * (radius + 1))
        };
        Floor {
            open: floor
                .points()
                .map(|point| disc().any(|step| floor.is_open(point + step) == open) == open)
                .collect(),
            ..*floor
        }
    };
    assert!(floor("grow").open == near(&floor("scatter"), 5, true).open);
    assert!(floor("shrink").open == near(&floor("grow"), 6, false).open);
    assert!(floor("round").open == near(&near(&floor("shrink"), 2, false), 2, true).open);
}

#[test]
fn tunnels_are_the_shortest_that_join() {
    // Three pinned rooms in a row, in solid wall: the spanning tree needs only the two short gaps.
    let mut recipe = recipe(
        "cave",
        0,
        "width=40 height=30 wall_fraction=1 passes=[] tunnel_width=1 loops=0 min_floor=0",
    );
    let mut pins = Grid::new(40, 30, Cell::Wall).unwrap();
    for room in [Rect::new(2, 2, 5, 26), Rect::new(9, 14, 20, 1), Rect::new(31, 2, 5, 26)] {
        pins.fill(room, Cell::PermanentFloor);
    }
    recipe.pin(&pins).unwrap();
    for seed in 0..50 {
        recipe.set_seed(seed);
        let map = recipe.build().unwrap();
        check_cave(&map, 1, &recipe);
        let carved = map
            .grid()
            .bounds()
            .points()
            .filter(|&point| map.grid().get(point) == Some(Cell::Floor));
        assert!(carved.into_iter().all(|point| {
            [Rect::new(7, 13, 3, 3), Rect::new(28, 13, 3, 3)].iter().any(|gap| gap.contains(point))
        }));
    }
}

#[test]
fn joining_modes_keep_the_documented_regions() {
    let build = |settings: &str| {
        recipe(
            "cave",
            5,
            &format!("width=120 height=120 wall_fraction=0.55 min_floor=0 stages=true {settings}"),
        )
        .build()
        .unwrap()
    };
    let (unjoined, largest, tree, loops) =
        (build("join=none"), build("join=largest"), build("loops=0"), build("loops=1"));
    assert!(unjoined.grid() == find_stage(&unjoined, "pass 1, step 5"));
    let floor = Floor::of(&unjoined);
    let count_reachable =
        |from| floor.distances(from).iter().filter(|&&distance| distance != UNREACHED).count();
    assert_eq!(
        largest.grid().floor_count(),
        floor.points().step_by(7).map(count_reachable).max().unwrap()
    );
    assert_eq!(largest.grid().floor_count(), count_reachable(unjoined.start()));
    assert!(largest.grid().floor_count() < tree.grid().floor_count());
    assert!(tree.grid().floor_count() < loops.grid().floor_count());
    // A later stage's setting leaves the earlier stages alone.
    assert!(find_stage(&tree, "pockets") == find_stage(&loops, "pockets"));
}

#[test]
fn stages_do_not_change_the_map() {
    for preset in CAVE_PRESETS {
        let (plain, staged) = (
            recipe(preset, 9, "").build().unwrap(),
            recipe(preset, 9, "stages=true").build().unwrap(),
        );
        assert!(plain.stages().is_empty());
        assert!(
            (plain.grid(), plain.start(), plain.exit())
                == (staged.grid(), staged.start(), staged.exit())
        );
        assert!(staged.stages().last().unwrap().grid == *plain.grid());
    }
}

#[test]
fn impossible_requests_name_the_setting() {
    for (preset, settings, name) in [
        ("cave", "width=2", "`width`"),
        ("cave", "width=3 height=3", "`width`"),
        ("mines", "height=4 clearance=3", "`height`"),
        ("cave", "wall_fraction=1", "`wall_fraction`"),
        ("cave", "min_floor=0.99", "`min_floor`"),
        ("cave", "width=4096 height=4096 min_floor=0.99", "`min_floor`"),
        ("mines", "floor_fraction=0", "`floor_fraction`"),
        ("blobs", "density=0", "`density`"),
        ("cave", "passes.0.order=in_place passes.0.min_wide_walls=3", "`passes.0.min_wide_walls`"),
        (
            "cave",
            r#"width=16384 height=16384 passes=[{"steps":100},{"steps":100},{"steps":100}]"#,
            "`steps`",
        ),
        ("cave", r#"pins=["."]"#, "`pins` has floor at (0, 0)"),
        ("cave", r#"width=5 pins=["","?????#"]"#, "`pins` has a cell at (5, 1)"),
        ("cave", r#"pins=["","?.#.","?##"]"#, "cut off"),
    ] {
        let error = recipe(preset, 1, settings).build().unwrap_err();
        assert!(
            error.to_string().contains(name) && error.kind() != ErrorKind::Internal,
            "{settings}: {error}"
        );
    }
}

#[test]
fn a_cancelled_build_stops() {
    assert_eq!(
        recipe("cave", 1, "").build_cancellable(&true.into()).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}
