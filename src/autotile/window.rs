//! The masks of one block, computed in memory that stays in the cache.

use fearless_simd::prelude::*;

use super::block::TileBlock;
use super::joins::{self, JoinGroup, Rows};
use super::terrains::{Cells, Terrains};
use super::vector_kernels::{Area, ScratchBuffer, Table, map_vectors};
use super::window_copy::{can_copy_bits, copy_cells, load_window_bits};
use super::{Scheme, bit, bit_masks};
use crate::base::geometry::Point;
use crate::base::output::{AsOutput, Output};
use crate::base::simd::{self, vectorized};

/// What decides a mask.
#[derive(Clone, Debug)]
pub struct MaskRules {
    pub scheme: Scheme,
    pub groups: Vec<JoinGroup>,
    /// On a dual grid, the highest of these among a tile's four cells is the tile's terrain.
    pub priorities: Option<Table<1>>,
}

/// Working memory, used again for each block.
#[derive(Default)]
pub struct Window {
    cells: ScratchBuffer,
    /// Whether `cells` holds the current block. A map's masks can do without.
    loaded: bool,
    /// On a dual grid, the terrain of each tile. Otherwise empty.
    corner_terrains: ScratchBuffer,
    /// The mask bits that come from joins.
    joined: ScratchBuffer,
    scratch: [ScratchBuffer; 3],
}

impl Window {
    /// Writes a block's masks to rows that are `pitch` apart.
    pub fn masks(
        &mut self,
        terrains: &Terrains,
        block: TileBlock,
        rules: &MaskRules,
        out: &mut Output<u8>,
        pitch: usize,
    ) {
        self.loaded = false;
        if let Cells::Bits(floor) = terrains.cells
            && rules.groups.is_empty()
            && rules.priorities.is_none()
            && can_copy_bits(terrains, block)
            && simd::shuffles_bytes(simd::level())
        {
            let [bits, triples, _] = &mut self.scratch;
            let (bits, stride, first) = load_window_bits(floor, terrains, block, bits);
            let (area, kept) = (Area { stride, ..block.area(pitch) }, rules.scheme.bits());
            // Asking again leaves the kernel out of the levels that never get here.
            return vectorized!(simd => if simd::shuffles_bytes(simd.level()) {
                bit_masks::masks(simd, area, bits, first, kept, triples, out);
            });
        }
        self.ensure_loaded(terrains, block);
        if let Some(priorities) = &rules.priorities {
            vectorized!(simd => self.find_tile_terrains(simd, block, priorities));
        }
        self.joined.ensure_length(block.span());
        for (index, group) in rules.groups.iter().enumerate() {
            if index == 0 {
                self.joined.fill(0);
            }
            vectorized!(simd => self.add_joins(simd, block, rules.scheme, group));
        }
        vectorized!(simd => self.terrain_masks(simd, block, rules.scheme, out, pitch));
    }

    /// The terrain of each tile of the block, with the window's stride.
    pub fn terrains(&mut self, terrains: &Terrains, block: TileBlock) -> &[u8] {
        self.ensure_loaded(terrains, block);
        &self.tile_terrains()[block.start(0)..]
    }

    #[inline(always)]
    fn tile_terrains(&self) -> &[u8] {
        if self.corner_terrains.is_empty() { &self.cells } else { &self.corner_terrains }
    }

    fn ensure_loaded(&mut self, terrains: &Terrains, block: TileBlock) {
        if !std::mem::replace(&mut self.loaded, true) {
            self.cells.ensure_length(block.span());
            vectorized!(simd => copy_cells(simd, terrains, block, &mut self.cells));
        }
    }

    #[inline(always)]
    fn find_tile_terrains<S: Simd>(&mut self, simd: S, block: TileBlock, priorities: &Table<1>) {
        let [cell_priorities, ..] = &mut self.scratch;
        cell_priorities.ensure_length(block.span());
        self.corner_terrains.ensure_length(block.span());
        priorities.translate(simd, &self.cells, &mut cell_priorities[..block.span()]);
        let stride = block.stride();
        let corners = [
            &cell_priorities[..],
            &cell_priorities[1..],
            &cell_priorities[stride..],
            &cell_priorities[stride + 1..],
        ];
        let owners = &mut self.corner_terrains[block.start(0)..block.span()];
        map_vectors(
            simd,
            Area::row(owners.len()),
            corners,
            owners.as_output(),
            #[inline(always)]
            |[a, b, c, d]| [a.max(b).max(c.max(d))],
        );
    }

    #[inline(always)]
    fn add_joins<S: Simd>(&mut self, simd: S, block: TileBlock, scheme: Scheme, group: &JoinGroup) {
        let [mut classes, mut joined_classes, mut joined] = std::mem::take(&mut self.scratch);
        for buffer in [&mut classes, &mut joined_classes, &mut joined] {
            buffer.ensure_length(block.span());
        }
        group.class_of.translate(simd, &self.cells, &mut classes[..block.span()]);
        group.joins.translate(simd, self.tile_terrains(), &mut joined_classes[..block.span()]);
        let body = block.start(0)..block.start(block.height - 1) + block.width;
        let rows = slice_neighbourhood(&joined_classes, &self.joined, &classes, block, scheme);
        joins::add_joined(simd, rows, joined[body].as_output());
        self.scratch = [classes, joined_classes, std::mem::replace(&mut self.joined, joined)];
    }

    #[inline(always)]
    fn terrain_masks<S: Simd>(
        &self,
        simd: S,
        block: TileBlock,
        scheme: Scheme,
        out: &mut Output<u8>,
        pitch: usize,
    ) {
        let free_corners = if scheme == Scheme::DualGrid { bit::CORNERS } else { 0 };
        let rows =
            slice_neighbourhood(self.tile_terrains(), &self.joined, &self.cells, block, scheme);
        joins::finish_masks(simd, block.area(pitch), rows, scheme.bits(), free_corners, out);
    }
}

#[inline(always)]
fn slice_neighbourhood<'a>(
    own: &'a [u8],
    found: &'a [u8],
    around: &'a [u8],
    block: TileBlock,
    scheme: Scheme,
) -> Rows<'a> {
    // A dual grid's tile has its own cell to the south-east.
    let reach = i32::from(scheme != Scheme::DualGrid);
    let at = block.start(0);
    let mut rows = [&own[at..]; 10];
    rows[1] = &found[at..];
    for (row, Point { x, y }) in rows[2..].iter_mut().zip(Point::AROUND) {
        let step = y.min(reach) as isize * block.stride() as isize + x.min(reach) as isize;
        *row = &around[at.wrapping_add_signed(step)..];
    }
    rows
}
