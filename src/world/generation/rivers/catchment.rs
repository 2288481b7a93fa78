//! The nodes from which a river could pass through an area.
//!
//! They are found by a search upstream from the area's edge, so land that drains elsewhere is never
//! computed.

use super::drainage::{FlowDirection, STEPS, get_neighbour};
use super::drainage_reader::{DrainageReader, NodeRect};

pub struct Catchment {
    window: NodeRect,
    bounds: NodeRect,
    /// A bit for each node within the bounds, set for those outside the window that drain into it.
    upstream: Vec<u64>,
}

impl Catchment {
    /// Only nodes within `bounds` are kept.
    pub fn new(reader: &mut DrainageReader, window: &NodeRect, bounds: NodeRect) -> Self {
        let mut upstream = vec![0; bounds.len().div_ceil(64)];
        let mut stack = find_inlets(reader, window);
        while let Some((position, remaining_length)) = stack.pop() {
            if let Some(index) = bounds.index(position) {
                upstream[index / 64] |= 1 << (index % 64);
            }
            for (step, &[step_x, step_y]) in (0..).zip(&STEPS) {
                let from = [position[0] - step_x, position[1] - step_y];
                let node = reader.get_node(from);
                let remaining_length = remaining_length - i32::from(node.length);
                if node.direction() == FlowDirection::Step(step)
                    && remaining_length >= 0
                    && !window.contains(from)
                {
                    stack.push((from, remaining_length));
                }
            }
        }
        Self { window: window.clone(), bounds, upstream }
    }

    #[inline]
    pub fn contains(&self, position: [i32; 2]) -> bool {
        let is_upstream = |index: usize| self.upstream[index / 64] >> (index % 64) & 1 != 0;
        self.window.contains(position) || self.bounds.index(position).is_some_and(is_upstream)
    }
}

/// The nodes that flow into `window` and on to open water, each with the maximum stream length
/// upstream of it.
fn find_inlets(reader: &mut DrainageReader, window: &NodeRect) -> Vec<([i32; 2], i32)> {
    let (NodeRect([columns, rows]), mut inlets, mut path) =
        (window.expand(1), Vec::new(), Vec::new());
    for y in rows.clone() {
        let is_edge_row = y == rows.start || y == rows.end - 1;
        for x in columns.clone().step_by(if is_edge_row { 1 } else { columns.len() - 1 }) {
            if let FlowDirection::Step(step) = reader.get_node([x, y]).direction()
                && window.contains(get_neighbour([x, y], step))
                && let Some(remaining_length) = reader.follow_stream([x, y], &mut path)
            {
                inlets.push(([x, y], remaining_length));
            }
        }
    }
    inlets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Settings;
    use crate::world::generation::surface::SurfaceGenerator;

    #[test]
    fn the_upstream_search_matches_following_every_stream() {
        let generator = SurfaceGenerator::new(&Settings::small(), 5, 1 << 24).unwrap();
        let (mut reader, mut path) =
            (DrainageReader::new(&generator.rivers, &generator.terrain), Vec::new());
        let mut upstream = 0;
        for first_column in (-20..320).step_by(40) {
            let window = NodeRect([first_column..first_column + 40, 60..100]);
            let NodeRect([columns, rows]) = window.expand(60);
            let catchment = Catchment::new(&mut reader, &window, window.expand(60));
            let nodes = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
            for position in nodes.filter(|&position| !window.contains(position)) {
                let passes = reader.follow_stream(position, &mut path).is_some()
                    && path.iter().any(|&(position, _)| window.contains(position));
                assert_eq!(catchment.contains(position), passes, "{position:?}");
                upstream += usize::from(passes);
            }
        }
        assert!(upstream > 150, "{upstream}");
    }
}
