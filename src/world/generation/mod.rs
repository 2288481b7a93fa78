//! Computes tiles from the seed: terrain, sea, climate, rivers and caves.

pub mod calibration;
pub mod caves;
pub mod climate;
pub mod ground;
pub mod patch_lattice;
pub mod rivers;
pub mod sea_mask;
pub mod surface;
pub mod terrain;
