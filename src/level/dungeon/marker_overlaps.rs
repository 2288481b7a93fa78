//! Moves the start, the exit and keys off prefab markers.

use super::settings::DungeonSettings;
use crate::base::error::{Error, Result, error};
use crate::base::geometry::{Point, Rect};
use crate::grid::{Bfs, BitPlane, CancellationToken};
use crate::level::steps::point_placement::{agents_overlap, exclude_overlapping};
use crate::map::{Map, Role};

/// Moves each overlapping position to the nearest vacant one in its room. `map.points` must hold
/// only the markers, sorted by room. Returns whether anything moved.
pub fn resolve_overlaps(
    map: &mut Map,
    settings: &DungeonSettings,
    cancellation: CancellationToken,
) -> Result<bool> {
    let agent_size = settings.common.clearance;
    if !has_overlap(map, agent_size) {
        return Ok(false);
    }
    let mut floor = map.grid.floor.try_clone()?;
    map.links().iter().for_each(|link| floor.fill(link.door, false));
    let walkable = floor.erode_square(agent_size, false)?;
    let mut vacant = walkable.try_clone()?;
    for marker in &map.points {
        exclude_overlapping(
            &mut vacant,
            Rect::square(marker.position, agent_size),
            agent_size,
            false,
        );
    }
    let (mut search, mut has_moved) = (Bfs::new(&walkable, false)?, false);

    for (role, name) in [(Role::Start, "the start"), (Role::Boss, "the exit")] {
        let room = find_room(map, role);
        let origin = if role == Role::Start { map.start } else { map.exit };
        let position = find_nearest(&mut search, &vacant, origin, cancellation)?
            .ok_or_else(|| no_vacancy_error(map, settings, room, name))?;
        *(if role == Role::Start { &mut map.start } else { &mut map.exit }) = position;
        exclude_overlapping(&mut vacant, Rect::square(position, agent_size), agent_size, false);
        has_moved |= position != origin;
    }
    for index in 0..map.keys().len() {
        let key = map.keys()[index];
        match find_nearest(&mut search, &vacant, key.position, cancellation)? {
            Some(position) => {
                map.layout.keys[index].position = position;
                has_moved |= position != key.position;
            }
            None if key.position == map.start
                || overlaps_marker(map, key.room, key.position, agent_size) =>
            {
                return Err(no_vacancy_error(map, settings, key.room, "a key"));
            }
            // The start room is too small for two agents. The level is still solvable.
            None => {}
        }
    }
    Ok(has_moved)
}

fn has_overlap(map: &Map, agent_size: u32) -> bool {
    let keys = map.keys().iter().map(|key| (key.room, key.position));
    let endpoints = [(Role::Start, map.start), (Role::Boss, map.exit)].into_iter();
    let mut positions = keys.chain(endpoints.map(|(role, point)| (find_room(map, role), point)));
    map.keys().iter().any(|key| key.position == map.start)
        || !map.points.is_empty()
            && positions.any(|(room, position)| overlaps_marker(map, room, position, agent_size))
}

fn overlaps_marker(map: &Map, room: u32, position: Point, agent_size: u32) -> bool {
    let first = map.points.partition_point(|marker| marker.room < Some(room));
    let mut markers = map.points[first..].iter().take_while(|marker| marker.room == Some(room));
    markers.any(|marker| agents_overlap(map, marker.position, position, agent_size))
}

/// The index of the first room with this role.
fn find_room(map: &Map, role: Role) -> u32 {
    map.rooms().iter().take_while(|room| room.role != role).count() as u32
}

/// The `vacant` position with the shortest path from `origin`. Ties go to the shortest
/// straight-line distance, then to row-major order.
fn find_nearest(
    search: &mut Bfs,
    vacant: &BitPlane,
    origin: Point,
    cancellation: CancellationToken,
) -> Result<Option<Point>> {
    search.reset();
    search.add_sources(Rect::square(origin, 1));
    while search.advance() {
        cancellation.check()?;
        let nearest =
            search.frontier_points().filter(|&point| vacant.get(point)).min_by_key(|point| {
                ((point.x - origin.x).pow(2) + (point.y - origin.y).pow(2), point.y, point.x)
            });
        if nearest.is_some() {
            return Ok(nearest);
        }
    }
    Ok(None)
}

fn no_vacancy_error(map: &Map, settings: &DungeonSettings, room: u32, name: &str) -> Error {
    let index = map.rooms()[room as usize].prefab.unwrap_or_default() as usize;
    let label =
        settings.prefabs.get(index).map_or("`prefabs`".into(), |prefab| prefab.label(index));
    error!(
        Impossible,
        "{label} has no floor for {name} that is clear of its markers at `clearance` = {}; \
         add floor to it, or remove a marker",
        settings.common.clearance
    )
}
