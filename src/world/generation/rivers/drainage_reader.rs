//! Looks up drainage nodes at unwrapped positions, computing their blocks on demand.

use std::ops::Range;
use std::sync::Arc;

use super::Rivers;
use super::drainage::{BLOCK_SIDE, DrainageBlock, FlowDirection, Node, get_neighbour};
use crate::world::generation::terrain::Terrain;

/// A rectangle of nodes.
#[derive(Clone, Default)]
pub struct NodeRect(pub [Range<i32>; 2]);

impl NodeRect {
    pub fn len(&self) -> usize {
        self.0[0].len() * self.0[1].len()
    }

    #[inline]
    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        self.0[0].contains(&x) & self.0[1].contains(&y)
    }

    /// A node's row-major index.
    #[inline]
    pub fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let [columns, rows] = &self.0;
        self.contains([x, y])
            .then(|| (y - rows.start) as usize * columns.len() + (x - columns.start) as usize)
    }

    pub fn expand(&self, nodes: i32) -> Self {
        Self(self.0.clone().map(|side| side.start - nodes..side.end + nodes))
    }
}

pub struct DrainageReader<'a> {
    rivers: &'a Rivers,
    terrain: &'a Terrain,
    blocks: Vec<([i32; 2], Arc<DrainageBlock>)>,
    /// The index of the most recently used block, and its nodes in the period that was queried.
    current_index: usize,
    current_rect: NodeRect,
    mouths: Vec<([i32; 2], bool)>,
}

impl<'a> DrainageReader<'a> {
    pub fn new(rivers: &'a Rivers, terrain: &'a Terrain) -> Self {
        let (blocks, current_index, current_rect, mouths) = Default::default();
        Self { rivers, terrain, blocks, current_index, current_rect, mouths }
    }

    #[inline(always)]
    pub fn get_node(&mut self, position: [i32; 2]) -> Node {
        if !self.current_rect.contains(position) {
            self.find_block(position);
        }
        let [x, y] = [0, 1].map(|axis| position[axis] - self.current_rect.0[axis].start);
        self.blocks[self.current_index].1.0[(y * BLOCK_SIDE + x) as usize]
    }

    #[inline(never)]
    fn find_block(&mut self, position: [i32; 2]) {
        let drainage = &self.rivers.drainage;
        let wrapped = drainage.wrap(position);
        let key = wrapped.map(|position| position / BLOCK_SIDE);
        self.current_index =
            self.blocks.iter().rposition(|(cached, _)| *cached == key).unwrap_or_else(|| {
                let block = self
                    .rivers
                    .blocks
                    .get_or_compute(key, || drainage.compute_block(self.terrain, key));
                self.blocks.push((key, block));
                self.blocks.len() - 1
            });
        self.current_rect = NodeRect([0, 1].map(|axis| {
            let (first, period_offset) = (key[axis] * BLOCK_SIDE, position[axis] - wrapped[axis]);
            period_offset + first
                ..period_offset + drainage.lattice[axis].count.min(first + BLOCK_SIDE)
        }));
    }

    /// Fills `path` with the nodes from `position` down to open water. Returns the unused part of
    /// the maximum river length, or `None` if the stream does not arrive.
    pub fn follow_stream(
        &mut self,
        mut position: [i32; 2],
        path: &mut Vec<([i32; 2], Node)>,
    ) -> Option<i32> {
        path.clear();
        let mut remaining_length = self.rivers.max_length;
        while remaining_length >= 0 {
            let node = self.get_node(position);
            path.push((position, node));
            match node.direction() {
                FlowDirection::Step(step) => position = get_neighbour(position, step),
                FlowDirection::DeadEnd => return None,
                FlowDirection::Sea => return Some(remaining_length),
            }
            remaining_length -= i32::from(node.length);
        }
        None
    }

    pub fn is_mouth(&mut self, position: [i32; 2]) -> bool {
        let cached =
            self.mouths.iter().rfind(|(cached, _)| *cached == position).map(|cached| cached.1);
        cached.unwrap_or_else(|| {
            let is_mouth = self.rivers.drainage.is_mouth(self.terrain, position);
            self.mouths.push((position, is_mouth));
            is_mouth
        })
    }
}
