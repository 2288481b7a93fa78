//! The progress bar of long operations.

use indicatif::{ProgressBar, ProgressFinish};

/// Creates a bar that is drawn only on a terminal, and is erased when dropped.
pub fn create_progress_bar(length: u32) -> ProgressBar {
    ProgressBar::new(length.into()).with_finish(ProgressFinish::AndClear)
}
