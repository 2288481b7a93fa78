//! The chunk planner.

use tilewright::capi::{TW_STREAM_IDLE, TW_STREAM_LOAD, TW_STREAM_UNLOAD};
use tilewright::runtime::prefetcher::Prefetcher;
use tilewright::runtime::streaming::{Step, Streamer, Target};

use crate::prelude::*;
use crate::world::TilewrightWorld;

/// Plans which square chunks to load and unload around moving targets.
///
/// It holds no tiles, and its coordinates never wrap. For a world, see [TilewrightChunkView].
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightStreamer {
    /// The cells of the chunk that [method next] last returned.
    #[var(no_set)]
    rect: Rect2i,
    streamer: Streamer,
    prefetcher: Prefetcher,
}

pub fn to_targets(cells: &Array<Vector2i>, radii: &Array<Vector2i>) -> Result<Vec<Target>> {
    if cells.len() != radii.len() {
        return Err(argument_error("`cells` and `radii` must have the same size"));
    }
    let to_target = |(cell, radius)| {
        let (radius_x, radius_y) = to_size(radius, "radii")?;
        Ok(Target { cell: to_point(cell), radius_x, radius_y })
    };
    cells.iter_shared().zip(radii.iter_shared()).map(to_target).collect()
}

#[godot_api]
impl TilewrightStreamer {
    /// Creates a streamer. A chunk stays loaded until it is `margin` cells beyond every radius.
    #[func]
    fn create(chunk_size: i64, margin: i64) -> CallResult<Gd<Self>> {
        let streamer = Streamer::new(narrow(chunk_size, "chunk_size")?, narrow(margin, "margin")?)?;
        let (rect, prefetcher) = Default::default();
        Ok(Gd::from_object(Self { rect, streamer, prefetcher }))
    }

    /// Replaces the targets: the cell of each, and how many cells each needs on either side.
    #[func]
    fn set_targets(&mut self, cells: Array<Vector2i>, radii: Array<Vector2i>) -> CallResult<()> {
        Ok(self.streamer.set_targets(&to_targets(&cells, &radii)?)?)
    }

    /// Generates a world's land beyond the targets in the background, so that loading its chunks
    /// only copies them. Call it every frame, after [method set_targets].
    #[func]
    fn prefetch(&mut self, world: Option<Gd<TilewrightWorld>>) -> CallResult<()> {
        let world = require(world, "world")?;
        Ok(self.prefetcher.update(&world.bind().world, self.streamer.targets())?)
    }

    /// Takes the next step, which counts as done: one of the `Tilewright.STREAM_` constants, for
    /// the chunk in [member rect]. Loads come nearest first, and take turns with unloads.
    #[func]
    fn next(&mut self) -> i64 {
        let (action, rect) = match self.streamer.next_step() {
            Some(Step::Load(rect)) => (TW_STREAM_LOAD, to_rect2i(rect)),
            Some(Step::Unload(rect)) => (TW_STREAM_UNLOAD, to_rect2i(rect)),
            None => (TW_STREAM_IDLE, Rect2i::default()),
        };
        self.rect = rect;
        action.into()
    }

    /// The chunks that are still to be loaded, nearest first.
    #[func]
    fn get_pending(&self) -> Array<Rect2i> {
        self.streamer.pending().map(to_rect2i).collect()
    }

    /// The chunks that are loaded, row by row.
    #[func]
    fn get_loaded(&self) -> Array<Rect2i> {
        self.streamer.loaded().map(to_rect2i).collect()
    }

    /// The part of each loaded chunk to tile again after the cells of `changed` have changed.
    /// `period` is the size of a world that wraps, to cover every period of it.
    #[func]
    fn get_affected(
        &self,
        changed: Rect2i,
        #[opt(default = Vector2i::ZERO)] period: Vector2i,
    ) -> CallResult<Array<Rect2i>> {
        let (changed, (period_x, period_y)) = (to_rect(changed)?, to_size(period, "period")?);
        Ok(self.streamer.affected(changed, period_x, period_y).into_iter().map(to_rect2i).collect())
    }

    /// Forgets all chunks and targets, without any step.
    #[func]
    fn clear(&mut self) {
        self.streamer.clear();
    }
}
