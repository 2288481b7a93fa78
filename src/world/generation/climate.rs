//! Temperature, moisture and biomes.

use std::ops::Range;

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::terrain::{TerrainNoise, create_fractal, fit_wavelength};
use crate::base::random::Random;
use crate::base::simd::vectorized;
use crate::noise::{Field, Fractal};
use crate::world::sampling::fixed_point::{FIXED_ONE, FixedPointScale, multiply_by_weight};
use crate::world::sampling::math::saturate;
use crate::world::settings::Settings;
use crate::world::tile::{Biome, LEVEL_HEIGHT, SEA_LEVEL, Tile};

/// Swamps lie below this height.
const SWAMP_HEIGHT_LIMIT: i16 = SEA_LEVEL + 2 * LEVEL_HEIGHT;
/// A value from 0 to 1 is stored so that shifting right by this many bits gives the nearest byte.
pub const BYTE_BITS: u32 = 7;
pub const UNIT_SCALE: FixedPointScale =
    FixedPointScale { zero: 1 << (BYTE_BITS - 1), unit: (255 << BYTE_BITS) as f32 };

pub struct Climate {
    warmth: Fractal,
    moisture: Fractal,
    /// The weight of relief noise in both fields, which makes biome boundaries irregular.
    boundary_noise: f32,
    /// The weight of regional warmth in the temperature, in Q7 fixed point.
    regional_weight: i16,
    /// The stored temperature at the pole at median warmth, and its increase over 2^32 rows.
    polar_temperature: i16,
    temperature_per_row: u64,
    rows: i32,
    /// The minimum temperature or moisture byte that reaches each threshold.
    temperate: i16,
    warm: i16,
    hot: i16,
    forest: i16,
    swamp: i16,
    /// The minimum stored warmth of a volcano.
    volcano: i16,
}

impl Climate {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        // The wavelength is reduced so that even a small world has every biome.
        let region_wavelength =
            fit_wavelength(settings, 1.6 * f64::from(settings.climate_wavelength)) / 1.6;
        let create_noise = |stage, wavelength: f64| {
            let octaves = [(1.0, 1.0), (2.2, 0.6), (4.8, 0.36), (10.6, 0.2)]
                .map(|(divisor, amplitude)| (wavelength / divisor, amplitude));
            create_fractal(&mut Random::new(seed, stage, 0), settings.size(), &octaves)
        };
        let to_byte_threshold = |fraction: f64| (fraction * 255.0).ceil() as i16;
        let (latitude, rows) = (settings.latitude_weight as f32, settings.size()[1]);
        Self {
            warmth: create_noise("warmth", region_wavelength),
            moisture: create_noise("moisture", region_wavelength * 0.7),
            boundary_noise: (f64::from(settings.relief_wavelength) * 2.2 / region_wavelength)
                .min(0.25) as f32,
            regional_weight: ((1.0 - latitude) * f32::from(FIXED_ONE) + 0.5) as i16,
            polar_temperature: to_fixed_point((1.0 - latitude) / 2.0),
            temperature_per_row: (((UNIT_SCALE.unit * latitude * 2.0) as u64) << 32) / rows as u64,
            rows,
            temperate: to_byte_threshold(settings.tundra_below),
            warm: to_byte_threshold(settings.warm_from),
            hot: to_byte_threshold(settings.hot_from),
            forest: to_byte_threshold(settings.forest_from),
            swamp: to_byte_threshold(settings.swamp_from),
            volcano: to_fixed_point(settings.volcano_from as f32),
        }
    }

    /// The regional warmth and the moisture, from 0 to 1. Hilltops are a little cooler and drier.
    /// The fields have only the given `rows` of `noise`.
    pub fn sample_fields(&self, noise: &TerrainNoise, rows: &Range<usize>) -> [Field; 2] {
        [
            self.sample_field(&self.warmth, noise, rows),
            self.sample_field(&self.moisture, noise, rows),
        ]
    }

    #[inline(never)]
    fn sample_field(&self, fractal: &Fractal, noise: &TerrainNoise, rows: &Range<usize>) -> Field {
        let mut field = noise.samples.sample_rows(fractal, rows.clone());
        let pairs = field.values_mut().iter_mut().zip(noise.relief.slice_from([0, rows.start]));
        let boundary_noise = self.boundary_noise;
        vectorized!(_ => for (value, relief) in pairs {
            *value = 0.5 + 0.5 * saturate((*value - relief * boundary_noise) * 1.15);
        });
        field
    }

    /// Raises a land tile to `height`. It stops being swamp if that is too high for one.
    pub fn raise_tile(&self, tile: &mut Tile, height: i16) {
        tile.set_height(height);
        if tile.biome == Biome::Swamp as u8 && height >= SWAMP_HEIGHT_LIMIT {
            let is_wet = i16::from(tile.moisture) >= self.forest;
            tile.biome = if is_wet { Biome::Forest } else { Biome::Grassland } as u8;
        }
    }

    /// The stored temperature of wrapped row `y`, at median warmth.
    #[inline(always)]
    pub fn compute_latitude_temperature(&self, y: i32) -> i16 {
        self.polar_temperature
            + ((self.temperature_per_row * y.min(self.rows - y) as u64) >> 32) as i16
    }

    /// The temperature byte for a stored `warmth`.
    #[inline(always)]
    pub fn compute_temperature<S: Simd>(
        &self,
        simd: S,
        warmth: i16x16<S>,
        latitude_temperature: i16,
    ) -> i16x16<S> {
        (multiply_by_weight(
            warmth - to_fixed_point(0.5),
            i16x16::splat(simd, self.regional_weight),
        ) + latitude_temperature)
            >> BYTE_BITS
    }

    #[inline(always)]
    pub fn select_biome<S: Simd>(
        &self,
        simd: S,
        temperature: i16x16<S>,
        moisture: i16x16<S>,
        warmth: i16x16<S>,
        height: i16x16<S>,
    ) -> i16x16<S> {
        let (forest, desert) =
            (splat_byte(simd, Biome::Forest as u8), splat_byte(simd, Biome::Desert as u8));
        let is_wet = moisture.simd_ge(self.forest);
        let is_swamp = moisture.simd_ge(self.swamp) & height.simd_lt(SWAMP_HEIGHT_LIMIT);
        let temperate = is_wet.select(forest, splat_byte(simd, Biome::Grassland as u8));
        let temperate = is_swamp.select(splat_byte(simd, Biome::Swamp as u8), temperate);
        let hot =
            warmth.simd_ge(self.volcano).select(splat_byte(simd, Biome::Volcano as u8), desert);

        let biome = splat_byte(simd, Biome::Tundra as u8);
        let biome = temperature.simd_ge(self.temperate).select(temperate, biome);
        let biome = temperature.simd_ge(self.warm).select(is_wet.select(forest, desert), biome);
        temperature.simd_ge(self.hot).select(hot, biome)
    }
}

#[inline(always)]
fn to_fixed_point(fraction: f32) -> i16 {
    (fraction * UNIT_SCALE.unit) as i16 + UNIT_SCALE.zero
}

#[inline(always)]
pub fn splat_byte<S: Simd>(simd: S, value: u8) -> i16x16<S> {
    i16x16::splat(simd, value.into())
}
