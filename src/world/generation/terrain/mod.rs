//! The continuous functions that define the terrain: the shore function and the land height.
//!
//! They are sampled on a lattice of nodes, 3 or 4 tiles apart, and tiles are interpolated.

mod elevation;

use crate::base::random::Random;
use crate::noise::{Field, Fractal};
use crate::world::sampling::axis_grid::{AxisGrid, NODE_STEP};
use crate::world::sampling::sample_grid::SampleGrid;
use crate::world::settings::Settings;
use crate::world::tile::LEVEL_HEIGHT;

/// A tile is interpolated from nodes closer than this, in tiles.
const NODE_REACH: f32 = 5.0;
/// The lattice would alias a shorter wavelength.
const MIN_WAVELENGTH: f64 = 12.0;
/// The rows that are forced to be sea, as a multiple of `polar_fraction`. At the defaults it
/// makes the polar sea alone more than 32% of all sea.
const POLAR_MARGIN: f64 = 1.1;
/// The amplitude of capes and bays, where that of continents is 1.
const BAY_AMPLITUDE: f32 = 0.34;
/// The wavelength of ocean basins, as a multiple of the continent wavelength.
const OCEAN_SCALE: f64 = 7.0;

/// The terrain's noise fields on a sample grid. They do not depend on calibration.
pub struct TerrainNoise {
    pub samples: SampleGrid,
    /// Oceans and continents.
    pub continents: Field,
    /// Capes and bays.
    bays: Field,
    /// Mountains stand where this is high.
    ranges: Field,
    /// Hills.
    pub relief: Field,
}

pub struct Terrain {
    pub size: [i32; 2],
    pub nodes: [AxisGrid; 2],
    pub start: [i32; 2],
    /// Every node within this distance of the start is land.
    pub start_radius: f32,
    /// The exclusive maximum height of land above sea level.
    pub peak: f32,
    continents: Fractal,
    bays: Fractal,
    ranges: Fractal,
    relief: Fractal,
    /// The weight of relief in the shore.
    roughness: f32,
    /// The typical gradient of the shore function, per tile.
    slope: f32,
    /// Every row within this distance of the pole is sea.
    polar_rows: Option<f32>,
    /// The amount by which the shore function falls towards the pole, so that oceans shape that
    /// coast too.
    polar_depression: f32,
    /// Added to the shore function to give the target sea fraction.
    pub bias: f32,
}

/// `wavelength`, reduced if necessary so that the world spans several.
pub fn fit_wavelength(settings: &Settings, wavelength: f64) -> f64 {
    wavelength.min((f64::from(settings.width) * f64::from(settings.height)).sqrt() / 3.6)
}

/// Creates a fractal from (wavelength, amplitude) pairs.
#[inline(never)]
pub fn create_fractal(random: &mut Random, size: [i32; 2], octaves: &[(f64, f64)]) -> Fractal {
    let mut fractal = Fractal::default();
    for &(wavelength, amplitude) in octaves.iter().filter(|(_, amplitude)| *amplitude > 0.0) {
        fractal.add_octave(random, size, wavelength.max(MIN_WAVELENGTH), amplitude);
    }
    fractal
}

/// The distance between two positions on an axis that wraps.
pub fn get_wrapped_distance(a: i32, b: i32, size: i32) -> f32 {
    let difference = (a - b).rem_euclid(size);
    difference.min(size - difference) as f32
}

impl Terrain {
    pub fn create_uncalibrated(settings: &Settings, seed: u64, attempt: u32) -> Self {
        let size = settings.size();
        let continent = fit_wavelength(settings, settings.continent_wavelength.into());
        let scale = continent / f64::from(settings.continent_wavelength);
        let hill_wavelength = f64::from(settings.relief_wavelength) * scale.sqrt();
        let ocean = fit_wavelength(settings, continent * OCEAN_SCALE);
        // A world too small for oceans has only continents.
        let ocean_weight = (ocean / continent - 1.0) / (OCEAN_SCALE - 1.0);
        let oceans = settings.oceans * ocean_weight;
        let create_noise = |stage, octaves: &[_]| {
            create_fractal(&mut Random::new(seed, stage, attempt), size, octaves)
        };

        let polar_rows = settings.polar_fraction * POLAR_MARGIN * f64::from(size[1]) / 2.0;
        let start = [0, size[1] / 4];
        let max_start_radius =
            ((start[1] as f32 - polar_rows as f32) * 0.94).min(size[0] as f32 * 0.3);
        Self {
            size,
            nodes: size.map(|size| AxisGrid::with_max_size(size, NODE_STEP)),
            start,
            start_radius: (settings.dry_radius as f32 + NODE_REACH)
                .min(max_start_radius.max(NODE_REACH)),
            peak: (settings.levels * LEVEL_HEIGHT as u32) as f32 - 0.5,
            continents: create_noise(
                "continents",
                &[
                    (continent, 1.0),
                    (continent / 2.0, 0.55),
                    (ocean, oceans * 0.95),
                    (ocean / 2.6, oceans * 0.55),
                ],
            ),
            bays: create_noise("bays", &[(continent / 4.2, BAY_AMPLITUDE.into())]),
            ranges: create_noise("ranges", &[(continent * 0.7, 1.0), (continent * 0.3, 0.45)]),
            relief: create_noise(
                "relief",
                &[
                    (hill_wavelength, 1.0),
                    (hill_wavelength / 2.0, 0.58),
                    (hill_wavelength / 4.0, 0.29),
                    (hill_wavelength / 8.0, 0.1),
                ],
            ),
            roughness: (settings.coast_roughness * 1.75 * (hill_wavelength / continent).min(0.2))
                as f32,
            slope: (1.5 / continent) as f32,
            polar_rows: (settings.polar_fraction > 0.0).then_some(polar_rows as f32 + 0.5),
            polar_depression: (0.8 * ocean_weight) as f32,
            bias: 0.0,
        }
    }

    /// Samples the noise at every intersection of the columns `xs` and rows `ys`.
    #[inline(never)]
    pub fn sample_noise(&self, xs: Vec<i32>, ys: Vec<i32>) -> TerrainNoise {
        let samples = SampleGrid::new(self.size, xs, ys);
        TerrainNoise {
            continents: samples.sample_fractal(&self.continents),
            bays: samples.sample_fractal(&self.bays),
            ranges: samples.sample_fractal(&self.ranges),
            relief: samples.sample_fractal(&self.relief),
            samples,
        }
    }

    /// The quantization step of the shore function, a small fraction of its change per tile. A node
    /// this far below zero is wet after rounding.
    pub fn get_shore_quantum(&self) -> f32 {
        self.slope / 128.0
    }

    /// The distance from the start to `position`, in tiles.
    #[inline(never)]
    pub fn distance_from_start(&self, position: [i32; 2]) -> f32 {
        let [x, y] = [0, 1]
            .map(|axis| get_wrapped_distance(position[axis], self.start[axis], self.size[axis]));
        (x * x + y * y).sqrt()
    }
}
