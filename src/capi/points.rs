//! Tagged points
//!
//! A tagged point is a position for one of your game's objects, from a prefab's marker or from the
//! recipe's "points" setting.

use libc::{c_char, size_t};

use super::boundary::write_output_text;
use super::geometry::TwPoint;
use super::map::TwMap;
use super::rooms::{index_or_none, write_map_list};
use super::status::{TwStatus, catch_errors};
use crate::base::error::error;
use crate::map::{Map, TaggedPoint};

/// A position for one of the game's objects.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwTaggedPoint {
    /// The top-left cell of an agent whose side is the "clearance" setting.
    pub position: TwPoint,
    /// The index of its tag among the map's tags.
    pub tag: u32,
    /// The index of the room that contains it, or TW_NONE in a cave.
    pub room: i32,
}

impl From<TaggedPoint> for TwTaggedPoint {
    fn from(TaggedPoint { position, tag, room }: TaggedPoint) -> Self {
        Self { position: position.into(), tag, room: index_or_none(room) }
    }
}

/// Lists a map's tagged points.
///
/// - `points`: the prefabs' markers, then the scattered points in the order of the "points"
///   setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_points(
    map: TwMap,
    points: *mut TwTaggedPoint,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { write_map_list(map, Map::points, points, count, total, "points") }
}

/// Gets the number of distinct tags: the prefabs' marker characters, then the tags in "points".
/// Their indices depend on the recipe's settings, and not on its seed.
///
/// - `out`: the number of tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_tag_count(map: TwMap, out: *mut u32) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.query(out, |map| Ok(map.tags().len() as u32)) }
}

/// Writes a tag's name.
///
/// - `tag`: an index less than tw_map_tag_count().
/// - `text`: the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_tag(
    map: TwMap,
    tag: u32,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        map.read(|map| {
            let tags = map.tags();
            let missing =
                || error!(Argument, "`tag` is {tag}, but the map has {} tags", tags.len());
            let name = tags.get(tag as usize).ok_or_else(missing)?;
            // SAFETY: the module's contract.
            unsafe { write_output_text(name, text, count, total) }
        })
    })
}
