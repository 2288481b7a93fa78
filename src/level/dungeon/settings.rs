//! The settings that every dungeon has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::prefab::{MAX_PREFABS, Prefab, PrefabSet};
use crate::base::error::{Error, Result, ensure, error};
use crate::base::memory;
use crate::grid::{CancellationToken, MAX_SIDE};
use crate::level::CommonSettings;
use crate::level::steps::automaton_pass::{MAX_PASSES, Pass};
use crate::level::steps::point_placement::check_placements;
use crate::map::Role;

/// An upper bound on the memory needed to plan one room.
const PLANNING_BYTES_PER_ROOM: usize = 2048;
/// Up to this many rooms need too little memory to justify a check.
const MEMORY_CHECK_MIN_ROOMS: u32 = 256;

/// The maximum room count, excluding secret rooms.
pub const MAX_ROOMS: u32 = 100_000;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct DungeonSettings {
    /// The map's width in cells. 0 fits it to the rooms.
    #[schemars(range(min = 0, max = MAX_SIDE))]
    pub width: u32,
    /// The map's height in cells. 0 fits it to the rooms.
    #[schemars(range(min = 0, max = MAX_SIDE))]
    pub height: u32,
    /// The exact number of rooms, excluding secret ones. 0 fits it to the map.
    #[schemars(range(min = 0, max = MAX_ROOMS))]
    pub rooms: u32,
    /// The typical side of a room's plot, in cells. It determines the sizes and count left at 0.
    #[schemars(range(min = 3, max = 256))]
    #[default = 21]
    pub room_size: u32,
    /// The minimum width and height of a room, in cells. Rooms are also 2 wider than corridors.
    #[schemars(range(min = 3, max = 256))]
    #[default = 4]
    pub min_room_size: u32,
    /// The maximum width and height of a room, in cells. 0 is no limit.
    #[schemars(range(min = 0, max = MAX_SIDE))]
    pub max_room_size: u32,
    /// The width of doors and corridors, in cells. They are never narrower than `clearance`.
    #[schemars(range(min = 1, max = 8))]
    #[default = 2]
    pub corridor_width: u32,
    /// The width of the random band that roughens rooms and corridors. 0 gives straight walls.
    #[schemars(range(min = 0, max = 8))]
    #[default = 3]
    pub band: u32,
    /// The fraction of the band that starts as wall.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.55]
    pub wall_fraction: f64,
    /// The automata that shape the band, in order.
    #[schemars(length(max = MAX_PASSES))]
    #[default(vec![Pass::standard(2)])]
    pub passes: Vec<Pass>,
    /// The fraction of rooms with features: crags, or pillars and cut corners if `band` is 0.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.6]
    pub variety: f64,
    /// The number of treasure rooms.
    #[schemars(range(min = 0, max = 1000))]
    #[default = 1]
    pub treasure_rooms: u32,
    /// The number of shops.
    #[schemars(range(min = 0, max = 1000))]
    #[default = 1]
    pub shop_rooms: u32,
    /// The number of extra rooms behind secret doors.
    #[schemars(range(min = 0, max = 100))]
    pub secret_rooms: u32,
    /// The number of locked doors on the path to the exit. Each key can be reached before its door.
    #[schemars(range(min = 0, max = 1000))]
    pub locks: u32,
    /// Hand-drawn rooms. Every room's plot is made large enough for each of them.
    #[schemars(length(max = MAX_PREFABS))]
    pub prefabs: Vec<Prefab>,
    /// The fraction of normal rooms that are prefabs. Other rooms always are, if their role has one.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.5]
    pub prefab_share: f64,
    #[serde(flatten)]
    pub common: CommonSettings,
}

impl DungeonSettings {
    /// The width of doors and corridors.
    pub fn door_width(&self) -> u32 {
        self.corridor_width.max(self.common.clearance)
    }

    pub fn min_side(&self) -> u32 {
        self.min_room_size.max(self.door_width() + 2)
    }

    pub fn max_side(&self) -> u32 {
        if self.max_room_size == 0 { MAX_SIDE } else { self.max_room_size }
    }

    /// The typical side of a plot. It grows when `clearance` widens the doors.
    pub fn typical_side(&self) -> u32 {
        let widened = self.room_size + 2 * (self.door_width() - self.corridor_width);
        widened.min(self.max_side() + 2).max(self.min_side())
    }

    /// The minimum width and height of a plot, which must fit every prefab.
    pub fn min_plot_size(&self) -> [u32; 2] {
        let sizes = self.prefabs.iter().map(Prefab::size);
        sizes.fold([self.min_side(); 2], |min_size, size| {
            [0, 1].map(|axis| min_size[axis].max(size[axis]))
        })
    }

    /// Rejects settings that no layout with `rooms` rooms and `cell_count` cells could satisfy.
    pub fn check_layout(&self, rooms: u32, cell_count: u64) -> Result<()> {
        let (min_size, max_size, locks) = (self.min_side(), self.max_side(), self.locks);
        ensure!(
            max_size >= min_size,
            Recipe,
            "`max_room_size` is {max_size}, but `min_room_size`, `corridor_width` and `clearance` \
             need rooms of {min_size} cells a side"
        );
        ensure!(
            locks < rooms,
            Impossible,
            "`locks` is {locks}, but a path through {rooms} rooms has at most {} links; \
             lower `locks` or raise `rooms`",
            rooms - 1
        );
        if rooms > MEMORY_CHECK_MIN_ROOMS {
            memory::check_available(
                rooms as usize * PLANNING_BYTES_PER_ROOM + cell_count as usize / 2,
            )?;
        }
        Pass::validate_passes(&self.passes, cell_count)
    }

    /// Rejects a `room_count` too low for the start, the boss, `treasure_rooms` and `shop_rooms`.
    /// The default of one each is exempt, so that `rooms` alone can be 2 or 3.
    pub fn check_special_rooms(&self, room_count: u32) -> Result<()> {
        let (treasure_count, shop_count) = (self.treasure_rooms, self.shop_rooms);
        let required_count = 2 + treasure_count + shop_count;
        let (cause, hint) = match self.rooms {
            0 => ("`width` and `height` have space for", "raise `width` and `height`"),
            _ => ("`rooms` is", "raise `rooms`"),
        };
        ensure!(
            room_count >= required_count || treasure_count.max(shop_count) <= 1,
            Impossible,
            "`treasure_rooms` is {treasure_count} and `shop_rooms` is {shop_count}, which with the \
             start and the boss need {required_count} rooms, but {cause} {room_count}; lower them, \
             or {hint}"
        );
        Ok(())
    }

    /// The number of rooms with `role`, in a level of `room_count` rooms besides secret ones.
    pub fn count_rooms(&self, role: Role, room_count: u32) -> u32 {
        let assignable_count = room_count.saturating_sub(2);
        let treasure_count = self.treasure_rooms.min(assignable_count);
        let shop_count = self.shop_rooms.min(assignable_count - treasure_count);
        match role {
            Role::Normal => assignable_count - treasure_count - shop_count,
            Role::Start | Role::Boss => 1,
            Role::Treasure => treasure_count,
            Role::Shop => shop_count,
            Role::Secret => self.secret_rooms,
        }
    }

    /// These settings with `room_count` increased by half `step` times, or `None` if `rooms` is set.
    pub fn with_more_rooms(&self, room_count: u32, step: u32) -> Option<Self> {
        // Secret rooms take dead ends, which are about a third of all rooms.
        let first_count = (room_count * 3 / 2).max(2 * self.secret_rooms);
        let rooms = (1..step).fold(first_count, |count, _| count * 3 / 2).min(MAX_ROOMS);
        (self.rooms == 0).then(|| Self { rooms, ..self.clone() })
    }

    /// Validates the prefabs and `points` before any layout, whose failure would hide their errors.
    /// Returns the approximate cost of one attempt, in cells.
    pub fn check_contents(
        &self,
        room_count: u32,
        size: [u32; 2],
        cancellation: CancellationToken,
    ) -> Result<u64> {
        PrefabSet::new(self, cancellation)?.check_marker_count(room_count)?;
        check_placements(
            &self.common,
            size,
            false,
            Some(&|role| self.count_rooms(role, room_count)),
        )?;
        let cell_count = u64::from(size[0]) * u64::from(size[1]);
        let prefab_cell_count: u32 =
            self.prefabs.iter().map(|prefab| prefab.size().iter().product::<u32>()).sum();
        Ok(cell_count * if self.band > 0 { Pass::get_cost_factor(&self.passes) } else { 1 }
            + u64::from(prefab_cell_count))
    }

    /// Rejects prefabs larger than `max_room_size` or the map.
    pub fn check_prefabs(&self) -> Result<()> {
        let inside = |side: u32| if side == 0 { MAX_SIDE } else { side.saturating_sub(2) };
        for (index, prefab) in self.prefabs.iter().enumerate() {
            let [width, height] = prefab.size();
            for (size, limit, setting) in [
                (width.max(height), self.max_side(), "max_room_size"),
                (width, inside(self.width), "width"),
                (height, inside(self.height), "height"),
            ] {
                ensure!(
                    size <= limit,
                    Impossible,
                    "{} is {width} x {height}, larger than any room can be; raise `{setting}`",
                    prefab.label(index)
                );
            }
        }
        Ok(())
    }

    /// The error for `rooms` rooms in a map that holds only `capacity`.
    pub fn capacity_error(&self, rooms: u32, capacity: u32) -> Error {
        let side =
            |side: u32| if side == 0 { format!("at most {MAX_SIDE}") } else { side.to_string() };
        let (width, height, [plot_width, plot_height]) =
            (side(self.width), side(self.height), self.min_plot_size());
        let size = format!("`width` is {width} and `height` is {height}");
        let problem = match self.rooms {
            0 => format!("{size}, too small for {rooms} rooms"),
            _ => format!("`rooms` is {rooms}, but {size}"),
        };
        let largest = (0..)
            .zip(&self.prefabs)
            .max_by_key(|(_, prefab)| prefab.size()[0].max(prefab.size()[1]));
        let cause = match largest.filter(|_| plot_width.max(plot_height) > self.min_side()) {
            Some((index, prefab)) => prefab.label(index),
            None => "`min_room_size`, `corridor_width` and `clearance`".into(),
        };
        error!(
            Impossible,
            "{problem}: there is space for {capacity} of at least {plot_width} x {plot_height} \
             cells, the size set by {cause}; raise `width` and `height`, or lower `rooms`"
        )
    }
}
