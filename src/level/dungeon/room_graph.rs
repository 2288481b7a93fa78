//! Graph searches over rooms and their shared walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::floor_plan::SharedWall;
use crate::map::LinkKind;

/// The index of no room or wall.
pub const NONE: u32 = u32::MAX;

/// A directed edge: the destination room, and the index of the wall that it crosses.
#[derive(Clone, Copy)]
pub struct GraphEdge {
    pub room: u32,
    pub shared_wall: u32,
}

/// Adjacency lists, stored as linked lists in one array. Secret links are excluded.
pub struct RoomGraph {
    list_heads: Vec<u32>,
    /// Two list nodes for each wall: the destination room, and the index of the next node.
    entries: Vec<(u32, u32)>,
}

/// The shortest-path tree from one room, by link count.
pub struct BfsTree {
    /// The reachable rooms, in BFS order.
    pub order: Vec<u32>,
    pub depth: Vec<u32>,
    /// For each room, the edge to its parent.
    pub parent_edges: Vec<GraphEdge>,
    /// The room of the exit. Initially one of the deepest rooms.
    pub goal: u32,
}

impl RoomGraph {
    pub fn new(rooms: usize, walls: &[SharedWall]) -> Self {
        let (mut list_heads, mut entries) =
            (vec![NONE; rooms], vec![(NONE, NONE); 2 * walls.len()]);
        for (index, shared_wall) in walls.iter().enumerate() {
            if shared_wall.kind != LinkKind::Secret {
                for side in 0..2 {
                    let (head, entry) =
                        (&mut list_heads[shared_wall.rooms[side] as usize], 2 * index + side);
                    entries[entry] =
                        (shared_wall.rooms[1 - side], std::mem::replace(head, entry as u32));
                }
            }
        }
        Self { list_heads, entries }
    }

    pub fn edges(&self, room: u32) -> impl Iterator<Item = GraphEdge> {
        let mut entry = self.list_heads[room as usize];
        std::iter::from_fn(move || {
            let &(room, next) = self.entries.get(entry as usize)?;
            Some(GraphEdge { room, shared_wall: std::mem::replace(&mut entry, next) / 2 })
        })
    }

    pub fn is_dead_end(&self, room: u32) -> bool {
        self.entries
            .get(self.list_heads[room as usize] as usize)
            .is_some_and(|&(_, next)| next == NONE)
    }

    pub fn build_bfs_tree(&self, root: u32) -> BfsTree {
        let rooms = self.list_heads.len();
        let (mut order, mut depth) = (Vec::with_capacity(rooms), vec![NONE; rooms]);
        let mut parent_edges = vec![GraphEdge { room: NONE, shared_wall: NONE }; rooms];
        order.push(root);
        depth[root as usize] = 0;
        let mut visited_count = 0;
        while let Some(&room) = order.get(visited_count) {
            visited_count += 1;
            for GraphEdge { room: next, shared_wall } in self.edges(room) {
                if depth[next as usize] == NONE {
                    depth[next as usize] = depth[room as usize] + 1;
                    parent_edges[next as usize] = GraphEdge { room, shared_wall };
                    order.push(next);
                }
            }
        }
        BfsTree { goal: order[visited_count - 1], order, depth, parent_edges }
    }

    /// Dijkstra's algorithm: the distance from `root` to each room, or [`NONE`] if it is
    /// unreachable.
    pub fn compute_distances(&self, root: u32, walls: &[SharedWall]) -> Vec<u32> {
        let mut distances = vec![NONE; self.list_heads.len()];
        distances[root as usize] = 0;
        // The heap key is `distance << 32 | room_index`, which compares faster than a tuple.
        let mut heap = BinaryHeap::with_capacity(64);
        heap.push(Reverse(u64::from(root)));
        while let Some(Reverse(entry)) = heap.pop() {
            let (room, distance) = (entry as u32, (entry >> 32) as u32);
            if distance > distances[room as usize] {
                continue;
            }
            for GraphEdge { room, shared_wall } in self.edges(room) {
                let distance = distance + walls[shared_wall as usize].length;
                if distance < distances[room as usize] {
                    distances[room as usize] = distance;
                    heap.push(Reverse(u64::from(distance) << 32 | u64::from(room)));
                }
            }
        }
        distances
    }

    /// The reachable room with the greatest distance from `root`.
    pub fn find_farthest_room(&self, root: u32, walls: &[SharedWall]) -> u32 {
        let reached = (0..)
            .zip(self.compute_distances(root, walls))
            .filter(|&(_, distance)| distance != NONE);
        reached.max_by_key(|&(_, distance)| distance).map_or(root, |(room, _)| room)
    }

    /// The wall indices of a depth-first spanning tree. It always enters the room with the fewest
    /// unvisited neighbours (Warnsdorff's rule), which gives one very long branch.
    pub fn build_dfs_tree(&self, root: u32) -> Vec<u32> {
        let (mut visited, mut path, mut walls) =
            (vec![false; self.list_heads.len()], vec![root], Vec::new());
        while let Some(&room) = path.last() {
            visited[room as usize] = true;
            let unvisited_edges =
                |room| self.edges(room).filter(|edge| !visited[edge.room as usize]);
            // The wrapping subtraction sorts rooms with no unvisited neighbour last.
            match unvisited_edges(room)
                .min_by_key(|edge| unvisited_edges(edge.room).count().wrapping_sub(1))
            {
                Some(edge) => {
                    path.push(edge.room);
                    walls.push(edge.shared_wall);
                }
                None => _ = path.pop(),
            }
        }
        walls
    }
}

impl BfsTree {
    /// The number of edges from the root to `goal`.
    pub fn height(&self) -> u32 {
        self.depth[self.goal as usize]
    }

    /// The edges from the root to `goal`.
    pub fn path(&self) -> Vec<GraphEdge> {
        let (mut path, mut room) = (Vec::with_capacity(self.height() as usize), self.goal);
        while room != self.order[0] {
            let parent = self.parent_edges[room as usize];
            path.push(GraphEdge { room, shared_wall: parent.shared_wall });
            room = parent.room;
        }
        path.reverse();
        path
    }
}
