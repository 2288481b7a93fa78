//! Shading a shape: outline, face, highlight and shadow.

use super::palette::{Material, Relief};
use super::shape::{PixelMask, Shape};
use super::texture::FillPattern;
use super::{Rgba, SIZE};

const CLEAR: Rgba = [0; 4];
const SHADOW: Rgba = [20, 14, 30, 84];
const FAINT_SHADOW: Rgba = [20, 14, 30, 40];

/// Rows of digits that repeat from cell to cell.
type Pattern = [&'static [u8; SIZE as usize]];

/// The south face of a wall, from the top down, in edge tones. The outline follows the last row.
const CLIFF_FACE: &Pattern = &[
    b"1112111112111121",
    b"2133213332213321",
    b"2132213322123221",
    b"2132213221123221",
    b"1122112221112211",
    b"1111111111111111",
];
const BRICK_FACE: &Pattern = &[
    b"3331333333313333",
    b"2221322222213222",
    b"1111111111111111",
    b"3333333133333331",
    b"3222222132222221",
    b"1111111111111111",
];
/// The heights of the boulders along the top of a cliff.
const BOULDERS: &Pattern = &[
    b"2210133321023332",
    b"2102333332013322",
    b"1002333322101221",
    b"0101222221000110",
    b"3320112110233102",
    b"3332000002333313",
    b"3332013302333202",
    b"2221033320222101",
    b"1110133321011000",
    b"0001022210100231",
    b"0233101101332033",
    b"1333320013333202",
    b"1333321023333210",
    b"0222210012222100",
    b"2011100100111023",
    b"3200023310001333",
];

/// One tile of a material.
pub struct Tile<'a> {
    material: &'a Material,
    surface: &'a FillPattern,
    shape: Shape,
    silhouette: PixelMask,
    /// What is left of the silhouette inside its outline and above its face or below its bank.
    top: PixelMask,
    face: &'static Pattern,
}

impl<'a> Tile<'a> {
    pub fn new(material: &'a Material, surface: &'a FillPattern, shape: Shape) -> Self {
        let face = if material.relief == Relief::Masonry { BRICK_FACE } else { CLIFF_FACE };
        let face = if shape.needs_thin_edges() { &face[..face.len() / 2] } else { face };
        let silhouette = PixelMask::new(|x, y| shape.covers(x, y));
        let top = PixelMask::new(|x, y| match material.relief {
            Relief::Pool => silhouette.has(x, y) && silhouette.has(x, y - 2),
            _ => silhouette.is_inner(x, y) && silhouette.has(x, y + face.len() as i32 + 1),
        });
        Self { material, surface, shape, silhouette, top, face }
    }

    pub fn pixel(&self, x: i32, y: i32) -> Rgba {
        if !self.silhouette.has(x, y) {
            return self.shade_shadow(x, y);
        }
        let tone = match self.material.relief {
            Relief::Cliff | Relief::Masonry => self.shade_wall(x, y),
            Relief::Turf => self.shade_turf(x, y),
            Relief::Pool => self.shade_pool(x, y),
        };
        tone.map_or(self.surface.get(x, y), |tone| self.material.edge[tone as usize])
    }

    fn shade_shadow(&self, x: i32, y: i32) -> Rgba {
        let silhouette = |dx, dy| self.silhouette.has(x + dx, y + dy);
        let beside = silhouette(-1, 0) || silhouette(1, 0);
        match self.material.relief {
            Relief::Cliff | Relief::Masonry if silhouette(0, -1) || silhouette(0, -2) => SHADOW,
            Relief::Cliff | Relief::Masonry if beside || silhouette(0, -3) => FAINT_SHADOW,
            Relief::Turf if silhouette(0, -1) => FAINT_SHADOW,
            Relief::Pool if beside || silhouette(0, -1) || silhouette(0, 1) => FAINT_SHADOW,
            _ => CLEAR,
        }
    }

    /// This and the next two give an edge tone, or `None` where the surface shows.
    fn shade_wall(&self, x: i32, y: i32) -> Option<i32> {
        let (column, row) = self.shape.to_cell_position(x, y);
        let digit =
            |pattern: &Pattern, row: i32| i32::from(pattern[row as usize][column as usize] - b'0');
        if !self.silhouette.is_inner(x, y) {
            return Some(0);
        }
        let height = self.face.len() as i32 + 1;
        if let Some(drop) = (2..=height).find(|drop| !self.silhouette.has(x, y + drop)) {
            return Some(digit(self.face, height - drop));
        }
        let depth = self.top.depth(x, y)?;
        if self.material.relief == Relief::Masonry {
            return [5, 4, 4, 0].get(depth as usize - 1).copied();
        }
        let fade = if self.shape.needs_thin_edges() { 2 * depth - 1 } else { depth };
        let tone = digit(BOULDERS, row) + 4 - fade;
        (tone > 0).then_some(if depth == 1 { tone.clamp(4, 5) } else { tone.min(4) })
    }

    fn shade_turf(&self, x: i32, y: i32) -> Option<i32> {
        let open = |dy| !self.silhouette.has(x, y + dy);
        match self.silhouette.depth(x, y)? {
            _ if open(1) => Some(0),
            _ if open(2) || !self.silhouette.is_inner(x, y) => Some(2),
            _ if open(-2) => Some(5),
            ..=2 => Some(4),
            _ => None,
        }
    }

    fn shade_pool(&self, x: i32, y: i32) -> Option<i32> {
        if !self.top.has(x, y) {
            return Some(if self.silhouette.has(x, y - 1) { 0 } else { 1 });
        }
        [5, 4, 3, 3].get(self.top.depth(x, y)? as usize - 1).copied()
    }
}
