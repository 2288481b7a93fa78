//! Chooses a cave's start and exit.

use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::grid::{Bfs, BitPlane};
use crate::level::BuildContext;
use crate::map::Map;

/// A cave is open if at least this percentage of its cells are agent positions.
const MIN_OPEN_PERCENT: u64 = 60;
/// A cave spans its map if opposite corners are this percentage of width + height apart.
const MIN_SPAN_PERCENT: u32 = 92;

/// The result of [`find_endpoints`]. The default has the start on the exit.
#[derive(Default)]
pub struct Endpoints {
    pub start: Point,
    pub exit: Point,
    /// The agent positions that cannot be reached from the start. `None` if no search was needed,
    /// or `agent_size` is 1.
    pub unreachable: Option<BitPlane>,
}

/// Puts the start at the cell of `walkable` nearest a random corner, and the exit at the end of the
/// longest shortest path from it. The cells of `walkable` must be mutually reachable.
///
/// An open cave that spans its map skips the search, which would be most of its cost. The path to
/// the opposite corner is at least the Manhattan distance, and no other is much longer.
pub fn find_endpoints(
    map: &Map,
    walkable: &BitPlane,
    agent_size: u32,
    context: &BuildContext,
) -> Result<Endpoints> {
    let (grid, corner) = (&map.grid, context.create_random("start").draw_below(4));
    let (Some(start), Some(opposite)) =
        (find_nearest_to_corner(walkable, corner), find_nearest_to_corner(walkable, corner ^ 3))
    else {
        return Ok(Endpoints::default());
    };
    let manhattan_distance = start.x.abs_diff(opposite.x) + start.y.abs_diff(opposite.y);
    let spans_map =
        !map.wraps && manhattan_distance * 100 >= (grid.width() + grid.height()) * MIN_SPAN_PERCENT;
    if spans_map && walkable.count() as u64 * 100 >= grid.area() as u64 * MIN_OPEN_PERCENT {
        return Ok(Endpoints { start, exit: opposite, unreachable: None });
    }

    let eroded_floor =
        (agent_size > 1).then(|| grid.floor.erode_square(agent_size, map.wraps)).transpose()?;
    let mut bfs = Bfs::new(eroded_floor.as_ref().unwrap_or(&grid.floor), map.wraps)?;
    bfs.add_sources(Rect::square(start, 1));
    while bfs.advance() {
        context.cancellation.check()?;
    }
    let exit = bfs.frontier_points().min_by_key(|point| (point.y, point.x)).unwrap_or(start);
    let unreachable = (agent_size > 1).then(|| bfs.collect_unvisited()).transpose()?;
    Ok(Endpoints { start, exit, unreachable })
}

/// The set cell with the least Manhattan distance to a corner. Bit 0 of `corner` selects the right
/// side, and bit 1 the bottom.
fn find_nearest_to_corner(plane: &BitPlane, corner: u32) -> Option<Point> {
    let (from_right, from_bottom) = (corner & 1 != 0, corner & 2 != 0);
    let (mut best, mut min_distance) = (None, u32::MAX);
    for row_offset in 0..plane.height() {
        if row_offset >= min_distance {
            break;
        }
        let y = if from_bottom { plane.height() - 1 - row_offset } else { row_offset };
        let mut words = plane.row(y).iter().enumerate().filter(|(_, word)| **word != 0);
        let x = match from_right {
            true => words.next_back().map(|(index, word)| index as u32 * 64 + word.ilog2()),
            false => words.next().map(|(index, word)| index as u32 * 64 + word.trailing_zeros()),
        };
        let Some(x) = x else { continue };
        let distance = row_offset + if from_right { plane.width() - 1 - x } else { x };
        if distance < min_distance {
            (best, min_distance) = (Some(Point::new(x as i32, y as i32)), distance);
        }
    }
    best
}
