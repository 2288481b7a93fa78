//! Computes the shore function and the land height from noise.

use super::{BAY_AMPLITUDE, Terrain, TerrainNoise, get_wrapped_distance};
use crate::base::simd::vectorized;
use crate::noise::{Field, LANES};
use crate::world::sampling::math::{fast_max, fast_min, saturate, smooth_max, square};
use crate::world::tile::SEA_LEVEL;

/// The minimum magnitude of the shore function where its sign is forced.
const EPSILON: f32 = 1e-7;
/// The blend widths of the shore function's ceiling and floor.
const CEILING_BLEND: f32 = 0.12;
const FLOOR_BLEND: f32 = 0.04;

/// The terms of the shore function that are constant along a row.
#[derive(Clone, Copy)]
struct RowTerms {
    /// The distance from the rows that must be sea.
    polar_distance: f32,
    /// The bias, lowered towards the pole.
    bias: f32,
    from_start_squared: f32,
    /// Between these values, neither the start nor the pole changes the function.
    unconstrained_range: [f32; 2],
}

impl Terrain {
    /// The shore function: negative at sea, and growing inland.
    pub fn compute_shore(&self, noise: &TerrainNoise) -> Field {
        self.compute_shore_with_detail(noise, [1.0, 1.0])
    }

    /// The shore function without relief and with weaker bays. Rivers descend it to find the sea.
    pub fn compute_base_elevation(&self, noise: &TerrainNoise) -> Field {
        self.compute_shore_with_detail(noise, [0.35, 0.0])
    }

    /// `detail` holds the weights of the bay noise and the relief noise.
    fn compute_shore_with_detail(&self, noise: &TerrainNoise, detail: [f32; 2]) -> Field {
        let columns = noise
            .samples
            .map_columns(|x| square(get_wrapped_distance(x, self.start[0], self.size[0])));
        let min_column_distance = columns.as_flattened()[..noise.continents.width].iter().copied();
        let min_column_distance = min_column_distance.fold(f32::MAX, fast_min);
        let rows: Vec<_> = noise
            .samples
            .ys
            .iter()
            .map(|&y| self.compute_row_terms(y, min_column_distance))
            .collect();
        let clearance = self.get_polar_distance(self.start[1]) - self.start_radius;
        let polar_variation = (clearance * 0.8).clamp(0.0, self.get_max_polar_offset());
        let mut shore = Field::new(noise.continents.width, noise.continents.height);
        let detail = [detail[0], detail[1] * self.roughness];
        vectorized!(_ => for (y, row) in rows.iter().enumerate() {
            for (vector_index, column) in columns.iter().enumerate() {
                let mut bays = *noise.bays.vector(vector_index, y);
                let mut hills = *noise.relief.vector(vector_index, y);
                let mut values = *noise.continents.vector(vector_index, y);
                let ([min, max], mut is_constrained) = (row.unconstrained_range, 0);
                for lane in 0..LANES {
                    (bays[lane], hills[lane]) = (bays[lane] * detail[0], hills[lane] * detail[1]);
                    let value = add_relief(values[lane] + bays[lane] + row.bias, hills[lane]);
                    is_constrained |= u32::from((value < min) | (value > max));
                    values[lane] = value;
                }
                if is_constrained != 0 {
                    let ranges = noise.ranges.vector(vector_index, y);
                    for lane in 0..LANES {
                        let coast_noise = ranges[lane] * 0.6 + bays[lane] * 3.0 + hills[lane] * 3.0;
                        values[lane] = self.apply_constraints(
                            values[lane], coast_noise, column[lane], row, polar_variation,
                        );
                    }
                }
                *shore.vector_mut(vector_index, y) = values;
            }
        });
        shore
    }

    /// Constrains the shore function to be land around the start, and sea around the pole. `column`
    /// is the squared distance from the start along x.
    #[inline(always)]
    fn apply_constraints(
        &self,
        unconstrained: f32,
        coast_noise: f32,
        column: f32,
        row: &RowTerms,
        polar_variation: f32,
    ) -> f32 {
        // From 0 to 1: the offset of a forced coast from its limit.
        let coast_offset = 0.5 + 0.5 * saturate(coast_noise + 0.25);
        let ceiling =
            (row.polar_distance - self.get_max_polar_offset() * (1.0 - coast_offset)) * self.slope;
        let floor = self.compute_start_floor(
            (column + row.from_start_squared).sqrt(),
            row.polar_distance,
            coast_offset,
        );
        let capped = -smooth_max(-unconstrained, -ceiling, CEILING_BLEND);
        // The final constraint is the polar sea, which does not overlap the start's radius.
        let limit = (row.polar_distance - polar_variation * (1.0 - coast_offset)) * self.slope;
        fast_min(smooth_max(capped, floor, FLOOR_BLEND), limit - EPSILON)
    }

    /// The maximum distance of the polar coast from the rows that must be sea.
    #[inline(always)]
    fn get_max_polar_offset(&self) -> f32 {
        fast_min(self.size[1] as f32 * 0.08, 0.6 / self.slope)
    }

    fn get_polar_distance(&self, y: i32) -> f32 {
        self.polar_rows.map_or(1e7, |rows| get_wrapped_distance(y, 0, self.size[1]) - rows)
    }

    /// `column` is the minimum squared distance from the start along x.
    fn compute_row_terms(&self, y: i32, column: f32) -> RowTerms {
        let (height, polar_distance) = (self.size[1], self.get_polar_distance(y));
        let polar_falloff = square(fast_max(1.0 - polar_distance / (height as f32 * 0.08), 0.0));
        let from_start_squared = square(get_wrapped_distance(y, self.start[1], height));
        let highest_floor =
            self.compute_start_floor((column + from_start_squared).sqrt(), f32::INFINITY, 1.0);
        let lowest_ceiling = (polar_distance - self.get_max_polar_offset()) * self.slope;
        RowTerms {
            polar_distance,
            bias: self.bias - self.polar_depression * polar_falloff,
            from_start_squared,
            // The factor allows for rounding.
            unconstrained_range: [
                highest_floor + 1.1 * FLOOR_BLEND,
                lowest_ceiling - 1.1 * CEILING_BLEND,
            ],
        }
    }

    /// A cone that is positive within the start's radius. Noise moves its edge outward, but never
    /// into the polar sea.
    #[inline(always)]
    fn compute_start_floor(&self, from_start: f32, polar_distance: f32, coast_offset: f32) -> f32 {
        let outside = from_start - self.start_radius;
        let clearance =
            fast_max(fast_min(self.start_radius, (outside + polar_distance) * 0.9), 0.0);
        (clearance * coast_offset - outside) * (self.slope * 0.7) + EPSILON
    }

    /// The height of the land, which is sea level at the shore and over the sea.
    pub fn compute_height(&self, noise: &TerrainNoise, shore: &Field) -> Field {
        let mut height = Field::new(shore.width, shore.height);
        vectorized!(_ => self.fill_height(noise, shore, &mut height));
        height
    }

    #[inline(always)]
    fn fill_height(&self, noise: &TerrainNoise, shore: &Field, out: &mut Field) {
        for y in 0..shore.height {
            for vector_index in 0..shore.vectors_per_row {
                let (shore, ranges) =
                    (shore.vector(vector_index, y), noise.ranges.vector(vector_index, y));
                let (bays, relief) =
                    (noise.bays.vector(vector_index, y), noise.relief.vector(vector_index, y));
                let mut height = [0.0; LANES];
                for lane in 0..LANES {
                    let inland = saturate(fast_max(shore[lane], 0.0) * 2.6);
                    let mountains = square(0.5 + 0.5 * saturate(ranges[lane] * 2.4 - 0.3));
                    // Ridges run where the noise crosses zero.
                    let ridge_distance = bays[lane] * (0.9 / BAY_AMPLITUDE) + relief[lane] * 0.2;
                    let ridge_distance = square(ridge_distance) + 0.004;
                    let ridge = 1.0 - (ridge_distance / (1.0 + ridge_distance)).sqrt();
                    let ridge_height = (0.15 + ridge) * (1.0 + relief[lane] * 0.5);
                    let plain = 0.2 + relief[lane] * 0.14;
                    let rise = inland
                        * smooth_max(plain + mountains * inland * ridge_height * 1.3, 0.04, 0.12);
                    height[lane] = f32::from(SEA_LEVEL) + self.peak * saturate(rise);
                }
                *out.vector_mut(vector_index, y) = height;
            }
        }
    }
}

/// Attenuates relief inland, so that its depressions do not flood.
#[inline(always)]
fn add_relief(base: f32, hill: f32) -> f32 {
    base + hill / (1.0 + square(fast_max(base, 0.0) * 7.0))
}
