//! Measures the sea fraction on finished tiles.
//!
//! Calibration samples the shore function instead. In a long, thin world that can be over a point
//! out: tiles are interpolated between few nodes, and the samples are correlated.

use crate::base::geometry::Point;
use crate::base::random::Random;
use crate::world::chunk::{self, PATCH_SIDE, get_patch_bounds};
use crate::world::generation::patch_lattice::PatchLattice;
use crate::world::generation::sea_mask::ShoreField;
use crate::world::generation::terrain::Terrain;
use crate::world::sampling::field_sampler::FieldSampler;
use crate::world::sampling::upsampler::{BORDER, Upsampler};

/// The documented bound on the error of the sea fraction.
pub const MAX_SEA_ERROR: f64 = 0.01;
/// Every tile is counted in a world of up to this many.
const MAX_COUNTED_TILES: i64 = 1 << 24;
/// The samples of one batch along a world's longer and shorter sides.
const BATCH_SHAPE: [i32; 2] = [32, 4];
/// Sampling stops between these numbers of batches, once the outcome is clear.
const MIN_BATCH_COUNT: u32 = 64;
const MAX_BATCH_COUNT: u32 = 8192;
/// The half-width of the confidence interval, in standard errors.
const CONFIDENCE: f64 = 4.0;
/// The nodes on each axis that decide whether one tile is sea.
const NODES_PER_SAMPLE: i32 = 4;

/// A sea fraction, and the half-width of its confidence interval.
pub struct SeaMeasurement {
    pub fraction: f64,
    pub uncertainty: f64,
}

impl Terrain {
    /// Whether calibration alone may miss the fraction by [`MAX_SEA_ERROR`].
    pub(super) fn is_thin(&self) -> bool {
        let [width, height] = self.size;
        width.min(height) < if width.max(height) <= 1 << 15 { 512 } else { 2048 }
    }

    /// Measures precisely enough to tell whether the fraction is within [`MAX_SEA_ERROR`] of
    /// `target`.
    pub(super) fn measure_sea(&self, seed: u64, target: f64) -> SeaMeasurement {
        if self.get_area() <= MAX_COUNTED_TILES {
            let count_patch =
                |origin| self.count_sea_tiles(origin, &PatchLattice::new(self, origin, 0));
            let sea_count: usize = self.iterate_patch_origins().map(count_patch).sum();
            let fraction = sea_count as f64 / self.get_area() as f64;
            return SeaMeasurement { fraction, uncertainty: 0.0 };
        }
        let mut random = Random::new(seed, "sea check", 0);
        let (mut batch_count, mut sum, mut sum_of_squares) = (0, 0.0, 0.0);
        loop {
            let batch = self.sample_batch(&mut random);
            batch_count += 1;
            sum += batch;
            sum_of_squares += batch * batch;
            let count = f64::from(batch_count);
            let fraction = sum / count;
            let variance = (sum_of_squares / count - fraction * fraction).max(0.0);
            let uncertainty = CONFIDENCE * (variance / count).sqrt();
            let is_clear = ((fraction - target).abs() - MAX_SEA_ERROR).abs() > uncertainty;
            if is_clear && batch_count >= MIN_BATCH_COUNT || batch_count == MAX_BATCH_COUNT {
                return SeaMeasurement { fraction, uncertainty };
            }
        }
    }

    pub(super) fn get_area(&self) -> i64 {
        i64::from(self.size[0]) * i64::from(self.size[1])
    }

    pub(super) fn iterate_patch_origins(&self) -> impl Iterator<Item = [i32; 2]> {
        let [columns, rows] = self.size.map(|size| (0..size).step_by(PATCH_SIDE as usize));
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// The number of sea tiles in the patch at `origin`, whose nodes are in `lattice`.
    pub(super) fn count_sea_tiles(&self, origin: [i32; 2], lattice: &PatchLattice) -> usize {
        let shore = ShoreField::new(self, lattice, &self.compute_shore(&lattice.noise));
        let (positions, mut sea_count) = (lattice.positions(), 0);
        chunk::visit_intersections(
            self.size,
            get_patch_bounds(self.size, origin),
            &mut |intersection| {
                let rows = shore.compute_sea_mask(&Upsampler::new(&positions, intersection.chunk));
                sea_count += rows.iter().map(|row| row.count_ones() as usize).sum::<usize>();
            },
        );
        sea_count
    }

    /// The sea fraction at the intersections of stratified random columns and rows of tiles.
    fn sample_batch(&self, random: &mut Random) -> f64 {
        let is_tall = usize::from(self.size[1] > self.size[0]);
        let [columns, rows] =
            [0, 1].map(|axis| self.pick_lines(axis, BATCH_SHAPE[axis ^ is_tall], random));
        let shore = self.compute_shore(&self.sample_noise(columns.nodes, rows.nodes));
        let positions = [&columns.packed_nodes[..], &rows.packed_nodes];
        let sampler = FieldSampler { positions, field: &shore, scale: ShoreField::get_scale(self) };
        let points = (rows.packed_tiles.iter())
            .flat_map(|&y| columns.packed_tiles.iter().map(move |&x| Point::new(x, y)));
        let sea_count = points.filter(|&point| ShoreField::is_sea(&sampler, point)).count();
        sea_count as f64 / f64::from(BATCH_SHAPE[0] * BATCH_SHAPE[1])
    }

    fn pick_lines(&self, axis: usize, count: i32, random: &mut Random) -> SampleLines {
        let (size, grid, mut lines) = (self.size[axis], self.nodes[axis], SampleLines::default());
        let mut packed_start = 0;
        for stratum in 0..count {
            let tile = (stratum * size + random.draw_below(size as u32) as i32) / count;
            let first_cell = grid.find_cell(tile - BORDER as i32);
            let nodes = grid.list_starts(first_cell..first_cell + NODES_PER_SAMPLE);
            let offset = packed_start - nodes[0];
            lines.packed_tiles.push(tile + offset);
            lines.packed_nodes.extend(nodes.iter().map(|node| node + offset));
            packed_start = nodes[nodes.len() - 1] + offset + 1;
            lines.nodes.extend(nodes);
        }
        lines
    }
}

/// Scattered columns or rows of tiles, each with the nodes around it. Packed positions have the
/// gaps between those groups removed, so that a [`FieldSampler`] sees one lattice.
#[derive(Default)]
struct SampleLines {
    nodes: Vec<i32>,
    packed_nodes: Vec<i32>,
    packed_tiles: Vec<i32>,
}
