//! Temporary files that are deleted even when a signal, such as Ctrl-C's, ends the process.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use once_cell::sync::OnceCell;
use signal_hook::consts::TERM_SIGNALS;
use tempfile::NamedTempFile;

/// A signal handler can only set a flag on every platform, so a thread polls that flag.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The number of the termination signal that was received, or 0.
static RECEIVED_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Every temporary file created so far. Most have since been renamed or deleted.
static CREATED_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Creates a file with default permissions in `directory`.
pub fn create_in(directory: &Path) -> io::Result<NamedTempFile> {
    static HANDLERS: OnceCell<()> = OnceCell::new();
    HANDLERS.get_or_try_init(install_signal_handlers)?;
    // The lock is taken first, so that the file never exists without being listed.
    let mut paths = CREATED_PATHS.lock().unwrap_or_else(PoisonError::into_inner);
    let file = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    paths.push(file.path().into());
    Ok(file)
}

/// If a termination signal was received, deletes the temporary files and raises it again, so that
/// the calling shell sees the interruption and stops its own loop.
pub fn terminate_if_signaled() {
    let signal @ 1.. = RECEIVED_SIGNAL.load(Ordering::SeqCst) else { return };
    let paths = CREATED_PATHS.lock().unwrap_or_else(PoisonError::into_inner);
    for path in paths.iter() {
        fs::remove_file(path).ok();
    }
    signal_hook::low_level::emulate_default_handler(signal as i32).ok();
}

fn install_signal_handlers() -> io::Result<()> {
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED_SIGNAL), signal as usize)?;
    }
    thread::Builder::new().spawn(|| {
        loop {
            thread::sleep(POLL_INTERVAL);
            terminate_if_signaled();
        }
    })?;
    Ok(())
}
