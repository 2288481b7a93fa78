//! Parses and validates a prefab's rows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Prefab;
use crate::base::error::{Result, ensure, error};
use crate::base::geometry::{Point, Rect};
use crate::grid::{BitPlane, CancellationToken, Cell, ConnectedComponents, Grid};
use crate::map::intern_tag;

/// The path cost of removing one wall cell of a prefab. One step costs 1.
const WALL_COST: u32 = 24;
/// The maximum number of distinct marker characters in a recipe.
const MAX_MARKER_CHARACTERS: usize = 256;

pub struct ParsedPrefab {
    cells: Grid,
    agent_size: u32,
    /// The agent positions from which `centre` is reachable.
    walkable: BitPlane,
    pub centre: Point,
    /// Each marker's agent position and tag index.
    pub markers: Vec<(Point, u32)>,
}

impl ParsedPrefab {
    pub fn new(
        prefab: &Prefab,
        index: usize,
        agent_size: u32,
        tags: &mut Vec<String>,
    ) -> Result<Self> {
        let cells = parse_rows(prefab, index)?;
        let walkable = keep_largest_region(cells.floor.erode_square(agent_size, false)?)?;
        let middle = cells.bounds().centred(agent_size, agent_size).corner();
        let centre = (cells.bounds().points().filter(|&position| walkable.get(position)))
            .min_by_key(|position| (position.x - middle.x).pow(2) + (position.y - middle.y).pow(2))
            .ok_or_else(|| {
                error!(
                    Recipe,
                    "{} has no floor wide enough for a `clearance` of {agent_size}",
                    prefab.label(index)
                )
            })?;
        let connected_floor = keep_largest_region(cells.floor.try_clone()?)?;
        let mut markers = Vec::new();
        for (cell @ Point { x, y }, symbol) in list_symbols(prefab) {
            ensure!(
                connected_floor.get(cell) == cells.floor.get(cell),
                Recipe,
                "{} has floor at ({x}, {y}) that is cut off from the rest",
                prefab.label(index)
            );
            if cells.floor.get(cell) && symbol != '.' {
                // If the agent would overlap a wall, it moves up or left, and still covers the
                // marker.
                let mut covering =
                    Rect::new(0, 0, agent_size, agent_size).points().map(|offset| cell - offset);
                let position = covering
                    .find(|&position| cells.bounds().contains(position) && walkable.get(position));
                let position = position.ok_or_else(|| {
                    error!(
                        Recipe,
                        "{} has {symbol:?} at ({x}, {y}), unreachable at a `clearance` of \
                         {agent_size}",
                        prefab.label(index)
                    )
                })?;
                markers.push((position, intern_tag(tags, symbol.encode_utf8(&mut [0; 4]))));
                ensure!(
                    tags.len() <= MAX_MARKER_CHARACTERS,
                    Recipe,
                    "{} brings the number of distinct marker characters to over \
                     {MAX_MARKER_CHARACTERS}",
                    prefab.label(index)
                );
            }
        }
        Ok(Self { cells, agent_size, walkable, centre, markers })
    }

    /// Copies the prefab's cells to `grid`, with its top-left cell at `corner`.
    pub fn draw_cells(&self, corner: Point, grid: &mut Grid) {
        for cell in self.cells.bounds().points() {
            grid.floor.set(corner + cell, self.cells.floor.get(cell));
            grid.free.set(corner + cell, self.cells.free.get(cell));
        }
    }

    /// Dijkstra's algorithm: the cheapest agent path from `from` to the prefab's floor, inside
    /// `search_area`.
    pub fn find_entry_path(&self, from: Point, search_area: Rect) -> Vec<Point> {
        let search_bounds = Rect {
            width: search_area.width + 1 - self.agent_size,
            height: search_area.height + 1 - self.agent_size,
            ..search_area
        };
        let index = |position: Point| {
            ((position.y - search_bounds.y) * search_bounds.width as i32 + position.x
                - search_bounds.x) as usize
        };
        let mut came_from = vec![None; search_bounds.area() as usize];
        came_from[index(from)] = Some(from);
        let (mut frontier, mut current) = (BinaryHeap::from([Reverse((0, from.y, from.x))]), from);
        while let Some(Reverse((cost, y, x))) = frontier.pop() {
            current = Point::new(x, y);
            if self.walkable.bounds().contains(current) && self.walkable.get(current) {
                break;
            }
            for next in Point::SIDES.map(|step| current + step) {
                // A step's cost depends only on its destination, so the first path found is
                // optimal.
                if search_bounds.contains(next) && came_from[index(next)].is_none() {
                    came_from[index(next)] = Some(current);
                    frontier.push(Reverse((cost + self.get_step_cost(next), next.y, next.x)));
                }
            }
        }
        std::iter::successors(Some(current), |&current| {
            came_from[index(current)].filter(|_| current != from)
        })
        .collect()
    }

    fn get_step_cost(&self, position: Point) -> u32 {
        let covered =
            Rect::square(position, self.agent_size).intersection(self.cells.bounds()).points();
        1 + WALL_COST
            * covered.filter(|&cell| self.cells.get(cell) == Some(Cell::PermanentWall)).count()
                as u32
    }
}

fn list_symbols(prefab: &Prefab) -> impl Iterator<Item = (Point, char)> {
    let rows = (0..).zip(&prefab.rows);
    rows.flat_map(|(y, row)| {
        (0..).zip(row.chars()).map(move |(x, symbol)| (Point::new(x, y), symbol))
    })
}

fn parse_rows(prefab: &Prefab, index: usize) -> Result<Grid> {
    let [width, height] = prefab.size();
    for (y, length) in prefab.rows.iter().map(|row| row.chars().count() as u32).enumerate() {
        ensure!(
            length == width,
            Recipe,
            "{} has ragged `rows`: row {y} has {length} characters, but row 0 has {width}",
            prefab.label(index)
        );
    }
    ensure!(width > 0, Recipe, "{} has empty `rows`", prefab.label(index));
    let mut cells = Grid::new(width, height, Cell::Wall)?;
    for (cell @ Point { x, y }, symbol) in list_symbols(prefab) {
        ensure!(
            symbol == ' ' || !(symbol.is_control() || symbol.is_whitespace()),
            Recipe,
            "{} has {symbol:?} at ({x}, {y}), which is invisible; use `.`, `#`, `?` or a marker",
            prefab.label(index)
        );
        match symbol {
            ' ' | '?' => {}
            '#' => cells.set(cell, Cell::PermanentWall)?,
            _ => cells.set(cell, Cell::PermanentFloor)?,
        }
    }
    Ok(cells)
}

fn keep_largest_region(mut plane: BitPlane) -> Result<BitPlane> {
    let regions = ConnectedComponents::new(plane.try_clone()?, false, CancellationToken::NEVER)?;
    let areas = regions.areas();
    let largest = (0..areas.len() as u32).max_by_key(|&region| areas[region as usize]);
    regions.for_each_run(|region| Some(region) != largest, |run| plane.fill(run.rect(), false));
    Ok(plane)
}
