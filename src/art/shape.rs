//! Which pixels in and around a tile its terrain covers.
//!
//! Each quarter of a cell depends only on the three cells that it touches, and is jittered by its position
//! within the cell. So two tiles agree along their border, whatever their masks.

use super::SIZE;
use super::palette::Relief;
use crate::autotile::{Scheme, bit};
use crate::base::geometry::Point;

/// How far the outline moves in, along one side of a cell.
const OUTLINE_JITTER: [i32; SIZE as usize] = [0, 0, 0, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 0, 0, 0];

pub struct Shape {
    scheme: Scheme,
    /// The cell and its neighbours, by row.
    cells: [[bool; 3]; 3],
    /// Where the tile starts within the middle cell.
    offset: i32,
    inset: i32,
    radius: i32,
    /// The maximum jitter of the outline, in pixels.
    roughness: i32,
}

impl Shape {
    pub fn new(scheme: Scheme, mask: u8, relief: Relief) -> Self {
        let (cells, offset) = match scheme {
            Scheme::Blob => (decode_neighbours(mask), 0),
            Scheme::Edges => {
                (decode_neighbours(mask | mask.rotate_left(1) & mask.rotate_right(1)), 0)
            }
            Scheme::Corners | Scheme::DualGrid => {
                let row = |west: u8, east: u8| [west, east, east].map(|bit| mask & bit != 0);
                let south = row(bit::SW, bit::SE);
                ([row(bit::NW, bit::NE), south, south], -SIZE / 2)
            }
        };
        let (inset, radius, roughness) = match relief {
            Relief::Cliff => (1, 7, 1),
            Relief::Masonry => (0, 2, 0),
            Relief::Turf | Relief::Pool => (1, 7, 2),
        };
        Self { scheme, cells, offset, inset, radius, roughness }
    }

    /// Whether edges must be slim: corner tiles hold only half a cell, and edge tiles cannot turn
    /// an inner corner.
    pub fn needs_thin_edges(&self) -> bool {
        self.scheme != Scheme::Blob
    }

    /// A tile's pixel as a position within its cell.
    pub fn to_cell_position(&self, x: i32, y: i32) -> (i32, i32) {
        ((x + self.offset).rem_euclid(SIZE), (y + self.offset).rem_euclid(SIZE))
    }

    /// Whether the terrain covers a pixel in or near the tile.
    pub fn covers(&self, x: i32, y: i32) -> bool {
        let (column, row) =
            ((x + self.offset).div_euclid(SIZE), (y + self.offset).div_euclid(SIZE));
        let cell = |dx: i32, dy: i32| {
            self.cells[(row + dy + 1).clamp(0, 2) as usize][(column + dx + 1).clamp(0, 2) as usize]
        };
        let (x, y) = self.to_cell_position(x, y);
        // The way to the nearer border, and the pixels between here and there.
        let nearer = |at: i32| if at < SIZE / 2 { (-1, at) } else { (1, SIZE - 1 - at) };
        let ((dx, across), (dy, down)) = (nearer(x), nearer(y));
        let jitter = |along: i32, side: i32| {
            OUTLINE_JITTER[(along + side).rem_euclid(SIZE) as usize].min(self.roughness)
        };
        let (across, down) =
            (across - self.inset - jitter(y, dx), down - self.inset - jitter(x, dy));
        cell(0, 0)
            && match (cell(dx, 0), cell(0, dy)) {
                (true, true) => cell(dx, dy) || across >= 0 || down >= 0,
                (false, true) => across >= 0,
                (true, false) => down >= 0,
                (false, false) => self.inside_corner(across, down),
            }
    }

    fn inside_corner(&self, across: i32, down: i32) -> bool {
        // In half pixels, from the pixel's middle to the arc's.
        let from_centre = |at: i32| (2 * (self.radius - at) - 1).max(0);
        from_centre(across).pow(2) + from_centre(down).pow(2) <= (2 * self.radius).pow(2)
    }
}

fn decode_neighbours(mask: u8) -> [[bool; 3]; 3] {
    let mut cells = [[true; 3]; 3];
    for (bit_index, Point { x, y }) in Point::AROUND.into_iter().enumerate() {
        cells[(y + 1) as usize][(x + 1) as usize] = mask >> bit_index & 1 != 0;
    }
    cells
}

/// A set of pixels in a tile and the half tile around it. Further out, the outermost repeat.
pub struct PixelMask([u32; 2 * SIZE as usize]);

impl PixelMask {
    const MARGIN: i32 = SIZE / 2;
    /// The furthest that [`PixelMask::depth`] looks.
    const REACH: i32 = 6;

    pub fn new(has: impl Fn(i32, i32) -> bool) -> Self {
        Self(std::array::from_fn(|row| {
            let bit =
                |column| u32::from(has(column - Self::MARGIN, row as i32 - Self::MARGIN)) << column;
            (0..2 * SIZE).map(bit).sum()
        }))
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        let [column, row] = [x, y].map(|at| (at + Self::MARGIN).clamp(0, 2 * SIZE - 1));
        self.0[row as usize] >> column & 1 != 0
    }

    /// Whether it has a pixel and the four beside it.
    pub fn is_inner(&self, x: i32, y: i32) -> bool {
        self.has(x, y) && Point::SIDES.iter().all(|side| self.has(x + side.x, y + side.y))
    }

    /// The distance from one of the tile's pixels to the outside, rounded up, if that is near.
    pub fn depth(&self, x: i32, y: i32) -> Option<i32> {
        let column = x + Self::MARGIN;
        let squares = (-Self::REACH..=Self::REACH).map(|dy| {
            let outside = !self.0[(y + dy + Self::MARGIN) as usize];
            let dx = (outside >> column)
                .trailing_zeros()
                .min((outside << (31 - column)).leading_zeros());
            (dx * dx) as i32 + dy * dy
        });
        let square = squares.min()?;
        (1..=Self::REACH).find(|depth| depth * depth >= square)
    }
}
