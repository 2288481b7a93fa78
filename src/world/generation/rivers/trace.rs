//! Follows every stream that can reach a region, and turns those that reach the sea into curves.

use std::ops::Range;

use super::catchment::Catchment;
use super::curve::{RiverCurve, RiverVertex, SEGMENTS_PER_CURVE};
use super::drainage::{FlowDirection, MAX_CURVE_OFFSET, Node, get_neighbour};
use super::drainage_reader::{DrainageReader, NodeRect};
use super::{REGION_SIDE, Rivers};
use crate::world::generation::terrain::Terrain;
use crate::world::sampling::math::saturate;
use crate::world::sampling::position_hasher::PositionHasher;
use crate::world::sampling::stroke::MIN_STROKE_RADIUS;
use crate::world::tile::SEA_LEVEL;

/// A source is the highest of this many random nodes in its cell.
const SOURCE_CANDIDATE_COUNT: usize = 4;
/// Streams of fewer nodes are dropped.
const MIN_NODE_COUNT: usize = 5;
/// The total upstream length, in tiles, at which a river has most of its maximum width.
const LARGE_FLOW: f32 = 2200.0;

/// The combined state of the streams through a node.
#[derive(Clone, Copy)]
struct NodeFlow {
    direction: FlowDirection,
    /// The minimum ground height upstream, which therefore never rises downstream.
    bank: i16,
    /// The sum of the streams' lengths so far.
    flow: u32,
}

/// A column or a row of the cells that may hold a source.
struct SourceLine {
    wrapped: i32,
    nodes: Range<i32>,
}

/// Accumulates the flow in and around one region.
pub struct Tracer<'a> {
    rivers: &'a Rivers,
    origin: [i32; 2],
    /// The nodes whose flow affects the region.
    window: NodeRect,
    /// The tile coordinates of their columns and rows, with one more on each side.
    positions: [Vec<i32>; 2],
    /// The flow through each node of `window`.
    node_flows: Vec<Option<NodeFlow>>,
}

impl<'a> Tracer<'a> {
    /// The curves that affect the region at `origin`.
    pub fn trace_region(
        rivers: &'a Rivers,
        terrain: &Terrain,
        origin: [i32; 2],
    ) -> Vec<RiverCurve> {
        let expand_region = |margin: i32| {
            [0, 1].map(|axis| {
                origin[axis] - margin..terrain.size[axis].min(origin[axis] + REGION_SIDE) + margin
            })
        };
        let margin = rivers.influence_radius + MAX_CURVE_OFFSET + 1;
        let mut tracer = Self::new(rivers, origin, expand_region(margin));
        tracer.add_streams(
            &mut DrainageReader::new(rivers, terrain),
            expand_region(margin + rivers.max_length + MAX_CURVE_OFFSET),
        );
        let mut curves = Vec::with_capacity(tracer.node_flows.iter().flatten().count());
        let [columns, rows] = &tracer.window.0;
        for (y, row) in rows.clone().zip(tracer.node_flows.chunks(columns.len())) {
            for (x, node_flow) in columns.clone().zip(row) {
                curves
                    .extend(node_flow.and_then(|node_flow| tracer.create_curve([x, y], node_flow)));
            }
        }
        curves
    }

    fn new(rivers: &'a Rivers, origin: [i32; 2], tiles: [Range<i32>; 2]) -> Self {
        let drainage = &rivers.drainage;
        let window = NodeRect([0, 1].map(|axis| {
            drainage.find_node(axis, tiles[axis].start) + 1
                ..drainage.find_node(axis, tiles[axis].end) + 1
        }));
        let positions =
            [0, 1].map(|axis| drainage.list_positions(axis, window.expand(1).0[axis].clone()));
        Self { rivers, origin, positions, node_flows: vec![None; window.len()], window }
    }

    /// Adds each stream that has its source in `tiles`, crosses the window and reaches the sea.
    fn add_streams(&mut self, reader: &mut DrainageReader, tiles: [Range<i32>; 2]) {
        let lines = [0, 1].map(|axis| self.list_source_lines(axis, &tiles[axis]));
        let bounds = lines.each_ref().map(|it| it[0].nodes.start..it[it.len() - 1].nodes.end);
        let (catchment, mut path) =
            (Catchment::new(reader, &self.window, NodeRect(bounds)), Vec::new());
        for row in &lines[1] {
            for column in &lines[0] {
                if let Some(source) = self.find_source(reader, &catchment, [column, row])
                    && reader.follow_stream(source, &mut path).is_some()
                    && path.len() >= MIN_NODE_COUNT
                    && reader.is_mouth(path[path.len() - 1].0)
                {
                    self.add_stream(&path);
                }
            }
        }
    }

    #[inline(never)]
    fn list_source_lines(&self, axis: usize, tiles: &Range<i32>) -> Vec<SourceLine> {
        let sources = self.rivers.sources[axis];
        let node = |cell| self.rivers.drainage.find_node(axis, sources.get_start(cell));
        let line =
            |cell| SourceLine { wrapped: sources.wrap(cell), nodes: node(cell)..node(cell + 1) };
        sources.find_cells(tiles.start, tiles.end).map(line).collect()
    }

    /// A cell's source, if it has one in the catchment.
    fn find_source(
        &self,
        reader: &mut DrainageReader,
        catchment: &Catchment,
        cell: [&SourceLine; 2],
    ) -> Option<[i32; 2]> {
        let mut hasher = PositionHasher::new(self.rivers.seed, cell.map(|line| line.wrapped));
        if !hasher.draw_bool(self.rivers.probability) {
            return None;
        }
        let candidates = [(); SOURCE_CANDIDATE_COUNT].map(|()| {
            cell.map(|line| line.nodes.start + hasher.draw_below(line.nodes.len() as i32))
        });
        if !candidates.iter().any(|&position| catchment.contains(position)) {
            return None;
        }
        let highest =
            candidates.into_iter().max_by_key(|&position| reader.get_node(position).height);
        highest.filter(|&position| catchment.contains(position))
    }

    fn add_stream(&mut self, path: &[([i32; 2], Node)]) {
        let (mut bank, mut length) = (i16::MAX, 0);
        for &(position, node) in path {
            bank = bank.min(node.height);
            if let Some(index) = self.window.index(position) {
                let node_flow = self.node_flows[index].get_or_insert(NodeFlow {
                    direction: node.direction(),
                    bank,
                    flow: 0,
                });
                node_flow.bank = node_flow.bank.min(bank);
                node_flow.flow += length;
            }
            length += u32::from(node.length);
        }
    }

    fn get_flow(&self, position: [i32; 2]) -> Option<NodeFlow> {
        self.node_flows[self.window.index(position)?]
    }

    /// The curve from halfway along a node's step to halfway along the next, or into the sea.
    #[inline(never)]
    fn create_curve(&self, position: [i32; 2], upstream: NodeFlow) -> Option<RiverCurve> {
        let FlowDirection::Step(step) = upstream.direction else { return None };
        let next = get_neighbour(position, step);
        let downstream = self.get_flow(next)?;
        let corner = self.get_position(next);
        let start = lerp_points(self.get_position(position), corner, 0.5);
        let end = match downstream.direction {
            FlowDirection::Step(step) => {
                lerp_points(corner, self.get_position(get_neighbour(next, step)), 0.5)
            }
            _ => corner,
        };
        Some(std::array::from_fn(|index| {
            let fraction = index as f32 / SEGMENTS_PER_CURVE as f32;
            let flow = lerp(upstream.flow as f32, downstream.flow as f32, fraction * fraction);
            let size = saturate(flow / LARGE_FLOW).sqrt();
            let bank = lerp(upstream.bank.into(), downstream.bank.into(), fraction);
            let [first_half, second_half] =
                [lerp_points(start, corner, fraction), lerp_points(corner, end, fraction)];
            RiverVertex {
                position: lerp_points(first_half, second_half, fraction),
                radius: lerp(0.2, self.rivers.max_width / 2.0, size).max(MIN_STROKE_RADIUS),
                bank,
                bed: ((bank - 1.0 - 5.0 * size) as i16).max(SEA_LEVEL),
            }
        }))
    }

    /// A node's position in the region. A mouth is not jittered, since only its own tile is known
    /// to be sea.
    #[inline(never)]
    fn get_position(&self, position: [i32; 2]) -> [f32; 2] {
        let is_mouth = self
            .get_flow(position)
            .is_some_and(|node_flow| node_flow.direction == FlowDirection::Sea);
        let jitter = if is_mouth { [0, 0] } else { self.rivers.drainage.get_jitter(position) };
        [0, 1].map(|axis| {
            let line = (position[axis] + 1 - self.window.0[axis].start) as usize;
            (self.positions[axis][line] + jitter[axis] - self.origin[axis]) as f32
        })
    }
}

fn lerp(from: f32, to: f32, fraction: f32) -> f32 {
    from + (to - from) * fraction
}

fn lerp_points(from: [f32; 2], to: [f32; 2], fraction: f32) -> [f32; 2] {
    [lerp(from[0], to[0], fraction), lerp(from[1], to[1], fraction)]
}
