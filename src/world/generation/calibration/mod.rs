//! Places the start, and finds the bias that gives the target sea fraction.

mod sea_check;

use sea_check::MAX_SEA_ERROR;

use super::patch_lattice::PatchLattice;
use super::terrain::{Terrain, TerrainNoise};
use crate::base::error::{Error, Result, error};
use crate::world::settings::Settings;

/// Every tile is counted in a world of up to this many.
const MAX_COUNTED_TILES: i64 = 1 << 18;
/// A larger world is sampled on this many mutually offset grids. For independent samples the
/// standard error is at most 0.16 points.
const GRID_COUNT: i32 = 48;
const GRID_SAMPLES: i32 = 2048;
const MIN_LINE_COUNT: i32 = 16;
/// A bias of this size makes all land or all sea.
const MAX_BIAS: f32 = 16.0;
/// The search ends when the fraction is this close to the target.
const PRECISION: f64 = 0.0004;
/// The maximum accepted difference between the estimated fraction and the target.
const TOLERANCE: f64 = 0.005;
/// In a tiny world one bay can exceed the tolerance, so up to this many noise seeds are tried.
const MAX_ATTEMPTS: u32 = 16;
/// The maximum number of measurements of a thin world, each but the last followed by a correction.
const MAX_MEASUREMENT_COUNT: u32 = 8;
/// Start candidates are spaced at the start radius divided by the first, and number at most the
/// second.
const START_STEPS: i32 = 4;
const START_CANDIDATES: i32 = 512;

enum SeaFractionEstimator {
    Counted(Vec<([i32; 2], PatchLattice)>),
    Sampled(Vec<TerrainNoise>),
}

impl Terrain {
    pub fn new(settings: &Settings, seed: u64) -> Result<Self> {
        let target = settings.sea_fraction;
        let mut nearest = 0.0;
        for attempt in 0..MAX_ATTEMPTS {
            let mut terrain = Self::create_uncalibrated(settings, seed, attempt);
            let estimator = SeaFractionEstimator::new(&terrain);
            terrain.bisect_bias(&estimator, target, 8, MAX_BIAS);
            terrain.place_start();
            // The coarse bias is nearly always close, unless raising the land at the start changed
            // the fraction.
            for (reach, tolerance) in [(0.1, PRECISION), (2.0 * MAX_BIAS, TOLERANCE)] {
                nearest = terrain.bisect_bias(&estimator, target, 1, reach);
                if (nearest - target).abs() <= tolerance {
                    if matches!(estimator, SeaFractionEstimator::Sampled(_)) && terrain.is_thin() {
                        terrain.correct_bias(&estimator, seed, target)?;
                    }
                    return Ok(terrain);
                }
            }
            if matches!(estimator, SeaFractionEstimator::Sampled(_)) {
                break;
            }
        }
        Err(create_unreachable_error(target, nearest))
    }

    /// Recalibrates until the finished tiles have the `target` sea fraction. If they already do,
    /// the bias is unchanged.
    fn correct_bias(
        &mut self,
        estimator: &SeaFractionEstimator,
        seed: u64,
        target: f64,
    ) -> Result<()> {
        let (mut survey_target, mut fraction) = (target, target);
        for _ in 0..MAX_MEASUREMENT_COUNT {
            let measurement = self.measure_sea(seed, target);
            fraction = measurement.fraction;
            if (fraction - target).abs() + measurement.uncertainty <= MAX_SEA_ERROR {
                return Ok(());
            }
            survey_target -= fraction - target;
            self.bisect_bias(estimator, survey_target, 1, MAX_BIAS);
        }
        Err(create_unreachable_error(target, fraction))
    }

    /// Bisects within `reach` of the current bias, using every `stride`-th grid. Returns the
    /// fraction.
    fn bisect_bias(
        &mut self,
        estimator: &SeaFractionEstimator,
        target: f64,
        stride: usize,
        reach: f32,
    ) -> f64 {
        let (mut low, mut high) = (self.bias - reach, self.bias + reach);
        let mut best = (0.0, f64::INFINITY);
        for _ in 0..20 {
            self.bias = (low + high) / 2.0;
            let fraction = estimator.estimate_fraction(self, stride);
            if (fraction - target).abs() < (best.1 - target).abs() {
                best = (self.bias, fraction);
            }
            if (fraction - target).abs() <= PRECISION {
                break;
            }
            *(if fraction > target { &mut low } else { &mut high }) = self.bias;
        }
        self.bias = best.0;
        best.1
    }

    /// Moves the start along its row to where the land needs the least raising and a coast is near.
    /// The raised area is then seldom visible, and the player has a sea and rivers to find.
    fn place_start(&mut self) {
        let step = (self.start_radius as i32 / START_STEPS).max(1);
        let candidates = (self.size[0] / step).min(START_CANDIDATES);
        let xs = (-START_STEPS..candidates + START_STEPS).map(|index| index * step).collect();
        let ys = (-START_STEPS..=START_STEPS).map(|index| self.start[1] + index * step).collect();
        let continents = self.sample_noise(xs, ys).continents;
        let compute_cost = |candidate: i32| {
            let offsets = -START_STEPS..=START_STEPS;
            let lowest = (offsets.clone().flat_map(|y| offsets.clone().map(move |x| [x, y])))
                .filter(|[x, y]| x * x + y * y <= START_STEPS * START_STEPS + 1)
                .map(|[x, y]| {
                    continents.row((y + START_STEPS) as usize)
                        [(candidate + x + START_STEPS) as usize]
                })
                .fold(f32::INFINITY, f32::min);
            (lowest + self.bias - 0.2).abs()
        };
        let costs = (0..candidates).map(|candidate| (compute_cost(candidate), candidate));
        self.start[0] = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1 * step);
    }
}

fn create_unreachable_error(target: f64, nearest: f64) -> Error {
    let (limit, setting) =
        if nearest > target { ("least", "polar_fraction") } else { ("most", "dry_radius") };
    error!(
        Impossible,
        "`sea_fraction` is {target}, but this world has at {limit} {nearest:.2}; \
         change it, or lower `{setting}`"
    )
}

impl SeaFractionEstimator {
    fn new(terrain: &Terrain) -> Self {
        let [width, height] = terrain.size;
        if terrain.get_area() <= MAX_COUNTED_TILES {
            let add_lattice = |origin| (origin, PatchLattice::new(terrain, origin, 0));
            return Self::Counted(terrain.iterate_patch_origins().map(add_lattice).collect());
        }
        let ideal_column_count =
            (f64::from(GRID_SAMPLES) * f64::from(width) / f64::from(height)).sqrt() as i32;
        let columns = (ideal_column_count / MIN_LINE_COUNT * MIN_LINE_COUNT)
            .clamp(MIN_LINE_COUNT, GRID_SAMPLES / MIN_LINE_COUNT);
        let list_positions = |size: i32, count: i32, shift: i32| {
            let position = |line: i32| {
                let half_steps = i64::from(2 * (line * GRID_COUNT + shift) + 1);
                (half_steps * i64::from(size) / i64::from(2 * count * GRID_COUNT)) as i32
            };
            (0..count).map(position).collect()
        };
        // Shifts of (n, 13n) spread evenly over a cell of the grid.
        let grid = |index| {
            let rows = list_positions(height, GRID_SAMPLES / columns, index * 13 % GRID_COUNT);
            terrain.sample_noise(list_positions(width, columns, index), rows)
        };
        Self::Sampled((0..GRID_COUNT).map(grid).collect())
    }

    fn estimate_fraction(&self, terrain: &Terrain, stride: usize) -> f64 {
        let (mut sea_count, mut total_count) = (0, 0);
        match self {
            Self::Counted(lattices) => {
                total_count = terrain.get_area() as usize;
                for (origin, lattice) in lattices {
                    sea_count += terrain.count_sea_tiles(*origin, lattice);
                }
            }
            Self::Sampled(grids) => {
                for shore in grids.iter().step_by(stride).map(|noise| terrain.compute_shore(noise))
                {
                    total_count += shore.width * shore.height;
                    for y in 0..shore.height {
                        sea_count += shore.row(y).iter().map(|&it| u32::from(it < 0.0)).sum::<u32>()
                            as usize;
                    }
                }
            }
        }
        sea_count as f64 / total_count as f64
    }
}
