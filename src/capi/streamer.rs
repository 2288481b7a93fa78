//! Streamers
//!
//! A streamer plans which chunks to load and unload around moving targets, for any grid. To show a
//! world, a chunk view adds a time budget and origin shifting.

use std::sync::Mutex;

use libc::size_t;

use super::aliases::Nullable;
use super::boundary::{check_output, read_input, read_input_slice, write_output_list};
use super::geometry::{TwPoint, TwRect};
use super::handles::HandleTable;
use super::library_pin;
use super::status::{TwStatus, catch_errors};
use super::world::TwWorld;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::lock::ignore_poison;
use crate::runtime::prefetcher::Prefetcher;
use crate::runtime::streaming::{Step, Streamer, Target, check_target_count};

static STREAMERS: HandleTable<Mutex<(Streamer, Prefetcher)>> = HandleTable::new("streamer");

/// What to do with a chunk.
pub type TwStreamAction = u32;

/// Stream action: there is nothing to do.
pub const TW_STREAM_IDLE: TwStreamAction = 0;
/// Stream action: load the chunk.
pub const TW_STREAM_LOAD: TwStreamAction = 1;
/// Stream action: unload the chunk.
pub const TW_STREAM_UNLOAD: TwStreamAction = 2;
/// Stream action, from a chunk view only: move the chunk to its `position`.
pub const TW_STREAM_MOVE: TwStreamAction = 3;
/// Stream action, from a chunk view only: steps remain, but the frame's time budget is spent.
pub const TW_STREAM_DEFERRED: TwStreamAction = 4;

/// Plans which square chunks to load and unload around moving targets. It holds no tiles, and its
/// coordinates never wrap.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwStreamer {
    /// 0 is never valid.
    pub id: u32,
}

impl TwStreamer {
    fn with<T>(self, operation: impl FnOnce(&mut Streamer) -> T) -> Result<T> {
        Ok(operation(&mut ignore_poison(STREAMERS.get(self.id)?.lock()).0))
    }

    /// The body of a function that lists rectangles.
    unsafe fn list(
        self,
        rects: *mut TwRect,
        count: size_t,
        total: *mut size_t,
        list: &dyn Fn(&Streamer) -> Result<Vec<Rect>>,
    ) -> TwStatus {
        catch_errors(|| {
            let list = self.with(|streamer| list(streamer))??;
            // SAFETY: the module's contract.
            unsafe { write_output_list(&list, rects, count, total, "rects") }
        })
    }
}

/// A position that needs the chunks around it, such as a camera.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwStreamTarget {
    /// The cell that it is on.
    pub cell: TwPoint,
    /// How many cells it needs to its left and right.
    pub radius_x: u32,
    /// How many cells it needs above and below it.
    pub radius_y: u32,
}

/// Converts the caller's targets. With a `count` of 0, `targets` may be null.
pub(super) unsafe fn read_targets(
    targets: *const TwStreamTarget,
    count: size_t,
) -> Result<Vec<Target>> {
    check_target_count(count)?;
    let targets = match count {
        0 => &[],
        // SAFETY: the module's contract.
        _ => unsafe { read_input_slice(targets, count, "targets") }?,
    };
    let convert = |&TwStreamTarget { cell, radius_x, radius_y }| Target {
        cell: Point::new(cell.x, cell.y),
        radius_x,
        radius_y,
    };
    Ok(targets.iter().map(convert).collect())
}

/// An action, and the chunk that it applies to.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwStreamStep {
    /// What to do.
    pub action: TwStreamAction,
    /// The chunk's cells. Its x and y are multiples of the chunk size.
    pub rect: TwRect,
}

/// Creates a streamer with no targets.
///
/// - `chunk_size`: the side of a chunk, from 1 to 4096 cells.
/// - `margin`: how many cells beyond every target's radius a chunk must be before it is unloaded;
///   any value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_streamer_new(
    chunk_size: u32,
    margin: u32,
    out: *mut TwStreamer,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        let streamer = Streamer::new(chunk_size, margin)?;
        let id = STREAMERS.insert(Mutex::new((streamer, Prefetcher::default())));
        out.write(TwStreamer { id });
        Ok(())
    })
}

/// Replaces the targets. Call it every frame.
///
/// - `targets`: at most 256, which together need at most 65536 chunks. With a `count` of 0 it may
///   be NULL, and every chunk is to be unloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_streamer_set_targets(
    streamer: TwStreamer,
    targets: Nullable<*const TwStreamTarget>,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let targets = unsafe { read_targets(targets, count) }?;
        streamer.with(|streamer| streamer.set_targets(&targets))?
    })
}

/// Generates a world's tiles beyond the targets in the background, so that loading its chunks only
/// copies them. Call it every frame, after tw_streamer_set_targets(). It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn tw_streamer_prefetch(streamer: TwStreamer, world: TwWorld) -> TwStatus {
    catch_errors(|| {
        let shared = STREAMERS.get(streamer.id)?;
        let (streamer, prefetcher) = &mut *ignore_poison(shared.lock());
        library_pin::pin_and_run(|| prefetcher.update(&world.get()?, streamer.targets()))
    })
}

/// Takes the next step, which then counts as done. Loads come nearest first, and alternate with
/// unloads. Call it until the action is TW_STREAM_IDLE, or the frame's time budget is spent.
///
/// - `out`: the step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_streamer_next(
    streamer: TwStreamer,
    out: *mut TwStreamStep,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(match streamer.with(Streamer::next_step)? {
            Some(Step::Load(rect)) => TwStreamStep { action: TW_STREAM_LOAD, rect: rect.into() },
            Some(Step::Unload(rect)) => {
                TwStreamStep { action: TW_STREAM_UNLOAD, rect: rect.into() }
            }
            None => TwStreamStep { action: TW_STREAM_IDLE, rect: TwRect::default() },
        });
        Ok(())
    })
}

/// Lists the chunks that are still to be loaded.
///
/// - `rects`: each chunk's cells, nearest first; at most 65536.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_streamer_pending(
    streamer: TwStreamer,
    rects: *mut TwRect,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { streamer.list(rects, count, total, &|streamer| Ok(streamer.pending().collect())) }
}

/// Lists the chunks that are loaded.
///
/// - `rects`: each chunk's cells, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_streamer_loaded(
    streamer: TwStreamer,
    rects: *mut TwRect,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { streamer.list(rects, count, total, &|streamer| Ok(streamer.loaded().collect())) }
}

/// Lists what to autotile again after some cells have changed.
///
/// - `changed`: the cells that have changed; any rectangle.
/// - `period_x`, `period_y`: the size in cells of a world that wraps, to cover every period of it;
///   or 0.
/// - `rects`: the affected part of each loaded chunk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_streamer_affected(
    streamer: TwStreamer,
    changed: *const TwRect,
    period_x: u32,
    period_y: u32,
    rects: *mut TwRect,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe {
        streamer.list(rects, count, total, &|streamer| {
            Ok(streamer.affected(read_input(changed, "changed")?.into(), period_x, period_y))
        })
    }
}

/// Removes all chunks and targets without producing unload steps, for when you have removed the
/// chunks yourself.
#[unsafe(no_mangle)]
pub extern "C" fn tw_streamer_clear(streamer: TwStreamer) -> TwStatus {
    catch_errors(|| streamer.with(Streamer::clear))
}

/// Frees a streamer.
#[unsafe(no_mangle)]
pub extern "C" fn tw_streamer_free(streamer: TwStreamer) -> TwStatus {
    catch_errors(|| STREAMERS.remove(streamer.id).map(drop))
}
