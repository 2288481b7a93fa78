//! Which loaded tiles an edit changes.

use super::Streamer;
use crate::base::geometry::Rect;

/// The period of an axis that does not wrap: no two coordinates are this far apart.
const UNBOUNDED_PERIOD: i64 = 1 << 40;

impl Streamer {
    /// The part of each loaded chunk to tile again after the cells of `changed` have changed, in
    /// every period of a world of this size. A period of 0 does not wrap.
    pub fn affected(&self, changed: Rect, period_x: u32, period_y: u32) -> Vec<Rect> {
        let find_part = |chunk| find_affected_part(chunk, changed, [period_x, period_y]);
        self.loaded().filter_map(find_part).collect()
    }
}

/// The bounding box of the cells of `chunk` that are in `changed` or adjacent to it.
pub(crate) fn find_affected_part(chunk: Rect, changed: Rect, periods: [u32; 2]) -> Option<Rect> {
    let (x, width) = find_span((changed.x, changed.width), periods[0], (chunk.x, chunk.width))?;
    let (y, height) = find_span((changed.y, changed.height), periods[1], (chunk.y, chunk.height))?;
    Some(Rect::new(x, y, width, height))
}

/// [`find_affected_part`] along one axis.
fn find_span(
    (start, length): (i32, u32),
    period: u32,
    (corner, side): (i32, u32),
) -> Option<(i32, u32)> {
    let period = if period == 0 { UNBOUNDED_PERIOD } else { period.into() };
    let padded_length = i64::from(length) + 2;
    let to_offset =
        |cell: i64| (i64::from(corner) + cell - i64::from(start) + 1).rem_euclid(period);
    let (first, last) = (to_offset(0), to_offset(i64::from(side) - 1));
    let skipped = if first < padded_length { 0 } else { period - first };
    let kept = i64::from(side) - skipped - (last + 1 - padded_length).max(0);
    (length > 0 && kept > 0).then(|| (corner + skipped as i32, kept as u32))
}
