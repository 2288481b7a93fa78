//! Supplies the output parameters of the C API's functions, and returns what they write.

use std::ffi::c_char;
use std::sync::Mutex;

use tilewright::capi::{TW_ERROR_BUFFER, TW_OK, TwStatus};

use crate::results::{Failure, Result, lock};
use crate::staging::AlignedBytes;

/// Asking for a list's length does its work twice, so each list is first tried in this many bytes.
/// The system commits only the pages that a list touches.
const SCRATCH_SIZE: u64 = 8 << 20;

pub fn check_status(status: TwStatus) -> Result<()> {
    if status == TW_OK { Ok(()) } else { Err(Failure::Reported(status)) }
}

/// Calls a function that ends in `out`.
pub fn read_value<T: Default>(call: impl FnOnce(*mut T) -> TwStatus) -> Result<T> {
    let mut value = T::default();
    check_status(call(&raw mut value)).map(|()| value)
}

/// Calls a function that ends in `(buffer, count)`, with `count` elements.
pub fn read_array<T>(
    count: u64,
    call: impl FnOnce(*mut T, usize) -> TwStatus,
) -> Result<AlignedBytes> {
    let mut bytes = AlignedBytes::zeroed(count.saturating_mul(size_of::<T>() as u64))?;
    check_status(call(bytes.as_mut_ptr(), count as usize)).map(|()| bytes)
}

/// Calls a function that ends in `(buffer, count, total)`. `T` is a number or a struct of numbers.
pub fn read_list<T: Copy>(call: impl Fn(*mut T, usize, *mut usize) -> TwStatus) -> Result<Vec<T>> {
    static SCRATCH: Mutex<Option<AlignedBytes>> = Mutex::new(None);

    let (mut scratch, mut total, mut large) = (lock(&SCRATCH), 0, None);
    let mut storage = match &mut *scratch {
        Some(bytes) => bytes,
        empty => empty.insert(AlignedBytes::zeroed(SCRATCH_SIZE)?),
    };
    let mut status = call(storage.as_mut_ptr(), storage.len() / size_of::<T>(), &raw mut total);
    if status == TW_ERROR_BUFFER {
        check_status(call(std::ptr::null_mut(), 0, &raw mut total))?;
        storage = large.insert(AlignedBytes::zeroed(total as u64 * size_of::<T>() as u64)?);
        status = call(storage.as_mut_ptr(), total, &raw mut total);
    }
    check_status(status)?;
    // SAFETY: the call has written `total` elements, and the storage is aligned for any of them.
    Ok(unsafe { std::slice::from_raw_parts(storage.as_mut_ptr(), total) }.to_vec())
}

/// Calls a function that ends in `(text, count, total)`.
pub fn read_text(call: impl Fn(*mut c_char, usize, *mut usize) -> TwStatus) -> Result<String> {
    let text = read_list(call)?;
    Ok(String::from_utf8_lossy(bytemuck::cast_slice(&text[..text.len() - 1])).into_owned())
}
