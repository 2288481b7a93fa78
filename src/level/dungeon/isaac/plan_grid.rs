//! The grid of squares that a floor plan grows on.

use crate::base::geometry::{Point, Rect};
use crate::level::dungeon::floor_plan::SharedWall;
use crate::map::LinkKind;

/// A square with no room.
pub const EMPTY: u32 = u32::MAX;
/// A square outside the grid.
pub const OUTSIDE: u32 = EMPTY - 1;

/// The squares of one room.
#[derive(Clone, Copy)]
pub struct RoomShape {
    pub block: Rect,
    /// The square that an L leaves out of its 2 x 2 block.
    pub notch: Option<Point>,
}

impl RoomShape {
    pub fn single(square: Point) -> Self {
        Self { block: Rect::square(square, 1), notch: None }
    }

    pub fn squares(self) -> impl Iterator<Item = Point> {
        let Rect { x, y, width, height } = self.block;
        let square = move |index: u32| {
            Point::new(x + (index & (width - 1)) as i32, y + (index >> (width - 1)) as i32)
        };
        (0..width * height).map(square).filter(move |&square| Some(square) != self.notch)
    }

    /// The Manhattan distance between the centres of two rooms, in half squares.
    fn get_distance_to(self, other: Self) -> u32 {
        let gap = self.block.corner() + self.block.end() - other.block.corner() - other.block.end();
        (gap.x.unsigned_abs() + gap.y.unsigned_abs()).max(2)
    }

    /// The whole block, or an L's full row and full column.
    pub fn to_blocks(self) -> (Rect, Option<Rect>) {
        let (block, Some(notch)) = (self.block, self.notch) else { return (self.block, None) };
        let row = Rect { y: 2 * block.y + 1 - notch.y, height: 1, ..block };
        (row, Some(Rect { x: 2 * block.x + 1 - notch.x, width: 1, ..block }))
    }
}

/// A room's node in the tree.
#[derive(Clone, Copy, Default)]
struct TreeNode {
    depth: u32,
    /// The path length from the start, in half squares.
    distance: u32,
    has_children: bool,
}

pub struct PlanGrid {
    pitch: i32,
    /// The room index of each square, with a margin of two [`OUTSIDE`] squares.
    squares: Vec<u32>,
    pub rooms: Vec<RoomShape>,
    nodes: Vec<TreeNode>,
    /// The links. Each `wall` is the square to its west or north.
    pub walls: Vec<SharedWall>,
}

impl PlanGrid {
    pub fn new([columns, rows]: [u32; 2], rooms: u32) -> Self {
        let (pitch, capacity) = (columns as usize + 4, rooms as usize + 4);
        let mut squares = vec![OUTSIDE; pitch * (rows as usize + 4)];
        for row in squares.chunks_exact_mut(pitch).skip(2).take(rows as usize) {
            row[2..pitch - 2].fill(EMPTY);
        }
        Self {
            pitch: pitch as i32,
            squares,
            rooms: Vec::with_capacity(capacity),
            nodes: Vec::with_capacity(capacity),
            walls: Vec::with_capacity(capacity),
        }
    }

    fn index(&self, square: Point) -> usize {
        ((square.y + 2) * self.pitch + square.x + 2) as usize
    }

    pub fn get_room(&self, square: Point) -> u32 {
        self.squares[self.index(square)]
    }

    /// The room index on each side of `square`, in the order of [`Point::SIDES`].
    pub fn get_neighbours(&self, square: Point) -> [u32; 4] {
        Point::SIDES.map(|step| self.get_room(square + step))
    }

    /// Adds a room as a child of `parent`, and returns its index.
    pub fn add_room(&mut self, shape: RoomShape, parent: Option<u32>) -> u32 {
        let room = self.rooms.len() as u32;
        for square in shape.squares() {
            let index = self.index(square);
            self.squares[index] = room;
        }
        let nodes = parent.map_or_else(TreeNode::default, |parent| {
            let (step, parent) = (
                shape.get_distance_to(self.rooms[parent as usize]),
                &mut self.nodes[parent as usize],
            );
            parent.has_children = true;
            TreeNode {
                depth: parent.depth + 1,
                distance: parent.distance + step,
                has_children: false,
            }
        });
        self.rooms.push(shape);
        self.nodes.push(nodes);
        room
    }

    /// Links the rooms on two squares that share a side.
    pub fn link_squares(&mut self, a: Point, b: Point, kind: LinkKind) {
        let (near, far) = if a.x + a.y < b.x + b.y { (a, b) } else { (b, a) };
        let rooms = [self.get_room(near), self.get_room(far)];
        let length = self.rooms[rooms[0] as usize].get_distance_to(self.rooms[rooms[1] as usize]);
        let shared_wall = SharedWall::new(rooms, Rect::square(near, 1), a.y == b.y, length);
        self.walls.push(SharedWall { kind, ..shared_wall });
    }

    pub fn get_depth(&self, room: u32) -> u32 {
        self.nodes[room as usize].depth
    }

    /// The path length from the start, in half squares.
    pub fn get_distance(&self, room: u32) -> u32 {
        self.nodes[room as usize].distance
    }

    /// Of the deepest rooms, the one with the longest path from the start.
    pub fn find_boss_room(&self) -> u32 {
        (0..self.rooms.len() as u32)
            .max_by_key(|&room| (self.get_depth(room), self.get_distance(room)))
            .unwrap_or(0)
    }

    /// Whether the path to `room` is at least 80% of the longest. A branch of big rooms can be
    /// longer than a deeper branch.
    pub fn is_far(&self, room: u32) -> bool {
        self.nodes.iter().all(|other| 4 * other.distance <= 5 * self.get_distance(room))
    }

    pub fn count_dead_ends(&self) -> u32 {
        self.nodes.iter().filter(|nodes| !nodes.has_children).count() as u32
    }

    /// The bounding rectangle of all rooms, in squares.
    pub fn get_occupied_bounds(&self) -> Rect {
        self.rooms.iter().map(|shape| shape.block).reduce(Rect::union).unwrap_or_default()
    }
}
