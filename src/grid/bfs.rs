//! Bit-parallel breadth-first search over blocks of 32 x 32 cells.
//!
//! A block is loaded from the plane when the frontier first touches it, so a search costs time and
//! memory only for the area that it covers.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{BitBlock, BitPlane, Edge};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::simd::vectorized;

const SIDE: i32 = BitBlock::SIDE as i32;

/// A multi-source, 4-connected BFS over the set cells of a plane.
pub struct Bfs<'a> {
    passable: &'a BitPlane,
    wraps: bool,
    /// For each block position, plus a one-block margin, its index in `blocks`.
    slots: Vec<u32>,
    /// The number of entries in one row of `slots`.
    row_pitch: usize,
    /// The loaded blocks. Slot 0 is a sentinel for every unloaded block, and has no passable cells.
    blocks: Vec<BlockState>,
    /// The first `queue_length` entries are the slots of the blocks that have pending cells.
    queue: Vec<u32>,
    queue_length: usize,
    /// The first `frontier_length` entries are valid. The next frontier is built in
    /// `next_frontier`.
    frontier: Vec<FrontierBlock>,
    frontier_length: usize,
    next_frontier: Vec<FrontierBlock>,
}

/// The search state of one loaded block.
#[derive(Default)]
struct BlockState {
    /// The passable cells that the search has not visited.
    unvisited: BitBlock,
    /// The cells that join the next frontier if they are unvisited.
    pending: BitBlock,
    corner: Point,
    is_queued: bool,
}

/// The part of the frontier that lies in one block.
#[derive(Clone, Copy, Default)]
pub struct FrontierBlock {
    pub cells: BitBlock,
    pub corner: Point,
    /// The block's slot, from 1. It is stable until [`Bfs::reset`].
    pub slot: u32,
}

impl<'a> Bfs<'a> {
    pub fn new(passable: &'a BitPlane, wraps: bool) -> Result<Self> {
        let [row_pitch, rows] = [passable.width(), passable.height()]
            .map(|side| (side as usize).div_ceil(BitBlock::SIDE) + 2);
        let count = row_pitch * rows;
        let mut blocks = memory::try_with_capacity(count)?;
        blocks.push(BlockState::default());
        Ok(Self {
            passable,
            wraps,
            slots: memory::zeroed(count)?,
            row_pitch,
            blocks,
            queue: memory::zeroed(count + 5)?,
            queue_length: 0,
            frontier: memory::try_with_capacity(count)?,
            frontier_length: 0,
            next_frontier: memory::try_with_capacity(count)?,
        })
    }

    /// An upper bound on [`Bfs::slot_count`].
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The number of slots in use, including the sentinel.
    pub fn slot_count(&self) -> usize {
        self.blocks.len()
    }

    /// Wraps `point` into the plane, or returns `None` if it is outside a plane that does not wrap.
    #[inline]
    pub fn resolve(&self, point: Point) -> Option<Point> {
        Edge::for_level(self.wraps).resolve_point(point, self.passable.bounds())
    }

    /// The slot of the block that contains `point`, or 0 if that block is not loaded.
    #[inline]
    pub fn get_slot(&self, point: Point) -> usize {
        self.slots[self.get_block_index(point)] as usize
    }

    pub fn has_visited(&self, point: Point) -> bool {
        let slot = self.get_slot(point);
        self.passable.get(point) && slot != 0 && !self.blocks[slot].unvisited.get(point)
    }

    /// The cells that the last [`Bfs::advance`] visited. Cells that the caller clears are not
    /// expanded.
    pub fn frontier(&mut self) -> &mut [FrontierBlock] {
        &mut self.frontier[..self.frontier_length]
    }

    /// The positions of the frontier's cells, in unspecified order.
    pub fn frontier_points(&self) -> impl Iterator<Item = Point> {
        self.frontier[..self.frontier_length]
            .iter()
            .flat_map(|frontier_block| frontier_block.cells.points(frontier_block.corner))
    }

    /// Adds the passable, unvisited cells of `cells`, which must be one row high, to the next
    /// frontier.
    #[inline]
    pub fn add_sources(&mut self, cells: Rect) {
        let (mut left, end) = (cells.x, cells.end().x);
        while left < end {
            let offset = left & (SIDE - 1);
            let count = (end - left).min(SIDE - offset);
            let slot = self.ensure_slot(Point::new(left, cells.y));
            let block = &mut self.blocks[slot];
            block.pending.0[cells.y as usize % BitBlock::SIDE] |=
                u32::MAX >> (SIDE - count) << offset;
            if !std::mem::replace(&mut block.is_queued, true) {
                self.queue[self.queue_length] = slot as u32;
                self.queue_length += 1;
            }
            left += count;
        }
    }

    /// Advances one step. Returns `false`, and keeps the last frontier, if no new cell is
    /// reachable.
    pub fn advance(&mut self) -> bool {
        if self.wraps {
            self.wrap_frontier();
        }
        vectorized!(simd => {
            self.expand_frontier(simd);
            self.commit_frontier(simd)
        })
    }

    /// Returns the passable cells that the search has not visited.
    pub fn collect_unvisited(&self) -> Result<BitPlane> {
        let mut unvisited_cells = self.passable.try_clone()?;
        for block in
            self.blocks[1..].iter().filter(|block| self.passable.bounds().contains(block.corner))
        {
            let (first_word, bit) = self.passable.locate(block.corner);
            let words = unvisited_cells.words_mut()[first_word..]
                .iter_mut()
                .step_by(self.passable.stride());
            // Rows below the plane are zero, and clearing bits keeps them zero.
            words.zip(block.unvisited.0).for_each(|(word, row)| *word &= !(u64::from(!row) << bit));
        }
        Ok(unvisited_cells)
    }

    /// Marks every cell as unvisited and empties the frontier.
    pub fn reset(&mut self) {
        for block in &self.blocks[1..] {
            let block_index = self.get_block_index(block.corner);
            self.slots[block_index] = 0;
        }
        self.blocks.truncate(1);
        (self.frontier_length, self.queue_length) = (0, 0);
    }

    #[inline(always)]
    fn get_block_index(&self, Point { x, y }: Point) -> usize {
        let [column, row] =
            [x, y].map(|coordinate| (coordinate + SIDE) as u32 as usize / BitBlock::SIDE);
        row * self.row_pitch + column
    }

    #[inline]
    fn ensure_slot(&mut self, point: Point) -> usize {
        match self.get_slot(point) {
            0 => self.load_block(point),
            slot => slot,
        }
    }

    #[inline(never)]
    fn load_block(&mut self, point: Point) -> usize {
        let (block_index, corner) =
            (self.get_block_index(point), Point::new(point.x & -SIDE, point.y & -SIDE));
        let slot = self.blocks.len();
        self.blocks.push(BlockState {
            corner,
            unvisited: BitBlock::load_from(self.passable, corner),
            ..BlockState::default()
        });
        self.slots[block_index] = slot as u32;
        slot
    }

    /// Marks the neighbours of the frontier as pending.
    ///
    /// The blocks that they lie in are unpredictable, so nothing branches on them. Loads precede
    /// stores, because some CPUs stall a load until the address of each earlier store is known.
    #[inline(always)]
    fn expand_frontier<S: Simd>(&mut self, simd: S) {
        let (zero, row_pitch) = (u32x16::splat(simd, 0), self.row_pitch);
        for index in 0..self.frontier_length {
            let FrontierBlock { ref cells, corner, slot: own_slot } = self.frontier[index];
            let [top, bottom] = load_halves(simd, cells);
            let (west, east) = (any_set((top | bottom) << 31), any_set((top | bottom) >> 31));
            let touches = [cells.0[0] != 0, east, cells.0[BitBlock::SIDE - 1] != 0, west, true];
            let block_index = self.get_block_index(corner);
            let around = &self.slots[block_index - row_pitch..=block_index + row_pitch];
            let mut slots = [
                around[0],
                around[row_pitch + 1],
                around[2 * row_pitch],
                around[row_pitch - 1],
                own_slot,
            ];
            if (0..4)
                .fold(false, |is_missing, side| is_missing | touches[side] & (slots[side] == 0))
            {
                slots = self.ensure_neighbours(corner, touches, slots);
            }
            let (blocks, queue) = (&mut self.blocks[..], &mut self.queue[self.queue_length..][..5]);
            let neighbour_cells = [
                [zero, zero.slide::<1>(top)],
                [top >> 31, bottom >> 31],
                [bottom.slide::<15>(zero), zero],
                [top << 31, bottom << 31],
                [
                    top << 1 | top >> 1 | zero.slide::<15>(top) | top.slide::<1>(bottom),
                    bottom << 1 | bottom >> 1 | top.slide::<15>(bottom) | bottom.slide::<1>(zero),
                ],
            ];
            let mut is_new = [false; 5];
            for side in 0..5 {
                let block = &mut blocks[slots[side] as usize];
                is_new[side] = touches[side] & !block.is_queued;
                block.is_queued |= touches[side];
                merge_halves(simd, &mut block.pending, neighbour_cells[side]);
            }
            let mut added = 0;
            for side in 0..5 {
                queue[added] = slots[side];
                added += usize::from(is_new[side]);
            }
            self.queue_length += added;
        }
    }

    #[inline(never)]
    fn ensure_neighbours(
        &mut self,
        corner: Point,
        touches: [bool; 5],
        mut slots: [u32; 5],
    ) -> [u32; 5] {
        for (side, Point { x, y }) in Point::SIDES.into_iter().enumerate() {
            if touches[side] {
                slots[side] = self.ensure_slot(corner + Point::new(x * SIDE, y * SIDE)) as u32;
            }
        }
        slots
    }

    /// Makes the pending, unvisited cells the new frontier. Returns `false` if there are none.
    #[inline(always)]
    fn commit_frontier<S: Simd>(&mut self, simd: S) -> bool {
        let queue = &self.queue[..std::mem::take(&mut self.queue_length)];
        if self.next_frontier.len() < queue.len() {
            self.next_frontier.resize(queue.len(), FrontierBlock::default());
        }
        let mut count = 0;
        for &slot in queue {
            let (block, frontier_block) =
                (&mut self.blocks[slot as usize], &mut self.next_frontier[count]);
            let (pending, unvisited) =
                (load_halves(simd, &block.pending), load_halves(simd, &block.unvisited));
            let newly_visited = [pending[0] & unvisited[0], pending[1] & unvisited[1]];
            (block.pending, block.is_queued) = (BitBlock::default(), false);
            (frontier_block.corner, frontier_block.slot) = (block.corner, slot);
            store_halves(&mut frontier_block.cells, newly_visited);
            store_halves(
                &mut block.unvisited,
                [unvisited[0] ^ newly_visited[0], unvisited[1] ^ newly_visited[1]],
            );
            count += usize::from(any_set(newly_visited[0] | newly_visited[1]));
        }
        if count > 0 {
            std::mem::swap(&mut self.frontier, &mut self.next_frontier);
            self.frontier_length = count;
        }
        count > 0
    }

    fn wrap_frontier(&mut self) {
        let (bounds, inner) = (self.passable.bounds(), self.passable.bounds().inset(1));
        for index in 0..self.frontier_length {
            let FrontierBlock { ref cells, corner, .. } = self.frontier[index];
            if inner.contains(corner) && inner.contains(corner + Point::new(SIDE - 1, SIDE - 1)) {
                continue;
            }
            let edge_cells =
                cells.combined(&BitBlock::from_rect(inner, corner), |all, inner| all & !inner);
            for point in edge_cells.points(corner) {
                for next in Point::SIDES.map(|step| point + step) {
                    if !bounds.contains(next)
                        && let Some(next) = self.resolve(next)
                    {
                        self.add_sources(Rect::square(next, 1));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn load_halves<S: Simd>(simd: S, block: &BitBlock) -> [u32x16<S>; 2] {
    [u32x16::from_slice(simd, &block.0[..16]), u32x16::from_slice(simd, &block.0[16..])]
}

#[inline(always)]
fn store_halves<S: Simd>(block: &mut BitBlock, [top, bottom]: [u32x16<S>; 2]) {
    top.store_slice(&mut block.0[..16]);
    bottom.store_slice(&mut block.0[16..]);
}

#[inline(always)]
fn merge_halves<S: Simd>(simd: S, block: &mut BitBlock, cells: [u32x16<S>; 2]) {
    let [top, bottom] = load_halves(simd, block);
    store_halves(block, [top | cells[0], bottom | cells[1]]);
}

#[inline(always)]
fn any_set<S: Simd>(cells: u32x16<S>) -> bool {
    let (top, bottom) = cells.split();
    (top | bottom).simd_eq(0).any_false()
}
