//! A sheet of tiles, and the tileset that goes with it.

use super::shading::Tile;
use super::shape::Shape;
use super::texture::FillPattern;
use super::{Palette, Rgba, TILE_SIZE, blend};
use crate::autotile::{FLOOR, NO_TILE, Order, Tileset, WALL};
use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};

/// The variants of a terrain's inside, and of its ground. Together they fill whole rows in every
/// order.
const VARIANTS: u32 = 12;
/// The number of variants that have a decal that stands out.
const RARE_VARIANTS: u32 = 5;
const RARE_WEIGHT: f32 = 0.1;

/// What one tile of a [`Sheet`] is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetTile {
    /// Its index in the sheet, counting row by row.
    pub index: u16,
    /// The terrain's mask, or `None` for plain ground.
    pub mask: Option<u8>,
    /// How often it is drawn, among the tiles for the same mask.
    pub weight: f32,
    variant: u32,
}

/// One terrain in a built-in order, followed by rows of variants: first of the terrain's inside,
/// then of the ground. Sheets of one order have one size, so they can be stacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    order: Order,
    palette: Palette,
    ground: Option<Palette>,
}

impl Sheet {
    /// With a `ground`, the tiles are opaque and one layer draws a whole map. Without, they are
    /// clear around the terrain, to lie over other layers.
    pub fn new(order: Order, palette: Palette, ground: Option<Palette>) -> Self {
        Self { order, palette, ground }
    }

    /// A name that tells it from every other sheet, such as `godot-rock-earth`.
    pub fn name(&self) -> String {
        let ground = self.ground.map_or("clear", Palette::name);
        format!("{}-{}-{ground}", self.order.name(), self.palette.name())
    }

    /// The order of its first rows.
    pub fn order(&self) -> Order {
        self.order
    }

    /// The tiles in one row.
    pub fn columns(&self) -> u32 {
        self.order.columns()
    }

    /// The number of tile slots, unused ones included.
    pub fn tile_count(&self) -> u32 {
        self.first_variant() + 2 * VARIANTS
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.columns() * TILE_SIZE
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.tile_count() / self.columns() * TILE_SIZE
    }

    /// The pixels that a tile takes up.
    pub fn tile_rect(&self, index: u16) -> Rect {
        let (column, row) = (u32::from(index) % self.columns(), u32::from(index) / self.columns());
        Rect::new((column * TILE_SIZE) as i32, (row * TILE_SIZE) as i32, TILE_SIZE, TILE_SIZE)
    }

    fn first_variant(&self) -> u32 {
        (u32::from(self.order.first_tile()) + self.order.slots().len() as u32)
            .next_multiple_of(self.columns())
    }

    /// Every tile that is drawn, in the order of its index.
    pub fn tiles(&self) -> Vec<SheetTile> {
        let template = (self.order.first_tile()..).zip(self.order.slots());
        let template = template.filter(|(_, mask)| mask.is_some());
        let mut tiles: Vec<_> = template
            .map(|(index, mask)| SheetTile { index, mask, weight: 1.0, variant: 0 })
            .collect();
        let kinds = [Some(self.order.scheme().bits())].into_iter().chain(self.ground.map(|_| None));
        let variants = kinds.flat_map(|mask| (1..=VARIANTS).map(move |variant| (mask, variant)));
        tiles.extend((self.first_variant() as u16..).zip(variants).map(
            |(index, (mask, variant))| {
                let weight = if find_rare_index(variant).is_some() { RARE_WEIGHT } else { 1.0 };
                SheetTile { index, mask, weight, variant }
            },
        ));
        tiles
    }

    /// The picture, row by row.
    pub fn pixels(&self) -> Vec<Rgba> {
        let width = self.width() as usize;
        let mut pixels = vec![Rgba::default(); width * self.height() as usize];
        for tile in self.tiles() {
            let positions = self.tile_rect(tile.index).points();
            for (Point { x, y }, pixel) in positions.zip(self.draw(tile)) {
                pixels[y as usize * width + x as usize] = pixel;
            }
        }
        pixels
    }

    fn draw(&self, SheetTile { mask, variant, .. }: SheetTile) -> Vec<Rgba> {
        let surface = |palette: Palette| {
            FillPattern::new(&palette.material(), variant as i32, find_rare_index(variant))
        };
        let (material, inside, ground) =
            (self.palette.material(), surface(self.palette), self.ground.map(surface));
        let tile = mask.map(|mask| {
            Tile::new(&material, &inside, Shape::new(self.order.scheme(), mask, material.relief))
        });
        let pixel = |Point { x, y }| {
            let top = tile.as_ref().map_or(Rgba::default(), |tile| tile.pixel(x, y));
            ground.as_ref().map_or(top, |ground| blend(top, ground.get(x, y)))
        };
        Rect::new(0, 0, TILE_SIZE, TILE_SIZE).points().map(pixel).collect()
    }

    /// The tileset that draws a map with this sheet: its terrain for walls, its ground for floor.
    pub fn tileset(&self) -> Tileset {
        let mut tileset = Tileset::new(self.order.scheme());
        self.add_to(&mut tileset, WALL, FLOOR, 0).expect("a sheet matches its own scheme");
        if self.order.first_tile() > 0 {
            tileset.set_empty(0);
        }
        tileset
    }

    /// Adds its tiles to a tileset, numbered from `first`. `ground` gets the ground's, if the sheet
    /// has one.
    pub fn add_to(&self, tileset: &mut Tileset, terrain: u8, ground: u8, first: u16) -> Result<()> {
        let highest = u32::from(NO_TILE) - self.tile_count();
        ensure!(
            u32::from(first) <= highest,
            Argument,
            "`first` is {first}, but must be at most {highest}"
        );
        self.add_renumbered(tileset, terrain, ground, &mut |index| Ok(first + index))
    }

    /// As [`Sheet::add_to`], with `number` giving each tile's index from its index in the sheet.
    /// If that fails, the tiles before it stay added.
    pub fn add_renumbered(
        &self,
        tileset: &mut Tileset,
        terrain: u8,
        ground: u8,
        number: &mut dyn FnMut(u16) -> Result<u16>,
    ) -> Result<()> {
        tileset.check_order(self.order)?;
        tileset.check_capacity(self.tile_count() as usize)?;
        self.tiles().into_iter().try_for_each(|SheetTile { index, mask, weight, .. }| match mask {
            Some(mask) => tileset.add_tile(terrain, mask, number(index)?, weight),
            None => tileset.add_plain(ground, number(index)?, weight),
        })
    }
}

/// Which of the rare variants this is, if it is one.
fn find_rare_index(variant: u32) -> Option<usize> {
    variant.checked_sub(VARIANTS - RARE_VARIANTS + 1).map(|index| index as usize)
}
