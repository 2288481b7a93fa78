//! Cooperative cancellation of long grid operations.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::error::{Result, ensure};

/// A flag that another thread sets to stop a build. Loops whose length grows with the map poll it.
#[derive(Clone, Copy)]
pub struct CancellationToken<'a>(Option<&'a AtomicBool>);

impl<'a> CancellationToken<'a> {
    /// A token that is never cancelled.
    pub const NEVER: Self = Self(None);

    pub fn new(cancelled: &'a AtomicBool) -> Self {
        Self(Some(cancelled))
    }

    /// Returns an [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled) error if the flag is set.
    #[inline]
    pub fn check(self) -> Result<()> {
        let is_cancelled = self.0.is_some_and(|flag| flag.load(Ordering::Relaxed));
        ensure!(!is_cancelled, Cancelled, "the build was cancelled");
        Ok(())
    }
}
