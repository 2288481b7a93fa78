//! Draws the maze corridors that lead to a door or to a retained dead end.

use super::{HAS_CHILDREN, IS_DRAWN, IS_ROOM, MazeLattice, PARENT_SIDE_MASK};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::grid::BitPlane;
use crate::level::dungeon::floor_plan::{Entrance, FloorPlan};

impl MazeLattice<'_> {
    /// Connects one side of a door to its room.
    pub fn draw_door_corridor(
        &mut self,
        entrance: Entrance,
        floor: &mut BitPlane,
        plan: &mut FloorPlan,
    ) {
        let node = self.get_node_at(entrance.position);
        match self.states[self.index(node)] & IS_ROOM {
            0 => self.draw_path_to_room(node, floor, plan),
            _ => plan.entrances.push(entrance),
        }
    }

    /// Connects each dead end of the mazes to its room, with this `probability`.
    pub fn draw_dead_ends(
        &mut self,
        probability: f64,
        floor: &mut BitPlane,
        plan: &mut FloorPlan,
        random: &mut Random,
    ) -> Result<()> {
        if probability == 0.0 {
            return Ok(());
        }
        for node in self.size.points() {
            if self.states[self.index(node)] & (IS_ROOM | HAS_CHILDREN) == 0
                && random.draw_bool(probability)
            {
                self.cancellation.check()?;
                self.draw_path_to_room(node, floor, plan);
            }
        }
        Ok(())
    }

    /// Draws the corridor from a maze node to its room, stopping at any node that is already drawn.
    fn draw_path_to_room(&mut self, mut node: Point, floor: &mut BitPlane, plan: &mut FloorPlan) {
        loop {
            let index = self.index(node);
            if self.states[index] & IS_DRAWN != 0 {
                return;
            }
            self.states[index] |= IS_DRAWN;
            let (parent, wall) = self.draw_node(node, floor);
            if self.states[self.index(parent)] & IS_ROOM != 0 {
                let (room, position) =
                    (self.owners[index] - 1, self.to_cell_rect(Rect::square(parent, 1)).corner());
                plan.entrances.push(Entrance { room, position, is_horizontal: parent.y == node.y });
                return plan.arches.push(wall);
            }
            node = parent;
        }
    }

    /// Draws `node` and the wall to its parent. Returns the parent and that wall.
    #[inline]
    fn draw_node(&self, node: Point, floor: &mut BitPlane) -> (Point, Rect) {
        let parent =
            node + Point::SIDES[usize::from(self.states[self.index(node)] & PARENT_SIDE_MASK)];
        let wall = self
            .get_wall(Point::new(node.x.min(parent.x), node.y.min(parent.y)), parent.y == node.y);
        floor.draw_rect(wall.union(self.to_cell_rect(Rect::square(node, 1))));
        (parent, wall)
    }

    pub fn draw_mazes(&self, floor: &mut BitPlane) -> Result<()> {
        for node in self.size.points().filter(|&node| self.states[self.index(node)] & IS_ROOM == 0)
        {
            self.cancellation.check()?;
            self.draw_node(node, floor);
        }
        Ok(())
    }
}
