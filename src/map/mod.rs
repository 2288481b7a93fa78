//! A finished level.

mod digging;
mod points;
mod room_lookup;
mod rooms;

pub(crate) use digging::DigRecorder;
pub use points::TaggedPoint;
pub(crate) use points::intern_tag;
pub(crate) use room_lookup::RoomLookup;
use room_lookup::RoomLookupCache;
pub(crate) use rooms::Layout;
pub use rooms::{Key, Link, LinkKind, Role, Room};

use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::base::output::Output;
use crate::grid::{Cell, Edge, Grid};

/// A snapshot of a build after one of its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// A short name, such as `fill` or `pass 1, step 2`.
    pub name: String,
    /// A one-line description of the step.
    pub help: String,
    /// The cells after the step.
    pub grid: Grid,
}

/// A finite level: its cells, start, exit, rooms and points.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) grid: Grid,
    pub(crate) start: Point,
    pub(crate) exit: Point,
    pub(crate) wraps: bool,
    pub(crate) seed: u64,
    pub(crate) stages: Vec<Stage>,
    pub(crate) layout: Layout,
    pub(crate) tags: Vec<String>,
    pub(crate) points: Vec<TaggedPoint>,
    pub(crate) room_cache: RoomLookupCache,
    pub(crate) dig_recorder: DigRecorder,
}

impl Map {
    /// The start and exit of a map that has none.
    pub const NOWHERE: Point = Point::new(-1, -1);
    /// In a layer, a cell that has no room or no distance.
    pub const NO_VALUE: i32 = -1;

    /// A map of these cells, with no start or exit.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            start: Self::NOWHERE,
            exit: Self::NOWHERE,
            wraps: false,
            seed: 0,
            stages: Vec::new(),
            layout: Layout::default(),
            tags: Vec::new(),
            points: Vec::new(),
            room_cache: RoomLookupCache::default(),
            dig_recorder: DigRecorder::default(),
        }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Mutable access to the cells. The start, exit, rooms and points are not updated.
    pub fn grid_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }

    /// Changes every cell of a rectangle, permanent or not. All of it must lie on the map.
    pub fn fill(&mut self, rect @ Rect { x, y, width, height }: Rect, cell: Cell) -> Result<()> {
        let (columns, rows) = (self.grid.width(), self.grid.height());
        let fits = |start_coordinate: i32, size: u32, side| {
            start_coordinate >= 0 && size.saturating_add(start_coordinate as u32) <= side
        };
        ensure!(
            fits(x, width, columns) && fits(y, height, rows),
            Argument,
            "{width} x {height} cells at ({x}, {y}) extend outside the {columns} x {rows} map"
        );
        self.grid.fill(rect, cell);
        Ok(())
    }

    /// The player's start: the top-left cell of an agent of side `clearance`.
    pub fn start(&self) -> Point {
        self.start
    }

    /// The exit: the top-left cell of an agent of side `clearance`.
    pub fn exit(&self) -> Point {
        self.exit
    }

    /// What lies outside: the opposite side if the map was built to wrap, else wall.
    pub fn edge(&self) -> Edge {
        Edge::for_level(self.wraps)
    }

    /// The seed that it was built from, or 0 for a map made from cells.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The steps of the build, if the recipe's `stages` was on.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The cells of one of its stages, as a map with the same seed and edge.
    pub fn at_stage(&self, stage: &Stage) -> Result<Self> {
        Ok(Self { wraps: self.wraps, seed: self.seed, ..Self::new(stage.grid.try_clone()?) })
    }

    /// Fills the first `area` elements of `layer` with [`Map::NO_VALUE`], and returns them.
    pub(crate) fn clear_layer<'a>(&self, layer: &'a mut Output<i32>) -> Result<&'a mut [i32]> {
        let (area, buffer_length) = (self.grid.area(), layer.len());
        ensure!(
            buffer_length >= area,
            Buffer,
            "`layer` holds {buffer_length} cells, but the map has {area}"
        );
        Ok(layer[..area].fill(Self::NO_VALUE))
    }
}
