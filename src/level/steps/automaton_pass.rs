//! Runs cellular automaton passes.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use crate::automaton::{self, Alive, Counts, Order, Rule};
use crate::base::error::{Result, ensure};
use crate::grid::{Edge, Grid};
use crate::level::context::check_stage_bytes;
use crate::level::{BuildContext, CommonSettings};

/// The maximum number of passes in a recipe.
pub const MAX_PASSES: u32 = 32;
/// This many of the slowest automaton steps cost about as much as the rest of a cave build.
const STEPS_PER_CAVE: u64 = 8;

/// A number of steps of one automaton.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
#[serde(default)]
pub struct Pass {
    /// The counts of live neighbours at which a cell is born (B) and survives (S).
    #[schemars(with = "String", length(max = 64), extend("format" = "automaton_rule"))]
    #[default(Counts::STANDARD)]
    pub rule: Counts,
    /// The number of times that the rule runs.
    #[schemars(range(min = 0, max = 100))]
    #[default = 1]
    pub steps: u32,
    /// The kind of cell that the rule counts as alive.
    #[default(Alive::Wall)]
    pub alive: Alive,
    /// What lies outside the map. A map that wraps ignores this.
    pub edge: Edge,
    /// The order in which cells are updated.
    #[default(Order::AtOnce)]
    pub order: Order,
    /// A cell also becomes wall if fewer than this many of the 21 cells around it are walls. 0 is off.
    #[schemars(range(min = 0, max = 21))]
    pub min_wide_walls: u32,
}

impl Pass {
    /// Steps of the standard rule.
    pub fn standard(steps: u32) -> Self {
        Self { steps, ..Self::default() }
    }

    /// Rejects an invalid pass by index, and too many steps for a map of `cell_count` cells.
    pub fn validate_passes(passes: &[Self], cell_count: u64) -> Result<()> {
        for (index, Self { min_wide_walls, order, .. }) in passes.iter().enumerate() {
            ensure!(
                *min_wide_walls == 0 || *order == Order::AtOnce,
                Recipe,
                "`passes.{index}.min_wide_walls` is {min_wide_walls}, but must be 0 when \
                 `passes.{index}.order` is in_place"
            );
        }
        let (step_count, max_steps) =
            (Self::count_steps(passes), automaton::get_max_steps(cell_count));
        ensure!(
            step_count <= max_steps,
            Limit,
            "`passes` has {step_count} `steps` in total, but the limit for a map of {cell_count} \
             cells is {max_steps}"
        );
        Ok(())
    }

    /// Rejects `stages` if the stages of the passes alone would exceed the memory limit.
    pub fn check_stages(passes: &[Self], cell_count: u64, common: &CommonSettings) -> Result<()> {
        // A stage stores two bits for each cell.
        check_stage_bytes(u64::from(common.stages) * Self::count_steps(passes) * cell_count / 4)
    }

    fn count_steps(passes: &[Self]) -> u64 {
        passes.iter().map(|pass| u64::from(pass.steps)).sum()
    }

    /// The approximate factor by which `passes` multiply the cost of a cell.
    pub fn get_cost_factor(passes: &[Self]) -> u64 {
        1 + Self::count_steps(passes) / STEPS_PER_CAVE
    }

    /// Runs the pass, with a stage after each step.
    pub fn run_steps(
        &self,
        name: impl fmt::Display,
        help: impl fmt::Display,
        grid: &mut Grid,
        wraps: bool,
        context: &mut BuildContext,
    ) -> Result<()> {
        let rule = self.to_rule(wraps);
        for step in 1..=self.steps {
            grid.step(&rule, 1)?;
            match self.steps {
                1 => context.record_stage(&name, &help, grid)?,
                _ => context.record_stage(format_args!("{name}, step {step}"), &help, grid)?,
            }
        }
        Ok(())
    }

    fn to_rule(&self, wraps: bool) -> Rule {
        let edge = if wraps { Edge::Wrap } else { self.edge };
        Rule {
            counts: self.rule,
            alive: self.alive,
            edge,
            order: self.order,
            min_wide_walls: self.min_wide_walls,
        }
    }
}

/// The help text of the pass's stages.
impl fmt::Display for Pass {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.rule, self.alive) {
            (Counts::STANDARD, _) => {
                write!(formatter, "Each cell takes the majority state of its 3 x 3 block")?
            }
            (rule, Alive::Floor) => write!(formatter, "Floor is born and survives by {rule}")?,
            (rule, Alive::Wall) => write!(formatter, "Wall is born and survives by {rule}")?,
        }
        formatter.write_str(if self.min_wide_walls > 0 {
            ", and walls are added in wide open space."
        } else {
            "."
        })
    }
}
