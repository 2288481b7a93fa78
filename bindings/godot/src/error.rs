//! Reports the library's errors to Godot, and converts them to return values.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Mutex;

use godot::global::Error as Code;
use godot::meta::error::{CallOutcome, ErrorToGodot};
use godot::meta::{Element, PackedElement};
use tilewright::{Error, ErrorKind};

use crate::prelude::*;

thread_local! {
    /// The message of this thread's latest error.
    pub static LAST_MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The result of a `#[func]`. An error is logged, and the script gets an error code in place of
/// `()`, null in place of an object, -1 in place of an integer, and otherwise an empty value.
pub type CallResult<T> = Result<T, CallError>;

pub struct CallError(Error);

impl From<Error> for CallError {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

/// Each entry is: [generics] success type => Godot's type, value for an error code, conversion.
macro_rules! impl_error_to_godot {
    ($([$($generics:tt)*] $source:ty => $target:ty, $on_error:expr, $convert:expr;)+) => {$(
        impl<$($generics)*> ErrorToGodot<$source> for CallError {
            type Mapped = $target;

            fn result_to_godot(result: CallResult<$source>) -> CallOutcome<$target> {
                let result = result.map_err(|error| push_error(&error.0));
                CallOutcome::Return(result.map_or_else($on_error, $convert))
            }
        }
    )+};
}

impl_error_to_godot! {
    [] () => Code, |code| code, |()| Code::OK;
    [] i64 => i64, |_| NONE, From::from;
    [] bool => bool, |_| false, From::from;
    [] Color => Color, |_| Color::TRANSPARENT_BLACK, From::from;
    [] GString => GString, |_| GString::new(), From::from;
    [] Image => Image, |_| Image(None), From::from;
    [] Variant => Variant, |_| Variant::nil(), From::from;
    [] VarDictionary => VarDictionary, |_| VarDictionary::new(), From::from;
    [T: GodotClass] Gd<T> => Option<Gd<T>>, |_| None, Some;
    [T: Element] Array<T> => Array<T>, |_| Array::new(), From::from;
    [T: PackedElement] PackedArray<T> => PackedArray<T>, |_| PackedArray::new(), From::from;
}

pub fn argument_error(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Argument, message)
}

/// For an error that cannot be returned, as in a property's setter.
pub fn log_error<T>(result: Result<T, impl Into<CallError>>) -> Option<T> {
    result.map_err(|error| push_error(&error.into().0)).ok()
}

/// Pushes an error to Godot's log and debugger, and returns its code.
fn push_error(error: &Error) -> Code {
    godot_error!("Tilewright: {error}");
    LAST_MESSAGE.set(error.to_string());
    match error.kind() {
        ErrorKind::Recipe => Code::ERR_INVALID_DATA,
        ErrorKind::Limit => Code::ERR_PARAMETER_RANGE_ERROR,
        ErrorKind::Memory => Code::ERR_OUT_OF_MEMORY,
        ErrorKind::Impossible => Code::ERR_CANT_CREATE,
        ErrorKind::Data => Code::ERR_FILE_CORRUPT,
        ErrorKind::Cancelled => Code::ERR_SKIP,
        ErrorKind::Internal => Code::ERR_BUG,
        _ => Code::ERR_INVALID_PARAMETER,
    }
}

/// Logs each distinct, non-empty `message` once in the life of the process.
pub fn warn_once(message: &str) {
    static LOGGED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if !message.is_empty() && LOGGED.lock().is_ok_and(|mut logged| logged.insert(message.into())) {
        godot_warn!("Tilewright: {message}");
    }
}
