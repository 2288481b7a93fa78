//! The regions that must be joined to the main one.

use super::RegionSelection;
use crate::base::error::Result;
use crate::base::memory;
use crate::grid::{CancellationToken, RowRun};

/// The kept regions other than the main one.
pub struct SecondaryRegions {
    pub regions: Vec<u32>,
    /// Their runs, sorted by region.
    runs: Vec<RowRun>,
    /// For each region, the index of its first run. The last entry is the total run count.
    starts: Vec<u32>,
}

impl SecondaryRegions {
    pub fn new(selection: &RegionSelection, cancellation: CancellationToken) -> Result<Self> {
        let is_secondary =
            |region: u32| region != selection.main && selection.kept[region as usize];
        let mut starts = memory::zeroed::<u32>(selection.kept.len() + 1)?;
        selection
            .regions
            .try_for_each_run(cancellation, is_secondary, |run| starts[run.region as usize] += 1)?;
        // A counting sort: each entry becomes its region's end, and counts down to its start.
        let (mut regions, mut total) = (Vec::new(), 0);
        for (region, count) in (0..).zip(&mut starts) {
            if *count > 0 {
                memory::push(&mut regions, region)?;
            }
            total += *count;
            *count = total;
        }
        let mut runs = memory::collect(std::iter::repeat_n(RowRun::default(), total as usize))?;
        selection.regions.try_for_each_run(cancellation, is_secondary, |run| {
            starts[run.region as usize] -= 1;
            runs[starts[run.region as usize] as usize] = run;
        })?;
        Ok(Self { regions, runs, starts })
    }

    /// The total number of regions, including the main one and those not kept.
    pub fn region_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn runs(&self, region: u32) -> &[RowRun] {
        &self.runs[self.starts[region as usize] as usize..self.starts[region as usize + 1] as usize]
    }
}
