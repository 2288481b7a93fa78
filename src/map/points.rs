//! Tagged points: prefabs' markers, and what the `points` setting scatters.

use serde::Serialize;

use super::Map;
use crate::base::geometry::Point;

/// A position for a game object, such as a monster or a chest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TaggedPoint {
    /// The top-left cell of an agent of side `clearance`.
    pub position: Point,
    /// The index of its tag in [`Map::tags`].
    pub tag: u32,
    /// The index of the room that contains it, or `None` in a cave.
    pub room: Option<u32>,
}

impl Map {
    /// The prefabs' markers, then the scattered points in the order of the `points` setting.
    pub fn points(&self) -> &[TaggedPoint] {
        &self.points
    }

    /// Each tag of the recipe, once: the prefabs' marker characters, then the tags in `points`.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// The tag of one of this map's points.
    pub fn tag_of(&self, point: &TaggedPoint) -> &str {
        self.tags.get(point.tag as usize).map_or("", String::as_str)
    }
}

/// Returns the index of `tag` in `tags`, appending it if it is new.
pub(crate) fn intern_tag(tags: &mut Vec<String>, tag: &str) -> u32 {
    tags.iter().position(|known| known == tag).unwrap_or_else(|| {
        tags.push(tag.into());
        tags.len() - 1
    }) as u32
}
