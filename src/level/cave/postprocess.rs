//! The steps that every cave ends with: joining regions, checking `min_floor`, and placing the
//! start and the exit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::grid_settings::GridSettings;
use crate::base::error::{ErrorKind, Result, ensure, error};
use crate::base::geometry::Rect;
use crate::grid::{BitPlane, CancellationToken, ConnectedComponents, Grid};
use crate::level::steps::endpoints::find_endpoints;
use crate::level::steps::join::{Join, JoinSettings, MIN_CHAMBER_AREA, join_remaining_chambers};
use crate::level::steps::pin_validation::Enclosures;
use crate::level::steps::point_placement::agents_overlap;
use crate::level::{BuildContext, Candidate, CommonSettings};
use crate::map::Map;

/// The border erodes nearly all the floor of a map this narrow, so after [`NARROW_MAP_RETRIES`]
/// failed attempts it gets a lengthwise tunnel.
const NARROW_MAP_SIDE: u32 = 12;
const NARROW_MAP_RETRIES: u32 = 3;
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct PostprocessSettings {
    #[serde(flatten)]
    join_settings: JoinSettings,
    /// The minimum fraction of floor among cells that are not permanent wall. Less is retried.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.15]
    min_floor: f64,
}

impl PostprocessSettings {
    pub fn with_join_defaults(min_area: u32, tunnel_width: u32) -> Self {
        Self {
            join_settings: JoinSettings { min_area, tunnel_width, ..JoinSettings::default() },
            ..Self::default()
        }
    }

    /// Rejects `pins` that cannot be joined to the rest of the cave.
    pub fn check_pins(
        &self,
        grid_settings: &GridSettings,
        interior: Rect,
        cancellation: CancellationToken,
    ) -> Result<()> {
        if self.join_settings.join == Join::None || !grid_settings.pins.has_wall() {
            return Ok(());
        }
        let grid = grid_settings.create_solid_grid(interior)?;
        let enclosures = Enclosures::find(&grid, grid_settings.wrap, cancellation)?;
        enclosures.map_or(Ok(()), |enclosures| enclosures.check_pinned_floor())
    }

    /// Runs the steps on `grid`. `hint` tells the user which generator setting gives more floor.
    pub fn finish_cave(
        &self,
        mut grid: Grid,
        grid_settings: &GridSettings,
        common: &CommonSettings,
        hint: &str,
        context: &mut BuildContext,
    ) -> Result<Candidate> {
        let (clearance, wraps) = (common.clearance, grid_settings.wrap);
        if grid.width().min(grid.height()) <= NARROW_MAP_SIDE
            && context.attempt_index >= NARROW_MAP_RETRIES
        {
            self.join_settings.carve_lengthwise_tunnel(&mut grid, wraps, clearance, context)?;
        }
        // Only the last attempt's error is reported, so only that attempt needs a diagnosis.
        let unjoined_floor_count = context.is_last_attempt().then(|| grid.floor_count());
        let walkable = self.join_settings.join_regions(&mut grid, wraps, clearance, context)?;
        let mut map = Map { wraps, ..Map::new(grid) };
        self.check_floor(&map, unjoined_floor_count, hint, context.cancellation)?;
        let unreachable =
            self.place_endpoints(&mut map, walkable.as_ref(), clearance, hint, context)?;
        let may_have_unreachable_chamber = match unreachable {
            Some(positions) => {
                let regions = ConnectedComponents::new(positions, wraps, context.cancellation)?;
                regions.areas().iter().any(|&area| area >= MIN_CHAMBER_AREA)
            }
            None => clearance > 1,
        };
        Ok(Candidate {
            map,
            may_need_repair: may_have_unreachable_chamber || grid_settings.pins.has_wall(),
        })
    }

    /// Implements [`LevelGenerator::repair`](crate::level::LevelGenerator::repair) for caves.
    pub fn repair(
        &self,
        map: &mut Map,
        grid_settings: &GridSettings,
        common: &CommonSettings,
        context: &mut BuildContext,
    ) -> Result<bool> {
        if self.join_settings.join == Join::None {
            return Ok(false);
        }
        if grid_settings.pins.has_wall()
            && let Some(enclosures) = Enclosures::find(&map.grid, map.wraps, context.cancellation)?
        {
            enclosures.check_size(map.start, ErrorKind::Impossible)?;
        }
        let Some(walkable) = join_remaining_chambers(map, common.clearance, context)? else {
            return Ok(false);
        };
        self.place_endpoints(map, Some(&walkable), common.clearance, "add floor", context)?;
        Ok(true)
    }

    /// Sets the start and the exit. `walkable` is the result of [`JoinSettings::join_regions`].
    /// Returns the unreachable agent positions, if they were computed.
    fn place_endpoints(
        &self,
        map: &mut Map,
        walkable: Option<&BitPlane>,
        clearance: u32,
        hint: &str,
        context: &BuildContext,
    ) -> Result<Option<BitPlane>> {
        let walkable = walkable.unwrap_or(&map.grid.floor);
        let endpoints = find_endpoints(map, walkable, clearance, context)?;
        [map.start, map.exit] = [endpoints.start, endpoints.exit];
        ensure!(
            !agents_overlap(map, map.start, map.exit, clearance),
            Impossible,
            "`clearance` is {clearance}, but no attempt had space for a {clearance} x {clearance} \
             agent at both the start and the exit; {}{hint}, raise `width` and `height`, or lower \
             `clearance`",
            if self.join_settings.join == Join::Tunnels { "" } else { "set `join` to tunnels, " }
        );
        Ok(endpoints.unreachable)
    }

    /// Enforces `min_floor`. If there was enough floor before joining, the error names the setting
    /// that removed it.
    fn check_floor(
        &self,
        map: &Map,
        unjoined_floor_count: Option<usize>,
        hint: &str,
        cancellation: CancellationToken,
    ) -> Result<()> {
        let usable_count = map.grid.get_usable_mask()?.count().max(1) as f64;
        let (fraction, min_floor) = (map.grid.floor_count() as f64 / usable_count, self.min_floor);
        if fraction >= min_floor {
            return Ok(());
        }
        let JoinSettings { join, min_area, .. } = self.join_settings;
        let outcome = format_args!(
            "no attempt reached a `min_floor` of {min_floor} (the last had {fraction:.3})"
        );
        let had_enough =
            unjoined_floor_count.is_some_and(|count| count as f64 / usable_count >= min_floor);
        Err(if !had_enough {
            error!(
                Impossible,
                "`min_floor` is {min_floor}, but no attempt had that much floor (the last had \
                 {fraction:.3}); {hint}, raise `width` and `height`, or lower `min_floor`"
            )
        } else if join == Join::Largest {
            error!(
                Impossible,
                "`join` is largest, which fills every other region, so {outcome}; set `join` to \
                 tunnels, {hint}, or lower `min_floor`"
            )
        } else if Enclosures::find(&map.grid, map.wraps, cancellation)?.is_some() {
            error!(
                Impossible,
                "`pins` has walls that divide the map, and only one part is kept, so {outcome}; \
                 leave gaps in the walls, {hint}, or lower `min_floor`"
            )
        } else {
            error!(
                Impossible,
                "`min_area` is {min_area}, and smaller regions are filled, so {outcome}; lower \
                 `min_area`, {hint}, or lower `min_floor`"
            )
        })
    }
}
