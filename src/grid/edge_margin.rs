//! Fills a plane's margin according to an [`Edge`] mode, so that kernels need no edge cases.

use super::{BitPlane, Edge};
use crate::base::geometry::Point;

impl BitPlane {
    /// Runs `operation` while the inner `depth` cells of the margin hold the values that `edge`
    /// defines. Floor is a set bit. `operation` must not change the margin.
    #[inline]
    pub fn with_edge<T>(
        &mut self,
        edge: Edge,
        depth: i32,
        operation: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if edge != Edge::Wall {
            self.fill_margin(edge, depth);
        }
        let result = operation(self);
        if edge != Edge::Wall {
            self.clear_margin(depth);
        }
        result
    }

    fn fill_margin(&mut self, edge: Edge, depth: i32) {
        let (height, stride) = (self.height(), self.stride());
        for y in list_margin_coordinates(height, depth) {
            let to = self.row_start(y);
            match edge.resolve(y, height).map(|from| self.row_start(from as i32)) {
                Some(from) => self.words_mut().copy_within(from..from + stride, to),
                None => self.words_mut()[to..to + stride].fill(u64::MAX),
            }
        }
        for x in list_margin_coordinates(self.width(), depth) {
            let from = edge.resolve(x, self.width());
            let (source, source_bit) = self.locate(Point::new(from.unwrap_or(0) as i32, -depth));
            let (target, bit) = self.locate(Point::new(x, -depth));
            let words = self.words_mut();
            for row in (0..height as usize + 2 * depth as usize).map(|row| row * stride) {
                words[target + row] |=
                    (words[source + row] >> source_bit & 1 | u64::from(from.is_none())) << bit;
            }
        }
    }

    fn clear_margin(&mut self, depth: i32) {
        let (body, stride, width) = (self.word_range(), self.stride(), self.width());
        let words = self.words_mut();
        let rows = depth as usize * stride;
        words[body.start - rows - 1..body.start].fill(0);
        words[body.end..body.end + rows].fill(0);
        // The first word that includes margin bits. One more word of margin may follow it.
        let partial = width as usize / 64;
        let cells = !(u64::MAX << (width % 64));
        let last = if partial == stride - 1 { u64::MAX } else { 0 };
        for row in words[body].chunks_exact_mut(stride) {
            row[stride - 1] &= last;
            row[partial] &= cells;
        }
    }
}

/// The `depth` coordinates beyond each end of an axis of `size` cells.
fn list_margin_coordinates(size: u32, depth: i32) -> impl Iterator<Item = i32> {
    (-depth..0).chain(size as i32..size as i32 + depth)
}
