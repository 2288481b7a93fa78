//! The `mines` preset: NetHack's Gnomish Mines.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::grid_settings::GridSettings;
use super::postprocess::PostprocessSettings;
use crate::automaton::{Alive, Counts, Order};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::grid::CancellationToken;
use crate::level::steps::automaton_pass::Pass;
use crate::level::steps::random_fill;
use crate::level::{BuildContext, Candidate, CommonSettings, LevelGenerator};
use crate::map::Map;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct Mines {
    #[serde(flatten)]
    #[default(GridSettings::new(80, 21))]
    grid_settings: GridSettings,
    /// The fraction of (width - 2) x (height - 1) cells that start as floor.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.4]
    floor_fraction: f64,
    /// Run pass 2, which makes edges spiky rather than bubbly.
    #[default = true]
    spiky: bool,
    #[serde(flatten)]
    #[default(PostprocessSettings::with_join_defaults(4, 1))]
    postprocess: PostprocessSettings,
    #[serde(flatten)]
    common: CommonSettings,
}

impl Mines {
    /// NetHack never uses its first column, and keeps the second as the border.
    fn interior(&self) -> Rect {
        self.grid_settings.interior(1)
    }

    fn floor_count(&self) -> usize {
        let cell_count = u64::from(self.grid_settings.width.saturating_sub(2))
            * u64::from(self.grid_settings.height - 1);
        // Integer arithmetic, so that rounding down is exact.
        (cell_count * (self.floor_fraction * 1e4).round() as u64 / 10_000) as usize
    }
}

impl LevelGenerator for Mines {
    fn common(&self) -> &CommonSettings {
        &self.common
    }

    fn validate(&self, cancellation: CancellationToken) -> Result<u64> {
        let cell_count = self.grid_settings.validate(self.interior(), &self.common)?;
        self.postprocess.check_pins(&self.grid_settings, self.interior(), cancellation)?;
        Ok(cell_count)
    }

    fn get_min_size(&self) -> Result<[u32; 2]> {
        Ok([self.grid_settings.width, self.grid_settings.height])
    }

    fn repair(&self, map: &mut Map, context: &mut BuildContext) -> Result<bool> {
        self.postprocess.repair(map, &self.grid_settings, &self.common, context)
    }

    fn generate(&self, context: &mut BuildContext) -> Result<Candidate> {
        let mut grid = self.grid_settings.create_solid_grid(self.interior())?;
        random_fill::carve_exact_count(
            &mut grid,
            self.interior(),
            self.floor_count(),
            &mut context.create_random("fill"),
            context.cancellation,
        )?;
        context.record_stage("fill", "A fixed number of random cells become floor.", &grid)?;

        let mut pass = |name: &str, help: &str, birth, survive, order| {
            let pass = Pass {
                rule: Counts { birth, survive },
                alive: Alive::Floor,
                order,
                ..Pass::default()
            };
            pass.run_steps(name, help, &mut grid, self.grid_settings.wrap, context)
        };
        let (three_or_more, five_or_more, not_five) = (0b1_1111_1000, 0b1_1110_0000, 0b1_1101_1111);
        let help =
            "One cell at a time: 2 or fewer floor neighbours make wall, 5 or more make floor.";
        pass("pass 1", help, five_or_more, three_or_more, Order::InPlace)?;
        if self.spiky {
            pass(
                "pass 2",
                "Exactly 5 floor neighbours make wall, which breaks up smooth edges.",
                0,
                not_five,
                Order::AtOnce,
            )?;
        }
        for name in ["pass 3", "pass 4"] {
            pass(
                name,
                "2 or fewer floor neighbours make wall, which clears isolated floor.",
                0,
                three_or_more,
                Order::AtOnce,
            )?;
        }
        self.postprocess.finish_cave(
            grid,
            &self.grid_settings,
            &self.common,
            "raise `floor_fraction`",
            context,
        )
    }
}
