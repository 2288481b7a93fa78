//! Tracks the layers that show a map or a grid, so that its changes are painted on them. A cell of
//! a layer belongs to whatever painted it last.

mod layer_rect;

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use layer_rect::{LayerRect, set_cells};
use tilewright::Rect;
use tilewright::autotile::{NO_TILE, Terrains, TileBuffer, TileChange};

use crate::prelude::*;
use crate::tileset::TilewrightTileset;

/// No two regions overlap.
static REGIONS: Mutex<Vec<Region>> = Mutex::new(Vec::new());

/// A rectangle of a layer's cells that a painting still owns.
#[derive(Clone, Copy)]
struct Region {
    painting_id: u64,
    layer: InstanceId,
    rect: Rect2i,
}

/// The result of one `paint` call.
struct Painting {
    id: u64,
    layer: InstanceId,
    tileset: Gd<TilewrightTileset>,
    cells: LayerRect,
    buffer: TileBuffer,
}

impl Drop for Painting {
    fn drop(&mut self) {
        lock_regions().retain(|region| region.painting_id != self.id);
    }
}

/// The paintings of one map or grid. `source` is its terrains and its variant seed.
#[derive(Default)]
pub struct Paintings(Vec<Painting>);

impl Paintings {
    /// Draws each cell of `rect`, or of all the terrains, at its own coordinates plus `offset`.
    pub fn paint(
        &mut self,
        (terrains, seed): (Terrains, i64),
        layer: TileMapLayer,
        tileset: Option<Gd<TilewrightTileset>>,
        rect: Rect2i,
        offset: Vector2i,
    ) -> CallResult<()> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (mut layer, tileset) = (layer.into_object()?, require(tileset, "tileset")?);
        let bound = tileset.bind();
        let rect = to_rect_or(rect, bound.tileset.bounds(&terrains))?;
        let cells = LayerRect::new(rect, offset)?;
        let tiles = bound.tileset.to_tiles(&terrains, seed.cast_unsigned(), rect)?;
        let buffer = TileBuffer::from_tiles(rect, tiles)?;
        bound.paint(&mut layer, cells, buffer.tiles())?;
        drop(bound);
        let (id, layer) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), layer.instance_id());
        let visible_ids: HashSet<_> = lock_regions().iter().map(|it| it.painting_id).collect();
        self.0.retain(|it| visible_ids.contains(&it.id) && it.layer.lookup_validity());
        self.0.push(Painting { id, layer, tileset, cells, buffer });
        lock_regions().push(Region { painting_id: id, layer, rect: to_rect2i(cells.0) });
        Ok(())
    }

    /// Sets the tiles that differ after a change to the cells of `changed`.
    pub fn update(&mut self, (terrains, seed): (Terrains, i64), changed: Rect) -> Result<()> {
        for painting in &mut self.0 {
            let Ok(mut layer) = Gd::try_from_instance_id(painting.layer) else { continue };
            let tileset = painting.tileset.bind();
            painting.buffer.draw_terrains(
                &tileset.tileset,
                &terrains,
                seed.cast_unsigned(),
                Some(changed),
            )?;
            if painting.buffer.change_count() == 0 {
                continue;
            }
            let regions = Vec::from_iter(
                lock_regions().iter().filter(|it| it.painting_id == painting.id).map(|it| it.rect),
            );
            let changes = painting.buffer.take_changes();
            let tiles = changes
                .map(|TileChange { cell_index, tile }| (painting.cells.get_cell(cell_index), tile));
            let is_owned = |&(cell, _): &_| regions.iter().any(|rect| rect.contains_point(cell));
            set_cells(&mut layer, &tileset.atlas, tiles.filter(is_owned));
        }
        Ok(())
    }

    /// As [`Paintings::update`], but also restores the cells that other code has set.
    pub fn repaint(&mut self, source: (Terrains, i64), changed: Rect2i) -> CallResult<()> {
        let (bounds, wraps) = (source.0.bounds(), source.0.wraps());
        let changed = to_rect_or(changed, bounds)?;
        for Painting { tileset, buffer, .. } in &mut self.0 {
            for rect in tileset.bind().tileset.affected(bounds, wraps, changed)? {
                // A cell is dirty once it has had two different tiles.
                for tile in [0, NO_TILE] {
                    buffer.draw(rect, |part| Ok(vec![tile; part.area() as usize]))?;
                }
            }
        }
        Ok(self.update(source, changed)?)
    }
}

/// Takes the cells of `rect`, or all of a layer, from the paintings that own them.
pub fn release_cells(layer: InstanceId, rect: Option<Rect2i>) {
    let (mut regions, mut remainders) = (lock_regions(), Vec::new());
    regions.retain(|region| {
        let overlap = region.rect.intersect(rect.unwrap_or(region.rect));
        let Some(overlap) = overlap.filter(|_| region.layer == layer) else { return true };
        remainders
            .extend(subtract_rect(region.rect, overlap).map(|rect| Region { rect, ..*region }));
        false
    });
    regions.append(&mut remainders);
}

/// The rest of `outer`, as up to four rectangles.
fn subtract_rect(outer: Rect2i, inner: Rect2i) -> impl Iterator<Item = Rect2i> {
    let (start, from, to, end) = (outer.position, inner.position, inner.end(), outer.end());
    let sides = [
        (start, Vector2i::new(end.x, from.y)),
        (Vector2i::new(start.x, from.y), Vector2i::new(from.x, to.y)),
        (Vector2i::new(to.x, from.y), Vector2i::new(end.x, to.y)),
        (Vector2i::new(start.x, to.y), end),
    ];
    let rects = sides.into_iter().map(|(corner, end)| Rect2i::new(corner, end - corner));
    rects.filter(|rect| rect.has_area())
}

fn lock_regions() -> MutexGuard<'static, Vec<Region>> {
    REGIONS.lock().unwrap_or_else(PoisonError::into_inner)
}
