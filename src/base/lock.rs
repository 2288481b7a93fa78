//! The standard library's locks, without poisoning.

use std::sync::{LockResult, PoisonError};

/// Our locks guard data that is consistent between any two statements, so a panic cannot corrupt it.
#[inline]
pub fn ignore_poison<T>(result: LockResult<T>) -> T {
    result.unwrap_or_else(PoisonError::into_inner)
}
