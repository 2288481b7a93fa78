//! Arranges titled images in a grid, for `--seeds` and `--stages`.

use anyhow::Result;
use tilewright::Point;
use tilewright::art::{Rgba, rgb};

use crate::image::{GLYPH_SIZE, Image};

const BACKGROUND_COLOR: Rgba = rgb(0x15131c);
const TEXT_COLOR: Rgba = rgb(0xe8e4da);
/// The pixels between two panels, and around all of them.
const GAP: u32 = 8;

pub struct Panel {
    pub title: String,
    pub image: Image,
}

/// Fails if a sheet of `panel_count` images of `image_size` pixels exceeds the image size limit.
pub fn check_size(image_size: [u64; 2], panel_count: u32) -> Result<()> {
    Image::check_size(image_size)?;
    Image::check_size(Layout::new(image_size.map(|side| side as u32), 0, panel_count).size())
}

/// Draws `panels`, of which there is at least one, in row-major order.
pub fn compose(panels: &[Panel]) -> Result<Image> {
    let find_max = |measure: fn(&Panel) -> u32| panels.iter().map(measure).max().unwrap_or(0);
    let image_size = [find_max(|panel| panel.image.width), find_max(|panel| panel.image.height)];
    let title_length = find_max(|panel| panel.title.len() as u32);
    let layout = Layout::new(image_size, title_length, panels.len() as u32);
    let mut sheet = Image::new(layout.size())?;
    sheet.pixels.fill(BACKGROUND_COLOR);
    for (index, Panel { title, image }) in (0..).zip(panels) {
        let x = (GAP + index % layout.column_count * layout.column_pitch) as i32;
        let y = (GAP + index / layout.column_count * layout.row_pitch) as i32;
        sheet.draw_text(title, Point::new(x, y), layout.text_scale, TEXT_COLOR);
        sheet.blit(image, image.bounds(), Point::new(x, y + layout.title_height as i32));
    }
    Ok(sheet)
}

struct Layout {
    column_count: u32,
    row_count: u32,
    column_pitch: u32,
    row_pitch: u32,
    text_scale: u32,
    title_height: u32,
}

impl Layout {
    fn new([width, height]: [u32; 2], title_length: u32, panel_count: u32) -> Self {
        let text_width = title_length * GLYPH_SIZE;
        let text_scale = (width / text_width.max(24 * GLYPH_SIZE)).clamp(1, 4);
        let title_height = (GLYPH_SIZE + 3) * text_scale;
        let (column_pitch, row_pitch) = (width.max(text_width) + GAP, height + title_height + GAP);

        // Aims for an aspect ratio of 3:2, then balances the rows.
        let pitch_ratio = f64::from(row_pitch) / f64::from(column_pitch);
        let ideal_column_count = (f64::from(panel_count) * 1.5 * pitch_ratio).sqrt().round() as u32;
        let row_count = panel_count.div_ceil(ideal_column_count.max(1));
        let column_count = panel_count.div_ceil(row_count);
        Self { column_count, row_count, column_pitch, row_pitch, text_scale, title_height }
    }

    fn size(&self) -> [u64; 2] {
        [(self.column_count, self.column_pitch), (self.row_count, self.row_pitch)]
            .map(|(count, pitch)| u64::from(count) * u64::from(pitch) + u64::from(GAP))
    }
}
