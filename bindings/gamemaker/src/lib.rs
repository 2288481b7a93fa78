//! Tilewright's C API in the calling convention of GameMaker extensions.
//!
//! GameMaker passes only doubles and strings, and at most four arguments once one is a string or a
//! pointer. `cargo xtask codegen` therefore exports each `tw_NAME` as `twgm_NAME`, in which:
//!
//! - Numbers and handles are doubles, and a struct is one double for each field ([`arguments`]).
//! - Text, structs and lists return as JSON, which GameMaker parses much faster than GML could read
//!   a buffer ([`json`]). A number returns as a double. Either can carry a status ([`results`]).
//! - Arrays go in and out through the [`staging`] buffer.

#![expect(unsafe_code, reason = "this is a C boundary")]

mod arguments;
mod calls;
#[rustfmt::skip]
#[path = "generated/exports.rs"]
mod exports;
mod helpers;
mod json;
mod results;
mod staging;
