//! Widens gaps until an agent larger than one cell can reach every chamber.

use super::get_passable_mask;
use super::region_selection::RegionSelection;
use super::tunnel_carver::TunnelCarver;
use super::tunnel_network::TunnelNetwork;
use crate::base::error::{Result, error};
use crate::base::geometry::{Point, Rect};
use crate::grid::{BitPlane, Cell, Grid};
use crate::level::BuildContext;
use crate::level::steps::pins::find_pinned_floor_runs;
use crate::map::Map;

/// A region of this many agent positions is a chamber, which the agent must be able to reach.
pub const MIN_CHAMBER_AREA: u32 = 4;
/// The maximum number of times that one attempt widens gaps.
const MAX_WIDENING_ROUNDS: u32 = 32;

/// Joins the regions of agent positions, as `join_floor` does those of floor. Returns positions
/// that are all mutually reachable.
pub fn widen_gaps(
    grid: &mut Grid,
    wraps: bool,
    clearance: u32,
    min_area: u32,
    context: &mut BuildContext,
) -> Result<BitPlane> {
    let mut walkable = grid.floor.erode_square(clearance, wraps)?;
    let mut pins = find_pinned_floor_runs(grid)?;
    pins.retain(|&pin| walkable.get(pin));
    let min_area = min_area.div_ceil(clearance * clearance).min(MIN_CHAMBER_AREA);
    let mut selection =
        RegionSelection::new(walkable.try_clone()?, wraps, &pins, min_area, context.cancellation)?;
    selection.erase_regions(&mut walkable, context.cancellation, |region| {
        !selection.kept[region as usize]
    })?;

    let passable = get_passable_mask(grid, clearance, wraps)?;
    let mut network =
        TunnelNetwork::plan_tunnels(&selection, &walkable, &passable, wraps, 0.0, context)?;
    // With a single position, the start overlaps the exit and the attempt fails. If unpinned floor
    // forms that position, a later attempt gives this seed's map, which must not be replaced.
    let is_single_unpinned_position = |&pin: &Point| {
        selection.regions.areas()[selection.regions.get_label(pin) as usize] == 1
            && Rect::square(pin, clearance).points().any(|it| grid.get(it) == Some(Cell::Floor))
    };
    let should_retry = !context.is_last_attempt()
        && !pins.is_empty()
        && pins.iter().all(is_single_unpinned_position);
    if !should_retry
        && network.is_cut_off(selection.largest)
        && selection.regions.areas()[selection.largest as usize] >= MIN_CHAMBER_AREA
    {
        // The agent cannot leave the pinned room, so the start belongs outside it.
        selection.main = selection.largest;
        network =
            TunnelNetwork::plan_tunnels(&selection, &walkable, &passable, wraps, 0.0, context)?;
    }
    if network.any_cut_off() {
        selection.erase_regions(&mut walkable, context.cancellation, |region| {
            network.is_cut_off(region)
        })?;
    }
    carve_for_agent(grid, &network, passable.into_owned(), wraps, clearance, context)?;
    context.record_stage(
        "clearance",
        "Gaps are widened until the agent can reach every chamber.",
        grid,
    )?;
    Ok(walkable)
}

/// Widening a gap can create a chamber beside it, so this widens until the agent can reach every
/// chamber from the start. Returns the reachable positions, or `None` if `map` is unchanged.
pub fn join_remaining_chambers(
    map: &mut Map,
    clearance: u32,
    context: &mut BuildContext,
) -> Result<Option<BitPlane>> {
    if clearance == 1 {
        return Ok(None);
    }
    let (grid, wraps) = (&mut map.grid, map.wraps);
    for round in 2..=MAX_WIDENING_ROUNDS {
        let walkable = grid.floor.erode_square(clearance, wraps)?;
        let selection = RegionSelection::new(
            walkable,
            wraps,
            &[map.start],
            MIN_CHAMBER_AREA,
            context.cancellation,
        )?;
        let is_chamber = |region: u32| {
            region != selection.main
                && selection.regions.areas()[region as usize] >= MIN_CHAMBER_AREA
        };
        let is_joined = !(0..selection.kept.len() as u32).any(is_chamber);
        if is_joined && round == 2 {
            return Ok(None);
        }
        let mut walkable = selection.regions.plane().try_clone()?;
        selection.erase_regions(&mut walkable, context.cancellation, |region| {
            !selection.kept[region as usize]
        })?;
        if is_joined {
            selection.erase_regions(&mut walkable, context.cancellation, |region| {
                region != selection.main
            })?;
            return Ok(Some(walkable));
        }

        let passable = get_passable_mask(grid, clearance, wraps)?.into_owned();
        let network =
            TunnelNetwork::plan_tunnels(&selection, &walkable, &passable, wraps, 0.0, context)?;
        let mut blocked = None;
        selection.regions.for_each_run(
            |region| network.is_cut_off(region),
            |run| blocked = blocked.or(Some(run.rect().corner())),
        );
        if let Some(Point { x, y }) = blocked {
            return Err(error!(
                Impossible,
                "`pins` has walls with no gap wide enough for a {clearance} x {clearance} agent \
                 (`clearance` = {clearance}) to reach the chamber at ({x}, {y}); widen the gap to \
                 {clearance} cells, or lower `clearance`"
            ));
        }
        carve_for_agent(grid, &network, passable, wraps, clearance, context)?;
        let help = "Gaps are widened again, to reach chambers that the last round created.";
        context.record_stage(format_args!("clearance, round {round}"), help, grid)?;
    }
    Err(error!(
        Impossible,
        "`clearance` is {clearance}, but chambers were still unreachable after \
         {MAX_WIDENING_ROUNDS} rounds of widening; lower `clearance`"
    ))
}

/// Carves the tunnels of `network` exactly as wide as the agent.
fn carve_for_agent(
    grid: &mut Grid,
    network: &TunnelNetwork,
    passable: BitPlane,
    wraps: bool,
    clearance: u32,
    context: &BuildContext,
) -> Result<()> {
    let random = context.create_random("clearance");
    let mut carver = TunnelCarver::new(wraps, clearance, clearance, random, context.cancellation);
    network.tunnels().try_for_each(|path| carver.add_tunnel(path, &passable))?;
    carver.carve_tunnels(grid)
}
