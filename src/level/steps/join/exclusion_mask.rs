//! Keeps loop tunnels away from other tunnels, which they would only duplicate.

use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::grid::{BitPlane, Edge};

/// The mask's resolution in cells, which excludes from 2 to 5 cells around a tunnel.
const BUCKET_SIDE: i32 = 4;

/// The cells near tunnels that are already planned.
pub struct TunnelExclusionMask {
    excluded: BitPlane,
    bounds: Rect,
    edge: Edge,
}

impl TunnelExclusionMask {
    pub fn new(bounds: Rect, wraps: bool) -> Result<Self> {
        let [width, height] =
            [bounds.width, bounds.height].map(|side| side.div_ceil(BUCKET_SIDE as u32));
        Ok(Self { excluded: BitPlane::new(width, height)?, bounds, edge: Edge::for_level(wraps) })
    }

    pub fn exclude_path(&mut self, path: &[Point]) {
        for &point in path {
            for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                let offset_point = point + Point::new(x * BUCKET_SIDE / 2, y * BUCKET_SIDE / 2);
                if let Some(bucket) = self.get_bucket(offset_point) {
                    self.excluded.set(bucket, true);
                }
            }
        }
    }

    pub fn is_clear(&self, path: &[Point]) -> bool {
        !path
            .iter()
            .filter_map(|&point| self.get_bucket(point))
            .any(|bucket| self.excluded.get(bucket))
    }

    fn get_bucket(&self, point: Point) -> Option<Point> {
        let Point { x, y } = self.edge.resolve_point(point, self.bounds)?;
        Some(Point::new(x / BUCKET_SIDE, y / BUCKET_SIDE))
    }
}
