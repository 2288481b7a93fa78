//! Joins separate regions of floor into one.

mod clearance;
mod disjoint_set;
mod exclusion_mask;
mod nearest_region_search;
mod region_selection;
mod secondary_regions;
#[cfg(test)]
mod tests;
mod tunnel_carver;
mod tunnel_network;

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::pins::find_pinned_floor_runs;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::grid::{BitPlane, Grid};
use crate::level::BuildContext;
pub use clearance::{MIN_CHAMBER_AREA, join_remaining_chambers};
use region_selection::RegionSelection;
use tunnel_carver::TunnelCarver;
use tunnel_network::TunnelNetwork;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct JoinSettings {
    /// How separate regions of floor are handled.
    pub join: Join,
    /// Regions of fewer cells than this are filled in rather than joined.
    #[schemars(range(min = 1, max = 1_000_000))]
    #[default = 12]
    pub min_area: u32,
    /// The width of tunnels, in cells. They are never narrower than `clearance`.
    #[schemars(range(min = 1, max = 8))]
    #[default = 2]
    pub tunnel_width: u32,
    /// Extra tunnels that make loops, as a fraction of those needed to join the regions.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.2]
    pub loops: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Join {
    /// The shortest set of tunnels joins them.
    #[default]
    Tunnels,
    /// All but the largest are filled in. Pinned floor is still joined.
    Largest,
    /// They stay separate. The start and exit are in the largest.
    None,
}

impl JoinSettings {
    /// Joins the floor. Returns mutually reachable positions for an agent of side `clearance`, or
    /// `None` if that is all the floor.
    pub fn join_regions(
        &self,
        grid: &mut Grid,
        wraps: bool,
        clearance: u32,
        context: &mut BuildContext,
    ) -> Result<Option<BitPlane>> {
        if self.join == Join::None {
            let selection = RegionSelection::new(
                grid.floor.erode_square(clearance, wraps)?,
                wraps,
                &[],
                u32::MAX,
                context.cancellation,
            )?;
            let mut walkable = selection.regions.plane().try_clone()?;
            selection.erase_regions(&mut walkable, context.cancellation, |region| {
                region != selection.main
            })?;
            return Ok(Some(walkable));
        }
        self.join_floor(grid, wraps, clearance, context)?;
        (clearance > 1)
            .then(|| clearance::widen_gaps(grid, wraps, clearance, self.min_area, context))
            .transpose()
    }

    /// Carves a tunnel along the map's longer axis, except where permanent walls block it.
    pub fn carve_lengthwise_tunnel(
        &self,
        grid: &mut Grid,
        wraps: bool,
        clearance: u32,
        context: &mut BuildContext,
    ) -> Result<()> {
        let (width, height) = (grid.width(), grid.height());
        let middle = |side: u32| (side - clearance).div_ceil(2) as i32;
        let line = if width > height {
            Rect::new(0, middle(height), width, 1)
        } else {
            Rect::new(middle(width), 0, 1, height)
        };
        let (line, passable) =
            (line.points().collect::<Vec<_>>(), get_passable_mask(grid, clearance, wraps)?);
        let mut carver = TunnelCarver::new(
            wraps,
            clearance,
            self.tunnel_width.max(clearance),
            context.create_random("gallery"),
            context.cancellation,
        );
        for path in line.split(|&point| !passable.get(point)).filter(|path| !path.is_empty()) {
            carver.add_tunnel(path, &passable)?;
        }
        carver.carve_tunnels(grid)?;
        context.record_stage(
            "gallery",
            "The map is too narrow for chambers, so a tunnel runs its length.",
            grid,
        )
    }

    fn join_floor(
        &self,
        grid: &mut Grid,
        wraps: bool,
        clearance: u32,
        context: &mut BuildContext,
    ) -> Result<()> {
        let pins = find_pinned_floor_runs(grid)?;
        let min_area = if self.join == Join::Largest { u32::MAX } else { self.min_area };
        let selection = RegionSelection::new(
            grid.floor.try_clone()?,
            wraps,
            &pins,
            min_area,
            context.cancellation,
        )?;
        selection.erase_regions(&mut grid.floor, context.cancellation, |region| {
            !selection.kept[region as usize]
        })?;
        context.record_stage(
            "pockets",
            "Regions that are too small to keep are filled in.",
            grid,
        )?;

        let passable = get_passable_mask(grid, 1, wraps)?;
        let network = TunnelNetwork::plan_tunnels(
            &selection,
            &grid.floor,
            &passable,
            wraps,
            self.loops,
            context,
        )?;
        let mut carver = TunnelCarver::new(
            wraps,
            1,
            self.tunnel_width.max(clearance),
            context.create_random("tunnels"),
            context.cancellation,
        );
        network.tunnels().try_for_each(|path| carver.add_tunnel(path, &passable))?;
        if network.any_cut_off() {
            selection.erase_regions(&mut grid.floor, context.cancellation, |region| {
                network.is_cut_off(region)
            })?;
        }
        // Frees memory before carving allocates more.
        drop(selection);
        carver.carve_tunnels(grid)?;
        context.record_stage(
            "tunnels",
            "The shortest tunnels join the regions, and a few more make loops.",
            grid,
        )
    }
}

/// The positions where an agent of side `agent_size` overlaps no permanent wall.
fn get_passable_mask(grid: &Grid, agent_size: u32, wraps: bool) -> Result<Cow<'_, BitPlane>> {
    let usable = grid.get_usable_mask()?;
    Ok(if agent_size == 1 { usable } else { Cow::Owned(usable.erode_square(agent_size, wraps)?) })
}
