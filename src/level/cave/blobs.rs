//! The `blobs` preset: rounded chambers, by morphological closing and opening of random points.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::grid_settings::GridSettings;
use super::postprocess::PostprocessSettings;
use crate::base::error::Result;
use crate::grid::{BitPlane, CancellationToken, Grid};
use crate::level::steps::random_fill;
use crate::level::{BuildContext, Candidate, CommonSettings, LevelGenerator};
use crate::map::Map;

/// The number of points scattered between two cancellation checks.
const POINT_BATCH_SIZE: usize = 1 << 16;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct Blobs {
    #[serde(flatten)]
    #[default(GridSettings::new(80, 50))]
    grid_settings: GridSettings,
    /// The number of scattered points per cell.
    #[schemars(range(min = 0, max = 0.25))]
    #[default = 0.068]
    density: f64,
    /// The radius by which each point is dilated, in cells.
    #[schemars(range(min = 1, max = 64))]
    #[default = 3]
    radius: u32,
    /// How much further than `radius` the floor is then eroded. Below 0, isolated points survive.
    #[schemars(range(min = -64, max = 64))]
    #[default = 0]
    delta: i32,
    /// Floor that cannot contain a disc of this radius is removed.
    #[schemars(range(min = 0, max = 64))]
    #[default = 2]
    min_radius: u32,
    #[serde(flatten)]
    postprocess: PostprocessSettings,
    #[serde(flatten)]
    common: CommonSettings,
}

impl LevelGenerator for Blobs {
    fn common(&self) -> &CommonSettings {
        &self.common
    }

    fn validate(&self, cancellation: CancellationToken) -> Result<u64> {
        let cell_count =
            self.grid_settings.validate(self.grid_settings.interior(0), &self.common)?;
        self.postprocess.check_pins(
            &self.grid_settings,
            self.grid_settings.interior(0),
            cancellation,
        )?;
        Ok(cell_count)
    }

    fn get_min_size(&self) -> Result<[u32; 2]> {
        Ok([self.grid_settings.width, self.grid_settings.height])
    }

    fn repair(&self, map: &mut Map, context: &mut BuildContext) -> Result<bool> {
        self.postprocess.repair(map, &self.grid_settings, &self.common, context)
    }

    fn generate(&self, context: &mut BuildContext) -> Result<Candidate> {
        let (interior, wraps) = (self.grid_settings.interior(0), self.grid_settings.wrap);
        let mut grid = self.grid_settings.create_solid_grid(interior)?;
        let pinned = grid.floor.try_clone()?;
        let (mut random, cancellation) = (context.create_random("fill"), context.cancellation);
        let mut record_shape = |name, help, shape: &BitPlane, grid: &mut Grid| {
            grid.floor.combine(&pinned, |_, pinned| pinned);
            random_fill::carve_shape(grid, shape.try_clone()?);
            context.record_stage(name, help, grid)
        };

        let mut shape = grid.floor.try_new_zeroed()?;
        let point_count = (interior.area() as f64 * self.density).ceil() as usize;
        for first in (0..point_count).step_by(POINT_BATCH_SIZE) {
            cancellation.check()?;
            for _ in first..point_count.min(first + POINT_BATCH_SIZE) {
                shape.set(random_fill::draw_random_point(interior, &mut random), true);
            }
        }
        record_shape("scatter", "Random points become floor.", &shape, &mut grid)?;

        shape = shape.dilate(self.radius, wraps, cancellation)?;
        record_shape("grow", "Each point is dilated into a disc.", &shape, &mut grid)?;

        shape = shape.erode(self.radius.saturating_add_signed(self.delta), wraps, cancellation)?;
        record_shape(
            "shrink",
            "The floor is eroded, and remains only where discs had merged.",
            &shape,
            &mut grid,
        )?;

        // Uses the floor, already clipped to the border, so that chambers are rounded there too.
        shape = grid.floor.try_clone()?.erode(self.min_radius, wraps, cancellation)?.dilate(
            self.min_radius,
            wraps,
            cancellation,
        )?;
        record_shape(
            "round",
            "The floor is eroded and dilated, which removes thin parts.",
            &shape,
            &mut grid,
        )?;

        self.postprocess.finish_cave(
            grid,
            &self.grid_settings,
            &self.common,
            "raise `density` or `radius`",
            context,
        )
    }
}
