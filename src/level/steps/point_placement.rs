//! Scatters tagged points over a finished level.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use crate::base::error::{Result, ensure, error};
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::random::Random;
use crate::grid::{BitPlane, CancellationToken, ConnectedComponents};
use crate::level::{BuildContext, CommonSettings};
use crate::map::{Map, Role, RoomLookup, TaggedPoint, intern_tag};

/// The maximum number of entries in `points`.
pub const MAX_PLACEMENTS: u32 = 64;

/// A group of points with one tag.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
#[serde(default)]
pub struct Placement {
    /// The label of these points. It can be any text.
    #[schemars(length(max = 64))]
    #[default = "point"]
    tag: String,
    /// The number of points.
    #[schemars(range(min = 0, max = 100_000))]
    #[default = 1]
    count: u32,
    /// The minimum straight-line distance between two of these points, in cells.
    #[schemars(range(min = 0, max = 1024))]
    spacing: u32,
    /// The minimum path length from the start, in 4-connected steps.
    #[schemars(range(min = 0, max = 1_000_000))]
    start_distance: u32,
    /// The radius of the disc of floor required around each cell of the agent, in cells.
    #[schemars(range(min = 0, max = 16))]
    wall_distance: u32,
    /// In a dungeon, restricts the points to rooms with these roles. If empty, any floor is allowed.
    #[schemars(length(max = 6))]
    roles: Vec<Role>,
}

/// Rejects `points` that no map of this size could hold. `count_rooms` gives the number of rooms
/// with a role, and is `None` for a cave.
pub fn check_placements(
    common: &CommonSettings,
    [width, height]: [u32; 2],
    wraps: bool,
    count_rooms: Option<&dyn Fn(Role) -> u32>,
) -> Result<()> {
    let (agent_size, cell_count) = (common.clearance, u64::from(width) * u64::from(height));
    let mut total_count = 0;
    for (index, placement) in common.points.iter().enumerate() {
        let Placement { tag, count, spacing, start_distance, wall_distance, roles } = placement;
        ensure!(
            roles.is_empty() || count_rooms.is_some(),
            Recipe,
            "`points.{index}.roles` names room roles, but a cave has no rooms; leave it empty"
        );
        if *count == 0 {
            continue;
        }
        if let Some(count_rooms) = count_rooms.filter(|_| !roles.is_empty()) {
            ensure!(
                roles.iter().any(|&role| count_rooms(role) > 0),
                Impossible,
                "`points.{index}.roles` matches none of the level's {} rooms; allow more `roles`, \
                 or change `rooms`, `treasure_rooms`, `shop_rooms` or `secret_rooms` to have one",
                Role::ALL.map(count_rooms).iter().sum::<u32>()
            );
        }
        // A square of this side holds at most one point: its diagonal is less than `spacing`.
        let side = agent_size.max(spacing * 7 / 10);
        total_count += u64::from(*count);
        ensure!(
            *count <= width.div_ceil(side) * height.div_ceil(side)
                && total_count * u64::from(agent_size * agent_size) <= cell_count,
            Impossible,
            "`points.{index}.count` is {count}, but a {width} x {height} map cannot hold that many \
             {tag:?}; lower it or `spacing`, or raise `width` and `height`"
        );
        ensure!(
            u64::from(*start_distance) < cell_count,
            Impossible,
            "`points.{index}.start_distance` is {start_distance}, but a {width} x {height} map has \
             no path that long; lower `start_distance`"
        );
        ensure!(
            wraps || agent_size + 2 * wall_distance <= width.min(height),
            Impossible,
            "`points.{index}.wall_distance` is {wall_distance}, but no cell of a {width} x \
             {height} map is that far from the border; lower `wall_distance`"
        );
    }
    Ok(())
}

/// Returns the points that the settings ask for, and adds their tags to `map`.
pub fn place_points(
    map: &mut Map,
    common: &CommonSettings,
    context: &BuildContext,
) -> Result<Vec<TaggedPoint>> {
    let mut points = Vec::new();
    if common.points.is_empty() {
        return Ok(points);
    }
    let cancellation = context.cancellation;
    let (agent_size, room_lookup) = (common.clearance, RoomLookup::new(map, cancellation)?);
    let mut vacant = find_vacant_positions(map, agent_size, cancellation)?;
    for (index, placement) in common.points.iter().enumerate() {
        cancellation.check()?;
        let allowed = placement.find_allowed_positions(
            &vacant,
            map,
            room_lookup.as_ref(),
            agent_size,
            cancellation,
        )?;
        let mut sampler = PositionSampler::new(allowed)?;
        let mut random = context.create_random(&format!("points {index}"));
        let Placement { tag: name, count, spacing, .. } = placement;
        let tag = intern_tag(&mut map.tags, name);
        for placed_count in 0..*count {
            cancellation.check()?;
            let position = sampler.sample_position(&mut random).ok_or_else(|| {
                error!(
                    Impossible,
                    "`points.{index}.count` is {count}, but no attempt had space for that many \
                 {name:?} (the last had {placed_count}); lower it, `spacing`, `start_distance` or \
                 `wall_distance`, or allow more `roles`"
                )
            })?;
            clear_disc(&mut sampler.positions, position, *spacing, map.wraps);
            for positions in [&mut sampler.positions, &mut vacant] {
                exclude_overlapping(
                    positions,
                    Rect::square(position, agent_size),
                    agent_size,
                    map.wraps,
                );
            }
            let room = room_lookup.as_ref().map(|room_lookup| room_lookup.get_room(position));
            memory::push(&mut points, TaggedPoint { position, tag, room })?;
        }
    }
    Ok(points)
}

/// The positions reachable from the start where the agent overlaps no door, endpoint, key or
/// marker.
fn find_vacant_positions(
    map: &Map,
    agent_size: u32,
    cancellation: CancellationToken,
) -> Result<BitPlane> {
    let mut positions = map.grid.floor.erode_square(agent_size, map.wraps)?;
    let regions = ConnectedComponents::new(positions.try_clone()?, map.wraps, cancellation)?;
    let start_region = regions.get_label(map.start);
    regions.for_each_run(|region| region != start_region, |run| positions.fill(run.rect(), false));

    let doors = map.links().iter().map(|link| link.door).chain(map.arches().iter().copied());
    let keys = map.keys().iter().map(|key| key.position);
    let occupied =
        map.points.iter().map(|point| point.position).chain(keys).chain([map.start, map.exit]);
    for cells in doors.chain(occupied.map(|position| Rect::square(position, agent_size))) {
        exclude_overlapping(&mut positions, cells, agent_size, map.wraps);
    }
    Ok(positions)
}

impl Placement {
    /// The `vacant` positions that meet this entry's conditions.
    fn find_allowed_positions(
        &self,
        vacant: &BitPlane,
        map: &Map,
        room_lookup: Option<&RoomLookup>,
        agent_size: u32,
        cancellation: CancellationToken,
    ) -> Result<BitPlane> {
        let mut positions = vacant.try_clone()?;
        if self.wall_distance > 0 {
            let far_from_walls =
                map.grid.floor.try_clone()?.erode(self.wall_distance, map.wraps, cancellation)?;
            positions.combine(
                &far_from_walls.erode_square(agent_size, map.wraps)?,
                |positions, far_from_walls| positions & far_from_walls,
            );
        }
        if let Some(room_lookup) = room_lookup.filter(|_| !self.roles.is_empty()) {
            let mut inside = positions.try_new_zeroed()?;
            let room = |index: u32| &map.rooms()[index as usize];
            room_lookup.for_each_run(
                |index| self.roles.contains(&room(index).role),
                |index, run| inside.fill(run.intersection(room(index).bounds), true),
            );
            positions.combine(&inside, |positions, inside| positions & inside);
        }
        if self.start_distance > 0 {
            let mut bfs = map.create_bfs_from_start()?;
            for _ in 0..self.start_distance {
                cancellation.check()?;
                if !bfs.advance() {
                    break;
                }
                bfs.frontier_points().for_each(|point| positions.set(point, false));
            }
        }
        Ok(positions)
    }
}

/// Samples set cells uniformly, while the caller clears some of them.
struct PositionSampler {
    positions: BitPlane,
    /// The row and column of each word that may still have a set bit.
    words: Vec<(u16, u16)>,
}

impl PositionSampler {
    fn new(positions: BitPlane) -> Result<Self> {
        let mut words = Vec::new();
        for y in 0..positions.height() {
            for (column, _) in (0..).zip(positions.row(y)).filter(|(_, word)| **word != 0) {
                memory::push(&mut words, (y as u16, column))?;
            }
        }
        Ok(Self { positions, words })
    }

    /// Rejection sampling. At least 1 try in 64 finds a set cell or removes an empty word.
    fn sample_position(&mut self, random: &mut Random) -> Option<Point> {
        while !self.words.is_empty() {
            let index = random.draw_below(self.words.len() as u32) as usize;
            let (y, column) = self.words[index];
            let (word, bit) =
                (self.positions.row(y.into())[usize::from(column)], random.draw_below(64));
            if word == 0 {
                self.words.swap_remove(index);
            } else if word >> bit & 1 != 0 {
                return Some(Point::new(i32::from(column) * 64 + bit as i32, y.into()));
            }
        }
        None
    }
}

/// Whether agents at two positions on `map` share a cell.
pub fn agents_overlap(map: &Map, first: Point, second: Point, agent_size: u32) -> bool {
    let is_near = |distance: u32, period: u32| {
        distance < agent_size || map.wraps && period - distance < agent_size
    };
    is_near(first.x.abs_diff(second.x), map.grid.width())
        && is_near(first.y.abs_diff(second.y), map.grid.height())
}

/// Clears the positions where an agent would overlap `cells`.
pub fn exclude_overlapping(positions: &mut BitPlane, cells: Rect, agent_size: u32, wraps: bool) {
    let extent = agent_size as i32 - 1;
    clear_rect(
        positions,
        Rect::between(cells.corner() - Point::new(extent, extent), cells.end()),
        wraps,
    );
}

/// Clears the positions less than `radius` from `centre`.
fn clear_disc(positions: &mut BitPlane, centre: Point, radius: u32, wraps: bool) {
    let radius = radius as i32;
    for row_offset in 1 - radius..radius {
        let half_width = (radius * radius - row_offset * row_offset - 1).isqrt();
        clear_rect(
            positions,
            Rect::new(centre.x - half_width, centre.y + row_offset, 2 * half_width as u32 + 1, 1),
            wraps,
        );
    }
}

fn clear_rect(positions: &mut BitPlane, cells: Rect, wraps: bool) {
    if !wraps {
        return positions.fill(cells, false);
    }
    let (width, height) = (positions.width() as i32, positions.height() as i32);
    let (x, y) = (cells.x.rem_euclid(width), cells.y.rem_euclid(height));
    for (x, y) in [(x, y), (x - width, y), (x, y - height), (x - width, y - height)] {
        positions.fill(Rect { x, y, ..cells }, false);
    }
}
