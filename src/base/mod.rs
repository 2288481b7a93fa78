//! Types and utilities that every other module uses.

pub mod error;
pub mod geometry;
pub mod lock;
pub mod memory;
pub mod output;
pub mod random;
pub mod simd;
