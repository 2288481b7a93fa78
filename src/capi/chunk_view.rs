//! Chunk views
//!
//! A chunk view keeps a world's chunks loaded around moving targets, within a time budget, at scene
//! positions near the origin. A scene cell is an engine position divided by the tile size. Each
//! frame, call tw_chunk_view_update(), move your objects if it reports a shift, and then perform
//! each tw_chunk_view_take_step().

use std::sync::Mutex;

use libc::size_t;

use super::aliases::{Nullable, TwFlag};
use super::boundary::{check_output, read_input, write_output_list};
use super::geometry::{TwPoint, TwRect};
use super::handles::HandleTable;
use super::library_pin;
use super::status::{TwStatus, catch_errors};
use super::streamer::*;
use super::world::TwWorld;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::lock::ignore_poison;
use crate::runtime::chunk_view::{Chunk, ChunkView, ViewSettings, ViewStep};

static CHUNK_VIEWS: HandleTable<Mutex<ChunkView>> = HandleTable::new("view");

/// The usual `max_radius` of a chunk view, in cells.
pub const TW_DEFAULT_MAX_RADIUS: u32 = 512;

/// The chunks that a scene shows of one world. It holds no tiles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwChunkView {
    /// 0 is never valid.
    pub id: u32,
}

impl TwChunkView {
    fn with<T>(self, operation: impl FnOnce(&mut ChunkView) -> T) -> Result<T> {
        let shared = CHUNK_VIEWS.get(self.id)?;
        let mut view = ignore_poison(shared.lock());
        Ok(operation(&mut view))
    }

    /// The body of a function that writes one result to `out`.
    unsafe fn query<T: Copy>(
        self,
        out: *mut T,
        operation: impl FnOnce(&mut ChunkView) -> T,
    ) -> TwStatus {
        catch_errors(|| {
            // SAFETY: the module's contract.
            let out = unsafe { check_output(out, "out") }?;
            out.write(self.with(operation)?);
            Ok(())
        })
    }
}

/// How a chunk view streams.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwChunkViewSettings {
    /// The side of a chunk, from 1 to 4096 cells. A change reloads every chunk.
    pub chunk_size: u32,
    /// The cells to load beyond each target's radius.
    pub reach: u32,
    /// The zoom limit: each target's radius is clamped to this many cells.
    pub max_radius: u32,
    /// How many cells a target may be from the scene's origin before a shift. 0 disables shifts.
    pub shift_distance: u32,
    /// Whether a frame that begins with no chunk under a target loads up to 65,536 cells for it,
    /// regardless of its time budget.
    pub flush_after_teleport: TwFlag,
}

/// Whether an update moves the objects in the scene.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwSceneShift {
    /// Whether any object must move.
    pub is_shifted: TwFlag,
    /// How many cells the first target moves. With one target, every object moves this far.
    pub displacement: TwPoint,
}

/// A loaded chunk, or a part of one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwChunk {
    /// A small array index, which a later chunk reuses once this one is unloaded.
    pub index: u32,
    /// The world cells that it shows, unwrapped. They are the same from load to unload.
    pub rect: TwRect,
    /// The scene cell of its top-left corner.
    pub position: TwPoint,
}

impl From<Chunk> for TwChunk {
    fn from(Chunk { index, rect, position }: Chunk) -> Self {
        Self { index, rect: rect.into(), position: position.into() }
    }
}

/// An action, and the chunk that it applies to.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwChunkStep {
    /// What to do.
    pub action: TwStreamAction,
    /// All zeros for TW_STREAM_IDLE and TW_STREAM_DEFERRED.
    pub chunk: TwChunk,
}

impl From<ViewStep> for TwChunkStep {
    fn from(step: ViewStep) -> Self {
        let (action, chunk) = match step {
            ViewStep::Idle => (TW_STREAM_IDLE, Chunk::default()),
            ViewStep::Load(chunk) => (TW_STREAM_LOAD, chunk),
            ViewStep::Unload(chunk) => (TW_STREAM_UNLOAD, chunk),
            ViewStep::Move(chunk) => (TW_STREAM_MOVE, chunk),
            ViewStep::Deferred => (TW_STREAM_DEFERRED, Chunk::default()),
        };
        Self { action, chunk: chunk.into() }
    }
}

/// Creates a view of a world. It does not keep the world alive.
///
/// - `origin_x`: the world column at scene cell (0, 0); any value.
/// - `origin_y`: the world row there; any value.
/// - `out`: the view, to free with tw_chunk_view_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_new(
    world: TwWorld,
    origin_x: i32,
    origin_y: i32,
    out: *mut TwChunkView,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        let view = ChunkView::new(&world.get()?, Point::new(origin_x, origin_y));
        out.write(TwChunkView { id: CHUNK_VIEWS.insert(Mutex::new(view)) });
        Ok(())
    })
}

/// Replaces the view's world, keeping its origin. If the size differs, every chunk is unloaded.
#[unsafe(no_mangle)]
pub extern "C" fn tw_chunk_view_set_world(view: TwChunkView, world: TwWorld) -> TwStatus {
    catch_errors(|| world.get().and_then(|world| view.with(|view| view.set_world(&world))))
}

/// Begins a frame: plans its steps, shifts the scene if needed, and prefetches in the background.
///
/// - `settings`: they may differ at every update.
/// - `targets`: at most 256, in scene cells, each with the radius that its camera shows. With a
///   `count` of 0 it may be NULL, and every chunk is to be unloaded.
/// - `out`: whether to move your objects by tw_chunk_view_get_displacement().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_update(
    view: TwChunkView,
    settings: *const TwChunkViewSettings,
    targets: Nullable<*const TwStreamTarget>,
    count: size_t,
    out: *mut TwSceneShift,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (settings, targets, out) = unsafe {
            (
                read_input(settings, "settings")?,
                read_targets(targets, count)?,
                check_output(out, "out")?,
            )
        };
        let settings = ViewSettings {
            chunk_size: settings.chunk_size,
            reach: settings.reach,
            max_radius: settings.max_radius,
            shift_distance: settings.shift_distance,
            flush_after_teleport: settings.flush_after_teleport != 0,
        };
        let shift =
            view.with(|view| library_pin::pin_and_run(|| view.update(&settings, &targets)))??;
        let displacement = shift.unwrap_or_default().into();
        out.write(TwSceneShift { is_shifted: shift.is_some().into(), displacement });
        Ok(())
    })
}

/// Gets how far the latest update moves an object, or a target.
///
/// - `x`: the object's scene column before that update; any value.
/// - `y`: its scene row; any value.
/// - `out`: the displacement, in cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_get_displacement(
    view: TwChunkView,
    x: i32,
    y: i32,
    out: *mut TwPoint,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { view.query(out, |view| view.get_displacement(Point::new(x, y)).into()) }
}

/// Takes the next step, which counts as done. Call it until the action is TW_STREAM_IDLE or
/// TW_STREAM_DEFERRED. A shift's unloads come first, then its moves, and neither is ever deferred.
///
/// - `elapsed_ms`: the milliseconds since this frame's update began.
/// - `budget_ms`: the milliseconds that the frame may take, or infinity. It gets at least one step.
/// - `out`: the step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_take_step(
    view: TwChunkView,
    elapsed_ms: f64,
    budget_ms: f64,
    out: *mut TwChunkStep,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { view.query(out, |view| view.next_step(elapsed_ms, budget_ms).into()) }
}

/// Makes the next steps unload every chunk. The update after them loads the chunks again.
#[unsafe(no_mangle)]
pub extern "C" fn tw_chunk_view_unload_all(view: TwChunkView) -> TwStatus {
    catch_errors(|| view.with(ChunkView::unload_all))
}

/// Makes the next steps unload every chunk, and chooses the world cell at scene cell (0, 0).
///
/// - `origin_x`: the world column; any value.
/// - `origin_y`: the world row; any value.
#[unsafe(no_mangle)]
pub extern "C" fn tw_chunk_view_reset_origin(
    view: TwChunkView,
    origin_x: i32,
    origin_y: i32,
) -> TwStatus {
    catch_errors(|| view.with(|view| view.reset_origin(Point::new(origin_x, origin_y))))
}

/// Gets the world cell that a scene cell shows. That of (0, 0) is the view's origin.
///
/// - `x`: the scene column; any value.
/// - `y`: the scene row; any value.
/// - `out`: the world cell, unwrapped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_get_world_cell(
    view: TwChunkView,
    x: i32,
    y: i32,
    out: *mut TwPoint,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { view.query(out, |view| view.to_world_cell(Point::new(x, y)).into()) }
}

/// Gets the scene cell that shows a world cell: in the chunk that the latest step loads if that
/// contains it, and otherwise the copy that is nearest to a target.
///
/// - `x`: the world column, wrapped or not.
/// - `y`: the world row, wrapped or not.
/// - `out`: the scene cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_get_scene_cell(
    view: TwChunkView,
    x: i32,
    y: i32,
    out: *mut TwPoint,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { view.query(out, |view| view.to_scene_cell(Point::new(x, y)).into()) }
}

/// Lists the loaded chunks.
///
/// - `chunks`: the chunks, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_list_chunks(
    view: TwChunkView,
    chunks: *mut TwChunk,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let loaded: Vec<Chunk> = view.with(|view| view.chunks().collect())?;
        // SAFETY: the module's contract.
        unsafe { write_output_list(&loaded, chunks, count, total, "chunks") }
    })
}

/// Lists what to paint again after an edit, in every loaded period of the world.
///
/// - `changed`: the world cells that have changed, wrapped or not.
/// - `chunks`: for each affected chunk, its index and the part of it to paint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_chunk_view_list_affected(
    view: TwChunkView,
    changed: *const TwRect,
    chunks: *mut TwChunk,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let changed = unsafe { read_input(changed, "changed") }?;
        let parts = view.with(|view| view.list_affected(changed.into()))?;
        // SAFETY: the module's contract.
        unsafe { write_output_list(&parts, chunks, count, total, "chunks") }
    })
}

/// Frees a chunk view.
#[unsafe(no_mangle)]
pub extern "C" fn tw_chunk_view_free(view: TwChunkView) -> TwStatus {
    catch_errors(|| CHUNK_VIEWS.remove(view.id).map(drop))
}

const _: () = assert!(TW_DEFAULT_MAX_RADIUS == crate::runtime::chunk_view::DEFAULT_MAX_RADIUS);
