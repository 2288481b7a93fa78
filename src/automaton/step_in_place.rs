//! Sequential automaton steps: each cell reads the cells updated before it.
//!
//! The map is transposed, so that the update order runs along words. A cell then depends only on
//! its west neighbour: both possible outcomes are computed, and a prefix scan selects one.

use super::bit_sliced_logic::{
    Polynomial, TransitionLogic, full_add, shift_neighbours, sum_block, sum_row,
};
use super::rule::{Rule, TransitionTable};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::grid::{BitPlane, Edge, Grid};

pub fn run_steps(grid: &mut Grid, rule: &Rule, steps: u32) -> Result<()> {
    let (mut floor, free) = (grid.floor.transposed()?, grid.free.transposed()?);
    let transitions = rule.to_transition_table();
    let logic = Polynomial::new(transitions, |word| word);
    let (width, height) = (floor.width(), floor.height() as i32);
    if let Edge::Floor | Edge::Wall = rule.edge {
        floor.with_edge(rule.edge, 1, |floor| {
            (0..steps).flat_map(|_| 0..height).for_each(|y| step_row(floor, &free, y, &logic));
        });
    } else {
        // The margin mirrors cells that change during the step, so border cells are updated one at
        // a time.
        let mut inner = free.try_new_zeroed()?;
        inner.fill(floor.bounds().inset(1), true);
        inner.combine(&free, |inner, free| inner & free);
        let step_cell = |floor: &mut BitPlane, x, y| {
            step_cell(floor, &free, Point::new(x, y), rule.edge, transitions)
        };
        for y in (0..steps).flat_map(|_| 0..height) {
            if y == 0 || y == height - 1 || width <= 2 {
                (0..width as i32).for_each(|x| step_cell(&mut floor, x, y));
            } else {
                step_cell(&mut floor, 0, y);
                step_row(&mut floor, &inner, y, &logic);
                step_cell(&mut floor, width as i32 - 1, y);
            }
        }
    }
    grid.floor = floor.transposed()?;
    Ok(())
}

fn step_cell(
    floor: &mut BitPlane,
    free: &BitPlane,
    point: Point,
    edge: Edge,
    transitions: TransitionTable,
) {
    if free.get(point) {
        let was_floor = floor.get(point);
        let floor_neighbour_count =
            Point::AROUND.iter().filter(|&&step| floor.get_with_edge(point + step, edge)).count();
        floor.set(
            point,
            transitions.is_floor(was_floor, floor_neighbour_count as u32 + u32::from(was_floor)),
        );
    }
}

fn step_row(floor: &mut BitPlane, free: &BitPlane, y: i32, rule: &Polynomial<u64>) {
    let (start, stride, count) = (floor.row_start(y), floor.stride(), floor.row(0).len());
    let words = floor.words_mut();
    for index in start..start + count {
        let [above, middle, below] = [index - stride, index, index + stride]
            .map(|index| [words[index - 1], words[index], words[index + 1]]);
        let (old, [_, east]) = (middle[1], shift_neighbours(middle, 1));
        let [after_wall, after_floor] = [0, u64::MAX].map(|west| {
            let sum = sum_block(sum_row(above), full_add(west, old, east), sum_row(below));
            rule.compute_next(sum, old, free.words()[index])
        });
        words[index] = resolve_chain(after_wall, after_floor, middle[0] >> 63);
    }
}

/// Bit n is from `after_floor` if bit n - 1 of the result is set, else from `after_wall`.
fn resolve_chain(after_wall: u64, after_floor: u64, before: u64) -> u64 {
    // Each bit is `value ^ (propagate & an earlier bit)`. Each round doubles the distance to that
    // bit.
    let (mut value, mut propagate) = (after_wall, after_wall ^ after_floor);
    for distance in [1, 2, 4, 8, 16, 32] {
        value ^= propagate & value << distance;
        propagate &= !(!propagate << distance);
    }
    value ^ propagate & before.wrapping_neg()
}
