//! The core's chunk view.

use tilewright::capi::TwChunkStep;
use tilewright::runtime::chunk_view::{ChunkView, ViewSettings, ViewStep};

use crate::prelude::*;
use crate::records::TilewrightChunk;
use crate::streamer::to_targets;
use crate::world::TilewrightWorld;

/// Keeps a world's chunks loaded around moving targets, at scene positions near the origin.
///
/// [TilewrightWorldView] is built on it; use it yourself to draw chunks in another way. A scene
/// cell is a position divided by the tile size.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightChunkView {
    /// The chunk of the latest step, or `null`.
    #[var(no_set)]
    chunk: Option<Gd<TilewrightChunk>>,
    view: ChunkView,
    has_failed: bool,
}

#[godot_api]
impl TilewrightChunkView {
    /// Creates a view with the world cell `origin` at scene cell (0, 0).
    #[func]
    fn create(world: Option<Gd<TilewrightWorld>>, origin: Vector2i) -> CallResult<Gd<Self>> {
        let view = ChunkView::new(&require(world, "world")?.bind().world, to_point(origin));
        Ok(Gd::from_object(Self { chunk: None, view, has_failed: false }))
    }

    /// Replaces the world. One of another size unloads every chunk.
    #[func]
    fn set_world(&mut self, world: Option<Gd<TilewrightWorld>>) -> CallResult<()> {
        Ok(require(world, "world").map(|world| self.view.set_world(&world.bind().world))?)
    }

    /// Begins a frame, with each target's scene cell and the cells that it needs on each side.
    /// Returns whether there was a shift; a `shift_distance` of 0 disables shifts. Invalid
    /// arguments are reported once, and not in every frame.
    #[func]
    fn update(
        &mut self,
        cells: Array<Vector2i>,
        radii: Array<Vector2i>,
        chunk_size: i64,
        shift_distance: i64,
    ) -> bool {
        let mut update = || -> Result<_> {
            let settings = ViewSettings {
                chunk_size: narrow(chunk_size, "chunk_size")?,
                shift_distance: narrow(shift_distance, "shift_distance")?,
                reach: 0,
                max_radius: u32::MAX,
                flush_after_teleport: true,
            };
            self.view.update(&settings, &to_targets(&cells, &radii)?)
        };
        let result = update();
        let had_failed = std::mem::replace(&mut self.has_failed, result.is_err());
        (result.is_ok() || !had_failed) && log_error(result).flatten().is_some()
    }

    /// Takes the next step for [member chunk], and returns its `Tilewright.STREAM_` constant.
    /// `elapsed_ms` is the time since [method update]. A frame gets at least one step.
    #[func]
    fn take_step(&mut self, elapsed_ms: f64, budget_ms: f64) -> u32 {
        let step = self.view.next_step(elapsed_ms, budget_ms);
        let TwChunkStep { action, chunk } = step.into();
        let has_chunk = !matches!(step, ViewStep::Idle | ViewStep::Deferred);
        self.chunk = has_chunk.then(|| TilewrightChunk::wrap(chunk));
        action
    }

    /// The cells by which the latest [method update] moves an object that was at `scene_cell`.
    #[func]
    fn get_displacement(&self, scene_cell: Vector2i) -> Vector2i {
        to_vector(self.view.get_displacement(to_point(scene_cell)))
    }

    /// The unwrapped world cell that `scene_cell` shows.
    #[func]
    fn get_world_cell(&self, scene_cell: Vector2i) -> Vector2i {
        to_vector(self.view.to_world_cell(to_point(scene_cell)))
    }

    /// The scene cell of `world_cell`: in the chunk that is being loaded, or nearest to a target.
    #[func]
    fn get_scene_cell(&self, world_cell: Vector2i) -> Vector2i {
        to_vector(self.view.to_scene_cell(to_point(world_cell)))
    }

    /// The unwrapped world cell at scene cell (0, 0).
    #[func]
    fn get_origin(&self) -> Vector2i {
        to_vector(self.view.origin())
    }

    /// Unloads every chunk, and puts the world cell `origin` at scene cell (0, 0).
    #[func]
    fn reset_origin(&mut self, origin: Vector2i) {
        self.view.reset_origin(to_point(origin));
    }

    /// Makes the next steps unload every chunk.
    #[func]
    fn unload_all(&mut self) {
        self.view.unload_all();
    }

    /// The loaded chunks, row by row.
    #[func]
    fn get_chunks(&self) -> Array<Gd<TilewrightChunk>> {
        self.view.chunks().map(TilewrightChunk::wrap).collect()
    }

    /// The parts of chunks to paint again after the world cells of `changed` have changed.
    #[func]
    fn get_affected(&self, changed: Rect2i) -> CallResult<Array<Gd<TilewrightChunk>>> {
        Ok(self
            .view
            .list_affected(to_rect(changed)?)
            .into_iter()
            .map(TilewrightChunk::wrap)
            .collect())
    }
}
