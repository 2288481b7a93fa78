//! Reading tiles, through the cache.

use super::World;
use super::chunk::{self, Chunk, ChunkIntersection, ChunkTiles, SIDE, allocate_chunk_tiles};
use super::tile::{Layer, Tile};
use crate::autotile::{Terrains, Tileset};
use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::base::lock::ignore_poison;
use crate::base::memory;
use crate::base::output::{AsOutput, check_buffer};

/// Reads of more tiles than this bypass the cache, since they would only evict useful chunks.
pub(super) const MAX_CACHED_READ_AREA: u64 = 400 * 400;

impl World {
    /// The tile at any position.
    #[inline(always)]
    pub fn tile(&self, point: Point) -> Tile {
        self.get_cached_tile(point).unwrap_or_else(|| self.generate_tile(point))
    }

    /// The tile at any position, if its chunk is cached.
    #[inline(always)]
    pub(crate) fn get_cached_tile(&self, point: Point) -> Option<Tile> {
        let Point { x, y } = self.wrap(point);
        let (key, index) = Chunk::locate([x, y]);
        self.cache.read(key, |cached| cached.tile(index))
    }

    #[cold]
    pub(crate) fn generate_tile(&self, point: Point) -> Tile {
        let Point { x, y } = self.wrap(point);
        let mut tiles = allocate_chunk_tiles();
        self.generate_chunk(Chunk::containing(self.size(), [x, y]), true, &mut tiles);
        tiles[Chunk::locate([x, y]).1]
    }

    /// Writes the tiles of any rectangle, row by row, to the start of `tiles`.
    pub fn read(&self, rect: Rect, tiles: &mut (impl AsOutput<Tile> + ?Sized)) -> Result<()> {
        let tiles = tiles.as_output();
        check_buffer("tiles", tiles.len(), rect.area())?;
        let mut scratch = None;
        chunk::visit_intersections(self.size(), rect, &mut |intersection| {
            let width = intersection.size[0];
            let cached = self.cache.read(intersection.chunk.key(), |cached| {
                iterate_row_offsets(intersection, rect)
                    .for_each(|(from, to)| cached.copy_tiles(from, &mut tiles[to..][..width]));
            });
            if cached.is_some() {
                return;
            }
            // A read of exactly one chunk is the common case, and is generated in place.
            if rect.area() == (SIDE * SIDE) as u64
                && intersection.size == [SIDE; 2]
                && let Some(tiles) = tiles[..SIDE * SIDE].fill(Tile::default()).first_chunk_mut()
            {
                self.generate_chunk(intersection.chunk, true, tiles);
            } else {
                let scratch = scratch.get_or_insert_with(allocate_chunk_tiles);
                self.generate_chunk(
                    intersection.chunk,
                    should_cache_chunk(intersection, rect),
                    scratch,
                );
                for (from, to) in iterate_row_offsets(intersection, rect) {
                    tiles[to..][..width].copy_from_slice(&scratch[from..][..width]);
                }
            }
        });
        Ok(())
    }

    /// As [`World::read`], into a new vector.
    pub fn to_tiles(&self, rect: Rect) -> Result<Vec<Tile>> {
        let mut tiles = memory::zeroed(Tileset::area(rect)?)?;
        self.read(rect, &mut tiles)?;
        Ok(tiles)
    }

    /// Writes one byte for each tile of any rectangle, row by row, to the start of `bytes`.
    pub fn read_layer(
        &self,
        rect: Rect,
        layer: Layer,
        bytes: &mut (impl AsOutput<u8> + ?Sized),
    ) -> Result<()> {
        let bytes = bytes.as_output();
        check_buffer("bytes", bytes.len(), rect.area())?;
        let mut scratch = allocate_chunk_tiles();
        chunk::visit_intersections(self.size(), rect, &mut |intersection| {
            let width = intersection.size[0];
            let cached = self.cache.read(intersection.chunk.key(), |cached| {
                iterate_row_offsets(intersection, rect).for_each(|(from, _)| {
                    cached.copy_tiles(from, scratch[from..][..width].as_output())
                });
            });
            if cached.is_none() {
                self.generate_chunk(
                    intersection.chunk,
                    should_cache_chunk(intersection, rect),
                    &mut scratch,
                );
            }
            for (from, to) in iterate_row_offsets(intersection, rect) {
                layer.extract(&scratch[from..][..width], &mut bytes[to..][..width]);
            }
        });
        Ok(())
    }

    /// Writes the tiles that draw any rectangle, with a layer's bytes as terrain ids. They agree
    /// with those of the rectangles around it, and across the seams. `seed` picks the variants.
    pub fn autotile(
        &self,
        tileset: &Tileset,
        layer: Layer,
        seed: u64,
        rect: Rect,
        tiles: &mut (impl AsOutput<u16> + ?Sized),
    ) -> Result<()> {
        self.with_terrains(layer, rect, |terrains, rect| tileset.tiles(terrains, seed, rect, tiles))
    }

    /// Writes the masks from which [`World::autotile`] chooses.
    pub fn autotile_masks(
        &self,
        tileset: &Tileset,
        layer: Layer,
        rect: Rect,
        masks: &mut (impl AsOutput<u8> + ?Sized),
    ) -> Result<()> {
        self.with_terrains(layer, rect, |terrains, rect| tileset.masks(terrains, rect, masks))
    }

    fn with_terrains(
        &self,
        layer: Layer,
        rect: Rect,
        callback: impl FnOnce(&Terrains, Rect) -> Result<()>,
    ) -> Result<()> {
        if Tileset::area(rect)? == 0 {
            return Ok(());
        }
        let Point { x, y } = self.wrap(Point::new(rect.x, rect.y));
        let padded = Rect::new(x - 1, y - 1, rect.width + 2, rect.height + 2);
        let mut ids = memory::zeroed(Terrains::area(padded.width, padded.height)?)?;
        self.read_layer(padded, layer, &mut ids)?;
        let terrains = Terrains::new(&ids, padded.width, padded.height)?
            .with_origin(Point::new(padded.x, padded.y))
            .with_period(self.width(), self.height());
        callback(&terrains, Rect { x, y, ..rect })
    }

    /// Generates a rectangle into the cache, so that reading it later is a copy.
    pub fn prefetch(&self, rect: Rect) -> Result<()> {
        self.list_prefetch_chunks(rect)?.into_iter().for_each(|chunk| self.prefetch_chunk(chunk));
        Ok(())
    }

    /// The cache's capacity in tiles.
    pub(crate) fn get_cache_capacity(&self) -> u64 {
        (self.cache.capacity() * SIDE * SIDE) as u64
    }

    /// The chunks of a rectangle, if the cache can hold them.
    pub(crate) fn list_prefetch_chunks(&self, rect: Rect) -> Result<Vec<Chunk>> {
        let (capacity, clamped) = (self.cache.capacity(), self.clamp_to_period(rect));
        let Rect { width, height, .. } = rect;
        ensure!(
            chunk::count_intersections(self.size(), clamped) <= capacity,
            Limit,
            "`rect` is {width} x {height}, but the cache holds only {capacity} chunks of {SIDE} x {SIDE}; \
             raise `cache_megabytes`"
        );
        let mut chunks = Vec::new();
        chunk::visit_intersections(self.size(), clamped, &mut |intersection| {
            chunks.push(intersection.chunk)
        });
        Ok(chunks)
    }

    pub(crate) fn prefetch_chunk(&self, chunk: Chunk) {
        if self.cache.read(chunk.key(), |_| ()).is_none() {
            self.generate_chunk(chunk, true, &mut allocate_chunk_tiles());
        }
    }

    /// Reads a whole chunk, from the cache if possible.
    pub(super) fn fetch_chunk(&self, chunk: Chunk, should_cache: bool, tiles: &mut ChunkTiles) {
        if self.cache.read(chunk.key(), |cached| cached.copy_tiles(0, tiles.as_output())).is_none()
        {
            self.generate_chunk(chunk, should_cache, tiles);
        }
    }

    fn generate_chunk(&self, chunk: Chunk, should_cache: bool, tiles: &mut ChunkTiles) {
        self.surface.generate_chunk(chunk, tiles);
        self.caves.carve_chunk(&self.surface, chunk, tiles);
        let edits = ignore_poison(self.edits.read());
        edits.apply(chunk.key(), tiles);
        if should_cache {
            self.cache.insert_chunk(chunk.key(), tiles);
        }
    }
}

/// Even a large read caches a chunk that it covers partly, since the next read will need the rest.
fn should_cache_chunk(intersection: &ChunkIntersection, rect: Rect) -> bool {
    rect.area() <= MAX_CACHED_READ_AREA || intersection.size != intersection.chunk.size
}

/// The start index of each row of an intersection, in its chunk and in the rectangle.
#[inline(always)]
fn iterate_row_offsets(
    intersection: &ChunkIntersection,
    rect: Rect,
) -> impl Iterator<Item = (usize, usize)> {
    (0..intersection.size[1]).map(move |y| {
        let from = (intersection.chunk_offset[1] + y) * SIDE + intersection.chunk_offset[0];
        (
            from,
            (intersection.rect_offset[1] + y) * rect.width as usize + intersection.rect_offset[0],
        )
    })
}
