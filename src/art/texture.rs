//! The inside of a material. Nothing but the main tone, or a paving joint, touches a tile's border,
//! so any variant fits beside any other.

use super::palette::Material;
use super::{Rgba, SIZE, hash_below};

/// A small drawing: rows separated by spaces, where a digit is a tone, `*` the accent and `.` nothing.
type Decal = &'static str;

pub struct Texture {
    paved: bool,
    /// Scattered over every variant.
    common: &'static [Decal],
    /// One of these is on each rare variant.
    rare: &'static [Decal],
}

pub const BEDROCK: Texture = Texture {
    paved: false,
    common: &["33 11", ".33. 3331 .11.", "3", "11.. ..11"],
    rare: &[".444. 43331 33331 .000.", "0.... .00.. ...0. ...00", "..*. *.*4 *4*0 .00."],
};
pub const GRAVEL: Texture = Texture {
    paved: false,
    common: &["4 0", "11", "3", "33 11", "1"],
    rare: &[
        ".44. 4430 .00.",
        "44... 00..4 ....0",
        "00.... ..0... ..000. .0...0",
        "*.*. .*.* .00.",
        ".444. 44330 43310 .000.",
    ],
};
pub const PAVING: Texture = Texture {
    paved: true,
    common: &["1", "3", "11"],
    rare: &["0... .0.. .00. ...0", "..00 00.. .0..", ".**. ***. .*.*", "44 00"],
};
pub const MEADOW: Texture = Texture {
    paved: false,
    common: &["0.0 .0.", "4 0", "4.4 0.0", "3 1"],
    rare: &[".*. *4* .*. .0.", "..4.. 4.0.4 0.0.0 .000.", "*... 0..* ...0"],
};
pub const THICKET: Texture = Texture {
    paved: false,
    common: &["..443.. .44333. 4433331 3333310 .31310. ..000..", "0.0 .0.", ".43. 4331 .00."],
    rare: &["..443.. .4*333. 4433*31 3*33310 .31310. ..000..", ".**. **4* .44. .00."],
};
pub const MARSH: Texture = Texture {
    paved: false,
    common: &["4.4 4.0 0.0", ".000. 0***0 .***.", "00", "4 0"],
    rare: &["..0000.. 00****0. ***4**** .******. ...**...", "0.... 0..0. 4..0. 4.44. .44.. .00.."],
};
pub const DRIFTS: Texture = Texture {
    paved: false,
    common: &["..44.. 44004. 00...0", "4", "0", "444 .11"],
    rare: &[".4* *** .00", "...444... .440004.. 400...044 0......00", "*.. ..* .0."],
};
pub const WAVES: Texture = Texture {
    paved: false,
    common: &["4..4 .44.", "000", "333"],
    rare: &[".*. *4* .*.", ".44... 4..4.4 ....4.", ".4. 4.4 .4."],
};

/// The pixels of one tile of a material's inside.
pub struct FillPattern([[Rgba; SIZE as usize]; SIZE as usize]);

impl FillPattern {
    /// Variant 0 has the least detail, since every transition tile is drawn over it.
    pub fn new(material: &Material, variant: i32, rare: Option<usize>) -> Self {
        let mut surface = Self([[material.tones[2]; SIZE as usize]; SIZE as usize]);
        let Texture { paved, common, rare: rare_decals } = material.texture;
        if *paved {
            surface.draw_paving(material, variant);
        } else if variant > 0 {
            surface.draw_patches(material, variant);
        }
        if let Some(index) = rare {
            surface.draw_decal(material, rare_decals[index % rare_decals.len()], [variant, 0]);
        } else if variant > 0 {
            for index in 0..1 + variant % 2 {
                let decal = common[(variant + index * 2) as usize % common.len()];
                surface.draw_decal(material, decal, [variant, index]);
            }
        }
        surface
    }

    pub fn get(&self, x: i32, y: i32) -> Rgba {
        self.0[y as usize][x as usize]
    }

    /// Faint patches, each a few short strokes on top of one another.
    fn draw_patches(&mut self, material: &Material, variant: i32) {
        for patch in 0..3 {
            let draw = |bound, key| hash_below(bound, [variant, patch, key]);
            let (left, top) = (draw(SIZE - 7, 0), draw(SIZE - 2, 1));
            let tone = material.tones[if patch == 1 { 3 } else { 1 }];
            for row in 0..2 + draw(2, 2) {
                let start = left + draw(3, 3 + row);
                let end = start + 2 + draw(4, 6 + row);
                self.0[(top + row) as usize][start as usize..end as usize].fill(tone);
            }
        }
    }

    /// One slab, two or four, each lit from the top left.
    fn draw_paving(&mut self, material: &Material, variant: i32) {
        let (width, height) = [(16, 16), (16, 8), (8, 8), (16, 16), (8, 16)][variant as usize % 5];
        for (y, row) in (0..).zip(&mut self.0) {
            for (x, pixel) in (0..).zip(row) {
                *pixel = material.tones[match (x % width, y % height) {
                    (x, y) if x == width - 1 || y == height - 1 => 0,
                    (0, _) | (_, 0) => 4,
                    _ => 1 + hash_below(3, [variant, x / width, y / height]) as usize,
                }];
            }
        }
    }

    fn draw_decal(&mut self, material: &Material, decal: Decal, [variant, index]: [i32; 2]) {
        let rows: Vec<&str> = decal.split(' ').collect();
        let draw_offset = |length: usize, key| {
            1 + hash_below(SIZE - 1 - length as i32, [variant, index, key]) as usize
        };
        let (left, top) = (draw_offset(rows[0].len(), -1), draw_offset(rows.len(), -2));
        for (pixels, row) in self.0[top..].iter_mut().zip(rows) {
            for (pixel, symbol) in pixels[left..].iter_mut().zip(row.bytes()) {
                match symbol {
                    b'.' => {}
                    b'*' => *pixel = material.accent,
                    digit => *pixel = material.tones[usize::from(digit - b'0')],
                }
            }
        }
    }
}
