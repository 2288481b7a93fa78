//! Points and rectangles
//!
//! Positions are in cells of a map, or tiles of a world. x increases to the right, and y downwards.

use crate::base::geometry::{Point, Rect};

/// A cell's position.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwPoint {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// A rectangle of cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwRect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl From<Point> for TwPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<Rect> for TwRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<TwRect> for Rect {
    fn from(TwRect { x, y, width, height }: TwRect) -> Self {
        Self { x, y, width, height }
    }
}
