//! Converts a call's value or error to what GameMaker can receive.

use std::ffi::c_char;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tilewright::capi::{TwStatus, catch_errors};

use crate::exports::STATUS_SCALE;
use crate::json::WriteJson;

pub enum Failure {
    /// The C API has already recorded the error's message.
    Reported(TwStatus),
    Unreported(tilewright::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<tilewright::Error> for Failure {
    fn from(error: tilewright::Error) -> Self {
        Self::Unreported(error)
    }
}

/// `failure!(Limit, "…{value}…")` creates a [`Failure`] of that kind.
macro_rules! failure {
    ($kind:ident, $($message:tt)+) => {
        $crate::results::Failure::Unreported(
            tilewright::Error::new(tilewright::ErrorKind::$kind, format!($($message)+)),
        )
    };
}
pub(crate) use failure;

/// Returns the number, or else the negative status times [`STATUS_SCALE`].
pub fn return_number(body: impl FnOnce() -> Result<f64>) -> f64 {
    run_guarded(body).unwrap_or_else(|status| f64::from(status) * STATUS_SCALE)
}

/// Returns `{"status":0,"value":…}`, or else only the status. The text lasts until the next call.
pub fn return_json<T: WriteJson>(body: impl FnOnce() -> Result<T>) -> *const c_char {
    static LATEST_JSON: Mutex<Vec<u8>> = Mutex::new(Vec::new());

    let serialize = || {
        let mut json = br#"{"status":0,"value":"#.to_vec();
        body()?.write_json(&mut json);
        // JSON escapes any other NUL.
        json.extend_from_slice(b"}\0");
        Ok(json)
    };
    let json = run_guarded(serialize);
    let mut latest = lock(&LATEST_JSON);
    *latest = json.unwrap_or_else(|status| format!("{{\"status\":{status}}}\0").into());
    latest.as_ptr().cast()
}

/// Turns an error or a panic into a status, and records its message for `tw_last_error`.
fn run_guarded<T>(body: impl FnOnce() -> Result<T>) -> std::result::Result<T, TwStatus> {
    let mut outcome = None;
    let status = catch_errors(|| {
        outcome = Some(match body() {
            Ok(value) => Ok(value),
            Err(Failure::Reported(status)) => Err(status),
            Err(Failure::Unreported(error)) => return Err(error),
        });
        Ok(())
    });
    outcome.unwrap_or(Err(status))
}

/// Ignores poisoning: the panic has been reported, and must not fail every later call.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
