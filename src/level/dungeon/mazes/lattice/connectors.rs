//! Finds connectors: the lattice walls that can hold a door.

use super::door_candidates::{DoorCandidate, DoorCandidateTable};
use super::{IS_ROOM, MazeLattice};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::level::dungeon::floor_plan::{Entrance, SharedWall};

impl MazeLattice<'_> {
    /// Returns one connector between each room and each other room or maze adjacent to it. Two
    /// mazes get a connector only if the rooms would otherwise be disconnected.
    pub fn find_connectors(&self, blocks: &[Rect]) -> Result<Vec<SharedWall>> {
        let mut candidates = DoorCandidateTable::new(blocks.len());
        let (columns, rows) = (self.size.width as i32, self.size.height as i32);
        for block in blocks {
            self.cancellation.check()?;
            let (corner, end) = (block.corner(), block.end());
            for x in [corner.x - 1, end.x - 1].into_iter().filter(|x| (0..columns - 1).contains(x))
            {
                self.add_wall_candidates(
                    &mut candidates,
                    Point::new(x, corner.y),
                    true,
                    block.height,
                );
            }
            for y in [corner.y - 1, end.y - 1].into_iter().filter(|y| (0..rows - 1).contains(y)) {
                self.add_wall_candidates(
                    &mut candidates,
                    Point::new(corner.x, y),
                    false,
                    block.width,
                );
            }
        }
        if let Some(labels) = candidates.label_components() {
            let get_label = |index: usize| labels.get(self.owners[index] as usize - 1);
            for node in self.size.points() {
                self.cancellation.check()?;
                let near = self.index(node);
                for (is_horizontal, far) in [(true, near + 1), (false, near + self.pitch)] {
                    if get_label(far)
                        .is_some_and(|other_label| Some(other_label) != get_label(near))
                    {
                        candidates.insert_if_best(self.create_candidate(node, is_horizontal));
                    }
                }
            }
        }
        let shared_wall = |DoorCandidate { rooms, steps, node, is_horizontal, .. }| {
            let get_half_span =
                |room: u32| (blocks[room as usize].width + blocks[room as usize].height) / 3;
            let length = 1 + steps + get_half_span(rooms[0]) + get_half_span(rooms[1]);
            SharedWall::new(rooms, self.get_wall(node, is_horizontal), is_horizontal, length)
        };
        Ok(candidates.into_best().map(shared_wall).collect())
    }

    /// Adds the candidates along one side of a room. `first` is the west or north node of the first
    /// pair.
    fn add_wall_candidates(
        &self,
        candidates: &mut DoorCandidateTable,
        first: Point,
        is_horizontal: bool,
        length: u32,
    ) {
        let get_node = |step: i32| {
            first + if is_horizontal { Point::new(0, step) } else { Point::new(step, 0) }
        };
        // Of consecutive candidates for the same two rooms, only the cheapest needs a table lookup.
        let mut best = self.create_candidate(first, is_horizontal);
        for candidate in
            (1..length as i32).map(|step| self.create_candidate(get_node(step), is_horizontal))
        {
            if candidate.rooms != best.rooms {
                candidates.insert_if_best(std::mem::replace(&mut best, candidate));
            } else if candidate.cost < best.cost {
                best = candidate;
            }
        }
        candidates.insert_if_best(best);
    }

    /// The candidate between `node` and its east or south neighbour.
    #[inline]
    fn create_candidate(&self, node: Point, is_horizontal: bool) -> DoorCandidate {
        let near = self.index(node);
        let far = near + if is_horizontal { 1 } else { self.pitch };
        let steps = u32::from(self.depths[near]) + u32::from(self.depths[far]);
        // A hash of the index varies the door's position along a wall.
        let cost = steps + ((near as u32).wrapping_mul(0x9e37_79b9) >> 29);
        DoorCandidate {
            rooms: [self.owners[near] - 1, self.owners[far] - 1],
            cost,
            steps,
            node,
            is_horizontal,
        }
    }

    /// The spanning tree cost, which favours short corridors and penalises doors directly between
    /// two rooms.
    pub fn get_cost(&self, connector: &SharedWall, random: &mut Random) -> u32 {
        let in_room = |side: Entrance| {
            self.states[self.index(self.get_node_at(side.position))] & IS_ROOM != 0
        };
        let is_adjoining = connector.entrances().map(in_room) == [true, true];
        16 * u32::from(is_adjoining) + connector.length + random.draw_below(32)
    }
}
