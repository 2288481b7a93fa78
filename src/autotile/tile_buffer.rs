//! A copy of the tiles that an engine's layer shows, which reports the cells that must be set.

use super::{NO_TILE, Terrains, Tileset};
use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::base::memory;

/// The cells that share one word of dirty bits.
const WORD_BITS: usize = 64;

/// A cell whose tile the engine must set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileChange {
    /// The cell's index in the buffer's rectangle, row by row.
    pub cell_index: u32,
    /// Its new tile.
    pub tile: u16,
}

/// The tiles of one rectangle of a layer, with a dirty bit for each cell that the engine has not
/// set yet. Drawing a tile that a cell already has marks nothing.
#[derive(Clone, Debug)]
pub struct TileBuffer {
    rect: Rect,
    empty_tile: u16,
    /// The tiles as they will be once every change is made.
    tiles: Vec<u16>,
    dirty_bits: Vec<u64>,
    /// No word of `dirty_bits` before this one has a bit set.
    first_dirty_word: usize,
    change_count: usize,
}

impl TileBuffer {
    /// The buffer of an empty layer. It reports [`NO_TILE`] as `empty_tile`.
    pub fn new(rect: Rect, empty_tile: u16) -> Result<Self> {
        let tiles = memory::collect(std::iter::repeat_n(empty_tile, Tileset::area(rect)?))?;
        Ok(Self { empty_tile, ..Self::from_tiles(rect, tiles)? })
    }

    /// The buffer of a layer that shows `tiles`, one for each cell, with [`NO_TILE`] for empty ones.
    pub fn from_tiles(rect @ Rect { x, y, width, height }: Rect, tiles: Vec<u16>) -> Result<Self> {
        let area = check_tile_count(&tiles, rect)?;
        ensure!(
            x.checked_add_unsigned(width).and(y.checked_add_unsigned(height)).is_some(),
            Limit,
            "`rect` is {width} x {height} at ({x}, {y}), which ends past the highest coordinate"
        );
        let dirty_bits = memory::zeroed(area.div_ceil(WORD_BITS))?;
        Ok(Self {
            rect,
            empty_tile: NO_TILE,
            tiles,
            dirty_bits,
            first_dirty_word: 0,
            change_count: 0,
        })
    }

    /// The cells that it covers.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Every cell's tile, row by row, including the changes that are not taken yet.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// Declares that the layer shows `tiles`, one for each cell, and drops the pending changes.
    pub fn reset_tiles(&mut self, tiles: &[u16]) -> Result<()> {
        check_tile_count(tiles, self.rect)?;
        self.write_run(0, tiles);
        self.dirty_bits.fill(0);
        self.change_count = 0;
        Ok(())
    }

    /// Autotiles the cells that depend on `changed`, or every cell.
    pub fn draw_terrains(
        &mut self,
        tileset: &Tileset,
        terrains: &Terrains,
        seed: u64,
        changed: Option<Rect>,
    ) -> Result<()> {
        let rects = match changed {
            // What lies outside the terrains can repeat any of their cells.
            Some(changed) if tileset.bounds(terrains).clip(self.rect) == Some(self.rect) => {
                tileset.affected(terrains.bounds(), terrains.wraps(), changed)?
            }
            _ => vec![self.rect],
        };
        rects
            .into_iter()
            .try_for_each(|rect| self.draw(rect, |part| tileset.to_tiles(terrains, seed, part)))
    }

    /// Replaces the tiles in the part of `rect` that it covers. `compute_tiles` gets that part, and
    /// returns its tiles row by row.
    pub fn draw(
        &mut self,
        rect: Rect,
        compute_tiles: impl FnOnce(Rect) -> Result<Vec<u16>>,
    ) -> Result<()> {
        let Some(part) = self.rect.clip(rect) else { return Ok(()) };
        let tiles = compute_tiles(part)?;
        check_tile_count(&tiles, part)?;
        let (Point { x, y }, stride) =
            (part.corner() - self.rect.corner(), self.rect.width as usize);
        let run_length =
            if part.width == self.rect.width { tiles.len() } else { part.width as usize };
        for (row, run) in (y as usize..).zip(tiles.chunks(run_length)) {
            self.write_run(row * stride + x as usize, run);
        }
        Ok(())
    }

    /// The number of changes that are not taken yet.
    pub fn change_count(&self) -> usize {
        self.change_count
    }

    /// Yields the pending changes from the top row down. Each one that is yielded counts as made.
    pub fn take_changes(&mut self) -> impl Iterator<Item = TileChange> {
        let (word_index, remaining_count) = (self.first_dirty_word, self.change_count);
        let word = self.dirty_bits.get(word_index).copied().unwrap_or(0);
        ChangeDrain { buffer: self, word_index, word, remaining_count }
    }

    /// Writes consecutive cells from the index `start`, one word of dirty bits at a time.
    fn write_run(&mut self, mut start: usize, tiles: &[u16]) {
        self.first_dirty_word = self.first_dirty_word.min(start / WORD_BITS);
        let (head, tail) = tiles.split_at(tiles.len().min(WORD_BITS - start % WORD_BITS));
        for run in std::iter::once(head).chain(tail.chunks(WORD_BITS)).filter(|run| !run.is_empty())
        {
            let mut differs = [0; WORD_BITS];
            for ((old, &new), differs) in self.tiles[start..].iter_mut().zip(run).zip(&mut differs)
            {
                let new = if new == NO_TILE { self.empty_tile } else { new };
                *differs = u8::from(std::mem::replace(old, new) != new);
            }
            let word = &mut self.dirty_bits[start / WORD_BITS];
            let new_bits = pack_bits(&differs) << (start % WORD_BITS) & !*word;
            *word |= new_bits;
            self.change_count += new_bits.count_ones() as usize;
            start += run.len();
        }
    }
}

/// Returns the area of `rect`, if `tiles` has exactly one tile for each of its cells.
fn check_tile_count(tiles: &[u16], rect: Rect) -> Result<usize> {
    let (length, area) = (tiles.len(), Tileset::area(rect)?);
    ensure!(length == area, Buffer, "`tiles` holds {length} tiles, but `rect` has {area} cells");
    Ok(area)
}

/// Iterates over the dirty bits with its state in registers, and stores that state when dropped.
struct ChangeDrain<'a> {
    buffer: &'a mut TileBuffer,
    word_index: usize,
    /// The bits of that word that are not yielded yet.
    word: u64,
    remaining_count: usize,
}

impl Iterator for ChangeDrain<'_> {
    type Item = TileChange;

    #[inline]
    fn next(&mut self) -> Option<TileChange> {
        self.remaining_count = self.remaining_count.checked_sub(1)?;
        while self.word == 0 {
            self.buffer.dirty_bits[self.word_index] = 0;
            self.word_index += 1;
            self.word = self.buffer.dirty_bits[self.word_index];
        }
        let index = self.word_index * WORD_BITS + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(TileChange { cell_index: index as u32, tile: self.buffer.tiles[index] })
    }
}

impl Drop for ChangeDrain<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(word) = self.buffer.dirty_bits.get_mut(self.word_index) {
            *word = self.word;
        }
        self.buffer.first_dirty_word = self.word_index;
        self.buffer.change_count = self.remaining_count;
    }
}

/// Packs bytes that are 0 or 1, the first into the lowest bit.
fn pack_bits(flags: &[u8; WORD_BITS]) -> u64 {
    /// Multiplying by it carries the low bit of each of eight bytes to the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let pack_byte = |&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | pack_byte(eight))
}
