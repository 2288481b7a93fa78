//! The data that a world keeps: its caches, its edits, and the byte layout of a save.

pub mod chunk_cache;
pub mod edit_store;
pub mod fifo_cache;
pub mod level_identity;
pub mod plane;
pub mod save_format;
