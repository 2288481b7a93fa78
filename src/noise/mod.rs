//! Tileable noise. x and y each map to a circle, and 4D Perlin noise is read at the four
//! coordinates, so the result has no seam.

mod circle;
mod field;
mod fractal;
mod kernel;
#[cfg(test)]
mod reference_tests;
mod tileable;

pub use circle::Circle;
pub use field::{Field, LANES};
pub use fractal::Fractal;
pub use kernel::{MAX_LINES, hash_corner};
pub use tileable::{MAX_OCTAVES, MAX_PERIOD, Noise};
