//! Looks up the river bed at single tiles.

use super::curve::touches_square;
use super::patch_rivers::PatchRivers;
use crate::base::geometry::Point;
use crate::world::sampling::math::{fast_max, fast_min, square};
use crate::world::sampling::stroke::Stroke;

/// The distance from a query, on each axis, within which segments are kept for later queries.
const CACHE_RADIUS: f32 = 5.0;

/// Queries are fastest when each is near the previous one.
pub struct BedSampler<'a> {
    rivers: &'a PatchRivers,
    /// In the region's coordinates.
    cache_centre: [f32; 2],
    /// The segments that may cover a tile within [`CACHE_RADIUS`] of the centre, with their beds.
    segments: Vec<(Stroke, i16)>,
}

impl<'a> BedSampler<'a> {
    pub fn new(rivers: &'a PatchRivers) -> Self {
        Self { rivers, cache_centre: [f32::INFINITY; 2], segments: Vec::new() }
    }

    /// The bed that [`PatchRivers::draw_water`] gives a tile that is not sea, if a river covers it.
    pub fn sample_bed(&mut self, point: Point) -> Option<i16> {
        let [x, y] = [point.x - self.rivers.origin[0], point.y - self.rivers.origin[1]];
        let (position, centre) = ([x as f32, y as f32], self.cache_centre);
        if fast_max((position[0] - centre[0]).abs(), (position[1] - centre[1]).abs()) > CACHE_RADIUS
        {
            self.cache_segments(position);
        }
        let covers_position = |(stroke, _): &&(Stroke, i16)| {
            is_in_bounding_box(stroke, position, 0.0)
                && stroke.create_distance_function()(position) <= square(stroke.radius)
        };
        self.segments.iter().filter(covers_position).map(|&(_, bed)| bed).min()
    }

    fn cache_segments(&mut self, centre: [f32; 2]) {
        self.cache_centre = centre;
        self.segments.clear();
        let corner = [centre[0] - CACHE_RADIUS, centre[1] - CACHE_RADIUS];
        for curve in &self.rivers.curves {
            if touches_square(curve, corner, 2.0 * CACHE_RADIUS) {
                for [from, to] in curve.array_windows() {
                    let stroke =
                        Stroke { from: from.position, to: to.position, radius: from.radius };
                    if is_in_bounding_box(&stroke, centre, CACHE_RADIUS) {
                        self.segments.push((stroke, to.bed));
                    }
                }
            }
        }
    }
}

/// Whether a position is within `margin` of a stroke's bounding box, with a tolerance for rounding.
#[inline(always)]
fn is_in_bounding_box(stroke: &Stroke, position: [f32; 2], margin: f32) -> bool {
    let reach = stroke.radius + margin + 0.01;
    let is_within = |axis: usize| {
        let (from, to) = (stroke.from[axis], stroke.to[axis]);
        (fast_min(from, to) - reach..=fast_max(from, to) + reach).contains(&position[axis])
    };
    is_within(0) && is_within(1)
}
