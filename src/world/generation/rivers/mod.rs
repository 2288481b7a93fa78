//! River networks, traced by region and cached.

mod banks;
mod bed_sampler;
mod catchment;
mod curve;
mod drainage;
mod drainage_reader;
mod patch_rivers;
mod trace;
mod valley;

use std::sync::Arc;

pub use banks::BankCorrections;
use curve::{RiverCurve, is_near};
use drainage::{Drainage, DrainageBlock};
pub use patch_rivers::PatchRivers;
use trace::Tracer;
use valley::VALLEY_RADIUS;

use super::terrain::Terrain;
use crate::base::random::Random;
use crate::world::chunk::PATCH_SIDE;
use crate::world::sampling::axis_grid::AxisGrid;
use crate::world::settings::Settings;
use crate::world::storage::fifo_cache::FifoCache;

/// The side of the square regions in which rivers are traced, in tiles.
pub const REGION_SIDE: i32 = 512;

pub struct Rivers {
    seed: u64,
    probability: f64,
    max_length: i32,
    max_width: f32,
    /// A river changes no tile that is farther from it than this.
    influence_radius: i32,
    sources: [AxisGrid; 2],
    drainage: Drainage,
    blocks: FifoCache<DrainageBlock>,
    regions: FifoCache<Vec<RiverCurve>>,
}

impl Rivers {
    /// `margin` is the distance around a patch in which its heights are computed.
    pub fn new(
        settings: &Settings,
        seed: u64,
        terrain: &Terrain,
        margin: i32,
        bytes: usize,
    ) -> Self {
        let mut seeds = [0; 2];
        Random::new(seed, "rivers", 0).fill(&mut seeds);
        let drainage = Drainage::new(terrain, seeds[1]);
        Self {
            seed: seeds[0],
            probability: settings.river_chance,
            max_length: settings.river_length as i32,
            max_width: settings.river_width as f32,
            influence_radius: margin + VALLEY_RADIUS as i32,
            sources: terrain
                .size
                .map(|size| AxisGrid::with_nominal_size(size, settings.river_spacing as i32)),
            drainage,
            blocks: FifoCache::new(bytes / 3 * 2),
            regions: FifoCache::new(bytes / 3),
        }
    }

    /// The curves in and around the region at `origin`.
    pub fn get_region(&self, terrain: &Terrain, origin: [i32; 2]) -> Arc<Vec<RiverCurve>> {
        self.regions.get_or_compute(origin, || Tracer::trace_region(self, terrain, origin))
    }

    /// The curves that affect the patch whose origin is `patch`.
    pub fn select_for_patch(&self, terrain: &Terrain, patch: [i32; 2]) -> PatchRivers {
        let origin = patch.map(|coordinate| coordinate - coordinate % REGION_SIDE);
        let corner = patch.map(|coordinate| (coordinate % REGION_SIDE) as f32);
        let is_near = |curve: &&RiverCurve| {
            is_near(curve, corner, PATCH_SIDE as f32, self.influence_radius as f32)
        };
        let mut curves: Vec<_> =
            self.get_region(terrain, origin).iter().filter(is_near).copied().collect();
        curves.shrink_to_fit();
        PatchRivers { origin, curves }
    }
}
