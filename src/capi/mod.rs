//! The C API. It checks and converts arguments, and holds no generation logic.
//!
//! # Safety
//!
//! Every function has the same contract: each pointer is null or valid for its stated count,
//! for the duration of the call, and each text ends in NUL.

#![expect(unsafe_code, reason = "this is the C boundary")]
#![expect(
    clippy::missing_safety_doc,
    reason = "the contract is stated once, above and in the header"
)]

mod aliases;
mod boundary;
mod handles;
mod library_pin;

// Each module is a section of the header, in this order. Blank lines keep rustfmt from sorting them.
mod generator;

mod settings;

mod geometry;

mod map;

mod rooms;

mod points;

mod paths;

mod stages;

mod automaton;

mod tileset;

mod autotile;

mod terrain_buffer;

mod tile_buffer;

mod art;

mod theme;

mod world_tiles;

mod world;

mod world_edits;

mod torus;

mod noise;

mod job;

mod streamer;

mod chunk_view;

mod status;

pub use aliases::*;
pub use art::*;
pub use automaton::*;
pub use autotile::*;
pub use chunk_view::*;
pub use generator::*;
pub use geometry::*;
pub use job::*;
pub use map::*;
pub use noise::*;
pub use paths::*;
pub use points::*;
pub use rooms::*;
pub use settings::*;
pub use stages::*;
pub use status::*;
pub use streamer::*;
pub use terrain_buffer::*;
pub use theme::*;
pub use tile_buffer::*;
pub use tileset::*;
pub use torus::*;
pub use world::*;
pub use world_edits::*;
pub use world_tiles::*;
