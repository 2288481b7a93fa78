//! Converts GameMaker's doubles and strings to checked Rust values.

use std::ffi::{CStr, c_char};

use crate::results::{Result, failure};

/// A number that GameMaker passes as a double.
pub trait FromReal: Sized {
    /// Errors call the value `name`.
    fn from_real(real: f64, name: &str) -> Result<Self>;
}

impl FromReal for f64 {
    fn from_real(real: f64, _: &str) -> Result<Self> {
        Ok(real)
    }
}

impl FromReal for f32 {
    fn from_real(real: f64, _: &str) -> Result<Self> {
        Ok(real as f32)
    }
}

macro_rules! impl_integers {
    ($($integer:ty => $round:expr),*) => {$(
        impl FromReal for $integer {
            fn from_real(real: f64, name: &str) -> Result<Self> {
                let (rounded, min, max) = ($round(real), Self::MIN, Self::MAX);
                let integer = rounded as Self;
                (f64::from(integer) == rounded).then_some(integer).ok_or_else(|| failure!(
                    Argument,
                    "`{name}` is {real:?}, but must be a whole number from {min} to {max}"
                ))
            }
        }
    )*};
}

// Every `i32` that the C API takes is a coordinate, and coordinates are rounded down.
impl_integers!(i32 => f64::floor, u32 => f64::from, u16 => f64::from, i16 => f64::from);
impl_integers!(u8 => f64::from, i8 => f64::from);

/// Joins the two 32-bit halves in which doubles carry a seed.
pub fn join_halves(high: f64, low: f64, name: &str) -> Result<u64> {
    Ok(u64::from(u32::from_real(high, name)?) << 32 | u64::from(u32::from_real(low, name)?))
}

pub fn parse_handle_id(real: f64, name: &str) -> Result<u32> {
    u32::from_real(real, name)
        .map_err(|_| failure!(Handle, "`{name}` is {real:?}, which is not a handle"))
}

/// # Safety
///
/// `text` is NULL, or is NUL-terminated and outlives the result.
pub unsafe fn borrow_text<'a>(text: *const c_char, name: &str) -> Result<&'a CStr> {
    check_address(text, name)?;
    // SAFETY: it is not NULL, and the caller guarantees the rest.
    Ok(unsafe { CStr::from_ptr(text) })
}

/// Checks the result of `buffer_get_address`, which GameMaker passes as a string.
pub fn check_address(address: *const c_char, name: &str) -> Result<*mut u8> {
    if address.is_null() {
        return Err(failure!(Pointer, "`{name}` is NULL"));
    }
    Ok(address.cast_mut().cast())
}
