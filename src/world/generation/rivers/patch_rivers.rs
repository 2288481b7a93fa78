//! The rivers that affect one patch, and drawing their water.

use super::curve::{RiverCurve, touches_square};
use crate::world::chunk::{Chunk, ChunkTiles, SIDE};
use crate::world::sampling::stroke::Stroke;
use crate::world::storage::fifo_cache::HeapSize;
use crate::world::tile::Surface;

/// The river curves around one patch.
#[derive(Default)]
pub struct PatchRivers {
    /// The origin of their region.
    pub(super) origin: [i32; 2],
    pub(super) curves: Vec<RiverCurve>,
}

impl HeapSize for PatchRivers {
    fn heap_bytes(&self) -> usize {
        self.curves.heap_bytes()
    }
}

impl PatchRivers {
    /// Turns covered land into river. Where rivers overlap, the lower bed is kept, so every river
    /// tile has a path through water to the sea that never rises.
    pub fn draw_water(&self, chunk: Chunk, tiles: &mut ChunkTiles) {
        let corner = [0, 1].map(|axis| (chunk.origin[axis] - self.origin[axis]) as f32);
        let touches = |curve: &&RiverCurve| touches_square(curve, corner, SIDE as f32);
        for [from, to] in self.curves.iter().filter(touches).flat_map(|curve| curve.array_windows())
        {
            let stroke = Stroke { from: from.position, to: to.position, radius: from.radius };
            stroke.rasterize(chunk, corner, |index| {
                let tile = &mut tiles[index];
                let is_higher_river = tile.surface == Surface::River as u8 && tile.height > to.bed;
                if tile.surface == Surface::Land as u8 || is_higher_river {
                    tile.surface = Surface::River as u8;
                    tile.set_height(to.bed);
                }
            });
        }
    }
}
