//! Plans which chunks of an unbounded plane to load and unload around moving targets.
//!
//! Coordinates never wrap, so chunk -1 lies left of chunk 0 even where both show a torus.

mod affected;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub(crate) use affected::find_affected_part;

use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};

/// The maximum cells on one side of a chunk.
pub const MAX_CHUNK_SIZE: u32 = 4096;
/// The maximum number of targets.
pub const MAX_TARGETS: usize = 256;
/// The maximum number of chunks that all targets together may reach.
pub const MAX_CHUNKS: u64 = 65_536;

/// A position that needs the chunks around it, such as a camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// The cell that it is on.
    pub cell: Point,
    /// How many cells it needs to its left and right.
    pub radius_x: u32,
    /// How many cells it needs above and below it.
    pub radius_y: u32,
}

/// An action, and the cells of the chunk that it applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A target needs this chunk.
    Load(Rect),
    /// No target is near this chunk any more.
    Unload(Rect),
}

pub(crate) fn check_target_count(count: usize) -> Result<()> {
    ensure!(
        count <= MAX_TARGETS,
        Limit,
        "`targets` has {count} entries; the limit is {MAX_TARGETS}"
    );
    Ok(())
}

/// A chunk's row, then its column.
type Key = (i64, i64);

/// A rectangle of chunks.
#[derive(Clone, Debug, PartialEq, Eq)]
struct ChunkRange {
    rows: RangeInclusive<i64>,
    columns: RangeInclusive<i64>,
}

impl ChunkRange {
    fn len(&self) -> u64 {
        let count = |range: &RangeInclusive<i64>| (range.end() + 1 - range.start()) as u64;
        count(&self.rows).saturating_mul(count(&self.columns))
    }

    fn contains(&self, (row, column): Key) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column)))
    }
}

/// Tracks which chunks are loaded, and yields the steps that bring them up to date.
#[derive(Clone, Debug)]
pub struct Streamer {
    chunk_size: u32,
    margin: u32,
    targets: Vec<Target>,
    loaded: BTreeSet<Key>,
    /// The nearest is last.
    to_load: Vec<Key>,
    to_unload: Vec<Key>,
    just_unloaded: bool,
}

impl Streamer {
    /// A chunk stays until it is `margin` cells beyond every radius, so that a target oscillating
    /// across a border loads nothing twice.
    pub fn new(chunk_size: u32, margin: u32) -> Result<Self> {
        ensure!(
            (1..=MAX_CHUNK_SIZE).contains(&chunk_size),
            Argument,
            "`chunk_size` is {chunk_size}, but must be from 1 to {MAX_CHUNK_SIZE}"
        );
        Ok(Self {
            chunk_size,
            margin,
            targets: Vec::new(),
            loaded: BTreeSet::new(),
            to_load: Vec::new(),
            to_unload: Vec::new(),
            just_unloaded: false,
        })
    }

    /// Replaces the targets and plans again. With none, every chunk is to be unloaded.
    pub fn set_targets(&mut self, targets: &[Target]) -> Result<()> {
        if targets == self.targets {
            return Ok(());
        }
        check_target_count(targets.len())?;
        let needed = self.list_ranges(targets, 0);
        let chunk_count = needed.iter().map(ChunkRange::len).fold(0, u64::saturating_add);
        ensure!(
            chunk_count <= MAX_CHUNKS,
            Limit,
            "`targets` reach {chunk_count} chunks; the limit is {MAX_CHUNKS}: lower their radius, or raise `chunk_size`"
        );
        let old_targets = std::mem::replace(&mut self.targets, targets.to_vec());
        let (was_needed, was_kept) =
            (self.list_ranges(&old_targets, 0), self.list_ranges(&old_targets, self.margin));
        let kept = self.list_ranges(targets, self.margin);

        // Only the chunks that enter or leave a target's range can differ from the last plan.
        let mut to_load = std::mem::take(&mut self.to_load);
        to_load.retain(|&key| needed.iter().any(|range| range.contains(key)));
        for (range, old_range) in list_changed(&needed, &was_needed) {
            let entered = range.keys().filter(|&key| !old_range.is_some_and(|it| it.contains(key)));
            to_load.extend(entered.filter(|key| !self.loaded.contains(key)));
        }
        to_load.sort_by_cached_key(|&key| Reverse((self.compute_distance_squared(key), key)));
        to_load.dedup();
        self.to_load = to_load;

        if old_targets.is_empty() {
            self.to_unload.extend(&self.loaded);
        }
        for (old_range, range) in list_changed(&was_kept, &kept) {
            let rows = (*old_range.rows.start(), i64::MIN)..=(*old_range.rows.end(), i64::MAX);
            let has_left =
                |key| old_range.contains(key) && !range.is_some_and(|it| it.contains(key));
            self.to_unload.extend(self.loaded.range(rows).filter(|&&key| has_left(key)));
        }
        self.to_unload.retain(|&key| !kept.iter().any(|range| range.contains(key)));
        self.to_unload.sort_unstable();
        self.to_unload.dedup();
        Ok(())
    }

    /// The side of a chunk, in cells.
    pub fn chunk_size(&self) -> u32 {
        self.chunk_size
    }

    /// Whether no step is pending.
    pub fn is_idle(&self) -> bool {
        self.to_load.is_empty() && self.to_unload.is_empty()
    }

    /// Forgets the targets, and replaces the loaded chunks with those at these top-left cells.
    pub(crate) fn reset_loaded(&mut self, corners: impl Iterator<Item = Point>) {
        self.clear();
        let size = i64::from(self.chunk_size);
        self.loaded.extend(corners.map(|at| (i64::from(at.y) / size, i64::from(at.x) / size)));
    }

    /// The targets, as they were last set.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The next step, which counts as done. Loads come nearest first, and alternate with
    /// unloads: a pool of chunks never grows while it holds stale ones.
    pub fn next_step(&mut self) -> Option<Step> {
        let unload_now = !self.just_unloaded || self.to_load.is_empty();
        if unload_now && let Some(key) = self.to_unload.pop() {
            self.just_unloaded = true;
            self.loaded.remove(&key);
            return Some(Step::Unload(self.to_rect(key)));
        }
        self.just_unloaded = false;
        let key = self.to_load.pop()?;
        self.loaded.insert(key);
        Some(Step::Load(self.to_rect(key)))
    }

    /// The chunks that are still to be loaded, nearest first.
    pub fn pending(&self) -> impl ExactSizeIterator<Item = Rect> {
        self.to_load.iter().rev().map(|&key| self.to_rect(key))
    }

    /// The chunks that are loaded, row by row.
    pub fn loaded(&self) -> impl ExactSizeIterator<Item = Rect> {
        self.loaded.iter().map(|&key| self.to_rect(key))
    }

    /// Forgets all chunks and targets, without any step.
    pub fn clear(&mut self) {
        self.targets.clear();
        self.loaded.clear();
        self.to_load.clear();
        self.to_unload.clear();
    }

    fn list_ranges(&self, targets: &[Target], margin: u32) -> Vec<ChunkRange> {
        let size = i64::from(self.chunk_size);
        // Only chunks whose cells all have 32-bit coordinates exist.
        let (first, last) = (i64::from(i32::MIN) / size, (i64::from(i32::MAX) + 1) / size - 1);
        let span = |at: i32, radius: u32| {
            let (at, reach) = (i64::from(at), i64::from(radius) + i64::from(margin));
            (at - reach).div_euclid(size).max(first)..=(at + reach).div_euclid(size).min(last)
        };
        let to_range = |target: &Target| ChunkRange {
            rows: span(target.cell.y, target.radius_y),
            columns: span(target.cell.x, target.radius_x),
        };
        targets.iter().map(to_range).collect()
    }

    /// From the chunk's nearest cell to the nearest target.
    fn compute_distance_squared(&self, (row, column): Key) -> u64 {
        let size = i64::from(self.chunk_size);
        let gap = |index: i64, at: i32| {
            let at = i64::from(at);
            at.abs_diff(at.clamp(index * size, (index + 1) * size - 1)).pow(2)
        };
        let distance = |t: &Target| gap(column, t.cell.x).saturating_add(gap(row, t.cell.y));
        self.targets.iter().map(distance).min().unwrap_or(0)
    }

    fn to_rect(&self, (row, column): Key) -> Rect {
        let size = self.chunk_size;
        let first_cell = |index: i64| (index * i64::from(size)) as i32;
        Rect::new(first_cell(column), first_cell(row), size, size)
    }
}

/// Each non-empty range that differs from the one at its index in `others`, with that one.
fn list_changed<'a>(
    ranges: &'a [ChunkRange],
    others: &'a [ChunkRange],
) -> impl Iterator<Item = (&'a ChunkRange, Option<&'a ChunkRange>)> {
    let pairs = ranges.iter().enumerate().map(|(index, range)| (range, others.get(index)));
    pairs.filter(|&(range, other)| Some(range) != other && !range.rows.is_empty())
}
