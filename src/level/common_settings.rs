//! The settings shared by caves and dungeons.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::steps::point_placement::{MAX_PLACEMENTS, Placement};

/// The settings that every level has.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct CommonSettings {
    /// The side of the square agent that must be able to walk through the level, in cells.
    #[schemars(range(min = 1, max = 8))]
    #[default = 1]
    pub clearance: u32,
    /// Tagged points to scatter over the floor, such as monsters and chests.
    #[schemars(length(max = MAX_PLACEMENTS))]
    pub points: Vec<Placement>,
    /// The maximum number of attempts before the build fails. Large maps get fewer.
    #[schemars(range(min = 1, max = 1000))]
    #[default = 100]
    pub attempts: u32,
    /// Record the map after each step of the build.
    pub stages: bool,
}
