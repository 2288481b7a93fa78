//! The `rooms_and_mazes` preset, after Bob Nystrom.
//!
//! Each maze grows from one room and belongs to it. So every link joins two rooms, however the
//! corridors branch, and pruning dead ends reduces to tracing each door back to its room.

mod lattice;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::floor_plan::{FloorPlan, PlannedRoom, SharedWall};
use super::marker_overlaps::resolve_overlaps;
use super::partition::LayoutSize;
use super::rasterize::rasterize_plan;
use super::settings::DungeonSettings;
use crate::base::error::{Result, ensure};
use crate::base::geometry::Rect;
use crate::base::random::Random;
use crate::grid::{BitPlane, CancellationToken, Cell, Grid};
use crate::level::{BuildContext, Candidate, CommonSettings, LevelGenerator};
use crate::map::Map;
use lattice::MazeLattice;

/// In a level with at most this many rooms and cells, a BFS checks the exit's distance.
const EXIT_CHECK_MAX_ROOMS: usize = 64;
const EXIT_CHECK_MAX_CELLS: u64 = 1 << 20;
/// The maximum number of attempts spent on that check.
const EXIT_CHECK_ATTEMPTS: u32 = 6;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct RoomsAndMazes {
    #[serde(flatten)]
    #[default(DungeonSettings {
        room_size: 15,
        min_room_size: 3,
        corridor_width: 1,
        band: 0,
        ..DungeonSettings::default()
    })]
    settings: DungeonSettings,
    /// Extra links that make loops, as a fraction of those needed to join the rooms.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.2]
    loops: f64,
    /// The probability that a corridor picks a random direction where it could go straight.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.4]
    winding: f64,
    /// The fraction of the mazes' dead ends that are kept. 1 fills all space between rooms.
    #[schemars(range(min = 0, max = 1))]
    dead_ends: f64,
}

impl RoomsAndMazes {
    /// The lattice pitch in cells: one corridor and one wall.
    fn unit(&self) -> u32 {
        self.settings.door_width() + 1
    }

    fn get_layout_size(&self) -> Result<LayoutSize> {
        let (settings, unit) = (&self.settings, self.unit());
        LayoutSize::new(settings, unit, (settings.typical_side() + 1).max(4 * unit))
    }

    /// Chooses a room's rectangle of nodes inside `part`.
    fn choose_room_block(&self, part: Rect, min_size: [u32; 2], random: &mut Random) -> Rect {
        let max_size = (self.settings.max_side() + 1) / self.unit();
        let [width, height] =
            [(part.width, min_size[0]), (part.height, min_size[1])].map(|(side, min_size)| {
                random
                    .draw_between((side * 50 + 50) / 100, (side * 85 + 30) / 100)
                    .min(max_size)
                    .max(min_size)
            });
        let (width, height) =
            (width.min(2 * height).max(min_size[0]), height.min(2 * width).max(min_size[1]));
        let x = part.x + random.draw_between(0, part.width - width) as i32;
        Rect::new(x, part.y + random.draw_between(0, part.height - height) as i32, width, height)
    }
}

impl LevelGenerator for RoomsAndMazes {
    fn common(&self) -> &CommonSettings {
        &self.settings.common
    }

    fn validate(&self, cancellation: CancellationToken) -> Result<u64> {
        self.get_layout_size()?.check_contents(&self.settings, cancellation)
    }

    fn get_min_size(&self) -> Result<[u32; 2]> {
        Ok(self.get_layout_size()?.cells)
    }

    fn repair(&self, map: &mut Map, context: &mut BuildContext) -> Result<bool> {
        resolve_overlaps(map, &self.settings, context.cancellation)
    }

    fn enlarge(&self, step: u32) -> Option<Box<dyn LevelGenerator>> {
        let settings =
            self.settings.with_more_rooms(self.get_layout_size().ok()?.room_count, step)?;
        Some(Box::new(Self { settings, ..*self }))
    }

    fn generate(&self, context: &mut BuildContext) -> Result<Candidate> {
        let (settings, layout_size, mut random) =
            (&self.settings, self.get_layout_size()?, context.create_random("plan"));
        let [width, height] = layout_size.cells;
        let mut blocks = layout_size.partition(&mut random);
        blocks.iter_mut().for_each(|part| {
            *part = self.choose_room_block(*part, layout_size.min_part_size, &mut random)
        });
        let mut lattice =
            MazeLattice::new(&layout_size, self.unit(), &blocks, context.cancellation)?;
        let planned_rooms = blocks.iter().map(|&block| {
            let mut planned = PlannedRoom::new(lattice.to_cell_rect(block), settings);
            planned.choose_bounds([100; 2], settings, &mut random);
            planned
        });
        let mut plan = FloorPlan {
            width,
            height,
            planned_rooms: planned_rooms.collect(),
            ..FloorPlan::default()
        };

        let mut random = context.create_random("mazes");
        lattice.generate_mazes(&blocks, self.winding, &mut random)?;
        if settings.common.stages {
            record_mazes(&lattice, &plan, context)?;
        }
        let connectors = lattice.find_connectors(&blocks)?;
        let cost =
            |shared_wall: &SharedWall, _: &FloorPlan| lattice.get_cost(shared_wall, &mut random);
        let links = plan.select_links(&connectors, cost, self.loops, settings, context)?;
        plan.set_links(&links);

        let mut floor = BitPlane::new(width, height)?;
        for entrance in links.iter().flat_map(SharedWall::entrances) {
            context.cancellation.check()?;
            lattice.draw_door_corridor(entrance, &mut floor, &mut plan);
        }
        lattice.draw_dead_ends(self.dead_ends, &mut floor, &mut plan, &mut random)?;
        let map = rasterize_plan(plan, floor, settings, context)?;

        // Link lengths are estimates, and in a small level one short cut can bring the exit close.
        let is_small =
            blocks.len() <= EXIT_CHECK_MAX_ROOMS && layout_size.area() <= EXIT_CHECK_MAX_CELLS;
        let can_retry =
            !context.is_last_attempt() && context.attempt_index + 1 < EXIT_CHECK_ATTEMPTS;
        ensure!(
            !(is_small && can_retry) || is_exit_far(&map)?,
            Impossible,
            "`attempts` ran out before the exit was far from the start"
        );
        Ok(Candidate { map, may_need_repair: true })
    }
}

/// Whether the exit's distance from the start is at least half the maximum distance.
fn is_exit_far(map: &Map) -> Result<bool> {
    let mut bfs = map.create_bfs_from_start()?;
    let (mut steps, mut exit_distance) = (0, 0);
    while bfs.advance() {
        exit_distance += u32::from(!bfs.has_visited(map.exit()));
        steps += 1;
    }
    Ok(2 * exit_distance >= steps)
}

fn record_mazes(lattice: &MazeLattice, plan: &FloorPlan, context: &mut BuildContext) -> Result<()> {
    let mut grid = Grid::new(plan.width, plan.height, Cell::Wall)?;
    plan.planned_rooms.iter().for_each(|planned| grid.fill(planned.plot, Cell::Floor));
    lattice.draw_mazes(&mut grid.floor)?;
    context.record_stage(
        "mazes",
        "Mazes grow out of the rooms and fill the space between them.",
        &grid,
    )
}
