//! The maze lattice. Each node is a square as wide as a corridor, with one cell of wall between
//! adjacent nodes.

mod connectors;
mod corridor_drawing;
mod door_candidates;
mod maze_generation;

use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::grid::CancellationToken;
use crate::level::dungeon::partition::LayoutSize;

/// The owner of a node that no maze has reached.
const VACANT: u32 = 0;
/// The owner of the ring of nodes around the lattice.
const OUTSIDE: u32 = u32::MAX;

/// The state bits that hold the direction to the node's parent, as an index in [`Point::SIDES`].
const PARENT_SIDE_MASK: u8 = 3;
/// The node is in a room.
const IS_ROOM: u8 = 4;
/// The node is not a dead end.
const HAS_CHILDREN: u8 = 8;
/// The node's corridor has been drawn.
const IS_DRAWN: u8 = 16;

pub struct MazeLattice<'a> {
    unit: u32,
    /// The top-left cell of the first node.
    origin: Point,
    size: Rect,
    pitch: usize,
    /// For each node, the index of the room that owns it, plus 1.
    owners: Vec<u32>,
    states: Vec<u8>,
    /// For each node, the path length to its room.
    depths: Vec<u16>,
    cancellation: CancellationToken<'a>,
}

impl<'a> MazeLattice<'a> {
    /// A lattice in the middle of the map, with rooms on these blocks of nodes.
    pub fn new(
        layout_size: &LayoutSize,
        unit: u32,
        blocks: &[Rect],
        cancellation: CancellationToken<'a>,
    ) -> Result<Self> {
        let [columns, rows] = layout_size.lattice_size;
        let [x, y] = [0, 1].map(|axis| 1 + (layout_size.cells[axis] - 1) as i32 % unit as i32 / 2);
        let pitch = columns as usize + 1;
        let count = pitch * (rows as usize + 2);
        let (mut owners, states) = (memory::zeroed(count)?, memory::zeroed(count)?);
        owners[..pitch].fill(OUTSIDE);
        owners[count - pitch..].fill(OUTSIDE);
        owners.iter_mut().skip(pitch - 1).step_by(pitch).for_each(|owner| *owner = OUTSIDE);
        let (size, depths) = (Rect::new(0, 0, columns, rows), memory::zeroed(count)?);
        let mut lattice = Self {
            unit,
            origin: Point::new(x, y),
            size,
            pitch,
            owners,
            states,
            depths,
            cancellation,
        };
        for (owner, block) in (1..).zip(blocks) {
            cancellation.check()?;
            for y in block.y..block.end().y {
                let first = lattice.index(Point::new(block.x, y));
                lattice.owners[first..][..block.width as usize].fill(owner);
                lattice.states[first..][..block.width as usize].fill(IS_ROOM);
            }
        }
        Ok(lattice)
    }

    fn index(&self, node: Point) -> usize {
        (node.y + 1) as usize * self.pitch + node.x as usize
    }

    fn get_neighbour(&self, index: usize, side: u8) -> usize {
        let pitch = self.pitch as isize;
        index.wrapping_add_signed([-pitch, 1, pitch, -1][usize::from(side & 3)])
    }

    /// The cells of a block of nodes, and of the walls inside it.
    pub fn to_cell_rect(&self, block: Rect) -> Rect {
        let (unit, Point { x, y }) = (self.unit, self.origin);
        let (x, y) = (x + block.x * unit as i32, y + block.y * unit as i32);
        Rect::new(x, y, block.width * unit - 1, block.height * unit - 1)
    }

    fn get_node_at(&self, cell: Point) -> Point {
        let Point { x, y } = cell - self.origin;
        Point::new(x / self.unit as i32, y / self.unit as i32)
    }

    /// The wall between a node and the one to its east or south.
    fn get_wall(&self, node: Point, is_horizontal: bool) -> Rect {
        let cells = self.to_cell_rect(Rect::square(node, 1));
        match is_horizontal {
            true => Rect { x: cells.end().x, width: 1, ..cells },
            false => Rect { y: cells.end().y, height: 1, ..cells },
        }
    }
}
