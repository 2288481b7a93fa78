//! Finds the shortest tunnel from a set of regions to any other region.

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::memory;
use crate::base::random::Random;
use crate::grid::{
    Bfs, BfsBacktrace, BitBlock, BitPlane, CancellationToken, ConnectedComponents, FrontierBlock,
    RowRun,
};

/// A reusable multi-source BFS through wall. One search costs only the area that it covers.
pub struct NearestRegionSearch<'a> {
    regions: &'a ConnectedComponents,
    /// The cells where a tunnel may end.
    targets: &'a BitPlane,
    /// The blocks of `targets`, by BFS slot, loaded when the frontier first enters them.
    target_blocks: Vec<Option<BitBlock>>,
    bfs: Bfs<'a>,
    backtrace: BfsBacktrace,
    hits: Vec<Point>,
    cancellation: CancellationToken<'a>,
}

impl<'a> NearestRegionSearch<'a> {
    pub fn new(
        regions: &'a ConnectedComponents,
        targets: &'a BitPlane,
        passable: &'a BitPlane,
        wraps: bool,
        cancellation: CancellationToken<'a>,
    ) -> Result<Self> {
        let bfs = Bfs::new(passable, wraps)?;
        let (target_blocks, backtrace) =
            (memory::try_with_capacity(bfs.capacity())?, BfsBacktrace::new(&bfs)?);
        Ok(Self { regions, targets, target_blocks, bfs, backtrace, hits: Vec::new(), cancellation })
    }

    /// Adds source cells for the next search.
    pub fn add_source_runs(&mut self, runs: &[RowRun]) {
        runs.iter().for_each(|run| self.bfs.add_sources(run.rect()));
    }

    /// Searches up to `max_length` steps for a region that is not in `excluded_regions`. Appends
    /// the path from it back to a source cell to `path`, and returns the source's region and the
    /// found one. If the map wraps, coordinates continue past its edge.
    pub fn find_tunnel(
        &mut self,
        max_length: usize,
        excluded_regions: &[u32],
        random: &mut Random,
        path: &mut Vec<Point>,
    ) -> Result<Option<[u32; 2]>> {
        while self.hits.is_empty()
            && self.backtrace.frontier_count() <= max_length
            && self.bfs.advance()
        {
            self.cancellation.check()?;
            if self.backtrace.frontier_count() > 0 {
                self.collect_hits()?;
            }
            if !excluded_regions.is_empty() {
                self.hits.retain(|&hit| !excluded_regions.contains(&self.regions.get_label(hit)));
            }
            if self.hits.is_empty() {
                self.backtrace.record_frontier(&mut self.bfs);
            }
        }
        let mut regions_at_ends = None;
        // Between parallel walls there are many hits, and the central one looks best.
        if let Some(hit) = find_nearest_to_centroid(&self.hits) {
            self.backtrace.trace_path(
                &self.bfs,
                hit,
                &mut |count| random.draw_below(count),
                path,
            )?;
            let origin = path.last().and_then(|&origin| self.bfs.resolve(origin));
            regions_at_ends =
                origin.map(|origin| [origin, hit].map(|end| self.regions.get_label(end)));
        }
        self.bfs.reset();
        self.backtrace.clear();
        self.target_blocks.clear();
        self.hits.clear();
        Ok(regions_at_ends)
    }

    /// Moves the frontier's target cells to `hits`, so that the search does not pass through them.
    fn collect_hits(&mut self) -> Result<()> {
        self.target_blocks.resize_with(self.bfs.slot_count(), || None);
        for FrontierBlock { cells, corner, slot } in self.bfs.frontier() {
            let targets = self.target_blocks[*slot as usize]
                .get_or_insert_with(|| BitBlock::load_from(self.targets, *corner));
            let hit_cells = cells.combined(targets, |frontier, targets| frontier & targets);
            if !hit_cells.is_empty() {
                hit_cells
                    .points(*corner)
                    .try_for_each(|point| memory::push(&mut self.hits, point))?;
                *cells = cells.combined(&hit_cells, |frontier, hit_cells| frontier ^ hit_cells);
            }
        }
        Ok(())
    }
}

/// The point with the least Manhattan distance to the mean of `points`.
fn find_nearest_to_centroid(points: &[Point]) -> Option<Point> {
    let count = points.len() as i64;
    let (x, y) = points
        .iter()
        .fold((0, 0), |(x, y), point| (x + i64::from(point.x), y + i64::from(point.y)));
    let distance_key = |point: &&Point| {
        (
            (i64::from(point.x) * count - x).abs() + (i64::from(point.y) * count - y).abs(),
            point.y,
            point.x,
        )
    };
    points.iter().min_by_key(distance_key).copied()
}
