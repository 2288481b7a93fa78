//! Level generators, and the pipeline and steps that they share.

pub mod cave;
pub mod dungeon;

mod common_settings;
mod context;
mod pipeline;
mod steps;

use common_settings::CommonSettings;
use context::BuildContext;
use pipeline::Candidate;
pub use pipeline::{LevelGenerator, build_level, get_min_size};
pub use steps::pins::Pins;
