//! Distances and paths
//!
//! These functions search a map's current cells in 4-connected steps, for an agent of one cell.
//! They cross the seams of a map that wraps. A door is open until tw_map_fill() closes it.

use libc::size_t;

use super::aliases::MapBuffer;
use super::boundary::write_output_list;
use super::geometry::TwPoint;
use super::map::TwMap;
use super::status::{TwStatus, catch_errors};
use crate::base::geometry::Point;
use crate::map::Map;

/// Computes every cell's distance from the map's start.
///
/// - `layer`: width x height distances in 4-connected steps, row by row. Walls and unreachable
///   cells are TW_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_distance_layer(
    map: TwMap,
    layer: MapBuffer<i32>,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.fill_layer(layer, count, "layer", Map::read_distance_layer) }
}

/// As tw_map_distance_layer(), from any cell. An enemy reaches that cell by always moving to a
/// neighbour with a smaller distance.
///
/// - `x`, `y`: a cell inside the map. From a wall, every cell is unreachable.
/// - `layer`: width x height distances in 4-connected steps, row by row, or TW_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_distance_layer_from(
    map: TwMap,
    x: i32,
    y: i32,
    layer: MapBuffer<i32>,
    count: size_t,
) -> TwStatus {
    let read = |map: &Map, layer: &mut _| map.read_distance_layer_from(Point::new(x, y), layer);
    // SAFETY: the module's contract.
    unsafe { map.fill_layer(layer, count, "layer", read) }
}

/// Finds a shortest 4-connected path.
///
/// - `from_x`, `from_y`: the first cell, inside the map.
/// - `to_x`, `to_y`: the last cell, inside the map.
/// - `points`: every cell of the path, including both ends; at most width x height. The list is
///   empty if there is no path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_path(
    map: TwMap,
    from_x: i32,
    from_y: i32,
    to_x: i32,
    to_y: i32,
    points: *mut TwPoint,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let path = map.read(|map| map.path(Point::new(from_x, from_y), Point::new(to_x, to_y)))?;
        // SAFETY: the module's contract.
        unsafe { write_output_list(&path, points, count, total, "points") }
    })
}
