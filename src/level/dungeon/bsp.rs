//! The `bsp` preset: one room in each leaf of a binary space partition.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::floor_plan::{FloorPlan, PlannedRoom, SharedWall};
use super::marker_overlaps::resolve_overlaps;
use super::partition::LayoutSize;
use super::rasterize::rasterize_plan;
use super::settings::DungeonSettings;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::grid::{BitPlane, CancellationToken};
use crate::level::{BuildContext, Candidate, CommonSettings, LevelGenerator};
use crate::map::Map;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct Bsp {
    #[serde(flatten)]
    settings: DungeonSettings,
    /// Extra links that make loops, as a fraction of those needed to join the rooms.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.2]
    loops: f64,
}

impl Bsp {
    fn get_layout_size(&self) -> Result<LayoutSize> {
        LayoutSize::new(&self.settings, 1, self.settings.typical_side() + 1)
    }
}

impl LevelGenerator for Bsp {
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
        let ([width, height], door_width) = (layout_size.cells, settings.door_width());
        let percent_range = if settings.band == 0 { [55, 90] } else { [70, 100] };
        let planned_rooms = layout_size.partition(&mut random).into_iter().map(|part| {
            let plot = Rect::new(part.x + 1, part.y + 1, part.width - 1, part.height - 1);
            let mut planned = PlannedRoom::new(plot, settings);
            planned.choose_bounds(percent_range, settings, &mut random);
            planned
        });
        let mut plan = FloorPlan {
            width,
            height,
            planned_rooms: planned_rooms.collect(),
            ..FloorPlan::default()
        };

        let cost = |shared_wall: &SharedWall, plan: &FloorPlan| {
            let needs_bend = settings.band == 0
                && shared_wall.get_straight_corridor_width(&plan.planned_rooms) < door_width + 2;
            u32::from(needs_bend) << 16 | shared_wall.length
        };
        let links = plan.select_links(
            &find_shared_walls(&plan, door_width),
            cost,
            self.loops,
            settings,
            context,
        )?;
        plan.planned_rooms[plan.boss as usize].choose_bounds([100; 2], settings, &mut random);
        plan.place_doors(links, settings, &mut random);
        let map = rasterize_plan(plan, BitPlane::new(width, height)?, settings, context)?;
        Ok(Candidate { map, may_need_repair: true })
    }
}

/// The walls between neighbouring plots that are long enough for a door.
fn find_shared_walls(plan: &FloorPlan, door_width: u32) -> Vec<SharedWall> {
    let mut walls = Vec::with_capacity(3 * plan.planned_rooms.len());
    for is_horizontal in [true, false] {
        let to_vertical = |plot: Rect| if is_horizontal { plot } else { plot.transposed() };
        // For each row, the last plot so far that covers it: the next plot's west neighbour.
        let mut last_room_by_row =
            vec![0; if is_horizontal { plan.height } else { plan.width } as usize];
        for (room, planned) in (0..).zip(&plan.planned_rooms) {
            let plot = to_vertical(planned.plot);
            let mut y = plot.y;
            while plot.x > 1 && y < plot.end().y {
                let neighbour = last_room_by_row[y as usize];
                let neighbour_plot = to_vertical(plan.planned_rooms[neighbour as usize].plot);
                let wall = Rect { x: plot.x - 1, width: 1, ..plot }
                    .intersection(Rect { width: neighbour_plot.width + 1, ..neighbour_plot });
                if wall.height >= door_width {
                    let offset =
                        planned.room.centre - plan.planned_rooms[neighbour as usize].room.centre;
                    let length = offset.x.unsigned_abs() + offset.y.unsigned_abs();
                    walls.push(SharedWall::new(
                        [neighbour, room],
                        to_vertical(wall),
                        is_horizontal,
                        length,
                    ));
                }
                y = neighbour_plot.end().y + 1;
            }
            last_room_by_row[plot.y as usize..=plot.end().y as usize].fill(room);
        }
    }
    walls
}
