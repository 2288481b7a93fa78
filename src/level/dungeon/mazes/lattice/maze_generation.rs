//! Generates mazes from the rooms by randomised depth-first search.

use super::{HAS_CHILDREN, IS_ROOM, MazeLattice, OUTSIDE, PARENT_SIDE_MASK, VACANT};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;

impl MazeLattice<'_> {
    /// Fills the space between the rooms with mazes, each of which leads back to one room.
    pub fn generate_mazes(
        &mut self,
        blocks: &[Rect],
        winding: f64,
        random: &mut Random,
    ) -> Result<()> {
        // Longer mazes would pass many rooms before reaching a door.
        let max_nodes = (self.size.area() as u32 / blocks.len() as u32).div_ceil(2);
        let winding = (winding * 256.0) as u32;
        for &block in blocks {
            let side = random.draw_below(4) as u8;
            let inside = Point::new(
                random.draw_below(block.width) as i32,
                random.draw_below(block.height) as i32,
            );
            let step = Point::SIDES[usize::from(side)];
            let far = Point::new(step.x * block.width as i32, step.y * block.height as i32);
            let edge_node = self.index(block.clamp(block.corner() + inside + far, 1));
            self.grow_maze(edge_node, side, max_nodes, winding, random)?;
        }
        // A forward scan fills everything south-east of the first room, and a reverse scan the
        // rest.
        let mut from = 0;
        while let Some(skipped) = self.owners[from..].iter().position(|&owner| owner == VACANT) {
            self.fill_vacant_node(from + skipped, max_nodes, winding, random)?;
            from += skipped + 1;
        }
        while let Some(index) = self.owners[..from].iter().rposition(|&owner| owner == VACANT) {
            self.fill_vacant_node(index, max_nodes, winding, random)?;
            from = index;
        }
        Ok(())
    }

    /// Grows a maze into a vacant node from an owned neighbour, preferring a corridor to a room.
    fn fill_vacant_node(
        &mut self,
        index: usize,
        max_nodes: u32,
        winding: u32,
        random: &mut Random,
    ) -> Result<()> {
        let neighbours = (0..4).map(|side| (self.get_neighbour(index, side), side));
        let owned = neighbours.filter(|&(from, _)| !matches!(self.owners[from], VACANT | OUTSIDE));
        if let Some((from, side)) = owned.min_by_key(|&(from, _)| self.states[from] & IS_ROOM) {
            self.grow_maze(from, side ^ 2, max_nodes, winding, random)?;
        }
        Ok(())
    }

    /// Grows a maze of up to `max_nodes` nodes, depth first, from `side` of the node `root`.
    fn grow_maze(
        &mut self,
        root: usize,
        mut side: u8,
        max_nodes: u32,
        winding: u32,
        random: &mut Random,
    ) -> Result<()> {
        let (owner, mut current) = (self.owners[root], root);
        if self.owners[self.get_neighbour(root, side)] != VACANT {
            return Ok(());
        }
        for _ in 0..max_nodes {
            self.states[current] |= HAS_CHILDREN;
            let depth = self.depths[current].saturating_add(1);
            current = self.get_neighbour(current, side);
            (self.owners[current], self.states[current], self.depths[current]) =
                (owner, side ^ 2, depth);
            let mut vacant_sides = self.get_vacant_sides(current);
            while vacant_sides == 0 {
                self.cancellation.check()?;
                current = self.get_neighbour(current, self.states[current] & PARENT_SIDE_MASK);
                if current == root {
                    return Ok(());
                }
                vacant_sides = self.get_vacant_sides(current);
            }
            let bits = random.draw_u32();
            let goes_straight = (vacant_sides >> side & 1 != 0) & (bits & 255 >= winding);
            side = if goes_straight {
                side
            } else {
                SIDE_CHOICES[usize::from(vacant_sides)][(bits >> 8) as usize % 12]
            };
        }
        Ok(())
    }

    /// A bit for each side of a node that has a vacant neighbour.
    fn get_vacant_sides(&self, index: usize) -> u8 {
        (0..4).fold(0, |vacant_sides, side| {
            vacant_sides | u8::from(self.owners[self.get_neighbour(index, side)] == VACANT) << side
        })
    }
}

/// For each mask of vacant sides, 12 entries distributed evenly among those sides.
const SIDE_CHOICES: [[u8; 12]; 16] = {
    let mut choices = [[0; 12]; 16];
    let mut vacant_sides = 1;
    while vacant_sides < 16 {
        let (mut count, mut side) = (0, 0);
        while count < 12 {
            if vacant_sides >> side & 1 != 0 {
                choices[vacant_sides][count] = side;
                count += 1;
            }
            side = (side + 1) % 4;
        }
        vacant_sides += 1;
    }
    choices
};
