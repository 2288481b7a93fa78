//! What gets tiled: a map or a grid of terrain ids, and what lies around it.

use super::{FLOOR, WALL};
use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::grid::{BitPlane, Edge, Grid};

/// The maximum number of cells in a grid of terrain ids, or in one rectangle of tiles.
pub const MAX_CELLS: u64 = 1 << 29;

/// What lies outside a grid of terrains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// This terrain.
    Terrain(u8),
    /// A copy of the nearest cell.
    Nearest,
    /// The opposite side of the grid.
    Wrap,
}

impl From<Edge> for Outside {
    fn from(edge: Edge) -> Self {
        match edge {
            Edge::Floor => Self::Terrain(FLOOR),
            Edge::Wall => Self::Terrain(WALL),
            Edge::Nearest => Self::Nearest,
            Edge::Wrap => Self::Wrap,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cells<'a> {
    /// A map's floor.
    Bits(&'a BitPlane),
    Ids(&'a [u8]),
}

/// A terrain id for every position: a borrowed grid, and a rule for its outside.
#[derive(Clone, Copy, Debug)]
pub struct Terrains<'a> {
    pub(super) cells: Cells<'a>,
    pub(super) bounds: Rect,
    pub(super) outside: Outside,
    period: [u32; 2],
}

impl<'a> Terrains<'a> {
    /// A map's cells, as the terrains [`FLOOR`] and [`WALL`].
    pub fn of_map(grid: &'a Grid, edge: Edge) -> Self {
        let cells = Cells::Bits(&grid.floor);
        Self { cells, bounds: grid.bounds(), outside: edge.into(), period: [0; 2] }
    }

    /// Terrain ids, row by row. The outside is [`Outside::Nearest`].
    pub fn new(ids: &'a [u8], width: u32, height: u32) -> Result<Self> {
        let (area, given) = (Self::area(width, height)?, ids.len());
        ensure!(
            given == area,
            Buffer,
            "`terrains` holds {given} cells, but {width} x {height} is {area}"
        );
        let bounds = Rect::new(0, 0, width, height);
        Ok(Self { cells: Cells::Ids(ids), bounds, outside: Outside::Nearest, period: [0; 2] })
    }

    /// The number of ids in a grid of this size, if that is within the limits.
    pub fn area(width: u32, height: u32) -> Result<usize> {
        let area = u64::from(width) * u64::from(height);
        ensure!(
            (1..=MAX_CELLS).contains(&area),
            Limit,
            "`width` x `height` is {width} x {height}, but must be from 1 to {MAX_CELLS} cells"
        );
        Ok(area as usize)
    }

    /// Says what lies outside the grid.
    #[must_use]
    pub fn with_outside(self, outside: Outside) -> Self {
        Self { outside, ..self }
    }

    /// Puts the grid's top-left cell at this position of a larger world. Rectangles are then in
    /// the world's coordinates. Give a chunk a margin of one cell, and it agrees with the next.
    #[must_use]
    pub fn with_origin(self, Point { x, y }: Point) -> Self {
        Self { bounds: Rect { x, y, ..self.bounds }, ..self }
    }

    /// Gives the size of a larger world that wraps, so that a position has the same variant in every
    /// period. 0 is an axis that does not wrap.
    #[must_use]
    pub fn with_period(self, width: u32, height: u32) -> Self {
        Self { period: [width, height], ..self }
    }

    /// Where the grid lies.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether the outside is the opposite side of the grid.
    pub fn wraps(&self) -> bool {
        self.outside == Outside::Wrap
    }

    /// The x axis, then the y axis.
    pub(super) fn axes(&self) -> [Axis; 2] {
        let axis = |origin: i32, size: u32, period: u32| Axis {
            origin: origin.into(),
            size: size.into(),
            period: if period == 0 && self.outside == Outside::Wrap { size } else { period }.into(),
            outside: self.outside,
        };
        let Rect { x, y, width, height } = self.bounds;
        [axis(x, width, self.period[0]), axis(y, height, self.period[1])]
    }
}

/// One direction of a grid.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub origin: i64,
    pub size: i64,
    period: i64,
    outside: Outside,
}

/// Where a run of cells comes from.
#[derive(Clone, Copy)]
pub(super) enum SourceRun {
    /// The grid's cells, from this one on.
    From(usize),
    /// This cell of the grid, over and over.
    Repeat(usize),
    Terrain(u8),
}

impl Axis {
    /// The run that starts at a position, and how long it can be.
    #[inline(always)]
    pub fn find_run(self, position: i64) -> (SourceRun, i64) {
        let at = position - self.origin;
        let inside = |at: i64| (SourceRun::From(at as usize), self.size - at);
        let length = if at < 0 { -at } else { i64::MAX };
        match self.outside {
            _ if (0..self.size).contains(&at) => inside(at),
            Outside::Wrap => inside(at.rem_euclid(self.size)),
            Outside::Nearest => (SourceRun::Repeat(at.clamp(0, self.size - 1) as usize), length),
            Outside::Terrain(terrain) => (SourceRun::Terrain(terrain), length),
        }
    }

    /// The coordinate that picks a position's variant.
    pub fn wrap_position(self, position: i64) -> i64 {
        match self.period {
            0 => position,
            period if (0..period).contains(&position) => position,
            period => position.rem_euclid(period),
        }
    }
}
