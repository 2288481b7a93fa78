//! A rectangle of tiles, with reference flood fills.

use tilewright::world::{Surface, Tile};
use tilewright::{Point, Rect, World};

pub const LAND: u8 = Surface::Land as u8;
pub const SEA: u8 = Surface::Sea as u8;
pub const RIVER: u8 = Surface::River as u8;
pub const STAIR: u8 = Surface::Stair as u8;

#[track_caller]
pub fn open(preset: &str, seed: u64, settings: &str) -> World {
    crate::common::recipe(preset, seed, settings).open_world().unwrap()
}

/// A rectangle of a world. An axis that it covers in full wraps.
pub struct Region {
    pub rect: Rect,
    pub tiles: Vec<Tile>,
    wraps: [bool; 2],
}

impl Region {
    pub fn read(world: &World, rect: Rect) -> Self {
        let wraps = [rect.width == world.width(), rect.height == world.height()];
        Self { rect, tiles: world.to_tiles(rect).unwrap(), wraps }
    }

    pub fn get_point(&self, index: usize) -> Point {
        let width = self.rect.width as usize;
        Point::new(self.rect.x + (index % width) as i32, self.rect.y + (index / width) as i32)
    }

    #[inline]
    pub fn get_index(&self, point: Point) -> Option<usize> {
        let resolve_axis = |coordinate: i32, size: u32, wraps: bool| match (0..size as i32)
            .contains(&coordinate)
        {
            true => Some(coordinate as usize),
            false => wraps.then(|| coordinate.rem_euclid(size as i32) as usize),
        };
        let x = resolve_axis(point.x - self.rect.x, self.rect.width, self.wraps[0])?;
        let y = resolve_axis(point.y - self.rect.y, self.rect.height, self.wraps[1])?;
        Some(y * self.rect.width as usize + x)
    }

    pub fn get_tile(&self, point: Point) -> Tile {
        self.tiles[self.get_index(point).unwrap()]
    }

    pub fn iterate_tiles(&self) -> impl Iterator<Item = (Point, Tile)> {
        self.rect.points().zip(self.tiles.iter().copied())
    }

    /// Whether a tile has a 4-connected neighbour outside the region.
    pub fn is_on_border(&self, point: Point) -> bool {
        Point::SIDES.iter().any(|&side| self.get_index(point + side).is_none())
    }

    /// Marks and lists the tiles that are 4-connected to `starts`. `is_passable` gets both tiles of
    /// each step.
    pub fn flood_fill(
        &self,
        starts: impl IntoIterator<Item = usize>,
        visited: &mut [bool],
        is_passable: impl Fn(Tile, Tile) -> bool,
    ) -> Vec<usize> {
        let mut queue: Vec<_> = starts.into_iter().collect();
        queue.iter().for_each(|&index| visited[index] = true);
        let mut next = 0;
        while let Some(&index) = queue.get(next) {
            let point = self.get_point(index);
            for other in Point::SIDES.iter().filter_map(|&side| self.get_index(point + side)) {
                if !visited[other] && is_passable(self.tiles[index], self.tiles[other]) {
                    visited[other] = true;
                    queue.push(other);
                }
            }
            next += 1;
        }
        queue
    }

    /// The 4-connected components of the tiles that satisfy `predicate`.
    pub fn find_components(&self, predicate: impl Fn(Tile) -> bool) -> Vec<Vec<usize>> {
        let (mut visited, mut components) = (vec![false; self.tiles.len()], Vec::new());
        for index in 0..self.tiles.len() {
            if !visited[index] && predicate(self.tiles[index]) {
                components.push(self.flood_fill([index], &mut visited, |_, to| predicate(to)));
            }
        }
        components
    }

    pub fn is_enclosed(&self, component: &[usize]) -> bool {
        self.wraps == [true; 2]
            || !component.iter().any(|&index| self.is_on_border(self.get_point(index)))
    }
}
