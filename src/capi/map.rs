//! Maps
//!
//! A map is a bounded grid of floor and wall cells, built from a generator or from your own cells.
//! These functions create one, read it, and change it during play.

use std::sync::RwLock;

use libc::size_t;

use super::aliases::{MapBuffer, TwFlag};
use super::boundary::{check_output, check_output_slice, parse_enum, read_input, read_input_slice};
use super::generator::TwGenerator;
use super::geometry::{TwPoint, TwRect};
use super::handles::HandleTable;
use super::status::{TwStatus, catch_errors};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::lock::ignore_poison;
use crate::base::output::Output;
use crate::grid::{self, Cell, Grid};
use crate::map::Map;

static MAPS: HandleTable<RwLock<Map>> = HandleTable::new("map");

/// The maximum width and height of a map, in cells.
pub const TW_MAX_MAP_SIDE: u32 = 16384;
const _: () = assert!(TW_MAX_MAP_SIDE == grid::MAX_SIDE);

/// What a map's cell holds.
pub type TwCell<Repr = u8> = Repr;

/// Cell: open ground.
pub const TW_CELL_FLOOR: TwCell = 0;
/// Cell: rock. Bit 0 of a cell is set for both kinds of wall.
pub const TW_CELL_WALL: TwCell = 1;
/// Cell: floor that no automaton changes.
pub const TW_CELL_PERMANENT_FLOOR: TwCell = 2;
/// Cell: wall that no automaton or tunnel changes.
pub const TW_CELL_PERMANENT_WALL: TwCell = 3;

/// What lies outside a map.
pub type TwEdge = u32;

/// Edge: outside the map is floor.
pub const TW_EDGE_FLOOR: TwEdge = 0;
/// Edge: outside the map is wall.
pub const TW_EDGE_WALL: TwEdge = 1;
/// Edge: outside the map is a copy of the nearest cell.
pub const TW_EDGE_NEAREST: TwEdge = 2;
/// Edge: outside the map is its opposite side.
pub const TW_EDGE_WRAP: TwEdge = 3;

/// A bounded level.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwMap {
    /// 0 is never valid.
    pub id: u32,
}

impl TwMap {
    pub(super) fn new(map: Map) -> Self {
        Self { id: MAPS.insert(RwLock::new(map)) }
    }

    pub(super) fn read<T>(self, operation: impl FnOnce(&Map) -> Result<T>) -> Result<T> {
        let shared = MAPS.get(self.id)?;
        let map = ignore_poison(shared.read());
        operation(&map)
    }

    pub(super) fn write<T>(self, operation: impl FnOnce(&mut Map) -> Result<T>) -> Result<T> {
        let shared = MAPS.get(self.id)?;
        let mut map = ignore_poison(shared.write());
        operation(&mut map)
    }

    /// The body of a function that gets one value.
    pub(super) unsafe fn query<T: Copy>(
        self,
        out: *mut T,
        get: impl FnOnce(&Map) -> Result<T>,
    ) -> TwStatus {
        catch_errors(|| {
            // SAFETY: the module's contract.
            let out = unsafe { check_output(out, "out") }?;
            self.read(get).map(|value| out.write(value))
        })
    }

    /// The body of a function that writes an element for each cell.
    pub(super) unsafe fn fill_layer<T: Copy>(
        self,
        buffer: *mut T,
        count: size_t,
        name: &str,
        fill: impl FnOnce(&Map, &mut Output<T>) -> Result<()>,
    ) -> TwStatus {
        catch_errors(|| {
            self.read(|map| {
                // SAFETY: the module's contract.
                fill(map, unsafe {
                    check_output_slice(buffer, count, map.grid().area() as u64, name)
                }?)
            })
        })
    }
}

/// The properties of a map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwMapInfo {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Where the player begins: the top-left cell of an agent whose side is the "clearance"
    /// setting. It is (-1, -1) on a map from tw_map_from_cells().
    pub start: TwPoint,
    /// Where the level ends, in the same form as `start`.
    pub exit: TwPoint,
    /// The number of rooms. Caves have none.
    pub room_count: u32,
    /// The number of links between rooms.
    pub link_count: u32,
}

/// Builds the generator's level: any bounded map, including a cave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_dungeon_build(generator: TwGenerator, out: *mut TwMap) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwMap::new(generator.clone_recipe()?.build()?));
        Ok(())
    })
}

/// Creates a map from your own cells.
///
/// - `cells`: `width` x `height` cells, row by row.
/// - `width`, `height`: in cells, each from 1 to TW_MAX_MAP_SIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_from_cells(
    cells: *const TwCell,
    width: u32,
    height: u32,
    out: *mut TwMap,
) -> TwStatus {
    catch_errors(|| {
        grid::check_size(width, height)?;
        let area = (width * height) as usize;
        // SAFETY: the module's contract.
        let (cells, out) =
            unsafe { (read_input_slice(cells, area, "cells")?, check_output(out, "out")?) };
        out.write(TwMap::new(Map::new(Grid::from_cells(cells, width, height)?)));
        Ok(())
    })
}

/// Gets a map's size, start, exit and counts.
///
/// - `out`: the map's properties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_info(map: TwMap, out: *mut TwMapInfo) -> TwStatus {
    let info = |map: &Map| {
        Ok(TwMapInfo {
            width: map.grid().width(),
            height: map.grid().height(),
            start: map.start().into(),
            exit: map.exit().into(),
            room_count: map.rooms().len() as u32,
            link_count: map.links().len() as u32,
        })
    };
    // SAFETY: the module's contract.
    unsafe { map.query(out, info) }
}

/// Gets the `edge` to autotile a map with.
///
/// - `out`: TW_EDGE_WRAP if the map was built to wrap, and otherwise TW_EDGE_WALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_edge(map: TwMap, out: *mut TwEdge) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.query(out, |map| Ok(map.edge() as u32)) }
}

/// Gets the seed that a map was built from. The engine plugins choose tile variants with it.
///
/// - `out`: the seed, or 0 for a map from tw_map_from_cells().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_seed(map: TwMap, out: *mut u64) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.query(out, |map| Ok(map.seed())) }
}

/// Writes every cell of a map.
///
/// - `cells`: width x height cells, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_read(
    map: TwMap,
    cells: MapBuffer<TwCell>,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.fill_layer(cells, count, "cells", |map, cells| map.grid().read(cells)) }
}

/// Gets one cell.
///
/// - `x`, `y`: a cell inside the map.
/// - `out`: the cell's value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_cell(map: TwMap, x: i32, y: i32, out: *mut TwCell) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.query(out, |map| Ok(map.grid().cell(Point::new(x, y))? as u8)) }
}

/// Changes one cell, even a permanent one.
///
/// - `x`, `y`: a cell inside the map.
/// - `cell`: the new value.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_cell(map: TwMap, x: i32, y: i32, cell: TwCell<u32>) -> TwStatus {
    catch_errors(|| {
        map.write(|map| map.grid_mut().set(Point::new(x, y), parse_enum(&Cell::ALL, cell, "cell")?))
    })
}

/// Changes every cell of a rectangle, even permanent ones. This is how to close or open a door.
///
/// - `rect`: in cells, entirely inside the map.
/// - `cell`: the new value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_fill(
    map: TwMap,
    rect: *const TwRect,
    cell: TwCell<u32>,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (rect, cell) =
            (unsafe { read_input(rect, "rect") }?, parse_enum(&Cell::ALL, cell, "cell")?);
        map.write(|map| map.fill(rect.into(), cell))
    })
}

/// Changes a TW_CELL_WALL to floor. Floor and permanent wall are unchanged.
///
/// - `x`, `y`: any cell. Outside the map, nothing changes.
/// - `out`: whether the cell changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_dig(map: TwMap, x: i32, y: i32, out: *mut TwFlag) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        map.write(|map| map.try_dig(Point::new(x, y))).map(|dug| out.write(dug.into()))
    })
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_free(map: TwMap) -> TwStatus {
    catch_errors(|| MAPS.remove(map.id).map(drop))
}
