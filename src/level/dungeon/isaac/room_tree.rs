//! Grows the tree of rooms outward from the start.

use std::collections::VecDeque;

use super::plan_grid::{EMPTY, OUTSIDE, PlanGrid, RoomShape};
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::map::LinkKind;

/// An empty square, `to`, adjacent to a room's square, `from`.
#[derive(Clone, Copy)]
struct GrowthCandidate {
    from: Point,
    to: Point,
}

/// Grows up to `rooms` rooms, breadth first. The first branch grows depth first to `min_depth`.
pub fn grow_room_tree(
    size: [u32; 2],
    rooms: u32,
    min_depth: u32,
    big_rooms: f64,
    random: &mut Random,
) -> PlanGrid {
    let mut plan_grid = PlanGrid::new(size, rooms);
    let (mut candidates, mut deferred) =
        (VecDeque::with_capacity(32), Vec::with_capacity(2 * rooms as usize));
    let start = RoomShape::single(Point::new(size[0] as i32 / 2, (size[1] as i32 - 1) / 2));
    plan_grid.add_room(start, None);
    push_candidates(&plan_grid, start, &mut candidates, random);
    let mut depth = 0;
    while plan_grid.rooms.len() < rooms as usize {
        // Where the original game restarts, this takes a candidate that was randomly skipped.
        let (candidate, is_forced) =
            match if depth < min_depth { candidates.pop_back() } else { candidates.pop_front() } {
                Some(candidate) => (candidate, depth < min_depth),
                None => match random.remove_random(&mut deferred) {
                    Some(candidate) => (candidate, true),
                    None => break,
                },
            };
        if !is_forced && random.draw_below(2) == 0 {
            deferred.push(candidate);
            continue;
        }
        let (parent, single) =
            (plan_grid.get_room(candidate.from), RoomShape::single(candidate.to));
        if !can_place(&plan_grid, candidate.to, parent) {
            continue;
        }
        let big = random
            .draw_bool(big_rooms)
            .then(|| find_big_shape(&plan_grid, candidate.to, parent, random));
        let shape = big.flatten().unwrap_or(single);
        let room = plan_grid.add_room(shape, Some(parent));
        plan_grid.link_squares(candidate.from, candidate.to, LinkKind::Open);
        depth = depth.max(plan_grid.get_depth(room));
        push_candidates(&plan_grid, shape, &mut candidates, random);
    }
    plan_grid
}

fn push_candidates(
    plan_grid: &PlanGrid,
    shape: RoomShape,
    candidates: &mut VecDeque<GrowthCandidate>,
    random: &mut Random,
) {
    let first = random.draw_below(4) as usize;
    for from in shape.squares() {
        let neighbours = (first..first + 4).map(|side| from + Point::SIDES[side % 4]);
        candidates.extend(
            neighbours
                .filter(|&to| plan_grid.get_room(to) == EMPTY)
                .map(|to| GrowthCandidate { from, to }),
        );
    }
}

/// Whether a square is empty and touches no room but `parent`.
fn can_place(plan_grid: &PlanGrid, square: Point, parent: u32) -> bool {
    plan_grid.get_room(square) == EMPTY
        && plan_grid
            .get_neighbours(square)
            .iter()
            .fold(true, |fits, &room| fits & (room >= OUTSIDE || room == parent))
}

/// Tries three random big shapes, and returns the first that covers `square` and fits.
fn find_big_shape(
    plan_grid: &PlanGrid,
    square: Point,
    parent: u32,
    random: &mut Random,
) -> Option<RoomShape> {
    const SHAPES: [(u32, u32, bool); 6] =
        [(2, 1, false), (2, 1, false), (1, 2, false), (2, 2, false), (2, 2, true), (2, 2, true)];
    let mut tries = (0..3).map(|_| {
        let (width, height, is_l) = SHAPES[random.draw_below(SHAPES.len() as u32) as usize];
        let corner =
            square - Point::new(random.draw_below(width) as i32, random.draw_below(height) as i32);
        let notch = is_l
            .then(|| corner + Point::new(random.draw_below(2) as i32, random.draw_below(2) as i32));
        RoomShape { block: Rect::new(corner.x, corner.y, width, height), notch }
    });
    tries.find(|shape| {
        shape.notch != Some(square)
            && shape.squares().all(|square| can_place(plan_grid, square, parent))
    })
}
