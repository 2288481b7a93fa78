//! Reduced pictures of the world, at a cost set by their pixels.

use std::ops::Range;

use super::palette;
use crate::base::error::{Result, ensure};
use crate::base::geometry::Rect;
use crate::base::memory;
use crate::base::output::{AsOutput, Output, check_buffer};
use crate::world::World;
use crate::world::chunk::{Chunk, ChunkTiles, SIDE, allocate_chunk_tiles};
use crate::world::generation::ground::GroundFields;
use crate::world::generation::rivers::REGION_SIDE;
use crate::world::read::MAX_CACHED_READ_AREA;
use crate::world::sampling::upsampler::{RowWeights, UPSAMPLED_STRIDE};
use crate::world::tile::{Layer, Surface, Tile};

/// The maximum width and height of an overview or a picture, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 1 << 16;
/// Up to this many tiles per pixel side, a pixel is exactly the tile at its centre.
const EXACT_SCALE: f64 = 4.0;
/// Up to this many tiles per pixel side, rivers are drawn.
const RIVER_SCALE: f64 = 16.0;

/// Maps the pixels along one axis to the tiles at their centres.
#[derive(Clone, Copy)]
struct PixelAxis {
    first: i32,
    tiles: u32,
    pixels: u32,
    size: i32,
}

impl PixelAxis {
    fn scale(self) -> f64 {
        f64::from(self.tiles) / f64::from(self.pixels)
    }

    /// The wrapped tile coordinate at the centre of each pixel.
    fn list_positions(self, pixels: Range<i64>) -> Vec<i32> {
        let get_centre = |pixel: i64| {
            let offset =
                ((2 * pixel + 1) * i64::from(self.tiles)).div_euclid(2 * i64::from(self.pixels));
            (i64::from(self.first) + offset).rem_euclid(self.size.into()) as i32
        };
        pixels.map(get_centre).collect()
    }
}

impl World {
    /// Reduces a rectangle to `width` x `height` tiles, written row by row to the start of `tiles`.
    ///
    /// At up to 4 tiles to the side of a pixel, each is the tile at the pixel's centre. Beyond
    /// that it is a close estimate without caves or edits, and beyond 16 without rivers.
    pub fn overview(
        &self,
        rect: Rect,
        width: u32,
        height: u32,
        tiles: &mut (impl AsOutput<Tile> + ?Sized),
    ) -> Result<()> {
        let tiles = tiles.as_output();
        let axes = self.create_axes(rect, width, height)?;
        check_buffer("tiles", tiles.len(), u64::from(width) * u64::from(height))?;
        let [xs, ys] = axes.map(|axis| axis.list_positions(0..axis.pixels.into()));
        let scale = axes.map(PixelAxis::scale);
        if scale[0].max(scale[1]) > RIVER_SCALE {
            self.write_estimates(&xs, &ys, tiles);
        } else {
            self.sample_tiles(&xs, &ys, scale, tiles[..xs.len() * ys.len()].fill(Tile::default()));
        }
        Ok(())
    }

    /// As [`World::overview`], but draws a layer, as red, green, blue and alpha bytes.
    pub fn picture(
        &self,
        rect: Rect,
        width: u32,
        height: u32,
        layer: Layer,
        rgba: &mut (impl AsOutput<u8> + ?Sized),
    ) -> Result<()> {
        self.write_picture(rect, width, height, layer, rgba.as_output())
    }

    fn write_picture(
        &self,
        rect: Rect,
        width: u32,
        height: u32,
        layer: Layer,
        rgba: &mut Output<u8>,
    ) -> Result<()> {
        const BAND_ROWS: usize = 512;
        let [x_axis, y_axis] = self.create_axes(rect, width, height)?;
        check_buffer("rgba", rgba.len(), 4 * u64::from(width) * u64::from(height))?;
        let pixels = &mut rgba.cast::<[u8; 4]>()[..width as usize * height as usize];
        // Shading needs the pixels above and to the left.
        let xs = x_axis.list_positions(-1..width.into());
        let mut tiles = memory::zeroed(xs.len() * (BAND_ROWS.min(height as usize) + 1))?;
        let scale = [x_axis.scale(), y_axis.scale()];
        let shading_factor = palette::get_shading_factor(scale[0].max(scale[1]) as f32);
        for (top, band) in
            (0..).step_by(BAND_ROWS).zip(pixels.chunks_mut(BAND_ROWS * width as usize))
        {
            let ys = y_axis.list_positions(top - 1..top + (band.len() / width as usize) as i64);
            self.sample_tiles(&xs, &ys, scale, &mut tiles);
            for (y, row) in band.chunks_mut(width as usize).enumerate() {
                let (above, current) = tiles[y * xs.len()..].split_at(xs.len());
                row.write_iter((0..width as usize).map(|x| {
                    let gradient =
                        2 * current[x + 1].height - current[x].height - above[x + 1].height;
                    palette::get_tile_color(
                        layer,
                        current[x + 1],
                        f32::from(gradient) * shading_factor,
                    )
                }));
            }
        }
        Ok(())
    }

    /// The pixel count of an overview or picture, if its size is within the limits.
    pub fn picture_area(width: u32, height: u32) -> Result<u64> {
        for (name, side) in [("width", width), ("height", height)] {
            ensure!(side > 0, Argument, "`{name}` is 0, but must be from 1 to {MAX_PICTURE_SIDE}");
            ensure!(
                side <= MAX_PICTURE_SIDE,
                Limit,
                "`{name}` is {side}, but must be from 1 to {MAX_PICTURE_SIDE}"
            );
        }
        Ok(u64::from(width) * u64::from(height))
    }

    fn create_axes(&self, rect: Rect, width: u32, height: u32) -> Result<[PixelAxis; 2]> {
        Self::picture_area(width, height)?;
        ensure!(rect.area() > 0, Argument, "`rect` is empty, so there is nothing to show");
        let size = self.size();
        Ok([
            PixelAxis { first: rect.x, tiles: rect.width, pixels: width, size: size[0] },
            PixelAxis { first: rect.y, tiles: rect.height, pixels: height, size: size[1] },
        ])
    }

    fn sample_tiles(&self, xs: &[i32], ys: &[i32], scale: [f64; 2], tiles: &mut [Tile]) {
        let max_scale = scale[0].max(scale[1]);
        if max_scale <= EXACT_SCALE {
            return self.sample_exactly(xs, ys, tiles);
        }
        self.write_estimates(xs, ys, tiles.as_output());
        if max_scale <= RIVER_SCALE {
            self.draw_rivers(xs, ys, scale, tiles);
        }
    }

    fn write_estimates(&self, xs: &[i32], ys: &[i32], tiles: &mut Output<Tile>) {
        let mut block = allocate_chunk_tiles();
        for (top, rows) in (0..).step_by(SIDE).zip(ys.chunks(SIDE)) {
            for (left, columns) in (0..).step_by(SIDE).zip(xs.chunks(SIDE)) {
                self.estimate_block(columns, rows, &mut block);
                for (y, row) in (top..top + rows.len()).zip(block.chunks(SIDE)) {
                    tiles[y * xs.len() + left..][..columns.len()]
                        .copy_from_slice(&row[..columns.len()]);
                }
            }
        }
    }

    fn sample_exactly(&self, xs: &[i32], ys: &[i32], tiles: &mut [Tile]) {
        let (mut scratch, columns) = (allocate_chunk_tiles(), split_by_cell(xs, SIDE as i32));
        let should_cache = 16 * xs.len() as u64 * ys.len() as u64 <= MAX_CACHED_READ_AREA;
        for rows in split_by_cell(ys, SIDE as i32) {
            for columns in &columns {
                let chunk = Chunk::containing(self.size(), [xs[columns.start], ys[rows.start]]);
                self.fetch_chunk(chunk, should_cache, &mut scratch);
                for y in rows.clone() {
                    for x in columns.clone() {
                        tiles[y * xs.len() + x] = scratch[Chunk::locate([xs[x], ys[y]]).1];
                    }
                }
            }
        }
    }

    /// Estimates up to one chunk's size of columns and rows, directly from the noise.
    fn estimate_block(&self, xs: &[i32], ys: &[i32], tiles: &mut ChunkTiles) {
        let (terrain, climate) = (&self.surface.terrain, &self.surface.climate);
        let noise = terrain.sample_noise(xs.to_vec(), ys.to_vec());
        let shore = terrain.compute_shore(&noise);
        let height = terrain.compute_height(&noise, &shore);
        let whole_block = [0..xs.len(), 0..ys.len()];
        let ground = GroundFields::new(
            &shore,
            &height,
            &climate.sample_fields(&noise, &whole_block[1]),
            &whole_block,
            UPSAMPLED_STRIDE,
        );
        let (mut rows, mut sea) = ([RowWeights::default(); SIDE], [0; SIDE]);
        for (row_index, &y) in ys.iter().enumerate() {
            rows[row_index] = RowWeights { y, source_rows: [row_index as u8; 2], weight: 0 };
            sea[row_index] =
                shore.row(row_index).iter().rfold(0, |bits, &it| bits << 1 | u64::from(it < 0.0));
        }
        ground.write_tiles(climate, 0, &rows[..ys.len()], &sea, tiles);
    }

    /// Marks the pixels that rivers cross, omitting rivers that are too narrow for the scale.
    fn draw_rivers(&self, xs: &[i32], ys: &[i32], scale: [f64; 2], tiles: &mut [Tile]) {
        let min_radius = scale[0].max(scale[1]) as f32 / 8.0;
        let columns = split_by_cell(xs, REGION_SIDE);
        for rows in split_by_cell(ys, REGION_SIDE) {
            for columns in &columns {
                let first = [xs[columns.start], ys[rows.start]];
                let origin = first.map(|coordinate| coordinate - coordinate % REGION_SIDE);
                let region = self.surface.rivers.get_region(&self.surface.terrain, origin);
                for vertex in region.as_flattened().iter().filter(|it| it.radius >= min_radius) {
                    let [x, y] = [(0, columns), (1, &rows)].map(|(axis, range)| {
                        let offset = f64::from(vertex.position[axis])
                            - f64::from(first[axis] - origin[axis]);
                        let pixel = offset / scale[axis] + 0.5;
                        (0.0..range.len() as f64)
                            .contains(&pixel)
                            .then(|| range.start + pixel as usize)
                    });
                    if let Some(tile) = x.zip(y).map(|(x, y)| &mut tiles[y * xs.len() + x])
                        && tile.surface == Surface::Land as u8
                    {
                        tile.surface = Surface::River as u8;
                    }
                }
            }
        }
    }
}

/// Splits `positions` into index ranges that ascend within one cell of size `side`.
fn split_by_cell(positions: &[i32], side: i32) -> Vec<Range<usize>> {
    let mut end = 0;
    let ranges = positions.chunk_by(|a, b| a <= b && a / side == b / side).map(|range| {
        end += range.len();
        end - range.len()..end
    });
    ranges.collect()
}
