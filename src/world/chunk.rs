//! The squares in which tiles are generated and cached.

use super::tile::Tile;
use crate::base::geometry::Rect;

/// The side of a chunk in tiles. Reads that are aligned to it do the least work.
pub const CHUNK_SIDE: u32 = 64;
pub(super) const SIDE: usize = CHUNK_SIDE as usize;
/// The side of a patch: a square of chunks whose noise fields are computed together.
pub(super) const PATCH_SIDE: i32 = 256;

/// A chunk's tiles, row-major. Those past the world's edge are unspecified.
pub(super) type ChunkTiles = [Tile; SIDE * SIDE];

/// Allocates on the heap, since some hosts call from threads with small stacks.
pub(super) fn allocate_chunk_tiles() -> Box<ChunkTiles> {
    bytemuck::zeroed_box()
}

/// A chunk's position and size. The last chunk on each axis is truncated at the seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chunk {
    pub origin: [i32; 2],
    pub size: [usize; 2],
}

/// The intersection of a rectangle with one chunk.
pub(super) struct ChunkIntersection {
    pub chunk: Chunk,
    pub chunk_offset: [usize; 2],
    pub rect_offset: [usize; 2],
    pub size: [usize; 2],
}

impl Chunk {
    /// The chunk that holds a wrapped position.
    #[inline]
    pub fn containing(world_size: [i32; 2], position: [i32; 2]) -> Self {
        let origin = position.map(|coordinate| coordinate & !(SIDE as i32 - 1));
        Self {
            origin,
            size: [0, 1].map(|axis| SIDE.min((world_size[axis] - origin[axis]) as usize)),
        }
    }

    /// The key of the chunk that holds a wrapped position, and the position's index in it.
    #[inline]
    pub fn locate(position: [i32; 2]) -> (u32, usize) {
        let [x, y] = position.map(|coordinate| coordinate as usize);
        ((((y / SIDE) << 16) | (x / SIDE)) as u32, y % SIDE * SIDE + x % SIDE)
    }

    /// The inverse of [`Chunk::locate`].
    pub fn position(key: u32, index: usize) -> [i32; 2] {
        let key = key as usize;
        [(key & 0xFFFF) * SIDE + index % SIDE, (key >> 16) * SIDE + index / SIDE]
            .map(|coordinate| coordinate as i32)
    }

    pub fn key(self) -> u32 {
        Self::locate(self.origin).0
    }
}

/// The tiles of the patch that begins at `origin`. The last patch on each axis ends at the seam.
pub(super) fn get_patch_bounds(world_size: [i32; 2], origin: [i32; 2]) -> Rect {
    let [width, height] =
        [0, 1].map(|axis| (world_size[axis] - origin[axis]).min(PATCH_SIDE) as u32);
    Rect::new(origin[0], origin[1], width, height)
}

/// Splits any rectangle at chunk edges. It visits all of one patch before the next.
pub(super) fn visit_intersections(
    world_size: [i32; 2],
    rect: Rect,
    visit: &mut dyn FnMut(&ChunkIntersection),
) {
    let [column_span, row_span] = AxisSpan::from_rect(world_size, rect);
    for rows in row_span.split(world_size[1], PATCH_SIDE) {
        for columns in column_span.split(world_size[0], PATCH_SIDE) {
            for y in rows.split(world_size[1], SIDE as i32) {
                for x in columns.split(world_size[0], SIDE as i32) {
                    visit(&ChunkIntersection {
                        chunk: Chunk::containing(world_size, [x.position, y.position]),
                        chunk_offset: [x.position as usize % SIDE, y.position as usize % SIDE],
                        rect_offset: [x.rect_offset, y.rect_offset],
                        size: [x.length, y.length],
                    });
                }
            }
        }
    }
}

/// The number of intersections that [`visit_intersections`] would visit.
pub(super) fn count_intersections(world_size: [i32; 2], rect: Rect) -> usize {
    let spans = AxisSpan::from_rect(world_size, rect).into_iter().zip(world_size);
    spans.map(|(side, size)| side.split(size, SIDE as i32).count()).product()
}

/// A range of a rectangle's columns or rows.
#[derive(Clone, Copy)]
struct AxisSpan {
    /// The wrapped position of its start.
    position: i32,
    rect_offset: usize,
    length: usize,
}

impl AxisSpan {
    fn from_rect(world_size: [i32; 2], rect: Rect) -> [Self; 2] {
        let rows = if rect.width == 0 { 0 } else { rect.height };
        [(rect.x, rect.width, world_size[0]), (rect.y, rows, world_size[1])].map(
            |(first, length, size)| Self {
                position: first.rem_euclid(size),
                rect_offset: 0,
                length: length as usize,
            },
        )
    }

    /// Splits it at the seam and at each multiple of `side`.
    #[inline]
    fn split(mut self, size: i32, side: i32) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let end = size.min((self.position / side + 1) * side);
            let piece = Self { length: self.length.min((end - self.position) as usize), ..self };
            self.position = if end == size { 0 } else { end };
            self.rect_offset += piece.length;
            self.length -= piece.length;
            (piece.length > 0).then_some(piece)
        })
    }
}
