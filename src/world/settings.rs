//! The settings of a world.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
use xxhash_rust::xxh64::xxh64;

use crate::noise::MAX_PERIOD;

/// The minimum width and height of a world, in tiles.
pub const MIN_SIDE: u32 = 32;
/// The maximum width and height of a world, in tiles.
pub const MAX_SIDE: u32 = MAX_PERIOD;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct Settings {
    /// The world's period from west to east, in tiles.
    #[schemars(range(min = MIN_SIDE, max = MAX_SIDE))]
    #[default = 41_600]
    pub width: u32,
    /// The world's period from the pole, over the equator, and back to the pole, in tiles.
    #[schemars(range(min = MIN_SIDE, max = MAX_SIDE))]
    #[default = 20_800]
    pub height: u32,
    /// The fraction of all tiles that are sea.
    #[schemars(range(min = 0.0, max = 0.95))]
    #[default = 0.4]
    pub sea_fraction: f64,
    /// The fraction of rows around the pole that are all sea.
    #[schemars(range(min = 0.0, max = 0.3))]
    #[default = 0.12]
    pub polar_fraction: f64,
    /// No water lies within this many tiles of the start. A small world allows fewer.
    #[schemars(range(min = 0, max = 2000))]
    #[default = 300]
    pub dry_radius: u32,
    /// The size of land masses and seas, in tiles. A small world shrinks all wavelengths to fit.
    #[schemars(range(min = 64, max = 65_536))]
    #[default = 1111]
    pub continent_wavelength: u32,
    /// How strongly the seas of a large world gather into oceans. At 0 they are spread evenly.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[default = 1.0]
    pub oceans: f64,
    /// The size of the largest hills, in tiles: the first of four octaves.
    #[schemars(range(min = 32, max = 4096))]
    #[default = 128]
    pub relief_wavelength: u32,
    /// How ragged the coasts are.
    #[schemars(range(min = 0.0, max = 2.0))]
    #[default = 1.0]
    pub coast_roughness: f64,
    /// The number of levels that land can have.
    #[schemars(range(min = 1, max = 32))]
    #[default = 12]
    pub levels: u32,
    /// The size of warm, cold, wet and dry regions, in tiles.
    #[schemars(range(min = 64, max = 65_536))]
    #[default = 2400]
    pub climate_wavelength: u32,
    /// The fraction of temperature that comes from latitude. The rest is regional noise.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.72]
    pub latitude_weight: f64,
    /// Land colder than this is tundra.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.27]
    pub tundra_below: f64,
    /// From this temperature on, dry land is desert rather than grassland.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.64]
    pub warm_from: f64,
    /// From this temperature on, all land is desert or volcano.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.83]
    pub hot_from: f64,
    /// From this moisture on, land is wet enough for forest.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.5]
    pub forest_from: f64,
    /// From this moisture on, temperate lowland is swamp.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.7]
    pub swamp_from: f64,
    /// Hot land is volcano where the regional part of its temperature is at least this.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.78]
    pub volcano_from: f64,
    /// The side of the grid cells that may each hold a river's source, in tiles.
    #[schemars(range(min = 32, max = 4096))]
    #[default = 112]
    pub river_spacing: u32,
    /// The probability that a cell has a source.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.82]
    pub river_chance: f64,
    /// A stream that has not reached the sea after this many tiles is dropped.
    #[schemars(range(min = 32, max = 2000))]
    #[default = 600]
    pub river_length: u32,
    /// The width that the largest rivers approach, in tiles.
    #[schemars(range(min = 2, max = 16))]
    #[default = 9]
    pub river_width: u32,
    /// The side of the grid cells that may each hold a cave, in tiles.
    #[schemars(range(min = 64, max = 8192))]
    #[default = 440]
    pub cave_spacing: u32,
    /// The probability that a cell has a cave, if its entrance falls on dry land.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[default = 0.34]
    pub cave_chance: f64,
    /// How far a cave reaches from its entrance, in tiles. It also stays within its cell.
    #[schemars(range(min = 16, max = 256))]
    #[default = 100]
    pub cave_radius: u32,
    /// The maximum memory for caching generated tiles, in megabytes. It changes no tile.
    #[schemars(range(min = 1, max = 2048))]
    #[default = 64]
    pub cache_megabytes: u32,
}

impl Settings {
    /// The defaults of `world_small`.
    pub fn small() -> Self {
        Self { width: 4096, height: 2048, ..Self::default() }
    }

    pub(super) fn size(&self) -> [i32; 2] {
        [self.width as i32, self.height as i32]
    }

    /// A hash of the seed and of every setting that affects tiles.
    ///
    /// Saves of every format hold this, so the list is frozen: it depends on neither the names nor
    /// the order of the fields. A later setting is hashed after it, and only when its value differs
    /// from the one that gives release 0.1.0's tiles.
    pub(crate) fn fingerprint(&self, seed: u64) -> u64 {
        let values: [f64; 25] = [
            self.width.into(),
            self.height.into(),
            self.sea_fraction,
            self.polar_fraction,
            self.dry_radius.into(),
            self.continent_wavelength.into(),
            self.oceans,
            self.relief_wavelength.into(),
            self.coast_roughness,
            self.levels.into(),
            self.climate_wavelength.into(),
            self.latitude_weight,
            self.tundra_below,
            self.warm_from,
            self.hot_from,
            self.forest_from,
            self.swamp_from,
            self.volcano_from,
            self.river_spacing.into(),
            self.river_chance,
            self.river_length.into(),
            self.river_width.into(),
            self.cave_spacing.into(),
            self.cave_chance,
            self.cave_radius.into(),
        ];
        // Adding zero makes -0 and 0 the same.
        xxh64(bytemuck::bytes_of(&values.map(|value| value + 0.0)), seed)
    }
}
