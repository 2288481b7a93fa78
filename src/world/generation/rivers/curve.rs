//! The geometry of a river: short curves of straight segments.

use crate::world::sampling::math::fast_max;

/// The number of straight segments in a curve, each about 3 tiles long.
pub const SEGMENTS_PER_CURVE: usize = 4;
/// The maximum distance, on either axis, from a curve's middle vertex to its others.
const CURVE_RADIUS: f32 = 14.0;

/// A point on a river.
#[derive(Clone, Copy, Debug)]
pub struct RiverVertex {
    /// Relative to the region's origin.
    pub position: [f32; 2],
    pub radius: f32,
    /// The height that valleys pull the land to.
    pub bank: f32,
    pub bed: i16,
}

/// The vertices of a short length of river, in downstream order.
pub type RiverCurve = [RiverVertex; SEGMENTS_PER_CURVE + 1];

/// Whether a curve may come within `reach` of a square.
#[inline]
pub fn is_near(curve: &RiverCurve, corner: [f32; 2], side: f32, reach: f32) -> bool {
    let position = curve[SEGMENTS_PER_CURVE / 2].position;
    let [x, y] = [0, 1].map(|axis| (position[axis] - corner[axis] - side / 2.0).abs());
    fast_max(x, y) <= side / 2.0 + reach + CURVE_RADIUS
}

/// Whether the water of a curve may cover part of a square.
#[inline]
pub fn touches_square(curve: &RiverCurve, corner: [f32; 2], side: f32) -> bool {
    is_near(curve, corner, side, fast_max(curve[0].radius, curve[SEGMENTS_PER_CURVE].radius))
}
