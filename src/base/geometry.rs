//! Points and rectangles. x runs right and y runs down.

use serde::Serialize;

/// A cell's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The steps to the four 4-connected neighbours: north, east, south, west.
    pub const SIDES: [Self; 4] =
        [Self::new(0, -1), Self::new(1, 0), Self::new(0, 1), Self::new(-1, 0)];

    /// The steps to all eight neighbours, clockwise from north.
    pub const AROUND: [Self; 8] = [
        Self::new(0, -1),
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(1, 1),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(-1, -1),
    ];

    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::new(self.x - step.x, self.y - step.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The number of cells.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The rectangle without its outer `cells` on each side. It may be empty.
    pub fn inset(self, cells: u32) -> Self {
        let (width, height) =
            (self.width.saturating_sub(2 * cells), self.height.saturating_sub(2 * cells));
        Self::new(self.x + cells as i32, self.y + cells as i32, width, height)
    }

    /// The rectangle with `cells` more on each side.
    pub(crate) fn expand(self, cells: u32) -> Self {
        let (width, height) = (self.width + 2 * cells, self.height + 2 * cells);
        Self::new(self.x - cells as i32, self.y - cells as i32, width, height)
    }

    /// The square whose top-left cell is `corner`.
    pub(crate) fn square(corner: Point, side: u32) -> Self {
        Self::new(corner.x, corner.y, side, side)
    }

    /// The rectangle from `corner` up to, but not including, the row and column of `end`.
    pub(crate) fn between(corner: Point, end: Point) -> Self {
        let size = end - corner;
        Self::new(corner.x, corner.y, size.x.max(0) as u32, size.y.max(0) as u32)
    }

    /// The top-left cell.
    pub(crate) fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column and row past the rectangle.
    pub(crate) fn end(self) -> Point {
        Point::new(self.x + self.width as i32, self.y + self.height as i32)
    }

    /// The cells in both rectangles. There may be none.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let (own_end, other_end) = (self.end(), other.end());
        Self::between(
            Point::new(self.x.max(other.x), self.y.max(other.y)),
            Point::new(own_end.x.min(other_end.x), own_end.y.min(other_end.y)),
        )
    }

    /// The cells in both rectangles, if there are any. Either may end past `i32::MAX`.
    pub fn clip(self, other: Self) -> Option<Self> {
        let clip_axis = |start: i32, length: u32, other_start: i32, other_length: u32| {
            let find_end = |start: i32, length: u32| i64::from(start) + i64::from(length);
            let end = find_end(start, length).min(find_end(other_start, other_length));
            let start = start.max(other_start);
            (end > start.into()).then(|| (start, (end - i64::from(start)) as u32))
        };
        let (x, width) = clip_axis(self.x, self.width, other.x, other.width)?;
        let (y, height) = clip_axis(self.y, self.height, other.y, other.height)?;
        Some(Self::new(x, y, width, height))
    }

    /// The smallest rectangle around both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (own_end, other_end) = (self.end(), other.end());
        Self::between(
            Point::new(self.x.min(other.x), self.y.min(other.y)),
            Point::new(own_end.x.max(other_end.x), own_end.y.max(other_end.y)),
        )
    }

    /// A rectangle of this size with the same centre.
    pub(crate) fn centred(self, width: u32, height: u32) -> Self {
        let offset = |outer: u32, inner: u32| (outer as i32 - inner as i32) >> 1;
        let (x, y) = (self.x + offset(self.width, width), self.y + offset(self.height, height));
        Self::new(x, y, width, height)
    }

    /// The rectangle with x and y swapped.
    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x, self.height, self.width)
    }

    /// The nearest top-left cell to `point` of a square of this side that lies inside.
    pub(crate) fn clamp(self, point: Point, side: u32) -> Point {
        let last = self.end() - Point::new(side as i32, side as i32);
        Point::new(point.x.min(last.x).max(self.x), point.y.min(last.y).max(self.y))
    }

    /// Whether the cell lies inside.
    pub fn contains(self, point: Point) -> bool {
        let within = |at: i32, from: i32, size: u32| {
            (0..i64::from(size)).contains(&(i64::from(at) - i64::from(from)))
        };
        within(point.x, self.x, self.width) && within(point.y, self.y, self.height)
    }

    /// The cells, row by row. The rectangle must end below `i32::MAX`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height as i32).flat_map(move |dy| {
            (0..self.width as i32).map(move |dx| Point::new(self.x + dx, self.y + dy))
        })
    }
}
