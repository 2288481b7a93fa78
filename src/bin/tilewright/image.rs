//! An RGBA image, with drawing primitives and PNG encoding.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use tilewright::art::{Rgba, Sheet, blend};
use tilewright::{Point, Rect};

use crate::output;

/// Enough for the largest map at one pixel per cell.
const MAX_PIXELS: u64 = 1 << 28;
/// Images with more pixels than this use fast compression.
const FAST_COMPRESSION_THRESHOLD: usize = 1 << 23;
/// The width and height of a glyph, in pixels.
pub const GLYPH_SIZE: u32 = 8;

pub struct Image {
    pub width: u32,
    pub height: u32,
    /// In row-major order.
    pub pixels: Vec<Rgba>,
}

impl Image {
    /// A transparent image.
    pub fn new([width, height]: [u64; 2]) -> Result<Self> {
        Self::check_size([width, height])?;
        let pixels = bytemuck::try_zeroed_vec((width * height) as usize)
            .map_err(|()| anyhow!("out of memory for an image of {width} x {height} pixels"))?;
        Ok(Self { width: width as u32, height: height as u32, pixels })
    }

    pub fn from_sheet(sheet: &Sheet) -> Self {
        Self { width: sheet.width(), height: sheet.height(), pixels: sheet.pixels() }
    }

    pub fn check_size([width, height]: [u64; 2]) -> Result<()> {
        ensure!(
            width.saturating_mul(height) <= MAX_PIXELS,
            "the image would be {width} x {height} pixels, but the limit is {MAX_PIXELS} in all; \
             lower `--scale` or `--seeds`, make the map smaller, or for a level leave out `--art`"
        );
        Ok(())
    }

    pub fn size(&self) -> [u64; 2] {
        [self.width.into(), self.height.into()]
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Scales the image by `scale`, with nearest-neighbor sampling.
    pub fn upscale(self, scale: u32) -> Result<Self> {
        if scale == 1 {
            return Ok(self);
        }
        let mut scaled = Self::new(self.size().map(|side| side * u64::from(scale)))?;
        for (y, row) in scaled.pixels.chunks_exact_mut(scaled.width as usize).enumerate() {
            let source_row = &self.pixels[y / scale as usize * self.width as usize..];
            row.chunks_exact_mut(scale as usize)
                .zip(source_row)
                .for_each(|(run, &pixel)| run.fill(pixel));
        }
        Ok(scaled)
    }

    /// Alpha-blends `color` over `rect`, clipped to the image.
    pub fn fill_rect(&mut self, rect: Rect, color: Rgba) {
        let Rect { x, y, width, height } = self.clip(rect);
        for y in y..y + height as i32 {
            let start = self.get_pixel_index(Point::new(x, y));
            for pixel in &mut self.pixels[start..][..width as usize] {
                *pixel = blend(color, *pixel);
            }
        }
    }

    /// Draws a line just inside the border of `rect`.
    pub fn stroke_rect(
        &mut self,
        rect @ Rect { x, y, width, height }: Rect,
        thickness: u32,
        color: Rgba,
    ) {
        let thickness = thickness.min(width).min(height);
        self.fill_rect(Rect { height: thickness, ..rect }, color);
        self.fill_rect(Rect { width: thickness, ..rect }, color);
        self.fill_rect(Rect::new(x, y + (height - thickness) as i32, width, thickness), color);
        self.fill_rect(Rect::new(x + (width - thickness) as i32, y, thickness, height), color);
    }

    /// Copies the rectangle `from` of `source`, with its top-left corner at `to`.
    pub fn blit(&mut self, source: &Self, from: Rect, to: Point) {
        let target = self.clip(Rect { x: to.x, y: to.y, ..from });
        for y in target.y..target.y + target.height as i32 {
            let position = Point::new(target.x, y);
            let (source_index, target_index) = (
                source.get_pixel_index(position - to + Point::new(from.x, from.y)),
                self.get_pixel_index(position),
            );
            let width = target.width as usize;
            self.pixels[target_index..][..width]
                .copy_from_slice(&source.pixels[source_index..][..width]);
        }
    }

    /// Draws one line of Latin-1 text, in glyphs of `scale` x [`GLYPH_SIZE`] pixels.
    pub fn draw_text(&mut self, text: &str, origin: Point, scale: u32, color: Rgba) {
        for (index, character) in (0..).zip(text.chars()) {
            let rows = BASIC_FONTS
                .get(character)
                .or_else(|| LATIN_FONTS.get(character))
                .unwrap_or_default();
            let glyph_pixels = Rect::new(0, 0, GLYPH_SIZE, GLYPH_SIZE).points();
            for Point { x, y } in
                glyph_pixels.filter(|pixel| rows[pixel.y as usize] >> pixel.x & 1 != 0)
            {
                let (x, step) = (x + index * GLYPH_SIZE as i32, scale as i32);
                self.fill_rect(
                    Rect::new(origin.x + x * step, origin.y + y * step, scale, scale),
                    color,
                );
            }
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        output::write(Some(path), |out| self.encode_png(out))
    }

    fn encode_png(&self, out: &mut dyn Write) -> Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        if self.pixels.len() > FAST_COMPRESSION_THRESHOLD {
            encoder.set_compression(png::Compression::Fast);
        } else {
            // Tiles repeat exactly, and a filter would only hide that from the compressor.
            encoder.set_filter(png::Filter::NoFilter);
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    fn get_pixel_index(&self, Point { x, y }: Point) -> usize {
        y as usize * self.width as usize + x as usize
    }

    /// Intersects a rectangle with the image. An empty result has a height of 0.
    fn clip(&self, Rect { x, y, width, height }: Rect) -> Rect {
        let clip_axis = |from: i32, size: u32, limit: u32| {
            let [start, end] =
                [from, from.saturating_add_unsigned(size)].map(|edge| edge.clamp(0, limit as i32));
            (start, (end - start) as u32)
        };
        let ((x, width), (y, height)) =
            (clip_axis(x, width, self.width), clip_axis(y, height, self.height));
        Rect::new(x, y, width, if width == 0 { 0 } else { height })
    }
}
