//! Shortest 4-connected paths over a map's current floor.

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::grid::BfsBacktrace;
use crate::map::Map;

impl Map {
    /// The cells of a shortest path, including `from` and `to`. It is empty if there is no path.
    pub fn path(&self, from: Point, to: Point) -> Result<Vec<Point>> {
        let mut bfs = self.create_bfs_from(to)?;
        if !self.grid.cell(from)?.is_floor() {
            return Ok(Vec::new());
        }
        let (mut backtrace, mut path) = (BfsBacktrace::new(&bfs)?, Vec::new());
        while bfs.advance() {
            if bfs.has_visited(from) {
                backtrace.trace_path(&bfs, from, &mut |_| 0, &mut path)?;
                path.iter_mut().for_each(|point| *point = bfs.resolve(*point).unwrap_or(*point));
                break;
            }
            backtrace.record_frontier(&mut bfs);
        }
        Ok(path)
    }
}
