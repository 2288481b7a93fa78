//! Wrapping grids, interpolation and rasterization: the numerical tools that generation uses.

pub mod axis_grid;
pub mod field_sampler;
pub mod fixed_point;
pub mod math;
pub mod position_hasher;
pub mod sample_grid;
pub mod stroke;
pub mod upsampler;
