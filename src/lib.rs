//! Fast, deterministic 2D tile map generation and autotiling.
//!
//! ```
//! let mut recipe = tilewright::Recipe::new("cave", 7)?;
//! recipe.set("width", "60")?;
//! let map = recipe.build()?;
//! assert!(map.grid().get(map.start()).is_some_and(|cell| cell.is_floor()));
//! # Ok::<(), tilewright::Error>(())
//! ```

// In dependency order: each module uses only those above it.
mod base;

pub mod grid;

pub mod automaton;

mod noise;

pub mod map;

mod navigation;

pub mod autotile;

pub mod art;

mod level;

pub mod world;

pub mod recipe;

pub mod runtime;

pub mod capi;

pub use base::error::{Error, ErrorKind, Result};
pub use base::geometry::{Point, Rect};
pub use base::output::{AsOutput, Output};
pub use base::simd;
pub use grid::{Cell, Edge, Grid};
pub use map::Map;
pub use recipe::Recipe;
pub use world::World;

const _: () = assert!(cfg!(target_endian = "little"), "words are read as bytes, and back");

// `libc` is empty in a browser, where there is no C library. There this crate stands in for it.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
extern crate self as libc;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use std::{ffi::c_char, primitive::usize as size_t};
