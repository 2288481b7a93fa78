//! Renders a level to an image, as plain cells or as autotiled art.

use anyhow::Result;
use tilewright::art::{Rgba, Sheet, TILE_SIZE, rgb};
use tilewright::autotile::{NO_TILE, Scheme};
use tilewright::{Point, Rect};

use super::markers::Marker;
use super::scene::Scene;
use crate::args::GenerateArgs;
use crate::image::{GLYPH_SIZE, Image};

/// Floor, wall, permanent floor and permanent wall.
const CELL_COLORS: [Rgba; 4] = [rgb(0xd9c7a3), rgb(0x3b3950), rgb(0xeee2c6), rgb(0x2b2a3c)];
const OUTLINE_COLOR: Rgba = rgb(0x1a1623);
/// Without `--scale`, the scale is the largest at which all scenes fit in this many pixels.
const DEFAULT_PIXEL_BUDGET: usize = 1 << 21;
const MAX_DEFAULT_SCALE: usize = 12;

/// The offset of the tiles of `sheet` from their cells, in pixels on both axes.
pub fn get_tile_offset(sheet: &Sheet) -> i32 {
    if sheet.order().scheme() == Scheme::DualGrid { -(TILE_SIZE as i32) / 2 } else { 0 }
}

/// Renders scenes in one style and at one scale.
pub struct Renderer {
    art: Option<(Sheet, Image)>,
    scale: u32,
}

impl Renderer {
    /// A renderer for `scene_count` scenes of about `cell_count` cells each.
    pub fn new(args: &GenerateArgs, cell_count: usize, scene_count: u32) -> Self {
        let art = args.get_art_sheet().map(|sheet| (sheet, Image::from_sheet(&sheet)));
        let pixels_per_cell = DEFAULT_PIXEL_BUDGET / scene_count as usize / cell_count;
        let fitted_scale = pixels_per_cell.isqrt().clamp(1, MAX_DEFAULT_SCALE) as u32;
        Self { scale: args.scale.unwrap_or(if art.is_some() { 1 } else { fitted_scale }), art }
    }

    /// The size in pixels of the image of a level with `level_size` cells.
    pub fn get_image_size(&self, level_size: [u32; 2]) -> [u64; 2] {
        level_size.map(|side| u64::from(side) * u64::from(self.get_cell_size()))
    }

    pub fn render(&self, scene: &Scene) -> Result<Image> {
        Image::check_size(self.get_image_size([scene.grid.width(), scene.grid.height()]))?;
        let mut image = match &self.art {
            Some((sheet, sheet_image)) => render_tiles(scene, sheet, sheet_image)?,
            None => render_cells(scene)?,
        }
        .upscale(self.scale)?;
        for marker in &scene.markers {
            draw_marker(&mut image, marker, self.get_cell_size());
        }
        Ok(image)
    }

    fn get_cell_size(&self) -> u32 {
        self.scale * if self.art.is_some() { TILE_SIZE } else { 1 }
    }
}

fn render_cells(&Scene { grid, shows_permanent, .. }: &Scene) -> Result<Image> {
    let mut image = Image::new([grid.width(), grid.height()].map(u64::from))?;
    for (pixel, cell) in image.pixels.iter_mut().zip(grid.to_cells()?) {
        *pixel = CELL_COLORS[usize::from(if shows_permanent { cell } else { cell & 1 })];
    }
    Ok(image)
}

fn render_tiles(scene: &Scene, sheet: &Sheet, sheet_image: &Image) -> Result<Image> {
    let level_size = [scene.grid.width(), scene.grid.height()];
    let mut image = Image::new(level_size.map(|side| u64::from(side * TILE_SIZE)))?;
    let (bounds, tiles) = scene.compute_tiles(sheet)?;
    let offset = get_tile_offset(sheet);
    for (Point { x, y }, tile) in bounds.points().zip(tiles).filter(|&(_, tile)| tile != NO_TILE) {
        let [x, y] = [x, y].map(|coordinate| coordinate * TILE_SIZE as i32 + offset);
        image.blit(sheet_image, sheet.tile_rect(tile), Point::new(x, y));
    }
    Ok(image)
}

/// Draws `marker` on an image that has `cell_size` pixels per cell.
fn draw_marker(image: &mut Image, marker: &Marker, cell_size: u32) {
    let to_pixels = |Rect { x, y, width, height }| {
        Rect::new(x * cell_size as i32, y * cell_size as i32, width * cell_size, height * cell_size)
    };
    let Some(symbol) = marker.symbol else {
        for &cells in &marker.tinted_cells {
            image.fill_rect(to_pixels(cells), marker.color);
        }
        return;
    };
    let (rect, line_width) = (to_pixels(marker.cells), (cell_size / TILE_SIZE).max(1));
    image.fill_rect(rect, marker.color);
    if cell_size >= GLYPH_SIZE + 2 {
        image.stroke_rect(rect, line_width, OUTLINE_COLOR);
        let center = |start: i32, size: u32| {
            start + ((size - GLYPH_SIZE * line_width) / 2 + line_width) as i32
        };
        let position = Point::new(center(rect.x, rect.width), center(rect.y, rect.height));
        image.draw_text(&char::from(symbol).to_string(), position, line_width, OUTLINE_COLOR);
    }
}
