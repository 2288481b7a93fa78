//! The `cave` and `roguebasin` presets: a random or noise fill, smoothed by cellular automata.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::grid_settings::GridSettings;
use super::postprocess::PostprocessSettings;
use crate::base::error::Result;
use crate::grid::{CancellationToken, Edge, Grid};
use crate::level::steps::automaton_pass::{MAX_PASSES, Pass};
use crate::level::steps::{noise_fill, random_fill};
use crate::level::{BuildContext, Candidate, CommonSettings, LevelGenerator};
use crate::map::Map;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct Cave {
    #[serde(flatten)]
    #[default(GridSettings::new(80, 50))]
    grid_settings: GridSettings,
    /// The source of the initial walls.
    fill: Fill,
    /// The fraction of cells that start as wall.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.45]
    wall_fraction: f64,
    /// For noise fills: the size of the noise's features, in cells.
    #[schemars(range(min = 4, max = 1024))]
    #[default = 12]
    wavelength: u32,
    /// For noise fills: the fraction of cells flipped at random, which roughens the walls.
    #[schemars(range(min = 0, max = 0.5))]
    #[default = 0.25]
    grain: f64,
    /// The automata that shape the fill, in order.
    #[schemars(length(max = MAX_PASSES))]
    #[default(vec![Pass::standard(5)])]
    passes: Vec<Pass>,
    #[serde(flatten)]
    postprocess: PostprocessSettings,
    #[serde(flatten)]
    common: CommonSettings,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Fill {
    /// Each cell is chosen independently.
    #[default]
    Random,
    /// Perlin noise: winding passages.
    Perlin,
    /// Simplex noise: shorter, more even bends.
    Simplex,
    /// Worley noise: round chambers.
    Worley,
}

impl Cave {
    pub fn roguebasin() -> Self {
        // Cells off the map are not counted as walls.
        let two_radius_pass = Pass { edge: Edge::Floor, min_wide_walls: 3, ..Pass::standard(4) };
        Self {
            wall_fraction: 0.4,
            passes: vec![two_radius_pass, Pass::standard(3)],
            ..Self::default()
        }
    }

    fn fill_grid(&self, grid: &mut Grid, context: &mut BuildContext) -> Result<()> {
        let mut random = context.create_random("fill");
        let (grid_settings, wavelength, floor_fraction) =
            (&self.grid_settings, self.wavelength, 1.0 - self.wall_fraction);
        let noise = match self.fill {
            Fill::Random => {
                random_fill::flip_random_cells(
                    &mut grid.floor,
                    &grid.free,
                    floor_fraction,
                    &mut random,
                );
                return context.record_stage("fill", "Each cell is wall or floor at random.", grid);
            }
            Fill::Perlin => noise_fill::PERLIN,
            Fill::Simplex => noise_fill::SIMPLEX,
            Fill::Worley => noise_fill::WORLEY,
        };
        let shape = noise_fill::threshold_noise(
            noise,
            [grid_settings.width, grid_settings.height],
            grid_settings.wrap,
            wavelength,
            floor_fraction,
            &mut random,
            context.cancellation,
        )?;
        random_fill::carve_shape(grid, shape);
        random_fill::flip_random_cells(&mut grid.floor, &grid.free, self.grain, &mut random);
        context.record_stage(
            "fill",
            "Cells are floor where the noise is low, and some are flipped at random.",
            grid,
        )
    }
}

impl LevelGenerator for Cave {
    fn common(&self) -> &CommonSettings {
        &self.common
    }

    fn validate(&self, cancellation: CancellationToken) -> Result<u64> {
        let cell_count =
            self.grid_settings.validate(self.grid_settings.interior(0), &self.common)?;
        Pass::validate_passes(&self.passes, cell_count)?;
        Pass::check_stages(&self.passes, cell_count, &self.common)?;
        self.postprocess.check_pins(
            &self.grid_settings,
            self.grid_settings.interior(0),
            cancellation,
        )?;
        Ok(cell_count * Pass::get_cost_factor(&self.passes))
    }

    fn get_min_size(&self) -> Result<[u32; 2]> {
        Ok([self.grid_settings.width, self.grid_settings.height])
    }

    fn repair(&self, map: &mut Map, context: &mut BuildContext) -> Result<bool> {
        self.postprocess.repair(map, &self.grid_settings, &self.common, context)
    }

    fn generate(&self, context: &mut BuildContext) -> Result<Candidate> {
        let mut grid = self.grid_settings.create_solid_grid(self.grid_settings.interior(0))?;
        self.fill_grid(&mut grid, context)?;
        for (number, pass) in (1..).zip(&self.passes) {
            pass.run_steps(
                format_args!("pass {number}"),
                pass,
                &mut grid,
                self.grid_settings.wrap,
                context,
            )?;
        }
        self.postprocess.finish_cave(
            grid,
            &self.grid_settings,
            &self.common,
            "lower `wall_fraction`",
            context,
        )
    }
}
