//! Places secret rooms on the empty squares of an `isaac` plan.

use super::plan_grid::{EMPTY, OUTSIDE, PlanGrid, RoomShape};
use crate::base::error::{Result, error};
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::grid::CancellationToken;
use crate::level::dungeon::floor_plan::{FloorPlan, PlannedRoom};
use crate::level::dungeon::room_graph::RoomGraph;
use crate::level::dungeon::settings::DungeonSettings;
use crate::map::{LinkKind, Role};

/// Adds the secret rooms, each on the empty square that has doors to the most rooms.
pub fn add_secret_rooms(
    plan_grid: &mut PlanGrid,
    plan: &mut FloorPlan,
    graph: &RoomGraph,
    zones: &[u32],
    settings: &DungeonSettings,
    random: &mut Random,
    cancellation: CancellationToken,
) -> Result<()> {
    let count = settings.secret_rooms;
    if count == 0 {
        return Ok(());
    }
    let (boss_distances, occupied) =
        (graph.compute_distances(plan.boss, &plan_grid.walls), plan_grid.get_occupied_bounds());
    for _ in 0..count {
        cancellation.check()?;
        let mut best = None;
        let mut best_score = (0, false, 0, 0);
        for square in
            occupied.expand(1).points().filter(|&square| plan_grid.get_room(square) == EMPTY)
        {
            let neighbours = plan_grid.get_neighbours(square);
            let neighbour_count = neighbours.iter().filter(|&&room| room < OUTSIDE).count();
            if neighbour_count < best_score.0.max(1) {
                continue;
            }
            let Some(doors) = find_doors(neighbours, plan_grid, plan, zones, &boss_distances)
            else {
                continue;
            };
            let dead_ends = doors.iter().flatten().filter(|&&room| graph.is_dead_end(room)).count();
            let score = (
                doors.iter().flatten().count().min(3),
                occupied.contains(square),
                4 - dead_ends,
                random.draw_u32(),
            );
            if score > best_score {
                (best, best_score) = (Some((square, doors)), score);
            }
        }
        let (square, doors) = best.ok_or_else(|| {
            error!(
                Impossible,
                "`secret_rooms` is {count}, but no attempt had that many empty squares beside its \
                 rooms; lower it, or raise `rooms`, `width` and `height`"
            )
        })?;
        let mut planned = PlannedRoom::new(Rect::default(), settings);
        let depths = doors.iter().flatten().map(|&room| plan_grid.get_depth(room));
        (planned.room.role, planned.room.depth) = (Role::Secret, depths.min().unwrap_or(0) + 1);
        plan.planned_rooms.push(planned);
        plan_grid.add_room(RoomShape::single(square), None);
        for (step, _) in Point::SIDES.into_iter().zip(doors).filter(|(_, door)| door.is_some()) {
            plan_grid.link_squares(square, square + step, LinkKind::Secret);
        }
    }
    Ok(())
}

/// For each side, the room that a secret room with these `neighbours` would link to. Returns `None`
/// if it would be adjacent to the boss, or shorten the path to the boss too much. The links never
/// bypass a lock.
fn find_doors(
    neighbours: [u32; 4],
    plan_grid: &PlanGrid,
    plan: &FloorPlan,
    zones: &[u32],
    boss_distances: &[u32],
) -> Option<[Option<u32>; 4]> {
    if neighbours.contains(&plan.boss) {
        return None;
    }
    let (mut doors, mut zone) = ([None; 4], None);
    let (mut from_start, mut remaining_distance) = (u32::MAX, u32::MAX);
    for (side, room) in neighbours.into_iter().enumerate() {
        let Some(planned) = plan.planned_rooms.get(room as usize) else { continue };
        if matches!(planned.room.role, Role::Normal | Role::Start)
            && !doors.contains(&Some(room))
            && *zone.get_or_insert(zones[room as usize]) == zones[room as usize]
        {
            doors[side] = Some(room);
            (from_start, remaining_distance) = (
                from_start.min(plan_grid.get_distance(room)),
                remaining_distance.min(boss_distances[room as usize]),
            );
        }
    }
    // The path through the secret room is two squares long, and may save at most 20%.
    (zone.is_some()
        && 5 * (from_start + 4 + remaining_distance) >= 4 * plan_grid.get_distance(plan.boss))
    .then_some(doors)
}
