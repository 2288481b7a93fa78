//! The automaton compared with a per-cell reference.

mod common;

use proptest::prelude::*;
use tilewright::automaton::{Alive, Counts, Order, Rule};
use tilewright::{Cell, Edge, ErrorKind, Grid, simd};

fn reference_step(cells: &mut [u8], width: i32, height: i32, rule: &Rule) {
    let before = cells.to_vec();
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let source = if rule.order == Order::InPlace { &*cells } else { &before };
        let is_wall = |x: i32, y: i32| {
            let (x, y) = match rule.edge {
                _ if (0..width).contains(&x) && (0..height).contains(&y) => (x, y),
                Edge::Floor => return false,
                Edge::Wall => return true,
                Edge::Nearest => (x.clamp(0, width - 1), y.clamp(0, height - 1)),
                Edge::Wrap => (x.rem_euclid(width), y.rem_euclid(height)),
            };
            source[(y * width + x) as usize] & 1 == 1
        };
        let walls = |radius: i32| {
            let block =
                (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy)));
            block.filter(|&(dx, dy)| (dx * dy).abs() < 4 && is_wall(x + dx, y + dy)).count() as u32
        };
        let wall_lives = rule.alive == Alive::Wall;
        let wall_neighbours = walls(1) - u32::from(is_wall(x, y));
        let live_neighbours = if wall_lives { wall_neighbours } else { 8 - wall_neighbours };
        let counts =
            if is_wall(x, y) == wall_lives { rule.counts.survive } else { rule.counts.birth };
        let lives = counts >> live_neighbours & 1 == 1;
        let wall =
            lives == wall_lives || (rule.min_wide_walls > 0 && walls(2) < rule.min_wide_walls);
        let cell = &mut cells[(y * width + x) as usize];
        if *cell < 2 {
            *cell = wall.into();
        }
    }
}

fn rules() -> impl Strategy<Value = Rule> {
    let counts = prop_oneof![1 => Just(Counts::STANDARD), 3 => (0..512u32, 0..512u32).prop_map(|(birth, survive)| Counts { birth, survive })];
    let modes = prop_oneof![
        Just((Order::AtOnce, 0)),
        Just((Order::InPlace, 0)),
        (Just(Order::AtOnce), 1..=21u32)
    ];
    (counts, any::<bool>(), 0..4usize, modes).prop_map(
        |(counts, wall, edge, (order, min_wide_walls))| {
            let alive = if wall { Alive::Wall } else { Alive::Floor };
            Rule { counts, alive, edge: Edge::ALL[edge], order, min_wide_walls }
        },
    )
}

/// Sizes from 1 x 1 to either side of each word, vector and block boundary.
fn sizes() -> impl Strategy<Value = (u32, u32)> {
    let near_boundary = || {
        (prop::sample::select(vec![64u32, 128, 256, 512, 576]), 0..9u32)
            .prop_map(|(boundary, offset)| boundary + offset - 6)
    };
    prop_oneof![
        (1..8u32, 1..8u32),
        (near_boundary(), 1..8u32),
        (1..8u32, near_boundary()),
        (58..70u32, 58..70u32),
        (1..140u32, 1..200u32)
    ]
}

fn random_cells(count: u32, seed: u64, wall_eighths: u64) -> Vec<u8> {
    let cell = |index: u32| {
        let bits = xxhash_rust::xxh64::xxh64(&index.to_le_bytes(), seed);
        u8::from(bits % 8 < wall_eighths) | u8::from(bits >> 61 == 0) << 1
    };
    (0..count).map(cell).collect()
}

fn check_against_reference(width: u32, height: u32, cells: &[u8], rule: &Rule, steps: u32) {
    let mut expected = cells.to_vec();
    (0..steps).for_each(|_| reference_step(&mut expected, width as i32, height as i32, rule));
    for (name, level) in simd::levels() {
        simd::with_level(level, || {
            let mut grid = Grid::from_cells(cells, width, height).unwrap();
            grid.step(rule, steps).unwrap();
            assert!(grid.to_cells().unwrap() == expected, "cells differ at {name}");
            assert!(
                grid == Grid::from_cells(&expected, width, height).unwrap(),
                "stray bits outside the map at {name}"
            );
        });
    }
}

proptest! {
    #![proptest_config(common::seeded(common::sweep(2500)))]

    #[test]
    fn steps_equal_the_reference((width, height) in sizes(), rule in rules(), steps in 0..4u32, seed: u64, wall_eighths in 1..8u64) {
        check_against_reference(width, height, &random_cells(width * height, seed, wall_eighths), &rule, steps);
    }

    #[test]
    fn rule_text_round_trips(birth in 0..512u32, survive in 0..512u32) {
        let counts = Counts { birth, survive };
        prop_assert_eq!(counts.to_string().parse(), Ok(counts));
    }
}

#[test]
fn the_widest_map_equals_the_reference() {
    for edge in Edge::ALL {
        let rule = Rule { counts: "B36/S23".parse().unwrap(), edge, ..Rule::STANDARD };
        check_against_reference(16_384, 14, &random_cells(16_384 * 14, 1, 4), &rule, 2);
    }
}

#[test]
fn a_glider_circles_a_torus() {
    let mut cells = vec![0; 70 * 10];
    [1, 72, 140, 141, 142].iter().for_each(|&index| cells[index] = 1);
    let mut grid = Grid::from_cells(&cells, 70, 10).unwrap();
    let life = Rule { counts: "B3/S23".parse().unwrap(), edge: Edge::Wrap, ..Rule::STANDARD };
    grid.step(&life, 4 * 35).unwrap();
    assert_ne!(grid.to_cells().unwrap(), cells);
    grid.step(&life, 4 * 35).unwrap();
    assert_eq!(grid.to_cells().unwrap(), cells);
}

#[test]
fn rule_text_accepts_common_notations() {
    for text in
        ["B5678/S45678", "b5678/s45678", "S45678/B5678", "B5678S45678", " B 5,6,7,8 / S 8 7 6 5 4 "]
    {
        assert_eq!(text.parse(), Ok(Counts::STANDARD), "{text}");
    }
    assert_eq!("B/S".parse(), Ok(Counts { birth: 0, survive: 0 }));
    for text in ["", "23/3", "B3", "B9/S1", "B3/B3/S2", "B3/S2/4", "B3//S2", "B3/S2x"] {
        assert!(text.parse::<Counts>().unwrap_err().to_string().contains("`rule`"), "{text}");
    }
}

#[test]
fn too_much_work_is_refused() {
    let mut grid = Grid::new(16_384, 16_384, Cell::PermanentWall).unwrap();
    let error = grid.step(&Rule::STANDARD, 257).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("`steps` is 257"), "{error}");
}
