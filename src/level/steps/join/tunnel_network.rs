//! Selects tunnels: a minimum spanning tree of the regions, plus loops.
//!
//! It uses Borůvka's algorithm: in each round, each component adds its shortest outgoing tunnel.
//! The main region's component never searches, and in most caves that is nearly all of the floor.

use std::iter::successors;
use std::ops::Range;

use super::RegionSelection;
use super::disjoint_set::DisjointSet;
use super::exclusion_mask::TunnelExclusionMask;
use super::nearest_region_search::NearestRegionSearch;
use super::secondary_regions::SecondaryRegions;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::memory;
use crate::base::random::Random;
use crate::grid::BitPlane;
use crate::level::BuildContext;

/// The maximum length of a loop tunnel, beyond that of its region's shortest tunnel.
const MAX_EXTRA_LOOP_LENGTH: usize = 10;
/// The number of regions tried for each requested loop.
const CANDIDATES_PER_LOOP: usize = 3;

struct Tunnel {
    regions: [u32; 2],
    /// The range of its cells in [`TunnelNetwork::cells`].
    path: Range<usize>,
}

#[derive(Default)]
pub struct TunnelNetwork {
    tunnels: Vec<Tunnel>,
    cells: Vec<Point>,
    /// The regions that no tunnel can join to the main one, sorted.
    cut_off: Vec<u32>,
}

impl TunnelNetwork {
    /// Plans tunnels through `passable` cells between the kept regions, whose cells are `walkable`.
    pub fn plan_tunnels(
        selection: &RegionSelection,
        walkable: &BitPlane,
        passable: &BitPlane,
        wraps: bool,
        loops: f64,
        context: &BuildContext,
    ) -> Result<Self> {
        let mut network = Self::default();
        let secondary = SecondaryRegions::new(selection, context.cancellation)?;
        if !secondary.regions.is_empty() {
            let mut search = NearestRegionSearch::new(
                &selection.regions,
                walkable,
                passable,
                wraps,
                context.cancellation,
            )?;
            network.build_spanning_tree(selection, &secondary, &mut search, context)?;
            let exclusion_mask = TunnelExclusionMask::new(walkable.bounds(), wraps)?;
            network.add_loops(
                loops,
                &secondary,
                &mut search,
                exclusion_mask,
                &mut context.create_random("loops"),
            )?;
        }
        Ok(network)
    }

    pub fn any_cut_off(&self) -> bool {
        !self.cut_off.is_empty()
    }

    pub fn is_cut_off(&self, region: u32) -> bool {
        self.cut_off.binary_search(&region).is_ok()
    }

    /// The tunnels' cells, from floor to floor.
    pub fn tunnels(&self) -> impl Iterator<Item = &[Point]> {
        let joined = self.tunnels.iter().filter(|tunnel| !self.is_cut_off(tunnel.regions[0]));
        joined.map(|tunnel| &self.cells[tunnel.path.clone()])
    }

    fn build_spanning_tree(
        &mut self,
        selection: &RegionSelection,
        secondary: &SecondaryRegions,
        search: &mut NearestRegionSearch,
        context: &BuildContext,
    ) -> Result<()> {
        let mut random = context.create_random("routes");
        let mut components = DisjointSet::new(selection.kept.len())?;
        // For each root, whether another component has merged into it in this round.
        let mut has_merged = memory::zeroed::<bool>(selection.kept.len())?;
        let mut pending_roots = memory::collect(secondary.regions.iter().copied())?;
        while !pending_roots.is_empty() {
            let mut next_round = Vec::new();
            for &root in &pending_roots {
                if components.find_root(root) != root || has_merged[root as usize] {
                    continue;
                }
                components
                    .members(root)
                    .for_each(|region| search.add_source_runs(secondary.runs(region)));
                if let Some([_, other]) =
                    self.try_add_tunnel(search, usize::MAX, &[], &mut random)?
                {
                    let other = components.find_root(other);
                    components.union(root, other);
                    if other != selection.main
                        && !std::mem::replace(&mut has_merged[other as usize], true)
                    {
                        memory::push(&mut next_round, other)?;
                    }
                }
            }
            next_round.iter().for_each(|&root| has_merged[root as usize] = false);
            pending_roots = next_round;
        }
        for &region in secondary
            .regions
            .iter()
            .filter(|&&region| components.find_root(region) != selection.main)
        {
            memory::push(&mut self.cut_off, region)?;
        }
        Ok(())
    }

    /// Gives random regions a tunnel to the nearest region that they have no tunnel to.
    fn add_loops(
        &mut self,
        loop_fraction: f64,
        secondary: &SecondaryRegions,
        search: &mut NearestRegionSearch,
        mut exclusion_mask: TunnelExclusionMask,
        random: &mut Random,
    ) -> Result<()> {
        let expected_loop_count = loop_fraction * self.tunnels.len() as f64;
        let target_count = self.tunnels.len()
            + expected_loop_count as usize
            + usize::from(random.draw_bool(expected_loop_count.fract()));
        if target_count == self.tunnels.len() {
            return Ok(());
        }
        // For each region, a linked list of its tunnel ends. Tunnel n has the ends 2n and 2n + 1.
        let mut list_heads = memory::collect(std::iter::repeat_n(None, secondary.region_count()))?;
        let mut next_ends = memory::try_with_capacity(2 * self.tunnels.len())?;
        for (end, region) in (0..).zip(self.tunnels.iter().flat_map(|tunnel| tunnel.regions)) {
            next_ends.push(list_heads[region as usize].replace(end));
        }
        let mut linked = Vec::new();
        exclusion_mask.exclude_path(&self.cells);
        let mut candidates = memory::collect(secondary.regions.iter().copied())?;
        random.shuffle(&mut candidates);
        for region in
            candidates.into_iter().take(CANDIDATES_PER_LOOP * (target_count - self.tunnels.len()))
        {
            let mut shortest = None;
            linked.clear();
            for end in successors(list_heads[region as usize], |&end: &u32| next_ends[end as usize])
            {
                let Tunnel { regions, path } = &self.tunnels[end as usize / 2];
                memory::push(&mut linked, regions[1 - end as usize % 2])?;
                shortest = Some(path.len().min(shortest.unwrap_or(usize::MAX)));
            }
            let max_length = shortest.unwrap_or(0) + MAX_EXTRA_LOOP_LENGTH;
            let first_cell = self.cells.len();
            search.add_source_runs(secondary.runs(region));
            self.try_add_tunnel(search, max_length, &linked, random)?;
            if exclusion_mask.is_clear(&self.cells[first_cell..]) {
                exclusion_mask.exclude_path(&self.cells[first_cell..]);
            } else {
                self.tunnels.pop();
                self.cells.truncate(first_cell);
            }
            if self.tunnels.len() == target_count {
                break;
            }
        }
        Ok(())
    }

    fn try_add_tunnel(
        &mut self,
        search: &mut NearestRegionSearch,
        max_length: usize,
        excluded_regions: &[u32],
        random: &mut Random,
    ) -> Result<Option<[u32; 2]>> {
        let first_cell = self.cells.len();
        let found = search.find_tunnel(max_length, excluded_regions, random, &mut self.cells)?;
        if let Some(regions) = found {
            memory::push(
                &mut self.tunnels,
                Tunnel { regions, path: first_cell..self.cells.len() },
            )?;
        }
        Ok(found)
    }
}
