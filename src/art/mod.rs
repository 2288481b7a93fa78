//! Starter art: tile sheets to prototype a game with, drawn by code in any built-in order.
//!
//! ```
//! use tilewright::art::{Palette, Sheet, TILE_SIZE};
//! use tilewright::autotile::Order;
//!
//! let sheet = Sheet::new(Order::Godot, Palette::Rock, Some(Palette::Earth));
//! assert_eq!(sheet.pixels().len() as u32, sheet.tile_count() * TILE_SIZE * TILE_SIZE);
//! assert!(sheet.tileset().missing(tilewright::autotile::WALL).is_empty());
//! ```

mod palette;
mod shading;
mod shape;
mod sheet;
mod texture;
mod theme;

pub use palette::Palette;
pub use sheet::{Sheet, SheetTile};
pub use theme::{Theme, ThemeSheet};

/// The pixels on one side of a tile.
pub const TILE_SIZE: u32 = 16;
const SIZE: i32 = TILE_SIZE as i32;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

/// The opaque colour that is written `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Rgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, u8::MAX]
}

/// `top` laid over an opaque colour.
pub fn blend(top: Rgba, under: Rgba) -> Rgba {
    let alpha = u32::from(top[3]);
    let mix =
        |at: usize| (u32::from(top[at]) * alpha + u32::from(under[at]) * (255 - alpha) + 127) / 255;
    [mix(0) as u8, mix(1) as u8, mix(2) as u8, u8::MAX]
}

/// A hash of `keys`, from 0 to `bound` - 1.
fn hash_below(bound: i32, keys: [i32; 3]) -> i32 {
    (xxhash_rust::xxh64::xxh64(keys.map(i32::to_le_bytes).as_flattened(), 0) % bound as u64) as i32
}
