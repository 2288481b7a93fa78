//! The size, wrapping and pins of a cave's grid.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::error::{Result, ensure};
use crate::base::geometry::Rect;
use crate::grid::{Cell, Grid, MAX_SIDE};
use crate::level::CommonSettings;
use crate::level::steps::pins::{MAX_PINS_SIDE, Pins};
use crate::level::steps::point_placement::check_placements;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct GridSettings {
    /// The map's width in cells.
    #[schemars(range(min = 1, max = MAX_SIDE))]
    pub width: u32,
    /// The map's height in cells.
    #[schemars(range(min = 1, max = MAX_SIDE))]
    pub height: u32,
    /// Connect each edge of the map to the opposite one, instead of adding a border wall.
    pub wrap: bool,
    /// Rows of fixed cells from the top left: `.` is floor, `#` is wall, and a space or `?` is free.
    #[schemars(with = "Vec<String>", length(max = MAX_PINS_SIDE), inner(length(max = MAX_PINS_SIDE)))]
    pub pins: Pins,
}

impl GridSettings {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, wrap: false, pins: Pins::default() }
    }

    /// The cells inside a border of one cell, and `extra_left` more on the left.
    pub fn interior(&self, extra_left: u32) -> Rect {
        let bounds = Rect::new(0, 0, self.width, self.height);
        let Rect { x, y, width, height } = bounds.inset(1);
        if self.wrap {
            bounds
        } else {
            Rect::new(x + extra_left as i32, y, width.saturating_sub(extra_left), height)
        }
    }

    /// Validates the size, `points` and `pins` against `interior`. Returns the map's cell count.
    pub fn validate(&self, interior: Rect, common: &CommonSettings) -> Result<u64> {
        let (width, height, agent_size) = (self.width, self.height, common.clearance);
        let Rect { width: inner_width, height: inner_height, .. } = interior;
        let (short_side, long_side) =
            if inner_width <= inner_height { ("width", "height") } else { ("height", "width") };
        ensure!(
            inner_width.min(inner_height) >= agent_size
                && inner_width.max(inner_height) >= 2 * agent_size,
            Impossible,
            "`{short_side}` is too small: {width} x {height} leaves {inner_width} x \
             {inner_height} cells inside the border, too few for a separate start and exit at \
             `clearance` = {agent_size}; raise `{short_side}` or `{long_side}`"
        );
        self.pins.validate(Rect::new(0, 0, width, height), interior)?;
        check_placements(common, [width, height], self.wrap, None)?;
        Ok(u64::from(width) * u64::from(height))
    }

    /// A grid of wall, permanent outside `interior`, with the pins applied.
    pub fn create_solid_grid(&self, interior: Rect) -> Result<Grid> {
        let mut grid = Grid::new(self.width, self.height, Cell::PermanentWall)?;
        grid.free.fill(interior, true);
        self.pins.apply_to_grid(&mut grid);
        Ok(grid)
    }
}
