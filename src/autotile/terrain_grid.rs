//! A grid of the user's own terrain ids that the library owns, for hosts that cannot lend an array.

use super::{Outside, Terrains};
use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::base::memory;

/// Where a grid of terrain ids lies, and what surrounds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridShape {
    /// Its cells: from (0, 0), or at its position in a larger world.
    pub bounds: Rect,
    /// What lies outside.
    pub outside: Outside,
    /// The width and height of a larger world that wraps. 0 is an axis that does not wrap.
    pub period: [u32; 2],
}

impl GridShape {
    /// Borrows `ids`, which must have one terrain for each cell, row by row.
    pub fn to_terrains(self, ids: &[u8]) -> Result<Terrains<'_>> {
        Ok(Terrains::new(ids, self.bounds.width, self.bounds.height)?
            .with_origin(self.bounds.corner())
            .with_outside(self.outside)
            .with_period(self.period[0], self.period[1]))
    }

    /// The index of a cell's terrain.
    pub fn find_index(self, point @ Point { x, y }: Point) -> Result<usize> {
        let Rect { x: left, y: top, width, height } = self.bounds;
        ensure!(
            self.bounds.contains(point),
            Argument,
            "({x}, {y}) is outside the grid, which is {width} x {height} at ({left}, {top})"
        );
        Ok(y.abs_diff(top) as usize * width as usize + x.abs_diff(left) as usize)
    }
}

/// A terrain id for each cell of a [`GridShape`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TerrainGrid {
    shape: GridShape,
    ids: Vec<u8>,
}

impl TerrainGrid {
    /// Copies `ids`, which must have one terrain for each cell, row by row.
    pub fn new(shape: GridShape, ids: &[u8]) -> Result<Self> {
        shape.to_terrains(ids)?;
        Ok(Self { shape, ids: memory::collect(ids.iter().copied())? })
    }

    /// Every cell's terrain, row by row.
    pub fn ids(&self) -> &[u8] {
        &self.ids
    }

    /// One cell's terrain.
    pub fn get_cell(&self, point: Point) -> Result<u8> {
        Ok(self.ids[self.shape.find_index(point)?])
    }

    /// Changes one cell's terrain.
    pub fn set_cell(&mut self, point: Point, terrain: u8) -> Result<()> {
        self.shape.find_index(point).map(|index| self.ids[index] = terrain)
    }

    /// The grid as input for a [`Tileset`](super::Tileset).
    pub fn terrains(&self) -> Terrains<'_> {
        self.shape.to_terrains(&self.ids).expect("`new` checked the length")
    }
}
