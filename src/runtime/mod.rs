//! What a running game needs: background jobs, prefetching and chunk streaming.

pub mod chunk_view;
pub mod job;
pub mod prefetcher;
pub mod streaming;
