//! The imports of every class.

pub use godot::prelude::*;
pub use tilewright::Result;

pub use crate::convert::*;
pub use crate::engine_classes::{Image, TileMapLayer, TileSet};
pub use crate::error::{CallResult, argument_error, log_error};
