//! The cheapest door position for each pair of rooms.

use petgraph::unionfind::UnionFind;

use crate::base::geometry::Point;
use crate::level::dungeon::room_graph::NONE;

/// Two adjacent nodes, and the rooms that own them.
#[derive(Clone, Copy)]
pub struct DoorCandidate {
    pub rooms: [u32; 2],
    /// Lower is better.
    pub cost: u32,
    /// The sum of both nodes' path lengths to their rooms.
    pub steps: u32,
    /// The node to the west or north.
    pub node: Point,
    /// Whether the other node is east of `node`, rather than south.
    pub is_horizontal: bool,
}

/// For each room, a linked list of its cheapest candidates with rooms of higher index.
pub struct DoorCandidateTable {
    list_heads: Vec<u32>,
    /// For each candidate, the higher room index and the next list node.
    list_nodes: Vec<(u32, u32)>,
    best: Vec<DoorCandidate>,
}

impl DoorCandidateTable {
    pub fn new(rooms: usize) -> Self {
        Self {
            list_heads: vec![NONE; rooms],
            list_nodes: Vec::with_capacity(4 * rooms),
            best: Vec::with_capacity(4 * rooms),
        }
    }

    /// Stores `candidate` if it joins two different rooms and is their cheapest so far.
    #[inline]
    pub fn insert_if_best(&mut self, candidate: DoorCandidate) {
        let [a, b] = candidate.rooms;
        if a == b {
            return;
        }
        let (head, higher) = (&mut self.list_heads[a.min(b) as usize], a.max(b));
        let mut index = *head as usize;
        while let Some(&(room, next)) = self.list_nodes.get(index) {
            if room == higher {
                if candidate.cost < self.best[index].cost {
                    self.best[index] = candidate;
                }
                return;
            }
            index = next as usize;
        }
        self.list_nodes.push((higher, std::mem::replace(head, self.best.len() as u32)));
        self.best.push(candidate);
    }

    /// Each room's connected component, or `None` if the candidates connect all rooms.
    pub fn label_components(&self) -> Option<Vec<u32>> {
        let mut components = UnionFind::new(self.list_heads.len());
        let merges = self
            .best
            .iter()
            .filter(|candidate| components.union(candidate.rooms[0], candidate.rooms[1]));
        (merges.count() + 1 < self.list_heads.len()).then(|| components.into_labeling())
    }

    pub fn into_best(self) -> impl Iterator<Item = DoorCandidate> {
        self.best.into_iter()
    }
}
