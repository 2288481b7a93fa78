//! Per-cell reference implementations and helpers that the tests share.

#![allow(dead_code, reason = "each test program uses a part of this")]

use std::collections::VecDeque;

use proptest::test_runner::{Config, RngSeed};
use tilewright::{Edge, Map, Point, Recipe};

/// Settings for a property test that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// `base_count`, times the environment variable `TILEWRIGHT_SWEEP` if that is set.
pub fn sweep(base_count: u32) -> u32 {
    base_count * std::env::var("TILEWRIGHT_SWEEP").map_or(1, |factor| factor.parse().unwrap())
}

/// A recipe from settings written as `width=40 height=30`.
#[track_caller]
pub fn recipe(preset: &str, seed: u64, settings: &str) -> Recipe {
    let mut recipe = Recipe::new(preset, seed).unwrap();
    for setting in settings.split_whitespace() {
        let (key, value) = setting.split_once('=').unwrap();
        recipe.set(key, value).unwrap();
    }
    recipe
}

pub const UNREACHED: u32 = u32::MAX;

/// A walkability mask, with one flag for each cell.
#[derive(Clone)]
pub struct Floor {
    pub width: i32,
    pub height: i32,
    pub wraps: bool,
    pub open: Vec<bool>,
}

impl Floor {
    pub fn of(map: &Map) -> Self {
        let grid = map.grid();
        let open = grid.to_cells().unwrap().iter().map(|cell| cell & 1 == 0).collect();
        Self {
            width: grid.width() as i32,
            height: grid.height() as i32,
            wraps: map.edge() == Edge::Wrap,
            open,
        }
    }

    pub fn index(&self, Point { x, y }: Point) -> Option<usize> {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            return Some((y * self.width + x) as usize);
        }
        self.wraps
            .then(|| (y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize)
    }

    pub fn is_open(&self, point: Point) -> bool {
        self.index(point).is_some_and(|index| self.open[index])
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        tilewright::Rect::new(0, 0, self.width as u32, self.height as u32).points()
    }

    /// The positions (top-left cells) where a square agent of this side fits.
    pub fn for_agent(&self, side: u32) -> Self {
        let fits = |position: Point| {
            (0..side as i32)
                .all(|y| (0..side as i32).all(|x| self.is_open(position + Point::new(x, y))))
        };
        Self { open: self.points().map(fits).collect(), ..*self }
    }

    /// The BFS distance from `start` to each cell, or `UNREACHED`.
    pub fn distances(&self, start: Point) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.open.len()];
        let mut queue = VecDeque::new();
        if self.is_open(start) {
            distances[self.index(start).unwrap()] = 0;
            queue.push_back((start, 0));
        }
        while let Some((position, distance)) = queue.pop_front() {
            for next in Point::SIDES.map(|step| position + step) {
                if let Some(index) = self
                    .index(next)
                    .filter(|&index| self.open[index] && distances[index] == UNREACHED)
                {
                    distances[index] = distance + 1;
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }
}

/// Checks the guarantees of every level, and returns the agent's distances from the start.
/// `label` names the level in a failure.
#[track_caller]
pub fn check_level(map: &Map, clearance: u32, label: &dyn std::fmt::Debug) -> Vec<u32> {
    let floor = Floor::of(map);
    if !floor.wraps {
        let sides =
            (0..floor.height).flat_map(|y| [Point::new(0, y), Point::new(floor.width - 1, y)]);
        let mut border = sides.chain(
            (0..floor.width).flat_map(|x| [Point::new(x, 0), Point::new(x, floor.height - 1)]),
        );
        assert!(!border.any(|point| floor.is_open(point)), "the border has a gap: {label:?}");
    }
    let (start, exit) = (map.start(), map.exit());
    assert!(
        start != exit && [start, exit].iter().all(|&end| map.grid().get(end).is_some()),
        "bad start or exit: {label:?}"
    );
    let mut distances = floor.distances(start);
    let joined =
        floor.open.iter().zip(&distances).all(|(&open, &distance)| open == (distance != UNREACHED));
    assert!(joined, "some floor is cut off: {label:?}");
    if clearance > 1 {
        distances = floor.for_agent(clearance).distances(start);
    }
    assert!(
        distances[floor.index(exit).unwrap()] != UNREACHED,
        "the agent cannot reach the exit: {label:?}"
    );
    distances
}
