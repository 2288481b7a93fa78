//! The floor plan: the rooms and links that a layout generator passes to rasterization.

use super::settings::DungeonSettings;
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::map::{Link, LinkKind, Role, Room};

/// Rooms and links, before any cell is drawn.
#[derive(Default)]
pub struct FloorPlan {
    pub width: u32,
    pub height: u32,
    pub planned_rooms: Vec<PlannedRoom>,
    pub links: Vec<Link>,
    pub entrances: Vec<Entrance>,
    pub arches: Vec<Rect>,
    pub start: u32,
    pub boss: u32,
    /// For each lock in order, the index of its key's room and the index of its link.
    pub keys: Vec<(u32, u32)>,
}

/// A room, and its plot: the rectangle reserved for it.
#[derive(Clone, Copy)]
pub struct PlannedRoom {
    /// Its `centre` has space for an agent as wide as a door.
    pub room: Room,
    /// The cells reserved for this room. Permanent wall surrounds them.
    pub plot: Rect,
    /// For an L-shaped room, the plot that overlaps `plot` at one end.
    pub second_plot: Option<Rect>,
}

/// Where a corridor enters a room's plot.
#[derive(Clone, Copy)]
pub struct Entrance {
    pub room: u32,
    /// The top-left cell of a square as wide as a door, just inside the plot.
    pub position: Point,
    /// Whether the corridor runs east and west.
    pub is_horizontal: bool,
}

/// A segment of the wall between two plots, which can hold a door.
#[derive(Clone, Copy)]
pub struct SharedWall {
    /// The room to the west or north, then the other.
    pub rooms: [u32; 2],
    pub wall: Rect,
    /// Whether a path through it runs east-west, so that the wall itself is vertical.
    pub is_horizontal: bool,
    /// The estimated path length between the rooms' centres, in the layout's own unit.
    pub length: u32,
    pub kind: LinkKind,
}

impl PlannedRoom {
    /// A normal room that fills its plot.
    pub fn new(plot: Rect, settings: &DungeonSettings) -> Self {
        let centre = plot.centred(settings.door_width(), settings.door_width()).corner();
        let room = Room {
            role: Role::Normal,
            bounds: plot,
            centre,
            depth: 0,
            plan: plot,
            notch: None,
            prefab: None,
        };
        Self { room, plot, second_plot: None }
    }

    pub fn plots(&self) -> impl Iterator<Item = Rect> + use<> {
        std::iter::once(self.plot).chain(self.second_plot)
    }

    /// Gives the room a random size and position in its plot. Each side is from `min_percent` to
    /// `max_percent` of the plot's, clamped to the room size limits.
    pub fn choose_bounds(
        &mut self,
        [min_percent, max_percent]: [u32; 2],
        settings: &DungeonSettings,
        random: &mut Random,
    ) {
        let (plot, door_width) = (self.plot, settings.door_width());
        if let Some(second_plot) = self.second_plot {
            let (bend, limit) = (plot.intersection(second_plot), settings.max_side());
            self.room.bounds = plot.union(second_plot).intersection(bend.centred(limit, limit));
            self.room.centre =
                bend.intersection(self.room.bounds).centred(door_width, door_width).corner();
            return;
        }
        let [width, height] = [plot.width, plot.height].map(|side| {
            let side = random.draw_between(side * min_percent / 100, side * max_percent / 100);
            side.min(settings.max_side()).max(settings.min_side())
        });
        // A long room looks like a corridor, but a long plot should not be left mostly empty.
        let max_length = |side: u32| if settings.band == 0 { 3 * side } else { side * 7 / 4 };
        let (width, height) = (
            width.min(max_length(height).max(plot.width * 2 / 3)),
            height.min(max_length(width).max(plot.height * 2 / 3)),
        );
        let x = plot.x + random.draw_between(0, plot.width - width) as i32;
        let y = plot.y + random.draw_between(0, plot.height - height) as i32;
        self.room.bounds = Rect::new(x, y, width, height);
        self.room.centre = self.room.bounds.centred(door_width, door_width).corner();
    }
}

impl SharedWall {
    pub fn new(rooms: [u32; 2], wall: Rect, is_horizontal: bool, length: u32) -> Self {
        Self { rooms, wall, is_horizontal, length, kind: LinkKind::Open }
    }

    /// Transposes `rect` if the wall runs east-west. This is its own inverse.
    fn orient_vertically(&self, rect: Rect) -> Rect {
        if self.is_horizontal { rect } else { rect.transposed() }
    }

    /// The rows of the wall, in vertical orientation, that face both `blocks`.
    fn get_facing_span(&self, blocks: [Rect; 2]) -> Rect {
        blocks.into_iter().fold(self.orient_vertically(self.wall), |wall, block| {
            wall.intersection(Rect { x: wall.x, width: 1, ..self.orient_vertically(block) })
        })
    }

    /// The maximum width of a straight corridor between the two rooms.
    pub fn get_straight_corridor_width(&self, planned_rooms: &[PlannedRoom]) -> u32 {
        self.get_facing_span(self.rooms.map(|room| planned_rooms[room as usize].room.bounds)).height
    }

    /// Narrows the wall to one door, away from the rooms' corners. With `band` = 0 it faces both
    /// rooms if possible, for a straight corridor; otherwise only one, for a diagonal corridor.
    fn choose_door(
        &mut self,
        planned_rooms: &[PlannedRoom],
        settings: &DungeonSettings,
        random: &mut Random,
    ) {
        let door_width = settings.door_width();
        let [first, second] = self.rooms.map(|room| planned_rooms[room as usize].room.bounds);
        let span = [[first, second], [first; 2], [second; 2]]
            .into_iter()
            .skip(usize::from(settings.band > 0))
            .map(|blocks| self.get_facing_span(blocks))
            .find(|span| span.height >= door_width)
            .unwrap_or(self.orient_vertically(self.wall));
        let free_length = span.height - door_width;
        let margin = (free_length + 3) / 5;
        let y = span.y + random.draw_between(margin, free_length - margin) as i32;
        self.wall = self.orient_vertically(Rect { y, height: door_width, ..span });
    }

    /// The two sides of a wall that has been narrowed to a door.
    pub fn entrances(&self) -> [Entrance; 2] {
        let Self { rooms, wall, is_horizontal, .. } = *self;
        let step =
            |cells: i32| if is_horizontal { Point::new(cells, 0) } else { Point::new(0, cells) };
        let door_width = wall.width.max(wall.height) as i32;
        [(rooms[0], -door_width), (rooms[1], 1)].map(|(room, cells)| Entrance {
            room,
            position: wall.corner() + step(cells),
            is_horizontal,
        })
    }
}

impl FloorPlan {
    /// Creates a link for each of `walls`. They must be narrowed to doors, and room depths must be
    /// set.
    pub fn set_links(&mut self, walls: &[SharedWall]) {
        // A secret room is second even if it is shallower, or the room layer would assign it the
        // door.
        let order = |room: u32| {
            let room = self.planned_rooms[room as usize].room;
            (room.role == Role::Secret, room.depth)
        };
        let link = |&SharedWall { rooms: [a, b], wall, kind, .. }: &SharedWall| {
            let rooms = if order(a) <= order(b) { [a, b] } else { [b, a] };
            Link { rooms, kind, door: wall }
        };
        self.links = walls.iter().map(link).collect();
    }

    /// Creates a link for each of `walls`, with a door that opens directly into both plots.
    pub fn place_doors(
        &mut self,
        mut walls: Vec<SharedWall>,
        settings: &DungeonSettings,
        random: &mut Random,
    ) {
        self.entrances.reserve(2 * walls.len());
        for shared_wall in &mut walls {
            shared_wall.choose_door(&self.planned_rooms, settings, random);
            self.entrances.extend(shared_wall.entrances());
        }
        self.set_links(&walls);
    }
}
