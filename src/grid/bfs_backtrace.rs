//! Records BFS depths modulo 3, which is enough to reconstruct a shortest path.

use super::{Bfs, BitBlock};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::memory;

pub struct BfsBacktrace {
    /// For each slot, the visited cells split by depth modulo 3. The depths of adjacent cells
    /// differ by at most 1, so this identifies a cell's predecessors.
    layers: Vec<[BitBlock; 3]>,
    frontier_count: usize,
}

impl BfsBacktrace {
    pub fn new(bfs: &Bfs) -> Result<Self> {
        Ok(Self { layers: memory::try_with_capacity(bfs.capacity())?, frontier_count: 0 })
    }

    /// The number of frontiers recorded.
    pub fn frontier_count(&self) -> usize {
        self.frontier_count
    }

    pub fn clear(&mut self) {
        self.layers.clear();
        self.frontier_count = 0;
    }

    /// Records the current frontier of `bfs`. Every frontier must be recorded, in order.
    pub fn record_frontier(&mut self, bfs: &mut Bfs) {
        self.layers.resize_with(bfs.slot_count(), Default::default);
        for frontier_block in bfs.frontier() {
            let layer = &mut self.layers[frontier_block.slot as usize][self.frontier_count % 3];
            *layer = layer.combined(&frontier_block.cells, |layer, frontier| layer | frontier);
        }
        self.frontier_count += 1;
    }

    /// Appends a shortest path from `end`, which must be adjacent to the last recorded frontier, to
    /// a source. If the map wraps, coordinates continue past its edge. `choose_index` gets the
    /// number of equally short next steps, and returns the index of one.
    pub fn trace_path(
        &self,
        bfs: &Bfs,
        end: Point,
        choose_index: &mut dyn FnMut(u32) -> u32,
        path: &mut Vec<Point>,
    ) -> Result<()> {
        memory::reserve(path, self.frontier_count + 1)?;
        path.push(end);
        let mut current = end;
        for depth in (0..self.frontier_count).rev() {
            let (mut candidates, mut count) = ([current; 4], 0);
            for next in Point::SIDES.map(|step| current + step) {
                if let Some(cell) = bfs.resolve(next)
                    && let Some(layers) = self.layers.get(bfs.get_slot(cell))
                {
                    candidates[count % 4] = next;
                    count += usize::from(layers[depth % 3].get(cell));
                }
            }
            current = candidates[choose_index(count as u32) as usize];
            path.push(current);
        }
        Ok(())
    }
}
