//! Flow directions on a coarse lattice.
//!
//! A node's flow direction depends only on the node, so rivers that meet stay merged.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use crate::base::simd::vectorized;
use crate::noise::{LANES, hash_corner};
use crate::world::generation::terrain::Terrain;
use crate::world::sampling::axis_grid::AxisGrid;
use crate::world::sampling::sample_grid::SampleGrid;
use crate::world::storage::fifo_cache::HeapSize;

/// The spacing of drainage nodes, in terrain nodes.
const NODE_SPACING: i32 = 3;
/// The maximum random offset of a node on each axis, in tiles. It hides the lattice.
const JITTER: i32 = 4;
/// The maximum distance, on either axis, between a curve and any of its three nodes.
pub const MAX_CURVE_OFFSET: i32 = 28;
/// The side of a block, in nodes. With a border, a row fills whole vectors.
pub const BLOCK_SIDE: i32 = 30;
/// The side of a block including its border.
const PADDED_SIDE: usize = BLOCK_SIDE as usize + 2;
/// A river ends where the shore function is below this, and so in open water.
const OPEN_WATER_THRESHOLD: f32 = -0.012;
/// An inland depression ends a river only where the shore function is below this.
const LAKE_THRESHOLD: f32 = -0.07;
/// The base elevation of open water: lower than any other.
const SEA_ELEVATION: f32 = f32::MIN;
/// The amplitude of per-node noise, which makes a river meander on flat ground.
const MEANDER_NOISE: f32 = 0.003;
/// The direction codes that are not indices into [`STEPS`].
const DEAD_END: u8 = 8;
const SEA: u8 = 9;

/// The steps to a node's neighbours.
pub const STEPS: [[i32; 2]; 8] =
    [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, 1], [-1, -1]];

/// The node that a step leads to.
#[inline]
pub fn get_neighbour([x, y]: [i32; 2], step: u8) -> [i32; 2] {
    let [step_x, step_y] = STEPS[usize::from(step)];
    [x + step_x, y + step_y]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlowDirection {
    /// To a neighbour: an index into [`STEPS`].
    Step(u8),
    Sea,
    /// A local minimum, or the land around the start.
    DeadEnd,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    direction: u8,
    /// The length of the step, in tiles, rounded up.
    pub length: u8,
    pub height: i16,
}

impl Node {
    #[inline]
    pub fn direction(self) -> FlowDirection {
        match self.direction {
            DEAD_END => FlowDirection::DeadEnd,
            SEA => FlowDirection::Sea,
            step => FlowDirection::Step(step),
        }
    }
}

/// The nodes of one block, row by row.
pub struct DrainageBlock(pub Vec<Node>);

impl HeapSize for DrainageBlock {
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

pub struct Drainage {
    seed: u64,
    /// In units of terrain nodes.
    pub lattice: [AxisGrid; 2],
    terrain_nodes: [AxisGrid; 2],
}

impl Drainage {
    pub fn new(terrain: &Terrain, seed: u64) -> Self {
        let lattice =
            terrain.nodes.map(|nodes| AxisGrid::with_nominal_size(nodes.count, NODE_SPACING));
        Self { seed, lattice, terrain_nodes: terrain.nodes }
    }

    /// The last node at or before a position.
    pub fn find_node(&self, axis: usize, position: i32) -> i32 {
        self.lattice[axis].find_cell(self.terrain_nodes[axis].find_cell(position))
    }

    /// The tile coordinates of a range of node columns or rows, before jitter.
    #[inline(never)]
    pub fn list_positions(&self, axis: usize, nodes: Range<i32>) -> Vec<i32> {
        nodes
            .map(|node| self.terrain_nodes[axis].get_start(self.lattice[axis].get_start(node)))
            .collect()
    }

    /// The wrapped indices of a block's columns or rows.
    #[inline(never)]
    fn wrap_block_indices(&self, axis: usize, first: i32) -> [i32; PADDED_SIDE] {
        let mut lines = [self.lattice[axis].wrap(first); PADDED_SIDE];
        for index in 1..PADDED_SIDE {
            lines[index] = if lines[index - 1] + 1 == self.lattice[axis].count {
                0
            } else {
                lines[index - 1] + 1
            };
        }
        lines
    }

    #[inline]
    pub fn wrap(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [self.lattice[0].wrap(x), self.lattice[1].wrap(y)]
    }

    pub fn get_jitter(&self, node: [i32; 2]) -> [i32; 2] {
        decode_jitter(self.hash_node(self.wrap(node)))
    }

    /// The random bits of a wrapped node. Every node needs them, so the hash is one that
    /// vectorizes.
    #[inline(always)]
    fn hash_node(&self, [x, y]: [i32; 2]) -> u32 {
        hash_corner([x as u32, y as u32], self.seed as u32)
    }

    /// Whether a node's own tile is certainly sea: it is if a whole cell of the terrain's lattice
    /// is under water, since that holds a block of 3 x 3.
    pub fn is_mouth(&self, terrain: &Terrain, node: [i32; 2]) -> bool {
        let [xs, ys] = [0, 1].map(|axis| {
            let first = self.lattice[axis].get_start(node[axis]);
            self.terrain_nodes[axis].list_starts(first..first + 2)
        });
        let shore = terrain.compute_shore(&terrain.sample_noise(xs, ys));
        (0..2).all(|y| shore.row(y).iter().all(|&shore| shore < -terrain.get_shore_quantum()))
    }

    /// Computes one block. Water takes the steepest descent of the detailed terrain, among the
    /// neighbours with a lower base elevation. So it follows valleys, and escapes small
    /// depressions.
    #[inline(never)]
    pub fn compute_block(&self, terrain: &Terrain, block: [i32; 2]) -> DrainageBlock {
        let first = block.map(|block| block * BLOCK_SIDE - 1);
        let [xs, ys] = [0, 1]
            .map(|axis| self.list_positions(axis, first[axis]..first[axis] + PADDED_SIDE as i32));
        let noise = terrain.sample_noise(xs, ys);
        let (shore, base_elevation) =
            (terrain.compute_shore(&noise), terrain.compute_base_elevation(&noise));
        let height = terrain.compute_height(&noise, &shore);
        let SampleGrid { xs, ys, .. } = &noise.samples;

        let mut rows = vec![NodeRow::zeroed(); PADDED_SIDE];
        let wrapped = [0, 1].map(|axis| self.wrap_block_indices(axis, first[axis]));
        vectorized!(_ => for (y, row) in rows[..PADDED_SIDE].iter_mut().enumerate() {
            for block in 0..shore.vectors_per_row.min(PADDED_SIDE / LANES) {
                let (shore, base) = (*shore.vector(block, y), *base_elevation.vector(block, y));
                let (height, top) = (*height.vector(block, y), ys[y] - ys[0]);
                let lefts = xs.as_chunks::<LANES>().0[block];
                let (left, peak) = (xs[0], terrain.peak);
                for lane in 0..LANES {
                    let x = block * LANES + lane;
                    let hash = self.hash_node([wrapped[0][x], wrapped[1][y]]);
                    let [step_x, step_y] = decode_jitter(hash);
                    let is_offshore = base[lane] < 0.0;
                    let threshold = if is_offshore { OPEN_WATER_THRESHOLD } else { LAKE_THRESHOLD };
                    let is_wet = shore[lane] < threshold;
                    let meander = (hash & 15) as i32 as f32 * MEANDER_NOISE;
                    row.x[x] = (lefts[lane] - left + step_x) as f32;
                    row.y[x] = (top + step_y) as f32;
                    row.base_elevation[x] = if is_wet { SEA_ELEVATION } else { base[lane] };
                    row.elevation[x] = shore[lane] + height[lane] / peak + meander;
                }
            }
        });
        // The last vector of a row overruns into the next row, which then overwrites it.
        let mut nodes = vec![Node::zeroed(); BLOCK_SIDE.pow(2) as usize + 2];
        vectorized!(simd => for (y, rows) in rows.array_windows().enumerate() {
            let nodes = &mut nodes[y * BLOCK_SIDE as usize..][..PADDED_SIDE];
            let heights = &height.slice_from([1, y + 1])[..PADDED_SIDE];
            compute_flow_directions(simd, rows, heights, nodes);
        });
        exclude_start_area(terrain, &xs[1..PADDED_SIDE - 1], &ys[1..PADDED_SIDE - 1], &mut nodes);
        DrainageBlock(nodes)
    }
}

/// Makes the nodes around the start dead ends.
#[inline(never)]
fn exclude_start_area(terrain: &Terrain, xs: &[i32], ys: &[i32], nodes: &mut [Node]) {
    let exclusion_radius = terrain.start_radius + MAX_CURVE_OFFSET as f32;
    let span = (xs[xs.len() - 1] - xs[0] + ys[ys.len() - 1] - ys[0]) as f32;
    if terrain.distance_from_start([xs[0], ys[0]]) < exclusion_radius + span {
        for (row, &y) in nodes.chunks_mut(xs.len()).zip(ys) {
            for (node, &x) in row.iter_mut().zip(xs) {
                if terrain.distance_from_start([x, y]) < exclusion_radius {
                    node.direction = DEAD_END;
                }
            }
        }
    }
}

#[inline(always)]
fn decode_jitter(hash: u32) -> [i32; 2] {
    let offset = |bits: u32| ((bits as i32 * (2 * JITTER + 1)) >> 14) - JITTER;
    [offset(hash >> 18), offset(hash >> 4 & 0x3FFF)]
}

/// One row of a block's nodes and their border, padded by one vector.
#[derive(Clone, Copy, Zeroable)]
struct NodeRow {
    x: [f32; PADDED_SIDE + LANES],
    y: [f32; PADDED_SIDE + LANES],
    base_elevation: [f32; PADDED_SIDE + LANES],
    elevation: [f32; PADDED_SIDE + LANES],
}

/// Writes the inner nodes of the middle row.
#[inline(always)]
fn compute_flow_directions<S: Simd>(
    simd: S,
    rows: &[NodeRow; 3],
    heights: &[f32],
    nodes: &mut [Node],
) {
    for first in (0..PADDED_SIDE).step_by(S::f32s::LEN) {
        let [x, y, base_elevation, elevation] = rows[1].load(simd, first + 1);
        let (dead_end, sea) =
            (S::i32s::splat(simd, DEAD_END.into()), S::i32s::splat(simd, SEA.into()));
        let mut best = base_elevation.simd_eq(SEA_ELEVATION).select(sea, dead_end);
        // Slopes and lengths are compared as squares, with their signs, which saves the roots.
        let (mut min_slope, mut length) =
            (S::f32s::splat(simd, f32::MAX), S::f32s::splat(simd, 0.0));
        for (step, &[step_x, step_y]) in (0..).zip(&STEPS) {
            let [to_x, to_y, to_base_elevation, to_elevation] =
                rows[(1 + step_y) as usize].load(simd, first + (1 + step_x) as usize);
            let distance = (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y) + 1.0;
            let slope = (to_elevation - elevation) * (to_elevation - elevation).abs() / distance;
            let is_better = to_base_elevation.simd_lt(base_elevation) & slope.simd_lt(min_slope);
            best = is_better.select(S::i32s::splat(simd, step), best);
            min_slope = is_better.select(slope, min_slope);
            length = is_better.select(distance, length);
        }
        let length = length.sqrt().to_int::<S::i32s>() + 1;
        let height: S::i32s = S::f32s::from_slice(simd, &heights[first..][..S::f32s::LEN]).to_int();
        // The word of a little-endian `Node`.
        let words = best | (length << 8) | (height << 16);
        words.to_bytes().store_slice(bytemuck::cast_slice_mut(&mut nodes[first..][..S::f32s::LEN]));
    }
}

impl NodeRow {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> [S::f32s; 4] {
        let lanes = first..first + S::f32s::LEN;
        [
            S::f32s::from_slice(simd, &self.x[lanes.clone()]),
            S::f32s::from_slice(simd, &self.y[lanes.clone()]),
            S::f32s::from_slice(simd, &self.base_elevation[lanes.clone()]),
            S::f32s::from_slice(simd, &self.elevation[lanes]),
        ]
    }
}
