//! Converts interpolated fields to tiles, without rivers or caves.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x16};

use super::climate::{BYTE_BITS, Climate, UNIT_SCALE, splat_byte};
use super::sea_mask::SeaMask;
use crate::base::geometry::Point;
use crate::base::simd::vectorized;
use crate::noise::{Field, LANES};
use crate::world::chunk::{ChunkTiles, SIDE};
use crate::world::sampling::field_sampler::FieldSampler;
use crate::world::sampling::fixed_point::{
    FixedPointField, FixedPointScale, lerp, load, store_interleaved,
};
use crate::world::sampling::upsampler::{RowWeights, UPSAMPLED_STRIDE, Upsampler};
use crate::world::tile::{LEVEL_HEIGHT, SEA_LEVEL, Surface};

/// The sea's depth per unit of the shore function, and its maximum depth.
const SEA_SLOPE: f32 = 60.0;
const MAX_SEA_DEPTH: i16 = 200;
/// The number of fractional bits in a stored height.
const HEIGHT_BITS: u32 = 6;
pub const HEIGHT_SCALE: FixedPointScale =
    FixedPointScale { zero: 0, unit: (1 << HEIGHT_BITS) as f32 };
const SEA_BED_SCALE: FixedPointScale =
    FixedPointScale { zero: MAX_SEA_DEPTH << HEIGHT_BITS, unit: SEA_SLOPE * HEIGHT_SCALE.unit };

/// The sea bed, land height, regional warmth and moisture, interleaved row by row.
pub struct GroundFields(pub FixedPointField);
const FIELD_COUNT: usize = 4;

impl GroundFields {
    /// Quantizes the columns and rows in `ranges`. `warmth` and `moisture` have only those rows.
    pub fn new(
        shore: &Field,
        height: &Field,
        [warmth, moisture]: &[Field; 2],
        ranges: &[Range<usize>; 2],
        stride: usize,
    ) -> Self {
        let [columns, rows] = ranges;
        let fields = [
            (shore, rows.start, SEA_BED_SCALE),
            (height, rows.start, HEIGHT_SCALE),
            (warmth, 0, UNIT_SCALE),
            (moisture, 0, UNIT_SCALE),
        ];
        Self(FixedPointField::from_fields(&fields, columns, rows.len(), stride))
    }

    /// The height that [`GroundFields::write_tiles`] gives a land tile. `height` has the scale
    /// [`HEIGHT_SCALE`].
    #[inline]
    pub fn sample_land_height(height: &FieldSampler, point: Point) -> i16 {
        (height.interpolate(point) >> HEIGHT_BITS).max(SEA_LEVEL)
    }

    pub fn upsample(&self, upsampler: &Upsampler) -> Self {
        Self(upsampler.upsample(&self.0, FIELD_COUNT))
    }

    /// Writes `rows` of tiles, starting at column `left` of the fields, whose stride is
    /// [`UPSAMPLED_STRIDE`].
    pub fn write_tiles(
        &self,
        climate: &Climate,
        left: usize,
        rows: &[RowWeights],
        sea: &SeaMask,
        tiles: &mut ChunkTiles,
    ) {
        let words: &mut [[i16; 4 * SIDE]] = bytemuck::cast_slice_mut(tiles);
        vectorized!(simd => for ((row, &sea), words) in rows.iter().zip(sea).zip(words) {
            self.write_row(simd, climate, left, row, sea, words);
        });
    }

    #[inline(always)]
    fn write_row<S: Simd>(
        &self,
        simd: S,
        climate: &Climate,
        left: usize,
        row: &RowWeights,
        sea: u64,
        words: &mut [i16; 4 * SIDE],
    ) {
        let [above, below] = row.get_source_rows(
            &self.0,
            FIELD_COUNT,
            left..left + (FIELD_COUNT - 1) * UPSAMPLED_STRIDE + SIDE,
        );
        let (weight, latitude_temperature) =
            (i16x16::splat(simd, row.weight), climate.compute_latitude_temperature(row.y));
        for x in (0..SIDE).step_by(LANES) {
            let mut values = [weight; FIELD_COUNT];
            for (field, value) in values.iter_mut().enumerate() {
                let x = field * UPSAMPLED_STRIDE + x;
                *value = lerp(load(simd, above, x), load(simd, below, x), weight);
            }
            let [bed, land, warmth, moisture] = values;
            let sea = mask16x16::from_bitmask(simd, sea >> x & 0xFFFF);
            let bed = (bed >> HEIGHT_BITS).min(MAX_SEA_DEPTH) + (SEA_LEVEL - 1 - MAX_SEA_DEPTH);
            let height = sea.select(bed, (land >> HEIGHT_BITS).max(SEA_LEVEL));
            let surface = sea.select(
                splat_byte(simd, Surface::Sea as u8),
                splat_byte(simd, Surface::Land as u8),
            );
            let temperature = climate.compute_temperature(simd, warmth, latitude_temperature);
            let moisture = moisture >> BYTE_BITS;
            let biome = climate.select_biome(simd, temperature, moisture, warmth, height);
            // The four words of a little-endian `Tile`.
            let level_and_surface = (compute_level(height) & 0xFF) | (surface << 8);
            store_interleaved(
                [height, level_and_surface, biome | (temperature << 8), moisture],
                &mut words[4 * x..],
            );
        }
    }
}

/// SIMD has no integer division, so this multiplies by 73.125 / 1024. That is exact for every
/// generated height.
#[inline(always)]
fn compute_level<S: Simd>(height: i16x16<S>) -> i16x16<S> {
    const { assert!(LEVEL_HEIGHT == 14) };
    let altitude = height - SEA_LEVEL;
    (altitude * 73 + (altitude >> 3) + 16) >> 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_height_has_its_level() {
        for height in SEA_LEVEL - 1 - MAX_SEA_DEPTH..SEA_LEVEL + 32 * LEVEL_HEIGHT {
            let actual = vectorized!(simd => compute_level(i16x16::splat(simd, height))[0]);
            assert_eq!(actual, (height - SEA_LEVEL).div_euclid(LEVEL_HEIGHT), "{height}");
        }
    }
}
