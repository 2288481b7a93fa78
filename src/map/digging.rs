//! Digging, and reporting it to the world that a dungeon belongs to.

use std::fmt;
use std::sync::Arc;

use super::Map;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::grid::Cell;

type RecordDig = dyn Fn(Point) -> Result<()> + Send + Sync;

/// An optional callback that runs before a wall is dug, and can refuse it.
#[derive(Clone, Default)]
pub(crate) struct DigRecorder(pub Option<Arc<RecordDig>>);

/// The recorder is not part of a map's value.
impl PartialEq for DigRecorder {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for DigRecorder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("DigRecorder")
    }
}

impl Map {
    /// Turns a wall into floor. Returns `false` for floor, permanent wall and positions outside
    /// the map, which are unchanged.
    ///
    /// In a map from [`World::dungeon`](crate::World::dungeon), the world records the edit. If it
    /// cannot, this fails and the wall stays.
    pub fn try_dig(&mut self, point: Point) -> Result<bool> {
        if self.grid.get(point) != Some(Cell::Wall) {
            return Ok(false);
        }
        if let Some(record_dig) = &self.dig_recorder.0 {
            record_dig(point)?;
        }
        self.grid.set(point, Cell::Floor).map(|()| true)
    }

    /// As [`Map::try_dig`], but an error gives `false`.
    pub fn dig(&mut self, point: Point) -> bool {
        self.try_dig(point).unwrap_or(false)
    }
}
