//! The torus world, its noise, and background jobs.

#[path = "../common/mod.rs"]
mod common;

mod c_api;
mod caves;
mod command;
mod dungeons;
mod edits;
mod guarantees;
mod jobs;
mod noise;
mod random_settings;
mod reading;
mod region;
mod release_saves;
mod saves;
