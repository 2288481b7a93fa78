//! Prefabs: rooms that the recipe draws as text.

mod parsed_prefab;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::floor_plan::{Entrance, FloorPlan, PlannedRoom};
use super::settings::DungeonSettings;
use super::shapes;
use crate::base::error::{Result, ensure};
use crate::base::geometry::Rect;
use crate::base::memory;
use crate::base::random::Random;
use crate::grid::{BitPlane, CancellationToken, Grid};
use crate::map::{Role, TaggedPoint};
use parsed_prefab::ParsedPrefab;

/// The maximum number of prefabs in a recipe.
pub const MAX_PREFABS: u32 = 256;
/// The maximum width and height of a prefab, in cells.
const MAX_PREFAB_SIDE: u32 = 128;
/// The maximum number of marker points in one level.
const MAX_MARKER_POINTS: usize = 1 << 22;

/// A hand-drawn room.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
#[serde(default)]
pub struct Prefab {
    /// The prefab's name in error messages.
    #[schemars(length(max = 64))]
    name: String,
    /// The role of the rooms that can use it.
    role: Role,
    /// Its relative frequency among the prefabs for its role. 0 is never.
    #[schemars(range(min = 0, max = 1000))]
    #[default = 1]
    weight: u32,
    /// Rows of equal length: `.` floor, `#` wall, space or `?` free. Any other character marks a point.
    #[schemars(length(max = MAX_PREFAB_SIDE), inner(length(max = MAX_PREFAB_SIDE)))]
    #[default(vec![".....".into(); 5])]
    rows: Vec<String>,
}

impl Prefab {
    /// The width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.rows.first().map_or(0, |row| row.chars().count() as u32), self.rows.len() as u32]
    }

    /// The prefab's key and name, for error messages. `index` is its index in `prefabs`.
    pub fn label(&self, index: usize) -> String {
        match self.name.as_str() {
            "" => format!("`prefabs.{index}`"),
            name => format!("`prefabs.{index}` ({name:?})"),
        }
    }
}

/// A recipe's prefabs, parsed and validated.
pub struct PrefabSet<'a> {
    settings: &'a DungeonSettings,
    parsed_prefabs: Vec<ParsedPrefab>,
    tags: Vec<String>,
}

impl<'a> PrefabSet<'a> {
    pub fn new(settings: &'a DungeonSettings, cancellation: CancellationToken) -> Result<Self> {
        let mut tags = Vec::new();
        let parsed = |(index, prefab)| {
            cancellation.check()?;
            ParsedPrefab::new(prefab, index, settings.common.clearance, &mut tags)
        };
        let parsed_prefabs =
            settings.prefabs.iter().enumerate().map(parsed).collect::<Result<_>>()?;
        Ok(Self { settings, parsed_prefabs, tags })
    }

    /// Rejects prefabs whose expected number of markers in `room_count` rooms exceeds the limit.
    pub fn check_marker_count(&self, room_count: u32) -> Result<()> {
        let count_markers = |role: Role| {
            let (mut weight_sum, mut weighted_count) = (0, 0);
            for (prefab, parsed) in self.settings.prefabs.iter().zip(&self.parsed_prefabs) {
                let weight = if prefab.role == role { u64::from(prefab.weight) } else { 0 };
                weight_sum += weight;
                weighted_count += weight * parsed.markers.len() as u64;
            }
            let fraction = if role == Role::Normal { self.settings.prefab_share } else { 1.0 };
            let prefab_count = f64::from(self.settings.count_rooms(role, room_count)) * fraction;
            prefab_count * weighted_count as f64 / weight_sum.max(1) as f64
        };
        check_marker_limit(Role::ALL.into_iter().map(count_markers).sum::<f64>() as usize)
    }

    pub fn into_tags(self) -> Vec<String> {
        self.tags
    }

    /// Chooses and draws a prefab for some rooms. Returns their markers, sorted by room.
    pub fn stamp_prefabs(
        &self,
        plan: &mut FloorPlan,
        grid: &mut Grid,
        random: &mut Random,
        cancellation: CancellationToken,
    ) -> Result<Vec<TaggedPoint>> {
        let mut points = Vec::new();
        if self.parsed_prefabs.is_empty() {
            return Ok(points);
        }
        for (room_index, planned) in (0..).zip(&mut plan.planned_rooms) {
            let Some(index) = self.choose_prefab(planned.room.role, random) else { continue };
            let ([width, height], parsed) =
                (self.settings.prefabs[index].size(), &self.parsed_prefabs[index]);
            cancellation.check()?;
            check_marker_limit(points.len() + parsed.markers.len())?;
            let bounds = planned.plot.centred(width, height);
            parsed.draw_cells(bounds.corner(), grid);
            planned.room.prefab = Some(index as u32);
            (planned.room.bounds, planned.room.centre) = (bounds, bounds.corner() + parsed.centre);
            for &(offset, tag) in &parsed.markers {
                let position = bounds.corner() + offset;
                memory::push(&mut points, TaggedPoint { position, tag, room: Some(room_index) })?;
            }
        }
        Ok(points)
    }

    fn choose_prefab(&self, role: Role, random: &mut Random) -> Option<usize> {
        if role == Role::Normal && !random.draw_bool(self.settings.prefab_share) {
            return None;
        }
        let mut weights = self
            .settings
            .prefabs
            .iter()
            .map(|prefab| if prefab.role == role { prefab.weight } else { 0 });
        let (threshold, mut cumulative_weight) = (random.draw_below(weights.clone().sum()), 0);
        weights.position(|weight| {
            cumulative_weight += weight;
            cumulative_weight > threshold
        })
    }

    /// Carves a corridor from `entrance` to the prefab's floor, removing as little wall as
    /// possible.
    pub fn connect_entrance(
        &self,
        planned: &PlannedRoom,
        entrance: Entrance,
        floor: &mut BitPlane,
    ) {
        let Some(index) = planned.room.prefab else { return };
        let (agent_size, door_width, bounds) =
            (self.settings.common.clearance, self.settings.door_width(), planned.room.bounds);
        // First reach the area around the prefab. In an L-shaped room, pass through the main plot.
        let search_area = bounds.expand(door_width).intersection(planned.plot);
        let in_plot = planned.plot.clamp(entrance.position, door_width);
        let in_search_area = search_area.clamp(in_plot, door_width);
        shapes::draw_elbow(floor, entrance.position, in_plot, entrance.is_horizontal, door_width);
        shapes::draw_elbow(floor, in_plot, in_search_area, entrance.is_horizontal, door_width);
        let corner = bounds.corner();
        let search_area =
            Rect { x: search_area.x - corner.x, y: search_area.y - corner.y, ..search_area };
        for position in self.parsed_prefabs[index as usize]
            .find_entry_path(in_search_area - corner, search_area)
        {
            floor.fill(Rect::square(corner + position, agent_size), true);
        }
    }
}

fn check_marker_limit(marker_count: usize) -> Result<()> {
    ensure!(
        marker_count <= MAX_MARKER_POINTS,
        Limit,
        "`prefabs` would place {marker_count} markers, but the limit is {MAX_MARKER_POINTS}; use \
         fewer markers, or lower `rooms` or `prefab_share`"
    );
    Ok(())
}
