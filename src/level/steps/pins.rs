//! Cells that the caller fixes before generation.

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result, ensure, error};
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::grid::{Grid, set_bits};

/// The maximum width and height of `pins`. It keeps every recipe under its length limit.
pub const MAX_PINS_SIDE: u32 = 4096;

/// Rows of text: `.` is permanent floor, `#` permanent wall, and a space or `?` is free.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Pins(Vec<String>);

impl TryFrom<Vec<String>> for Pins {
    type Error = Error;

    fn try_from(rows: Vec<String>) -> Result<Self> {
        for (y, row) in rows.iter().enumerate() {
            if let Some((x, symbol)) =
                row.chars().enumerate().find(|(_, symbol)| !matches!(symbol, '.' | '#' | '?' | ' '))
            {
                return Err(error!(
                    Recipe,
                    "`pins` has {symbol:?} at ({x}, {y}), but may hold only '.' (floor), '#' \
                     (wall), and '?' or ' ' (free)"
                ));
            }
        }
        Ok(Self(rows))
    }
}

impl Pins {
    /// The rows that pin a grid's permanent cells.
    pub fn rows_from_grid(grid: &Grid) -> Result<Vec<String>> {
        let (width, height) = (grid.width(), grid.height());
        ensure!(
            width.max(height) <= MAX_PINS_SIDE,
            Limit,
            "`pins` is {width} x {height}, but the limit is {MAX_PINS_SIDE} a side"
        );
        let row = |cells: &[u8]| {
            let text: String =
                cells.iter().map(|&cell| [' ', ' ', '.', '#'][usize::from(cell)]).collect();
            text.trim_end().into()
        };
        Ok(grid.to_cells()?.chunks(width as usize).map(row).collect())
    }

    pub(crate) fn has_wall(&self) -> bool {
        self.0.iter().any(|row| row.contains('#'))
    }

    /// Rejects pins outside `bounds`, and pinned floor outside `interior`.
    pub(crate) fn validate(&self, bounds: Rect, interior: Rect) -> Result<()> {
        let Rect { width, height, .. } = bounds;
        for (position @ Point { x, y }, is_floor) in self.list_cells() {
            ensure!(
                bounds.contains(position),
                Recipe,
                "`pins` has a cell at ({x}, {y}), but `width` and `height` are {width} and {height}"
            );
            ensure!(
                !is_floor || interior.contains(position),
                Recipe,
                "`pins` has floor at ({x}, {y}), in the solid border; move it or set `wrap`"
            );
        }
        Ok(())
    }

    /// Makes the pinned cells permanent. They must have passed [`Pins::validate`].
    pub(crate) fn apply_to_grid(&self, grid: &mut Grid) {
        self.list_cells().for_each(|(position, is_floor)| {
            grid.floor.set(position, is_floor);
            grid.free.set(position, false);
        });
    }

    /// The position of each pinned cell, and whether it is floor.
    fn list_cells(&self) -> impl Iterator<Item = (Point, bool)> {
        (0..).zip(&self.0).flat_map(|(y, row)| {
            let pinned = (0..).zip(row.bytes()).filter(|(_, symbol)| b".#".contains(symbol));
            pinned.map(move |(x, symbol)| (Point::new(x, y), symbol == b'.'))
        })
    }
}

/// At least one cell of each run of permanent floor.
pub fn find_pinned_floor_runs(grid: &Grid) -> Result<Vec<Point>> {
    let mut pins = Vec::new();
    if grid.floor.is_subset_of(&grid.free) {
        return Ok(pins);
    }
    for y in 0..grid.height() {
        for (left, (floor, free)) in
            (0..).step_by(64).zip(grid.floor.row(y).iter().zip(grid.free.row(y)))
        {
            let pinned = floor & !free;
            for bit in set_bits(pinned & !(pinned << 1)) {
                memory::push(&mut pins, Point::new(left + bit as i32, y as i32))?;
            }
        }
    }
    Ok(pins)
}
