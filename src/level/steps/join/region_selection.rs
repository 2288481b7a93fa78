//! Selects the regions to keep, and the main region.

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::memory;
use crate::grid::{BitPlane, CancellationToken, ConnectedComponents};

/// The regions of a plane, and which of them to keep and join.
pub struct RegionSelection {
    pub regions: ConnectedComponents,
    /// The region that the others are joined to.
    pub main: u32,
    pub largest: u32,
    /// For each region, whether it is kept.
    pub kept: Vec<bool>,
}

impl RegionSelection {
    /// Keeps the regions of at least `min_area` cells, those that contain a pin, and the largest.
    pub fn new(
        walkable: BitPlane,
        wraps: bool,
        pins: &[Point],
        min_area: u32,
        cancellation: CancellationToken,
    ) -> Result<Self> {
        let regions = ConnectedComponents::new(walkable, wraps, cancellation)?;
        let areas = regions.areas();
        let mut kept = memory::collect(areas.iter().map(|&area| area >= min_area))?;
        let pinned = || pins.iter().map(|&pin| regions.get_label(pin));
        let largest = (0..areas.len() as u32).max_by_key(|&region| areas[region as usize]);
        pinned().chain(largest).for_each(|region| kept[region as usize] = true);
        // If pinned walls divide the map, the part with pinned floor is the one to keep.
        let largest = largest.unwrap_or(0);
        let main = pinned().max_by_key(|&region| areas[region as usize]).unwrap_or(largest);
        Ok(Self { regions, main, largest, kept })
    }

    pub fn erase_regions(
        &self,
        plane: &mut BitPlane,
        cancellation: CancellationToken,
        should_erase: impl Fn(u32) -> bool,
    ) -> Result<()> {
        self.regions
            .try_for_each_run(cancellation, should_erase, |run| plane.fill(run.rect(), false))
    }
}
