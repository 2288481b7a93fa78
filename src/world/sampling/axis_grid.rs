//! The division of a wrapping axis into cells.

use std::ops::{Range, RangeInclusive};

/// The maximum distance between adjacent terrain nodes, in tiles.
pub const NODE_STEP: i32 = 4;

/// One axis, divided into a whole number of cells whose sizes differ by at most one. Cell indices
/// and positions continue past both ends, so that seams need no special case.
#[derive(Clone, Copy, Debug)]
pub struct AxisGrid {
    pub size: i32,
    pub count: i32,
}

impl AxisGrid {
    /// The division whose cell size is closest to `nominal`.
    pub fn with_nominal_size(size: i32, nominal: i32) -> Self {
        let floor_count = (size / nominal).max(1);
        let get_size_error =
            |count: i32| (f64::from(size) / f64::from(count) - f64::from(nominal)).abs();
        Self {
            size,
            count: if get_size_error(floor_count) <= get_size_error(floor_count + 1) {
                floor_count
            } else {
                floor_count + 1
            },
        }
    }

    /// The division into the fewest cells that are no larger than `max_size`.
    pub fn with_max_size(size: i32, max_size: i32) -> Self {
        Self { size, count: (size + max_size - 1) / max_size }
    }

    /// A cell's first position.
    #[inline(never)]
    pub fn get_start(self, cell: i32) -> i32 {
        (i64::from(cell) * i64::from(self.size)).div_euclid(self.count.into()) as i32
    }

    /// The first position of each cell in `cells`.
    #[inline(never)]
    pub fn list_starts(self, cells: Range<i32>) -> Vec<i32> {
        cells.map(|cell| self.get_start(cell)).collect()
    }

    /// The cell that holds a position.
    #[inline(never)]
    pub fn find_cell(self, position: i32) -> i32 {
        ((i64::from(position) + 1) * i64::from(self.count) - 1).div_euclid(self.size.into()) as i32
    }

    /// The cells that hold the positions from `first` to `last`.
    pub fn find_cells(self, first: i32, last: i32) -> RangeInclusive<i32> {
        self.find_cell(first)..=self.find_cell(last)
    }

    /// Wraps a cell index to `0..count`.
    #[inline]
    pub fn wrap(self, cell: i32) -> i32 {
        if (0..self.count).contains(&cell) { cell } else { cell.rem_euclid(self.count) }
    }
}
