//! Cellular automata on bit planes.

mod bit_sliced_logic;
mod rule;
mod step_at_once;
mod step_in_place;
mod two_radius_test;

pub use rule::{Alive, Counts, Order, Rule};

use crate::base::error::{Result, ensure};
use crate::grid::Grid;

/// The maximum number of steps in one call.
pub const MAX_STEPS: u32 = 100_000;
/// The maximum of cells times steps in one call: 256 steps of the largest map.
pub const MAX_WORK: u64 = 1 << 36;

/// The maximum number of steps in one call, on a map of `cell_count` cells.
pub(crate) fn get_max_steps(cell_count: u64) -> u64 {
    (MAX_WORK / cell_count.max(1)).min(MAX_STEPS.into())
}

impl Grid {
    /// Runs `steps` steps of an automaton. On error the grid is unchanged.
    pub fn step(&mut self, rule: &Rule, steps: u32) -> Result<()> {
        rule.check()?;
        let (cell_count, max_steps) = (self.area(), get_max_steps(self.area() as u64));
        ensure!(
            u64::from(steps) <= max_steps,
            Limit,
            "`steps` is {steps}, but the limit for a map of {cell_count} cells is {max_steps}"
        );
        match rule.order {
            Order::AtOnce => step_at_once::run_steps(self, rule, steps),
            Order::InPlace => step_in_place::run_steps(self, rule, steps),
        }
    }
}
