//! Tiling a rectangle, and finding the rectangles to tile.

use std::ops::Range;

use super::block::TileBlock;
use super::scheme::clear_isolated_corners;
use super::terrains::MAX_CELLS;
use super::variants::PositionHasher;
use super::vector_kernels::ScratchBuffer;
use super::window::{MaskRules, Window};
use super::{Scheme, Terrains, Tileset};
use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::base::output::{AsOutput, Output};
use crate::base::simd::vectorized;
use crate::grid::{Edge, Grid};

/// The blob mask of one cell of a map, among neighbours of its own kind.
pub fn mask(grid: &Grid, point: Point, edge: Edge) -> Result<u8> {
    let floor = grid.cell(point)?.is_floor();
    let alike = Point::AROUND.map(|step| grid.floor.get_with_edge(point + step, edge) == floor);
    Ok(clear_isolated_corners(
        (0..8).map(|bit_index| u8::from(alike[bit_index]) << bit_index).sum(),
    ))
}

/// Writes the [`mask`] of every cell, row by row, to the start of `masks`.
pub fn masks(grid: &Grid, edge: Edge, masks: &mut (impl AsOutput<u8> + ?Sized)) -> Result<()> {
    let rules = MaskRules { scheme: Scheme::Blob, groups: Vec::new(), priorities: None };
    write_masks(&rules, &Terrains::of_map(grid, edge), grid.bounds(), masks.as_output())
}

fn write_masks(
    rules: &MaskRules,
    terrains: &Terrains,
    rect: Rect,
    masks: &mut Output<u8>,
) -> Result<()> {
    check_output_length(rect, masks.len(), "masks")?;
    let mut window = Window::default();
    for block in TileBlock::cover(rect) {
        window.masks(terrains, block, rules, &mut masks[block.offset..], rect.width as usize);
    }
    Ok(())
}

fn check_output_length(rect: Rect, given: usize, name: &str) -> Result<()> {
    let area = Tileset::area(rect)?;
    ensure!(given >= area, Buffer, "`{name}` holds {given} elements, but `rect` has {area}");
    Ok(())
}

impl Tileset {
    /// The number of tiles in a rectangle, if that is within the limits.
    pub fn area(rect @ Rect { width, height, .. }: Rect) -> Result<usize> {
        ensure!(
            rect.area().max(width.max(height).into()) <= MAX_CELLS,
            Limit,
            "`rect` is {width} x {height}, but the limit is {MAX_CELLS} cells"
        );
        Ok(rect.area() as usize)
    }

    /// The tiles that cover the whole grid. A dual grid needs one more column and row.
    pub fn bounds(&self, terrains: &Terrains) -> Rect {
        self.cover(terrains.bounds())
    }

    /// The tiles that cover a rectangle of cells.
    pub fn cover(&self, cells: Rect) -> Rect {
        let extra = u32::from(self.scheme() == Scheme::DualGrid);
        Rect {
            width: cells.width.saturating_add(extra),
            height: cells.height.saturating_add(extra),
            ..cells
        }
    }

    /// Writes the tiles of any rectangle, row by row, to the start of `tiles`. `seed` picks the
    /// variants.
    pub fn tiles(
        &self,
        terrains: &Terrains,
        seed: u64,
        rect: Rect,
        tiles: &mut (impl AsOutput<u16> + ?Sized),
    ) -> Result<()> {
        self.write_tiles(terrains, seed, rect, tiles.as_output())
    }

    fn write_tiles(
        &self,
        terrains: &Terrains,
        seed: u64,
        rect: Rect,
        tiles: &mut Output<u16>,
    ) -> Result<()> {
        check_output_length(rect, tiles.len(), "tiles")?;
        let (rules, lookup) = self.get_prepared();
        let mut hasher = PositionHasher::new(seed, terrains.axes());
        let (mut window, mut masks) = (Window::default(), ScratchBuffer::default());
        for block in TileBlock::cover(rect) {
            masks.ensure_length(block.span());
            window.masks(terrains, block, rules, masks[1..].as_output(), block.stride());
            let (cases, out) =
                ([window.terrains(terrains, block), &masks[1..]], &mut tiles[block.offset..]);
            vectorized!(simd => lookup.tiles(simd, block, rect.width as usize, cases, &mut hasher, out));
        }
        Ok(())
    }

    /// As [`Tileset::tiles`], in a new list.
    pub fn to_tiles(&self, terrains: &Terrains, seed: u64, rect: Rect) -> Result<Vec<u16>> {
        let mut tiles = memory::zeroed(Self::area(rect)?)?;
        self.tiles(terrains, seed, rect, &mut tiles)?;
        Ok(tiles)
    }

    /// Writes the masks from which [`Tileset::tiles`] chooses: in this scheme, with these joins.
    pub fn masks(
        &self,
        terrains: &Terrains,
        rect: Rect,
        masks: &mut (impl AsOutput<u8> + ?Sized),
    ) -> Result<()> {
        write_masks(&self.get_prepared().0, terrains, rect, masks.as_output())
    }

    /// The tiles to draw again after the cells of `changed` have changed, in a grid that lies at
    /// `bounds`. They are one rectangle within the grid's tiles, or up to four if the grid wraps.
    pub fn affected(&self, bounds: Rect, wraps: bool, changed: Rect) -> Result<Vec<Rect>> {
        let Rect { x, y, width, height } = bounds;
        ensure!(
            x.checked_add_unsigned(width).and(y.checked_add_unsigned(height)).is_some()
                && width.max(height) < u32::MAX,
            Limit,
            "`bounds` is {width} x {height} at ({x}, {y}), which ends past the highest coordinate"
        );
        let dual = self.scheme() == Scheme::DualGrid;
        let columns = list_affected_spans(x, width, changed.x, changed.width, dual, wraps);
        let rows = list_affected_spans(y, height, changed.y, changed.height, dual, wraps);
        let length = |span: &Range<i64>| (span.end - span.start) as u32;
        Ok((rows.iter())
            .flat_map(|rows| columns.iter().map(move |columns| (columns, rows)))
            .map(|(x, y)| Rect::new(x.start as i32, y.start as i32, length(x), length(y)))
            .collect())
    }
}

/// [`Tileset::affected`] along one axis.
fn list_affected_spans(
    origin: i32,
    size: u32,
    from: i32,
    count: u32,
    dual: bool,
    wraps: bool,
) -> Vec<Range<i64>> {
    let (origin, size, from) = (i64::from(origin), i64::from(size), i64::from(from));
    let cells = from.max(origin)..(from + i64::from(count)).min(origin + size);
    if cells.is_empty() {
        return Vec::new();
    }
    let (start, end) = (cells.start - i64::from(!dual), cells.end + 1);
    let offsets: &[i64] = if wraps { &[-size, 0, size] } else { &[0] };
    let mut spans: Vec<Range<i64>> = Vec::new();
    for offset in offsets {
        let span =
            (start + offset).max(origin)..(end + offset).min(origin + size + i64::from(dual));
        match spans.last_mut() {
            _ if span.is_empty() => {}
            Some(last) if last.end >= span.start => last.end = span.end,
            _ => spans.push(span),
        }
    }
    spans
}
