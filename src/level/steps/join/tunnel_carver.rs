//! Carves tunnels with random bends and widths, so that they look natural.

use crate::automaton::{Alive, Counts, Rule};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::random::Random;
use crate::grid::{BitPlane, CancellationToken, Edge, Grid};

/// A long tunnel is split into segments of about this many cells, which bend to alternate sides.
const SEGMENT_LENGTH: usize = 12;
/// The offsets of a second brush, which widens the tunnel on one side.
const BRUSH_OFFSETS: [Point; 5] =
    [Point::new(0, 0), Point::SIDES[0], Point::SIDES[1], Point::SIDES[2], Point::SIDES[3]];
/// The probability, out of 256, that a new brush offset is drawn at each cell.
const OFFSET_CHANGE_THRESHOLD: usize = 102;
/// Turns wall with five or more floor neighbours into floor. At least one is then 4-connected to
/// it.
const SMOOTHING: Counts = Counts { birth: 0b1_1110_0000, survive: 0b1_1111_1111 };

pub struct TunnelCarver<'a> {
    edge: Edge,
    /// The side of the agent that must fit along the whole tunnel.
    agent_size: u32,
    /// The side of the brush. Permanent wall may clip the part outside the agent.
    width: u32,
    random: Random,
    /// The concatenated centre lines of all tunnels.
    centerline: Vec<Point>,
    cancellation: CancellationToken<'a>,
}

impl<'a> TunnelCarver<'a> {
    pub fn new(
        wraps: bool,
        agent_size: u32,
        width: u32,
        random: Random,
        cancellation: CancellationToken<'a>,
    ) -> Self {
        Self {
            edge: Edge::for_level(wraps),
            agent_size,
            width,
            random,
            centerline: Vec::new(),
            cancellation,
        }
    }

    /// Carves the tunnels that were added, then smooths their walls.
    pub fn carve_tunnels(mut self, grid: &mut Grid) -> Result<()> {
        if self.centerline.is_empty() {
            return Ok(());
        }
        let mut smoothing_mask = grid.floor.try_new_zeroed()?;
        self.carve_centerline(grid, &mut smoothing_mask)?;
        if self.width == 1 {
            return Ok(());
        }
        smoothing_mask.combine(&grid.free, |near, free| near & free);
        std::mem::swap(&mut grid.free, &mut smoothing_mask);
        let smoothed = grid.step(
            &Rule { counts: SMOOTHING, alive: Alive::Floor, edge: self.edge, ..Rule::STANDARD },
            1,
        );
        grid.free = smoothing_mask;
        smoothed
    }

    fn carve_centerline(&mut self, grid: &mut Grid, smoothing_mask: &mut BitPlane) -> Result<()> {
        let brush_margin = ((self.width - self.agent_size) / 2) as i32;
        let mut brush_offset = Point::new(0, 0);
        for &position in &self.centerline {
            self.cancellation.check()?;
            let [change, side, ..] = self.random.draw_u32().to_le_bytes().map(usize::from);
            brush_offset = [brush_offset, BRUSH_OFFSETS[side % BRUSH_OFFSETS.len()]]
                [usize::from(change < OFFSET_CHANGE_THRESHOLD)];
            let brush = Rect::square(position - Point::new(brush_margin, brush_margin), self.width);
            let (offset_brush, neighbourhood) =
                (Rect::square(brush.corner() + brush_offset, self.width), brush.expand(1));
            if neighbourhood.intersection(grid.bounds()) == neighbourhood
                && grid.free.is_uniform(neighbourhood, true)
            {
                grid.floor.draw_rect(brush.union(offset_brush));
                smoothing_mask.draw_rect(neighbourhood);
                continue;
            }
            for cell in Rect::square(position, self.agent_size).points() {
                if let Some(cell) = self.edge.resolve_point(cell, grid.bounds()) {
                    grid.floor.set(cell, true);
                }
            }
            for point in brush.points().chain(offset_brush.points()) {
                self.carve_if_beside_floor(grid, point);
            }
            smoothing_mask.fill(neighbourhood, true);
        }
        Ok(())
    }

    /// Adds a tunnel along `path`, bent wherever the `passable` cells allow.
    pub fn add_tunnel(&mut self, path: &[Point], passable: &BitPlane) -> Result<()> {
        self.cancellation.check()?;
        // Bends less than double the length.
        memory::reserve(&mut self.centerline, 2 * path.len() + SEGMENT_LENGTH)?;
        self.centerline.push(path[0]);
        let (mut remaining, mut side) = (path, self.random.draw_below(2) as i32 * 2 - 1);
        while remaining.len() > 1 {
            let target_length =
                SEGMENT_LENGTH / 2 + self.random.draw_below(SEGMENT_LENGTH as u32) as usize;
            let steps = if remaining.len() > target_length + SEGMENT_LENGTH / 2 {
                target_length
            } else {
                remaining.len() - 1
            };
            let mut bend =
                side * ((steps as u32 + self.random.draw_below(steps as u32 + 1)) / 8) as i32;
            while !self.try_append_segment(&remaining[..=steps], bend, passable) {
                bend /= 2;
            }
            (remaining, side) = (&remaining[steps..], -side);
        }
        Ok(())
    }

    /// Appends `segment` with its midpoint displaced by `bend` cells. Returns `false`, and appends
    /// nothing, if that leaves the `passable` cells.
    fn try_append_segment(&mut self, segment: &[Point], bend: i32, passable: &BitPlane) -> bool {
        if bend == 0 {
            self.centerline.extend(&segment[1..]);
            return true;
        }
        let (first, steps) = (self.centerline.len(), segment.len() as i32 - 1);
        let span = segment[steps as usize] - segment[0];
        let mut position = segment[0];
        for (step, &point) in (0..).zip(segment) {
            // A parabola, rounded to the nearest cell.
            let offset = bend.signum()
                * ((8 * bend.abs() * step * (steps - step) / (steps * steps) + 1) / 2);
            let target = point
                + if span.x.abs() > span.y.abs() {
                    Point::new(0, offset)
                } else {
                    Point::new(offset, 0)
                };
            while position != target {
                let delta = target - position;
                position = position
                    + if delta.x.abs() > delta.y.abs() {
                        Point::new(delta.x.signum(), 0)
                    } else {
                        Point::new(0, delta.y.signum())
                    };
                if !passable.get_with_edge(position, self.edge) {
                    self.centerline.truncate(first);
                    return false;
                }
                self.centerline.push(position);
            }
        }
        true
    }

    /// Requiring adjacent floor prevents isolated cells behind a permanent wall.
    #[inline]
    fn carve_if_beside_floor(&self, grid: &mut Grid, point: Point) {
        if let Some(cell) = self.edge.resolve_point(point, grid.bounds())
            && !grid.floor.get(cell)
            && grid.free.get(cell)
            && Point::SIDES.iter().any(|&step| grid.floor.get_with_edge(cell + step, self.edge))
        {
            grid.floor.set(cell, true);
        }
    }
}
