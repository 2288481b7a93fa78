//! Keeps a world's chunks loaded around moving targets, at scene positions near the origin.
//!
//! A *scene cell* is an engine position divided by the tile size. Each frame, a binding calls
//! [`ChunkView::update`] with its targets. If that reports a shift, it moves its objects by
//! [`ChunkView::get_displacement`]. Then it performs each [`ChunkView::next_step`].

mod budget;
mod layout;
mod shift;
mod vector;

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Weak};

use budget::FrameBudget;
use layout::{Anchor, Layout};
use shift::Shift;
use vector::Vector;

use super::prefetcher::Prefetcher;
use super::streaming::{self, MAX_CHUNKS, Streamer, Target, check_target_count};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::world::{MAX_SIDE, World};

/// The zoom limit of every plugin's world view, in cells on each side of a target.
pub const DEFAULT_MAX_RADIUS: u32 = 512;
/// The cells that a teleport loads past the budget: a 4K screen of 16-pixel tiles, and its reach.
const MAX_FLUSH_CELLS: u64 = 1 << 16;

/// How a view streams. They may differ at every update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewSettings {
    /// The side of a chunk, in cells. A change reloads every chunk.
    pub chunk_size: u32,
    /// The cells to load beyond each target's radius.
    pub reach: u32,
    /// The zoom limit: a target's radius is clamped to this many cells.
    pub max_radius: u32,
    /// How many cells a target may be from the scene's origin before a shift. 0 disables shifts.
    pub shift_distance: u32,
    /// Whether a frame that begins with no chunk under a target loads up to 65,536 cells for it,
    /// regardless of the time budget.
    pub flush_after_teleport: bool,
}

/// A loaded chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chunk {
    /// A small array index, which a later chunk reuses once this one is unloaded.
    pub index: u32,
    /// The world cells that it shows, unwrapped. They are the same from load to unload.
    pub rect: Rect,
    /// The scene cell of its top-left corner.
    pub position: Point,
}

/// What a binding does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewStep {
    /// Every chunk is up to date.
    Idle,
    /// Paint this chunk.
    Load(Chunk),
    /// Erase this chunk.
    Unload(Chunk),
    /// Move this chunk to its `position`. A shift's unloads come first, then its moves, then loads.
    Move(Chunk),
    /// Steps remain, but this frame's time budget is spent.
    Deferred,
}

/// The chunks that a scene shows of one world.
#[derive(Debug)]
pub struct ChunkView {
    world: Weak<World>,
    streamer: Streamer,
    prefetcher: Prefetcher,
    layout: Layout,
    /// The targets at the latest update.
    targets: Vec<Anchor>,
    /// The targets when the layout was computed, with the distance that they may drift as padding.
    anchors: Vec<Anchor>,
    latest_shift: Option<Shift>,
    /// By the row and column of the top-left cell in the streamer's coordinates.
    chunks: BTreeMap<(i32, i32), Chunk>,
    free_indices: Vec<u32>,
    /// Steps that no budget defers, since the scene is inconsistent until they are done.
    urgent_steps: VecDeque<ViewStep>,
    /// The chunk of the latest step, if that was a load.
    loading_chunk: Option<Chunk>,
    budget: FrameBudget,
    /// The loads that this frame may still make regardless of its budget.
    unbudgeted_loads: u64,
}

impl ChunkView {
    /// A view with the world cell `origin` at scene cell (0, 0). It does not keep `world` alive.
    pub fn new(world: &Arc<World>, origin: Point) -> Self {
        Self {
            world: Arc::downgrade(world),
            streamer: Streamer::new(1, 1).expect("the chunk size is in range"),
            prefetcher: Prefetcher::default(),
            layout: Layout::new(get_period(world), origin.into()),
            targets: Vec::new(),
            anchors: Vec::new(),
            latest_shift: None,
            chunks: BTreeMap::new(),
            free_indices: Vec::new(),
            urgent_steps: VecDeque::new(),
            loading_chunk: None,
            budget: FrameBudget::default(),
            unbudgeted_loads: 0,
        }
    }

    /// Replaces the world with one of the same size, keeping every chunk and position. For a world
    /// of another size it also unloads every chunk, and keeps only the origin.
    pub fn set_world(&mut self, world: &Arc<World>) {
        self.world = Arc::downgrade(world);
        if get_period(world) != self.layout.period {
            self.layout.period = get_period(world);
            self.reset_origin(self.origin());
        }
    }

    /// Unloads every chunk, and puts the world cell `origin` at scene cell (0, 0).
    pub fn reset_origin(&mut self, origin: Point) {
        self.layout = Layout::new(self.layout.period, origin.into());
        (self.targets, self.anchors, self.latest_shift) = Default::default();
        self.unload_all();
    }

    /// Begins a frame, with each target's scene cell and the radius that its camera shows.
    ///
    /// After a shift, returns how far the first target moves, which may be (0, 0).
    pub fn update(&mut self, settings: &ViewSettings, targets: &[Target]) -> Result<Option<Point>> {
        check_target_count(targets.len())?;
        if settings.chunk_size != self.streamer.chunk_size() {
            let streamer = Streamer::new(settings.chunk_size, settings.chunk_size)?;
            self.unload_all();
            self.streamer = streamer;
        }
        self.targets = self.resolve_targets(settings, targets);
        self.latest_shift = self.plan_shift(settings).filter(|shift| !shift.is_identity());
        if let Some(shift) = self.latest_shift.clone() {
            self.apply_shift(&shift);
        }

        let to_world_target = |target: &Anchor| Target {
            cell: target.world_cell.to_point(),
            radius_x: target.radius.x as u32,
            radius_y: target.radius.y as u32,
        };
        let world_targets: Vec<Target> = self.targets.iter().map(to_world_target).collect();
        self.streamer.set_targets(&world_targets)?;
        if let Some(world) = self.world.upgrade() {
            // Prefetching only saves time later, so a platform without threads does without it.
            self.prefetcher.update(&world, &world_targets).ok();
        }
        let is_teleported = |target: &&Target| self.find_by_world_cell(target.cell).is_none();
        let teleport_count = world_targets.iter().filter(is_teleported).count() as u64;
        let chunks_per_target = MAX_FLUSH_CELLS.div_ceil(u64::from(settings.chunk_size).pow(2));
        self.unbudgeted_loads =
            u64::from(settings.flush_after_teleport) * teleport_count * chunks_per_target;
        self.loading_chunk = None;
        self.budget.begin_frame();
        Ok(self.latest_shift.as_ref().map(|_| self.get_displacement(targets[0].cell)))
    }

    /// How many cells the latest update moves an object that was at `scene_cell` before it.
    pub fn get_displacement(&self, scene_cell: Point) -> Point {
        let cell = Vector::from(scene_cell);
        let shifted = self.latest_shift.as_ref().map_or(cell, |shift| shift.map_scene_cell(cell));
        (shifted - cell).to_point()
    }

    /// Takes the next step, which counts as done. `elapsed_ms` is the time since the frame's update
    /// began. A frame gets at least one step, and every step if `budget_ms` is infinite.
    pub fn next_step(&mut self, elapsed_ms: f64, budget_ms: f64) -> ViewStep {
        self.loading_chunk = None;
        if let Some(step) = self.urgent_steps.pop_front() {
            return step;
        }
        let is_limited = self.unbudgeted_loads == 0 && budget_ms != f64::INFINITY;
        if is_limited && !self.budget.try_begin_step(elapsed_ms, budget_ms) {
            return if self.streamer.is_idle() { ViewStep::Idle } else { ViewStep::Deferred };
        }
        match self.streamer.next_step() {
            Some(streaming::Step::Load(rect)) => ViewStep::Load(self.load_chunk(rect)),
            Some(streaming::Step::Unload(rect)) => {
                let chunk = self.chunks.remove(&(rect.y, rect.x)).expect("the chunk is loaded");
                self.release_chunk(chunk)
            }
            None => ViewStep::Idle,
        }
    }

    /// Makes the next steps unload every chunk. The update after them loads the chunks again.
    pub fn unload_all(&mut self) {
        self.streamer.clear();
        for chunk in std::mem::take(&mut self.chunks).into_values() {
            let step = self.release_chunk(chunk);
            self.urgent_steps.push_back(step);
        }
    }

    /// The unwrapped world cell at scene cell (0, 0).
    pub fn origin(&self) -> Point {
        self.layout.origin.to_point()
    }

    /// The unwrapped world cell that `scene_cell` shows.
    pub fn to_world_cell(&self, scene_cell: Point) -> Point {
        (Vector::from(scene_cell) + self.layout.get_offset(scene_cell.into())).to_point()
    }

    /// The scene cell that shows `world_cell`, wrapped or not: in the chunk that the latest step
    /// loads if that contains it, and otherwise the copy that is nearest to a target.
    pub fn to_scene_cell(&self, world_cell: Point) -> Point {
        let cell = Vector::from(world_cell);
        let scene_cell = match self.loading_chunk.filter(|chunk| chunk.rect.contains(world_cell)) {
            Some(chunk) => cell - chunk.rect.corner().into() + chunk.position.into(),
            None => self.layout.find_scene_cell(cell, &self.targets),
        };
        scene_cell.to_point()
    }

    /// The loaded chunks, row by row.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk> {
        self.chunks.values().copied()
    }

    /// The loaded chunk that covers `scene_cell`.
    pub fn find_chunk(&self, scene_cell: Point) -> Option<Chunk> {
        self.find_by_world_cell(self.to_world_cell(scene_cell))
    }

    /// What to paint again after the world cells of `changed` have changed, in every period: each
    /// entry has a chunk's index, and the world cells and scene position of a part of that chunk.
    pub fn list_affected(&self, changed: Rect) -> Vec<Chunk> {
        let Vector { x: period_x, y: period_y } = self.layout.period;
        let find_part = |chunk: Chunk| {
            let periods = [period_x as u32, period_y as u32];
            let rect = streaming::find_affected_part(chunk.rect, changed, periods)?;
            let position =
                Vector::from(rect.corner() - chunk.rect.corner()) + chunk.position.into();
            Some(Chunk { rect, position: position.to_point(), ..chunk })
        };
        self.chunks().filter_map(find_part).collect()
    }

    fn find_by_world_cell(&self, Point { x, y }: Point) -> Option<Chunk> {
        let align = |at: i32| at.checked_sub(at.rem_euclid(self.streamer.chunk_size() as i32));
        self.chunks.get(&(align(y)?, align(x)?)).copied()
    }

    /// Maps targets to the world, and clamps their radii until they reach at most [`MAX_CHUNKS`].
    fn resolve_targets(&self, settings: &ViewSettings, targets: &[Target]) -> Vec<Anchor> {
        let compute_radius = |target: &Target, limit: u32| {
            let pad = |radius: u32| radius.min(settings.max_radius).saturating_add(settings.reach);
            Vector::new(pad(target.radius_x).min(limit), pad(target.radius_y).min(limit))
        };
        let count_chunks = |radius: Vector| {
            let count = |radius: i64| 2 * radius as u64 / u64::from(settings.chunk_size) + 2;
            count(radius.x) * count(radius.y)
        };
        let mut limit = MAX_SIDE;
        while targets.iter().map(|it| count_chunks(compute_radius(it, limit))).sum::<u64>()
            > MAX_CHUNKS
        {
            limit = limit * 3 / 4;
        }
        let resolve = |(index, target): (usize, &Target)| {
            let offset = match self.targets.get(index) {
                Some(previous) if self.layout.is_in_guard_band(target.cell.into()) => {
                    previous.offset
                }
                _ => self.layout.get_offset(target.cell.into()),
            };
            let world_cell = Vector::from(target.cell) + offset;
            Anchor { world_cell, offset, radius: compute_radius(target, limit) }
        };
        targets.iter().enumerate().map(resolve).collect()
    }

    /// Computes a new layout if a target has left the range that the current one allows it.
    fn plan_shift(&mut self, settings: &ViewSettings) -> Option<Shift> {
        let first = self.targets.first()?;
        let shift_distance = match settings.shift_distance {
            0 if !self.layout.has_regions() => return None,
            0 => i64::MAX,
            distance => distance.into(),
        };
        let Vector { x: period_x, y: period_y } = self.layout.period;
        let max_drift = (shift_distance / 8).min(period_x.min(period_y) / 8);
        // A chunk stays loaded for a margin of one chunk, and extends one chunk past that.
        let chunk_padding = Vector::splat(2 * settings.chunk_size);
        let is_in_range = |(target, anchor): (&Anchor, &Anchor)| {
            let drift = (target.world_cell - anchor.world_cell).abs();
            target.offset == anchor.offset
                && anchor.compute_excess(drift + target.radius + chunk_padding) <= 0
        };
        if settings.shift_distance != 0
            && first.scene_cell().abs().max_element() <= shift_distance
            && self.targets.len() == self.anchors.len()
            && self.targets.iter().zip(&self.anchors).all(is_in_range)
        {
            return None;
        }
        let padding = chunk_padding + Vector::splat(max_drift);
        let pad = |target: &Anchor| Anchor { radius: target.radius + padding, ..*target };
        let old_anchors: Vec<Anchor> = self.targets.iter().map(pad).collect();
        self.anchors.clone_from(&old_anchors);
        let new_layout = self.layout.rearrange(&mut self.anchors, shift_distance);
        let (old_layout, new_anchors) = (self.layout.clone(), self.anchors.clone());
        Some(Shift { old_layout, old_anchors, new_layout, new_anchors })
    }

    /// Moves each chunk with its target. A chunk that has none, or that a jump by whole periods
    /// would take off the chunk grid, is unloaded.
    fn apply_shift(&mut self, shift: &Shift) {
        self.layout = shift.new_layout.clone();
        for (target, anchor) in self.targets.iter_mut().zip(&shift.new_anchors) {
            *target = Anchor { radius: target.radius, ..*anchor };
        }
        let (chunk_size, mut moves) = (i64::from(self.streamer.chunk_size()), Vec::new());
        for ((y, x), chunk) in std::mem::take(&mut self.chunks) {
            let moved = shift.find_owner(chunk.position.into()).and_then(|(old, new)| {
                let jump = new.world_cell - old.world_cell;
                // In a world that one target sees twice, two chunks could then have the same `rect`.
                let may_jump = jump.x % chunk_size == 0
                    && jump.y % chunk_size == 0
                    && (new.radius + new.radius - self.layout.period).max_element() < 0;
                let corner = Vector::new(x, y) + jump;
                let (key, position) = (corner.to_point(), (corner - new.offset).to_point());
                let is_valid = (jump == Vector::default() || may_jump)
                    && !self.chunks.contains_key(&(key.y, key.x));
                is_valid.then_some(((key.y, key.x), Chunk { position, ..chunk }))
            });
            let Some((key, moved)) = moved else {
                let step = self.release_chunk(chunk);
                self.urgent_steps.push_back(step);
                continue;
            };
            self.chunks.insert(key, moved);
            moves.extend((moved != chunk).then_some(ViewStep::Move(moved)));
        }
        self.urgent_steps.extend(moves);
        self.streamer.reset_loaded(self.chunks.keys().map(|&(y, x)| Point::new(x, y)));
    }

    fn load_chunk(&mut self, rect: Rect) -> Chunk {
        let corner = Vector::from(rect.corner());
        let nearest =
            self.targets.iter().min_by_key(|it| it.compute_excess(corner - it.world_cell));
        let position = (corner - nearest.map_or(self.layout.origin, |it| it.offset)).to_point();
        self.unbudgeted_loads = self.unbudgeted_loads.saturating_sub(1);
        let index = self.free_indices.pop().unwrap_or(self.chunks.len() as u32);
        let chunk = Chunk { index, rect, position };
        self.chunks.insert((rect.y, rect.x), chunk);
        *self.loading_chunk.insert(chunk)
    }

    fn release_chunk(&mut self, chunk: Chunk) -> ViewStep {
        self.free_indices.push(chunk.index);
        ViewStep::Unload(chunk)
    }
}

fn get_period(world: &World) -> Vector {
    Vector::new(world.width(), world.height())
}
