//! Settings with every supported shape: unions, nested objects, optionals and recursion.
//!
//! Their schema is tests/data/example-settings.schema.json, which the bindings' tests also use.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
use tilewright::map::Role;

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema, SmartDefault)]
pub struct ExampleSettings {
    /// The map's width in cells.
    #[schemars(range(min = 1, max = 1000))]
    #[default = 80]
    pub width: u32,
    /// The start's position. If null, the generator selects it.
    pub start: Option<Position>,
    /// How the agent moves.
    #[default(Movement { jump_height: 5, ..Movement::default() })]
    pub movement: Movement,
    /// The level's display name.
    #[schemars(length(max = 32))]
    pub title: Option<String>,
    /// The steps, in order.
    #[schemars(length(max = 8))]
    pub pipeline: Vec<Step>,
}

/// A cell.
#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    /// The column.
    #[schemars(range(min = 1, max = 999))]
    pub x: i32,
    /// The row.
    #[schemars(range(min = 1, max = 999))]
    pub y: i32,
}

/// The agent's jump.
#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema, SmartDefault)]
#[serde(default)]
pub struct Movement {
    /// The jump's height in cells.
    #[schemars(range(min = 0, max = 16))]
    #[default = 3]
    pub jump_height: u32,
    /// The jump's length in cells.
    #[schemars(range(min = 0, max = 16))]
    #[default = 4]
    pub jump_distance: u32,
}

/// One step of a pipeline.
#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Step {
    /// Floods part of the floor.
    Pools(Pools),
    /// Runs a cellular automaton.
    Automaton(Automaton),
    /// Mirrors the map.
    Mirror(Mirror),
    /// Runs another pipeline.
    Nested(Nested),
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StepOptions {
    /// The cells that the step may change. If null, all cells.
    #[serde(rename = "where")]
    pub condition: Option<Condition>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema, SmartDefault)]
#[serde(default)]
pub struct Pools {
    /// The terrain of the pools.
    #[schemars(length(max = 32))]
    #[default = "water"]
    pub terrain: String,
    /// The fraction of floor to flood.
    #[schemars(range(min = 0, max = 1))]
    #[default = 0.1]
    pub coverage: f64,
    /// The number of smoothing steps.
    #[schemars(range(min = 0, max = 4))]
    #[default = 2]
    pub steps: u32,
    #[serde(flatten)]
    pub options: StepOptions,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema, SmartDefault)]
#[serde(default)]
pub struct Automaton {
    /// The birth and survival counts.
    #[schemars(length(max = 64), extend("format" = "automaton_rule"))]
    #[default = "B5678/S45678"]
    pub rule: String,
    /// The number of steps.
    #[schemars(range(min = 0, max = 100))]
    #[default = 1]
    pub steps: u32,
    #[serde(flatten)]
    pub options: StepOptions,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mirror {
    /// Mirror top to bottom instead of left to right.
    pub vertical: bool,
    #[serde(flatten)]
    pub options: StepOptions,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Nested {
    /// The steps, in order.
    #[schemars(length(max = 8))]
    pub pipeline: Vec<Step>,
    #[serde(flatten)]
    pub options: StepOptions,
}

/// A set of cells.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Condition {
    /// The cells' terrains. If empty, any terrain.
    #[schemars(length(max = 8), inner(length(max = 32)))]
    pub terrains: Vec<String>,
    /// The roles of the cells' rooms. If empty, any role.
    #[schemars(length(max = 6))]
    pub roles: Vec<Role>,
    /// A rectangle that contains the cells.
    pub rect: Option<Rectangle>,
    /// The cells to exclude.
    pub not: Option<Box<Condition>>,
}

/// A rectangle of cells.
#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema, SmartDefault)]
#[serde(default)]
pub struct Rectangle {
    /// The left column.
    #[schemars(range(min = 0, max = 999))]
    pub x: u32,
    /// The top row.
    #[schemars(range(min = 0, max = 999))]
    pub y: u32,
    /// The width in cells.
    #[schemars(range(min = 1, max = 1000))]
    #[default = 10]
    pub width: u32,
    /// The height in cells.
    #[schemars(range(min = 1, max = 1000))]
    #[default = 10]
    pub height: u32,
}
