//! The `isaac` preset: the floor plan of The Binding of Isaac.

mod plan_grid;
mod room_tree;
mod secret_rooms;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::floor_plan::{FloorPlan, PlannedRoom};
use super::marker_overlaps::resolve_overlaps;
use super::rasterize::rasterize_plan;
use super::roles_and_locks;
use super::room_graph::{BfsTree, RoomGraph};
use super::settings::{DungeonSettings, MAX_ROOMS};
use crate::base::error::{Result, ensure, error};
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::grid::{BitPlane, CancellationToken, MAX_SIDE};
use crate::level::{BuildContext, Candidate, CommonSettings, LevelGenerator};
use crate::map::{Map, Role};
use plan_grid::PlanGrid;

/// The room count if no setting determines it.
const DEFAULT_ROOM_COUNT: u32 = 14;
/// The original game's columns and rows.
const CLASSIC_GRID_SIZE: [u32; 2] = [9, 8];
/// The percentage of the grid's squares that a plan typically occupies.
const TYPICAL_FILL_PERCENT: u32 = 52;
/// The highest percentage that a plan reliably reaches, since no room may touch two others.
const MAX_FILL_PERCENT: u32 = 57;
/// One attempt grows plans until one is valid, or until they total this many rooms.
const MAX_GROWN_ROOMS: u32 = 4000;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct Isaac {
    #[serde(flatten)]
    #[default(DungeonSettings { secret_rooms: 1, ..DungeonSettings::default() })]
    settings: DungeonSettings,
    /// If `rooms` is 0, the room count is 5 + 2.6 x this level number, or one more. 0 is off.
    #[schemars(range(min = 0, max = 1000))]
    level: u32,
    /// The probability that a room tries to be 2 x 1, 2 x 2 or L-shaped.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.25]
    big_rooms: f64,
}

impl Isaac {
    /// The typical width and height of a grid square in cells, including its wall.
    fn pitch(&self) -> [u32; 2] {
        let (side, min_size) = (self.settings.typical_side(), self.settings.min_plot_size());
        [(side + side / 8).max(min_size[0]) + 1, (side - side / 8).max(min_size[1]) + 1]
    }

    /// How many squares of this size fit on each axis.
    fn count_squares(&self, size: [u32; 2]) -> [u32; 2] {
        let given_size = [self.settings.width, self.settings.height];
        [0, 1].map(|axis| {
            (if given_size[axis] == 0 { MAX_SIDE } else { given_size[axis] } - 1) / size[axis]
        })
    }

    fn max_grid_size(&self) -> [u32; 2] {
        self.count_squares(self.settings.min_plot_size().map(|side| side + 1))
    }

    /// The approximate number of squares that 100 rooms occupy.
    fn squares_per_hundred_rooms(&self) -> u32 {
        100 + (self.big_rooms * 100.0) as u32
    }

    fn special_room_count(&self) -> u32 {
        self.settings.treasure_rooms + self.settings.shop_rooms
    }

    /// The rooms needed for the start, the path to the boss, treasure and shops.
    fn min_room_count(&self) -> u32 {
        1 + self.settings.locks.max(2) + self.special_room_count()
    }

    fn capacity(&self) -> u32 {
        let [columns, rows] = self.max_grid_size();
        let squares = if columns.min(rows) < 2 { 0 } else { u64::from(columns * rows) };
        (squares * u64::from(MAX_FILL_PERCENT) / 100) as u32
    }

    /// The room count. `extra`, 0 or 1, is the random term in the formula for `level`.
    fn get_room_count(&self, extra: u32) -> u32 {
        let settings = &self.settings;
        let required_count = 2 * settings.locks + 3 * self.special_room_count();
        match (settings.rooms, self.level) {
            (0, 0) if settings.width == 0 || settings.height == 0 => {
                DEFAULT_ROOM_COUNT.max(required_count)
            }
            (0, 0) => {
                let [columns, rows] = self.count_squares(self.pitch());
                let fitting_count = u64::from(columns * rows) * u64::from(TYPICAL_FILL_PERCENT)
                    / u64::from(self.squares_per_hundred_rooms());
                (fitting_count as u32)
                    .max(required_count)
                    .min(self.capacity())
                    .min(MAX_ROOMS)
                    .max(self.min_room_count())
            }
            (0, level) => 5 + 13 * level / 5 + extra,
            (rooms, _) => rooms,
        }
    }

    /// The column and row counts of the grid. If the map size is set, they keep the squares near
    /// their typical aspect ratio.
    fn choose_grid_size(&self, rooms: u32) -> [u32; 2] {
        let square_count = (rooms * self.squares_per_hundred_rooms() / TYPICAL_FILL_PERCENT
            + self.settings.secret_rooms)
            .max(12);
        let (max_size, typical, pitch) =
            (self.max_grid_size(), self.count_squares(self.pitch()), self.pitch());
        let columns = match (self.settings.width, self.settings.height) {
            (0, 0) if square_count <= CLASSIC_GRID_SIZE[0] * CLASSIC_GRID_SIZE[1] => {
                return CLASSIC_GRID_SIZE;
            }
            (0, 0) => square_count.isqrt() + 1,
            (_, 0) => typical[0].min(square_count / 3).max(3),
            (0, _) => square_count.div_ceil(typical[1].min(square_count / 3).max(3)),
            (width, height) => {
                let ratio = f64::from(width * pitch[1]) / f64::from(height * pitch[0]);
                ((f64::from(square_count) * ratio).sqrt().round() as u32)
                    .min(square_count / 3)
                    .max(3)
            }
        };
        let rows = square_count.div_ceil(columns.min(max_size[0])).min(max_size[1]);
        [square_count.div_ceil(rows).min(max_size[0]), rows]
    }

    /// The first cell coordinate of each of `count` columns or rows, followed by the map's size.
    fn choose_grid_lines(&self, axis: usize, count: u32, random: &mut Random) -> Vec<u32> {
        let span = match [self.settings.width, self.settings.height][axis] {
            0 => (count * self.pitch()[axis]).min(MAX_SIDE - 1),
            given_size => given_size - 1,
        };
        // Jitter makes the grid less visible.
        let (pitch, min_size) = (span / count, self.settings.min_plot_size()[axis] + 1);
        let jitter =
            if self.settings.band == 0 { 0 } else { (pitch / 8).min((pitch - min_size) / 2) };
        let line = |index| {
            let jitter = if index == 0 || index == count { 0 } else { jitter };
            1 + index * span / count + random.draw_between(0, 2 * jitter) - jitter
        };
        (0..=count).map(line).collect()
    }

    /// Grows plans until one has enough rooms and dead ends, and a boss far enough from the start.
    fn grow_valid_plan(
        &self,
        rooms: u32,
        context: &BuildContext,
        random: &mut Random,
    ) -> Result<PlanGrid> {
        let (size, depth) = (self.choose_grid_size(rooms), self.settings.locks.max(2));
        let try_count = (MAX_GROWN_ROOMS / rooms).max(8);
        for try_index in 0..try_count {
            // Big rooms are disabled after half the tries, in case the grid is too small for them.
            let big_rooms = if try_index < try_count / 2 { self.big_rooms } else { 0.0 };
            let plan_grid =
                room_tree::grow_room_tree(size, rooms, self.settings.locks, big_rooms, random);
            let boss = plan_grid.find_boss_room();
            if plan_grid.rooms.len() as u32 == rooms
                && plan_grid.get_depth(boss) >= depth
                && plan_grid.is_far(boss)
                && plan_grid.count_dead_ends() > self.special_room_count()
            {
                return Ok(plan_grid);
            }
            context.cancellation.check()?;
        }
        Err(error!(
            Impossible,
            "`rooms` is {rooms}, but no plan of that many on {} x {} squares had {} dead ends and \
             a boss {depth} rooms deep; lower `locks`, `treasure_rooms` or `shop_rooms`, or \
             change `rooms`, `width` and `height`",
            size[0],
            size[1],
            self.special_room_count() + 1
        ))
    }

    /// Converts grid squares to plots, scaled to span the map.
    fn assign_plots(&self, plan_grid: &mut PlanGrid, plan: &mut FloorPlan, random: &mut Random) {
        let occupied = plan_grid.get_occupied_bounds();
        let (columns, rows) = (
            self.choose_grid_lines(0, occupied.width, random),
            self.choose_grid_lines(1, occupied.height, random),
        );
        (plan.width, plan.height) =
            (columns[occupied.width as usize], rows[occupied.height as usize]);
        let cell = |square: Point| {
            let Point { x, y } = square - occupied.corner();
            Point::new(columns[x as usize] as i32, rows[y as usize] as i32)
        };
        let plot = |squares: Rect| {
            Rect::between(cell(squares.corner()), cell(squares.end()) - Point::new(1, 1))
        };
        let is_crisp = self.settings.band == 0;
        for (planned, shape) in plan.planned_rooms.iter_mut().zip(&plan_grid.rooms) {
            let (first_block, second_block) = shape.to_blocks();
            (planned.plot, planned.second_plot) = (plot(first_block), second_block.map(plot));
            planned.room.plan = Rect {
                x: shape.block.x - occupied.x,
                y: shape.block.y - occupied.y,
                ..shape.block
            };
            planned.room.notch = shape.notch.map(|notch| notch - occupied.corner());
            let percent_range = match planned.room.role {
                _ if is_crisp => [100, 100],
                Role::Boss => [100, 100],
                Role::Secret => [65, 80],
                _ => [80, 100],
            };
            planned.choose_bounds(percent_range, &self.settings, random);
        }
        for shared_wall in &mut plan_grid.walls {
            // Up to here, `wall` held the grid square west or north of the link.
            let (near, door_width) = (plot(shared_wall.wall), self.settings.door_width());
            let wall = match shared_wall.is_horizontal {
                true => Rect { x: near.end().x, width: 1, ..near },
                false => Rect { y: near.end().y, height: 1, ..near },
            };
            shared_wall.wall = if is_crisp {
                wall.intersection(wall.centred(door_width, door_width))
            } else {
                wall
            };
        }
    }
}

impl LevelGenerator for Isaac {
    fn common(&self) -> &CommonSettings {
        &self.settings.common
    }

    fn validate(&self, cancellation: CancellationToken) -> Result<u64> {
        let (settings, rooms, min_count) =
            (&self.settings, self.get_room_count(1), self.min_room_count());
        settings.check_prefabs()?;
        if rooms > self.capacity() {
            return Err(settings.capacity_error(rooms, self.capacity()));
        }
        let (size, pitch, given_size) =
            (self.choose_grid_size(rooms), self.pitch(), [settings.width, settings.height]);
        let side = |axis: usize| {
            if given_size[axis] == 0 {
                (size[axis] * pitch[axis]).min(MAX_SIDE)
            } else {
                given_size[axis]
            }
        };
        let cells = u64::from(side(0)) * u64::from(side(1));
        let rooms = self.get_room_count(0);
        ensure!(
            rooms >= min_count || settings.locks > 2 && rooms <= settings.locks,
            Impossible,
            "`rooms` is {rooms}, but the start, the path to the boss with its `locks`, \
             `treasure_rooms` and `shop_rooms` need {min_count}"
        );
        settings.check_layout(rooms, cells)?;
        settings.check_contents(self.get_room_count(1), [side(0), side(1)], cancellation)
    }

    fn get_min_size(&self) -> Result<[u32; 2]> {
        let (room_count, given_size) =
            (self.get_room_count(0), [self.settings.width, self.settings.height]);
        // The map is cropped to the rooms, which take the fewest columns when they fill every row.
        let grid_sizes = [0, 1].map(|extra| self.choose_grid_size(self.get_room_count(extra)));
        Ok([0, 1].map(|axis| match given_size[axis] {
            0 => {
                let line_length = grid_sizes[0][1 - axis].max(grid_sizes[1][1 - axis]);
                (room_count.div_ceil(line_length) * self.pitch()[axis] + 1).min(MAX_SIDE)
            }
            side => side,
        }))
    }

    fn repair(&self, map: &mut Map, context: &mut BuildContext) -> Result<bool> {
        resolve_overlaps(map, &self.settings, context.cancellation)
    }

    fn enlarge(&self, step: u32) -> Option<Box<dyn LevelGenerator>> {
        let settings = self
            .settings
            .with_more_rooms(self.get_room_count(0), step)
            .filter(|_| self.level == 0)?;
        Some(Box::new(Self { settings, ..*self }))
    }

    fn generate(&self, context: &mut BuildContext) -> Result<Candidate> {
        let (settings, mut random) = (&self.settings, context.create_random("plan"));
        let rooms = self.get_room_count(random.draw_below(2));
        let mut plan_grid = self.grow_valid_plan(rooms, context, &mut random)?;
        let placeholder = PlannedRoom::new(Rect::default(), settings);
        let mut plan =
            FloorPlan { planned_rooms: vec![placeholder; rooms as usize], ..FloorPlan::default() };

        let graph = RoomGraph::new(rooms as usize, &plan_grid.walls);
        let tree = BfsTree { goal: plan_grid.find_boss_room(), ..graph.build_bfs_tree(0) };
        plan.assign_roles(&graph, &tree, settings, &mut random);
        let zones =
            roles_and_locks::lock_links(&mut plan_grid.walls, &tree, settings.locks, &mut random);
        plan.assign_key_rooms(&plan_grid.walls, &tree, &zones);
        secret_rooms::add_secret_rooms(
            &mut plan_grid,
            &mut plan,
            &graph,
            &zones,
            settings,
            &mut random,
            context.cancellation,
        )?;

        self.assign_plots(&mut plan_grid, &mut plan, &mut random);
        plan.place_doors(plan_grid.walls, settings, &mut random);
        let floor = BitPlane::new(plan.width, plan.height)?;
        Ok(Candidate {
            map: rasterize_plan(plan, floor, settings, context)?,
            may_need_repair: true,
        })
    }
}
