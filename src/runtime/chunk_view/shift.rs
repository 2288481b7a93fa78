//! How far each position in the scene moves when the layout changes.

use super::layout::{Anchor, Layout};
use super::vector::Vector;

/// One change of layout. The two lists hold the same targets, before and after it.
#[derive(Clone, Debug)]
pub struct Shift {
    pub old_layout: Layout,
    pub old_anchors: Vec<Anchor>,
    pub new_layout: Layout,
    pub new_anchors: Vec<Anchor>,
}

impl Shift {
    pub fn is_identity(&self) -> bool {
        self.old_layout == self.new_layout && self.old_anchors == self.new_anchors
    }

    /// The old and new anchor of the target that a scene cell moves with, if one is in range.
    pub fn find_owner(&self, scene_cell: Vector) -> Option<(Anchor, Anchor)> {
        let offset = self.old_layout.get_offset(scene_cell);
        let pairs = self.old_anchors.iter().copied().zip(self.new_anchors.iter().copied());
        let has_any_offset = self.old_layout.is_in_guard_band(scene_cell);
        let in_range = pairs.filter(|(old, _)| {
            (old.offset == offset || has_any_offset)
                && old.compute_excess(scene_cell - old.scene_cell()) <= 0
        });
        in_range.min_by_key(|(old, _)| (scene_cell - old.scene_cell()).abs().max_element())
    }

    /// The scene cell that shows, after the change, what `scene_cell` showed before it.
    pub fn map_scene_cell(&self, scene_cell: Vector) -> Vector {
        if let Some((old, new)) = self.find_owner(scene_cell) {
            return scene_cell + new.scene_cell() - old.scene_cell();
        }
        let (old_layout, new_layout) = (&self.old_layout, &self.new_layout);
        let world_cell = scene_cell + old_layout.get_offset(scene_cell);
        let is_in_range = |anchor: &Anchor| {
            anchor.compute_excess((world_cell - anchor.world_cell).shorten(new_layout.period)) <= 0
        };
        // With one target and no regions, the whole scene moves by one displacement.
        let has_one_frame = self.new_anchors.len() == 1 && !old_layout.has_regions();
        let was_in_region = old_layout.map_by_origin(world_cell) != scene_cell;
        if was_in_region || !has_one_frame && self.new_anchors.iter().any(is_in_range) {
            return new_layout.find_scene_cell(world_cell, &self.new_anchors);
        }
        let period_jump = self.new_anchors[0].world_cell - self.old_anchors[0].world_cell;
        new_layout.map_by_origin(world_cell + period_jump)
    }
}
