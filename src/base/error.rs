//! The library's one error type.

use std::fmt;

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A pointer is null or misaligned.
    Pointer,
    /// A handle is freed, forged or of another kind.
    Handle,
    /// An argument has a value that the call does not take.
    Argument,
    /// A buffer is too short.
    Buffer,
    /// A preset, setting or recipe is unknown, malformed or out of range.
    Recipe,
    /// A size or an amount of work is past a stated limit.
    Limit,
    /// Memory ran out.
    Memory,
    /// The settings are valid, but no result can satisfy them.
    Impossible,
    /// Saved data is damaged or belongs to something else.
    Data,
    /// The caller cancelled the work.
    Cancelled,
    /// A fault in Tilewright.
    Internal,
}

/// A failure, with a message for the user. Settings and arguments are named in backticks, the
/// likeliest cause first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Error(
    // Boxed, so that results are small enough for registers.
    Box<(ErrorKind, String)>,
);

impl Error {
    /// An error of this kind.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self::formatted(kind, format_args!("{message}"))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn formatted(kind: ErrorKind, message: fmt::Arguments) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}

/// `error!(Limit, "…{value}…")` makes an [`Error`].
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::formatted($crate::ErrorKind::$kind, format_args!($($message)+))
    };
}

/// `ensure!(condition, Limit, "…{value}…")` returns an [`Error`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::base::error::error!($($error)+));
        }
    };
}

pub(crate) use {ensure, error};
