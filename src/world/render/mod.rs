//! Reduced views and colour pictures of a world.

pub mod overview;
pub mod palette;
