//! Rasterizes thick line segments, for rivers and caves.

use super::math::{fast_max, fast_min};
use crate::world::chunk::{Chunk, SIDE};

/// A stroke of at least this radius covers every tile that its centre line touches. Its tiles are
/// then 4-connected to each other, and to those of any stroke that shares an endpoint.
pub const MIN_STROKE_RADIUS: f32 = 0.75;

/// The tiles within `radius` of a line.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub radius: f32,
}

impl Stroke {
    /// A function that gives the squared distance from a position to the line.
    #[inline(always)]
    pub fn create_distance_function(self) -> impl Fn([f32; 2]) -> f32 {
        let [delta_x, delta_y] = [0, 1].map(|axis| self.to[axis] - self.from[axis]);
        let inverse_length_squared = 1.0 / fast_max(delta_x * delta_x + delta_y * delta_y, 1e-6);
        move |[x, y]| {
            let (x, y) = (x - self.from[0], y - self.from[1]);
            let projection =
                fast_min(fast_max((x * delta_x + y * delta_y) * inverse_length_squared, 0.0), 1.0);
            let (x, y) = (x - delta_x * projection, y - delta_y * projection);
            x * x + y * y
        }
    }

    /// Calls `visit` with the index of each covered tile of `chunk`. `corner` is the chunk's origin
    /// in the stroke's coordinates.
    #[inline]
    pub fn rasterize(self, chunk: Chunk, corner: [f32; 2], mut visit: impl FnMut(usize)) {
        let [columns, rows] = [0, 1].map(|axis| {
            let (a, b) = (self.from[axis] - corner[axis], self.to[axis] - corner[axis]);
            let end = (fast_max(a, b) + self.radius + 1.0) as i32;
            ((fast_min(a, b) - self.radius + 0.999) as i32).max(0)..end.min(chunk.size[axis] as i32)
        });
        if columns.is_empty() {
            return;
        }
        let get_distance_squared = self.create_distance_function();
        for row in rows {
            for column in columns.clone() {
                let position = [column as f32 + corner[0], row as f32 + corner[1]];
                if get_distance_squared(position) <= self.radius * self.radius {
                    visit(row as usize * SIDE + column as usize);
                }
            }
        }
    }
}
