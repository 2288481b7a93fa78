//! Errors and versions
//!
//! A function that fails returns a negative TwStatus, and stores a message for tw_last_error().

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use libc::c_char;

use crate::base::error::{Error, ErrorKind, Result, error};

/// The ABI version of this header. It rises when functions are added; none is ever removed.
pub const TW_ABI_VERSION: u32 = 2;

/// TW_OK, or a negative TW_ERROR_ constant.
pub type TwStatus = i32;

/// Success.
pub const TW_OK: TwStatus = 0;
/// Why a call failed.
pub type TwErrorKind = TwStatus;

/// A pointer is NULL or misaligned.
pub const TW_ERROR_POINTER: TwErrorKind = -1;
/// A handle is freed, forged or of another kind.
pub const TW_ERROR_HANDLE: TwErrorKind = -2;
/// An argument has a value that the call does not take.
pub const TW_ERROR_ARGUMENT: TwErrorKind = -3;
/// A buffer is too short.
pub const TW_ERROR_BUFFER: TwErrorKind = -4;
/// A preset, setting or recipe is unknown, malformed or out of range.
pub const TW_ERROR_RECIPE: TwErrorKind = -5;
/// A size or an amount of work is past a stated limit.
pub const TW_ERROR_LIMIT: TwErrorKind = -6;
/// Memory ran out.
pub const TW_ERROR_MEMORY: TwErrorKind = -7;
/// The settings are valid, but no result can satisfy them.
pub const TW_ERROR_IMPOSSIBLE: TwErrorKind = -8;
/// Saved data is damaged or belongs to something else.
pub const TW_ERROR_DATA: TwErrorKind = -9;
/// The work was cancelled.
pub const TW_ERROR_CANCELLED: TwErrorKind = -10;
/// A bug in Tilewright, caught at the API boundary. Please report it.
pub const TW_ERROR_INTERNAL: TwErrorKind = -11;

const MESSAGE_CAPACITY: usize = 1024;

thread_local! {
    // An array needs no destructor. One would prevent unloading the library.
    static LAST_ERROR: RefCell<[u8; MESSAGE_CAPACITY]> = const { RefCell::new([0; MESSAGE_CAPACITY]) };
}

/// Gets the ABI version of the library. It supports any header whose TW_ABI_VERSION is not greater.
#[unsafe(no_mangle)]
pub extern "C" fn tw_abi_version() -> u32 {
    TW_ABI_VERSION
}

/// Gets the message of this thread's latest error, or "" if it has had none. Never NULL.
///
/// The text belongs to the library, and stays until this thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn tw_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast_const().cast())
}

/// Runs the body of an exported function, turning errors and panics into a status.
#[doc(hidden)]
#[inline]
pub fn catch_errors(body: impl FnOnce() -> Result<()>) -> TwStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TW_OK,
        Ok(Err(error)) => record_error(error),
        Err(panic) => record_panic(panic),
    }
}

#[cold]
#[inline(never)]
fn record_panic(panic: Box<dyn Any + Send>) -> TwStatus {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
    record_error(error!(Internal, "internal error in Tilewright: {cause}"))
}

#[cold]
#[inline(never)]
fn record_error(error: Error) -> TwStatus {
    let text = error.to_string().replace('\0', "\\0");
    let length = text.floor_char_boundary(MESSAGE_CAPACITY - 1);
    LAST_ERROR.with_borrow_mut(|message| {
        message[..length].copy_from_slice(&text.as_bytes()[..length]);
        message[length] = 0;
    });
    match error.kind() {
        ErrorKind::Pointer => TW_ERROR_POINTER,
        ErrorKind::Handle => TW_ERROR_HANDLE,
        ErrorKind::Argument => TW_ERROR_ARGUMENT,
        ErrorKind::Buffer => TW_ERROR_BUFFER,
        ErrorKind::Recipe => TW_ERROR_RECIPE,
        ErrorKind::Limit => TW_ERROR_LIMIT,
        ErrorKind::Memory => TW_ERROR_MEMORY,
        ErrorKind::Impossible => TW_ERROR_IMPOSSIBLE,
        ErrorKind::Data => TW_ERROR_DATA,
        ErrorKind::Cancelled => TW_ERROR_CANCELLED,
        ErrorKind::Internal => TW_ERROR_INTERNAL,
    }
}
