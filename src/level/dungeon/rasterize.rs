//! Converts a floor plan to cells.

use super::floor_plan::{Entrance, FloorPlan, PlannedRoom};
use super::prefab::PrefabSet;
use super::settings::DungeonSettings;
use super::{room_features, shapes};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::random::Random;
use crate::grid::{BitPlane, Cell, Grid};
use crate::level::BuildContext;
use crate::level::steps::random_fill;
use crate::map::{Key, Layout, Map};

/// Draws `plan` and builds its map. `floor` holds any corridors that lie outside the plots.
pub fn rasterize_plan(
    mut plan: FloorPlan,
    mut floor: BitPlane,
    settings: &DungeonSettings,
    context: &mut BuildContext,
) -> Result<Map> {
    plan.links.iter().for_each(|link| floor.draw_rect(link.door));
    if settings.common.stages {
        record_plan(&plan, &floor, context)?;
    }
    let mut grid = Grid { free: floor.try_new_zeroed()?, floor };
    plan.planned_rooms
        .iter()
        .flat_map(PlannedRoom::plots)
        .for_each(|plot| grid.free.draw_rect(plot));
    let prefabs = PrefabSet::new(settings, context.cancellation)?;
    let points = prefabs.stamp_prefabs(
        &mut plan,
        &mut grid,
        &mut context.create_random("prefabs"),
        context.cancellation,
    )?;

    let mut random = context.create_random("shapes");
    let generated_rooms =
        || plan.planned_rooms.iter().filter(|planned| planned.room.prefab.is_none());
    for planned in generated_rooms() {
        context.cancellation.check()?;
        draw_room(&mut grid.floor, planned, settings, &mut random);
    }
    // Corridors get a narrower band than rooms, or they would not stand out from them.
    let corridor_band = settings.band.div_ceil(3);
    let mut band = grid.floor.try_clone()?;
    band.dilate_within(&grid.free, settings.band - corridor_band, context.cancellation)?;
    for &entrance in &plan.entrances {
        context.cancellation.check()?;
        let planned = &plan.planned_rooms[entrance.room as usize];
        match planned.room.prefab {
            Some(_) => prefabs.connect_entrance(planned, entrance, &mut grid.floor),
            None => draw_corridor(&mut grid.floor, planned, entrance, settings, &mut random),
        }
    }
    grid.free.combine(&grid.floor, |free, floor| free & !floor);
    let mut random = context.create_random("features");
    for planned in generated_rooms() {
        context.cancellation.check()?;
        room_features::add_features(&mut grid.floor, planned, settings, &mut random);
    }
    let help =
        "Rooms and corridors become permanent floor, with permanent wall between their plots.";
    context.record_stage("permanent cells", help, &grid)?;

    if settings.band > 0 {
        band.combine(&grid.floor, |band, floor| band | floor);
        band.dilate_within(&grid.free, corridor_band, context.cancellation)?;
        roughen_walls(&mut grid, &band, settings, context)?;
    }
    context.record_stage("result", "Unreachable floor is filled with wall.", &grid)?;

    let [start, exit] =
        [plan.start, plan.boss].map(|room| plan.planned_rooms[room as usize].room.centre);
    let layout = Layout {
        keys: place_keys(&plan),
        rooms: plan.planned_rooms.iter().map(|planned| planned.room).collect(),
        links: plan.links,
        arches: plan.arches,
        floor: Some(grid.floor.try_clone()?),
    };
    Ok(Map { start, exit, layout, points, tags: prefabs.into_tags(), ..Map::new(grid) })
}

fn record_plan(plan: &FloorPlan, corridors: &BitPlane, context: &mut BuildContext) -> Result<()> {
    let mut grid = Grid::new(plan.width, plan.height, Cell::Wall)?;
    grid.floor = corridors.try_clone()?;
    for planned in &plan.planned_rooms {
        planned.plots().for_each(|plot| grid.floor.fill(plot, true));
    }
    context.record_stage("plan", "Each room has a plot, and each link a door.", &grid)
}

fn draw_room(
    floor: &mut BitPlane,
    planned: &PlannedRoom,
    settings: &DungeonSettings,
    random: &mut Random,
) {
    let (centre, door_width) = (planned.room.centre, settings.door_width());
    for area in planned.plots().map(|plot| plot.intersection(planned.room.bounds)) {
        if settings.band == 0 {
            floor.draw_rect(area);
            continue;
        }
        // The band fills the rest of the area, but the core keeps at least two thirds of each side.
        let [width, height] = [area.width, area.height]
            .map(|side| (side - (2 * settings.band - 1).min(side / 3)).max(door_width));
        let core = area.centred(width, height);
        shapes::draw_cavern(floor, core, random);
        floor.draw_rect(Rect::square(centre, door_width));
        if planned.second_plot.is_some() {
            shapes::draw_staircase_path(
                floor,
                core.centred(door_width, door_width).corner(),
                centre,
                area.width > area.height,
                door_width,
                random,
            );
        }
    }
}

fn draw_corridor(
    floor: &mut BitPlane,
    planned: &PlannedRoom,
    entrance: Entrance,
    settings: &DungeonSettings,
    random: &mut Random,
) {
    let (Entrance { position, is_horizontal, .. }, centre, door_width) =
        (entrance, planned.room.centre, settings.door_width());
    match settings.band {
        0 => shapes::draw_elbow(floor, position, centre, is_horizontal, door_width),
        _ => {
            shapes::draw_staircase_path(floor, position, centre, is_horizontal, door_width, random)
        }
    }
}

fn roughen_walls(
    grid: &mut Grid,
    band: &BitPlane,
    settings: &DungeonSettings,
    context: &mut BuildContext,
) -> Result<()> {
    let mut reached = grid.floor.try_clone()?;
    random_fill::flip_random_cells(
        &mut grid.floor,
        band,
        1.0 - settings.wall_fraction,
        &mut context.create_random("band"),
    );
    context.record_stage(
        "band",
        "Cells near the permanent floor are wall or floor at random.",
        grid,
    )?;
    for (number, pass) in (1..).zip(&settings.passes) {
        pass.run_steps(format_args!("pass {number}"), pass, grid, false, context)?;
    }
    // The permanent floor is connected, so floor within a few steps of it is connected too.
    reached.dilate_within(&grid.floor, 2 * settings.band + 2, context.cancellation)?;
    grid.floor = reached;
    Ok(())
}

/// Puts each key at its room's centre, or at an entrance if that is the start room.
fn place_keys(plan: &FloorPlan) -> Vec<Key> {
    let key = |&(room, link): &(u32, u32)| {
        let mut doors = plan.entrances.iter().filter(|entrance| entrance.room == room);
        let key_entrance = (room == plan.start).then(|| doors.next()).flatten();
        let position = key_entrance
            .map_or(plan.planned_rooms[room as usize].room.centre, |entrance| entrance.position);
        Key { position, room, link }
    };
    plan.keys.iter().map(key).collect()
}
