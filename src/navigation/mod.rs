//! Paths and distance fields on a map.

mod distances;
mod paths;
