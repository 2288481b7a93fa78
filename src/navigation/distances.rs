//! Distance fields: 4-connected path lengths over a map's current floor.

use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::output::{AsOutput, Output};
use crate::grid::Bfs;
use crate::map::Map;

impl Map {
    /// Writes each cell's distance from the start, row by row. Doors count as open. Unreachable
    /// cells are [`Map::NO_VALUE`].
    pub fn read_distance_layer(&self, layer: &mut (impl AsOutput<i32> + ?Sized)) -> Result<()> {
        self.read_distances(self.create_bfs_from_start()?, layer.as_output())
    }

    /// As [`Map::read_distance_layer`], from the cell `from`. If that is a wall, no cell is
    /// reachable.
    pub fn read_distance_layer_from(
        &self,
        from: Point,
        layer: &mut (impl AsOutput<i32> + ?Sized),
    ) -> Result<()> {
        self.read_distances(self.create_bfs_from(from)?, layer.as_output())
    }

    /// Returns the values of [`Map::read_distance_layer`] in a new vector.
    pub fn distance_layer(&self) -> Result<Vec<i32>> {
        let mut layer = memory::zeroed(self.grid.area())?;
        self.read_distance_layer(&mut layer).map(|()| layer)
    }

    /// A BFS whose source is the start. It has no source if the map has no start.
    pub(crate) fn create_bfs_from_start(&self) -> Result<Bfs<'_>> {
        match self.start {
            Self::NOWHERE => Bfs::new(&self.grid.floor, self.wraps),
            start => self.create_bfs_from(start),
        }
    }

    pub(super) fn create_bfs_from(&self, point: Point) -> Result<Bfs<'_>> {
        self.grid.cell(point)?;
        let mut bfs = Bfs::new(&self.grid.floor, self.wraps)?;
        bfs.add_sources(Rect::square(point, 1));
        Ok(bfs)
    }

    fn read_distances(&self, mut bfs: Bfs, layer: &mut Output<i32>) -> Result<()> {
        let (layer, width) = (self.clear_layer(layer)?, self.grid.width() as usize);
        let mut distance = 0;
        while bfs.advance() {
            bfs.frontier_points()
                .for_each(|Point { x, y }| layer[y as usize * width + x as usize] = distance);
            distance += 1;
        }
        Ok(())
    }
}
