//! A set-associative cache of recently read chunks.
//!
//! Readers write to no shared memory, so they do not contend. Each slot is a sequence lock: a
//! reader checks the slot's tag, copies tiles, and checks that the tag is unchanged.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};
use std::sync::{Mutex, OnceLock};

use crate::base::lock::ignore_poison;
use crate::base::memory;
use crate::base::output::Output;
use crate::world::chunk::ChunkTiles;
use crate::world::tile::Tile;

/// The associativity: the number of slots in a set.
const WAYS: usize = 8;
/// The number of slot allocations between checks for available memory.
const SLOTS_PER_CHECK: usize = 128;
/// The low 32 bits of a tag are the chunk's key plus 1, or 0 if empty. The high 32 bits are a
/// version.
const NEXT_VERSION: u64 = 1 << 32;

pub struct ChunkCache {
    sets: Box<[CacheSet]>,
    allocated_slot_count: AtomicUsize,
}

#[derive(Default)]
#[repr(align(64))]
struct CacheSet {
    tags: [AtomicU64; WAYS],
    /// Each is allocated when it is first needed.
    slots: [OnceLock<Box<[AtomicU64]>>; WAYS],
    /// Locked by writers. The index of the next slot to fill.
    oldest: Mutex<usize>,
}

/// The tiles of a cached chunk.
#[derive(Clone, Copy)]
pub struct CachedChunk<'a>(&'a [AtomicU64]);

impl CachedChunk<'_> {
    #[inline]
    pub fn tile(self, index: usize) -> Tile {
        bytemuck::cast(self.0[index].load(Relaxed))
    }

    #[inline]
    pub fn copy_tiles(self, first: usize, tiles: &mut Output<Tile>) {
        tiles.write_iter(self.0[first..].iter().map(|word| bytemuck::cast(word.load(Relaxed))));
    }
}

impl ChunkCache {
    pub fn new(bytes: usize) -> Self {
        let sets = (bytes / (WAYS * size_of::<ChunkTiles>() + size_of::<CacheSet>())).max(1);
        Self {
            sets: (0..sets).map(|_| CacheSet::default()).collect(),
            allocated_slot_count: AtomicUsize::new(1),
        }
    }

    /// The maximum number of chunks.
    pub fn capacity(&self) -> usize {
        self.sets.len() * WAYS
    }

    /// Golden-ratio steps along both axes spread any block of chunks evenly over the sets.
    #[inline]
    fn get_set(&self, key: u32) -> &CacheSet {
        let hash = (key & 0xFFFF)
            .wrapping_mul(0xC13F_A9A9)
            .wrapping_add((key >> 16).wrapping_mul(0x91E1_0DA5));
        &self.sets[((u64::from(hash) * self.sets.len() as u64) >> 32) as usize]
    }

    /// Calls `read` if the chunk is cached. If the slot is replaced meanwhile, `read` sees tiles of
    /// both chunks, and the result is `None`.
    #[inline]
    pub fn read<T>(&self, key: u32, read: impl FnOnce(CachedChunk) -> T) -> Option<T> {
        let set = self.get_set(key);
        let (way, tag) = set.find_way(key)?;
        let result = read(CachedChunk(set.slots[way].get()?));
        fence(Acquire);
        (set.tags[way].load(Relaxed) == tag).then_some(result)
    }

    pub fn insert_chunk(&self, key: u32, tiles: &ChunkTiles) {
        let set = self.get_set(key);
        let mut oldest = ignore_poison(set.oldest.lock());
        if set.find_way(key).is_some() {
            return;
        }
        let way = match *oldest {
            way if set.slots[way].get().is_some() || self.try_grow() => way,
            0 => return,
            // Slots are allocated in order, so this cycles through the allocated ones.
            _ => 0,
        };
        *oldest = (way + 1) % WAYS;
        let empty_tag = set.invalidate_slot(way);
        let words = tiles.iter().map(|&tile| bytemuck::cast::<Tile, u64>(tile));
        match set.slots[way].get() {
            Some(slot) => slot.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed)),
            None => _ = set.slots[way].set(words.map(AtomicU64::new).collect()),
        }
        set.tags[way].store(empty_tag | u64::from(key + 1), Release);
    }

    /// The cache stops growing when memory is short.
    fn try_grow(&self) -> bool {
        let slot_count = self.allocated_slot_count.load(Relaxed);
        let remaining_bytes = self.capacity().saturating_sub(slot_count) * size_of::<ChunkTiles>();
        let has_memory =
            !slot_count.is_multiple_of(SLOTS_PER_CHECK) || memory::can_cache_grow(remaining_bytes);
        self.allocated_slot_count.fetch_add(has_memory.into(), Relaxed);
        has_memory
    }

    /// Updates one tile of a chunk, if the chunk is cached.
    pub fn update_tile(&self, key: u32, index: usize, update: impl FnOnce(&mut Tile)) {
        let set = self.get_set(key);
        let _write_lock = ignore_poison(set.oldest.lock());
        if let Some(slot) = set.find_way(key).and_then(|(way, _)| set.slots[way].get()) {
            let mut tile = CachedChunk(slot).tile(index);
            update(&mut tile);
            slot[index].store(bytemuck::cast(tile), Relaxed);
        }
    }

    pub fn evict_chunk(&self, key: u32) {
        let set = self.get_set(key);
        let _write_lock = ignore_poison(set.oldest.lock());
        if let Some((way, _)) = set.find_way(key) {
            set.invalidate_slot(way);
        }
    }
}

impl CacheSet {
    #[inline]
    fn find_way(&self, key: u32) -> Option<(usize, u64)> {
        let tags = self.tags.iter().map(|tag| tag.load(Acquire));
        tags.enumerate().find(|&(_, tag)| tag as u32 == key + 1)
    }

    /// Invalidates a slot for its readers. Returns its new tag.
    fn invalidate_slot(&self, way: usize) -> u64 {
        let tag = (self.tags[way].load(Relaxed) & !(NEXT_VERSION - 1)).wrapping_add(NEXT_VERSION);
        self.tags[way].store(tag, Relaxed);
        fence(Release);
        tag
    }
}
