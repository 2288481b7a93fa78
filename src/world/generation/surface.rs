//! Generates the surface: land, sea, climate and rivers.
//!
//! The noise fields are computed one patch at a time, and cached. A chunk's tiles are interpolated
//! from them.

use super::climate::Climate;
use super::ground::{GroundFields, HEIGHT_SCALE};
use super::patch_lattice::{MAX_SLOPE, PatchLattice};
use super::rivers::{BankCorrections, PatchRivers, Rivers};
use super::sea_mask::ShoreField;
use super::terrain::Terrain;
use crate::base::error::Result;
use crate::noise::Field;
use crate::world::chunk::{Chunk, ChunkTiles, PATCH_SIDE, get_patch_bounds};
use crate::world::sampling::axis_grid::NODE_STEP;
use crate::world::sampling::field_sampler::FieldSampler;
use crate::world::sampling::upsampler::{BORDER, Upsampler};
use crate::world::settings::Settings;
use crate::world::storage::fifo_cache::{FifoCache, HeapSize};

pub struct SurfaceGenerator {
    pub terrain: Terrain,
    pub climate: Climate,
    pub rivers: Rivers,
    /// Slope limiting lets a node lower tiles up to this distance away.
    margin: i32,
    patches: FifoCache<Patch>,
}

struct Patch {
    /// The tile coordinates of the node columns and rows.
    positions: [Vec<i32>; 2],
    shore: ShoreField,
    ground: GroundFields,
    rivers: PatchRivers,
    banks: BankCorrections,
}

impl HeapSize for Patch {
    fn heap_bytes(&self) -> usize {
        let positions: usize = self.positions.iter().map(Vec::heap_bytes).sum();
        let rivers = self.rivers.heap_bytes() + self.banks.heap_bytes();
        positions + self.shore.0.count_bytes() + self.ground.0.count_bytes() + rivers
    }
}

impl SurfaceGenerator {
    /// `bytes` is the total budget of the patch and river caches.
    pub fn new(settings: &Settings, seed: u64, bytes: usize) -> Result<Self> {
        let terrain = Terrain::new(settings, seed)?;
        let margin = (terrain.peak / MAX_SLOPE) as i32 + NODE_STEP;
        let rivers = Rivers::new(settings, seed, &terrain, margin, bytes / 5 * 2);
        let (climate, patches) = (Climate::new(settings, seed), FifoCache::new(bytes / 5 * 3));
        Ok(Self { terrain, climate, rivers, margin, patches })
    }

    pub fn generate_chunk(&self, chunk: Chunk, tiles: &mut ChunkTiles) {
        let origin = chunk.origin.map(|coordinate| coordinate - coordinate % PATCH_SIDE);
        let patch = self.patches.get_or_compute(origin, || self.compute_patch(origin));
        let upsampler = Upsampler::new(&patch.positions, chunk);
        let ground = patch.ground.upsample(&upsampler);
        let (rows, sea) = (
            &upsampler.rows()[BORDER..][..chunk.size[1]],
            patch.shore.compute_sea_mask(&upsampler),
        );
        ground.write_tiles(&self.climate, upsampler.left + BORDER, rows, &sea, tiles);
        patch.rivers.draw_water(chunk, tiles);
        patch.banks.apply(&self.climate, chunk, tiles);
    }

    fn compute_patch(&self, origin: [i32; 2]) -> Patch {
        let (terrain, lattice) =
            (&self.terrain, PatchLattice::new(&self.terrain, origin, self.margin));
        let shore = terrain.compute_shore(&lattice.noise);
        let mut rivers = PatchRivers::default();
        let height = if lattice.has_node_above(&shore, -terrain.get_shore_quantum()) {
            rivers = self.rivers.select_for_patch(terrain, origin);
            let mut height = terrain.compute_height(&lattice.noise, &shore);
            rivers.shape_valleys(&lattice.noise.samples, &mut height);
            lattice.limit_slopes(&mut height);
            height
        } else {
            Field::new(shore.width, shore.height)
        };
        let positions = [&lattice.noise.samples.xs[..], &lattice.noise.samples.ys];
        let banks = BankCorrections::new(
            &rivers,
            &FieldSampler { positions, field: &height, scale: HEIGHT_SCALE },
            &FieldSampler { positions, field: &shore, scale: ShoreField::get_scale(terrain) },
            get_patch_bounds(terrain.size, origin),
        );
        let climate = self.climate.sample_fields(&lattice.noise, &lattice.inner[1]);
        Patch {
            positions: lattice.positions(),
            shore: ShoreField::new(terrain, &lattice, &shore),
            ground: GroundFields::new(
                &shore,
                &height,
                &climate,
                &lattice.inner,
                lattice.inner[0].len(),
            ),
            rivers,
            banks,
        }
    }
}
