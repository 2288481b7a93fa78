//! Converts raw pointers and integers to checked Rust values, and writes outputs.
//!
//! Each unsafe function here requires the module's contract: a pointer that is not null is valid
//! for its count until the exported function returns. An output may be uninitialised, so nothing
//! here makes a `&mut T` or a `&mut [T]` from one.

use std::ffi::CStr;

use libc::{c_char, size_t};

use crate::base::error::{Error, Result, ensure, error};
use crate::base::output::Output;

/// Rejects a null or misaligned pointer.
#[inline]
pub fn check_pointer<T>(pointer: *const T, name: &str) -> Result<()> {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(pointer_error(pointer.is_null(), align_of::<T>(), name));
    }
    Ok(())
}

// Errors are built out of line, so that their code is not inlined into every exported function.
#[cold]
#[inline(never)]
fn pointer_error(is_null: bool, alignment: usize, name: &str) -> Error {
    match is_null {
        true => error!(Pointer, "`{name}` is NULL"),
        false => error!(Pointer, "`{name}` is not aligned to {alignment} bytes"),
    }
}

/// Rejects a `count` below `required`, and a `required` size above `isize::MAX` bytes.
#[inline]
fn check_count<T>(count: size_t, required: u64, name: &str) -> Result<()> {
    if (count as u64) < required
        || required.saturating_mul(size_of::<T>() as u64) > isize::MAX as u64
    {
        return Err(count_error(count, required, name));
    }
    Ok(())
}

#[cold]
#[inline(never)]
fn count_error(count: size_t, required: u64, name: &str) -> Error {
    match (count as u64) < required {
        true => error!(Buffer, "`count` is {count}, but `{name}` must hold {required} elements"),
        false => error!(Limit, "`{name}` cannot have {required} elements"),
    }
}

/// Copies one input value.
#[inline]
pub unsafe fn read_input<T: Copy>(pointer: *const T, name: &str) -> Result<T> {
    // SAFETY: the contract.
    Ok(unsafe { read_input_slice(pointer, 1, name) }?[0])
}

/// Borrows an input array of `count` elements.
#[inline]
pub unsafe fn read_input_slice<'a, T>(
    pointer: *const T,
    count: size_t,
    name: &str,
) -> Result<&'a [T]> {
    check_pointer(pointer, name)?;
    check_count::<T>(count, count as u64, name)?;
    // SAFETY: checked above, and valid by the contract.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Borrows a NUL-terminated UTF-8 input.
#[inline(never)]
pub unsafe fn read_input_text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    check_pointer(pointer, name)?;
    // SAFETY: not null, and ends in NUL by the contract.
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str().map_err(|cause| error!(Argument, "`{name}` is not UTF-8: {cause}"))
}

/// A checked pointer to one output value, which may be uninitialised or overlap an input.
pub struct OutputValue<T>(*mut T);

impl<T> OutputValue<T> {
    /// Stores the result. Call it once nothing else can fail.
    #[inline]
    pub fn write(self, value: T) {
        // SAFETY: `check_output` checked the pointer, which is valid by the contract.
        unsafe { self.0.write(value) }
    }
}

/// Checks the pointer to one output value.
#[inline]
pub unsafe fn check_output<T: Copy>(pointer: *mut T, name: &str) -> Result<OutputValue<T>> {
    check_pointer(pointer, name).map(|()| OutputValue(pointer))
}

/// The first `length` elements of a buffer whose capacity is `count`. They may be uninitialised.
#[inline]
pub unsafe fn check_output_slice<'a, T: Copy>(
    pointer: *mut T,
    count: size_t,
    length: u64,
    name: &str,
) -> Result<&'a mut Output<T>> {
    check_pointer(pointer, name)?;
    check_count::<T>(count, length, name)?;
    // SAFETY: checked above, and valid by the contract.
    Ok(unsafe { Output::from_raw_parts(pointer, length as usize) })
}

/// Implements the header's (buffer, count, total) convention for a list of `length` elements.
/// `write_elements` is not called if the caller asks only for the total.
unsafe fn write_list<T: Copy>(
    length: usize,
    (buffer, count, total): (*mut T, size_t, *mut size_t),
    name: &str,
    write_elements: impl FnOnce(&mut Output<T>),
) -> Result<()> {
    let is_size_query = buffer.is_null() && count == 0;
    // SAFETY: the contract.
    let total =
        (is_size_query || !total.is_null()).then(|| unsafe { check_output(total, "total") });
    let total = total.transpose()?;
    if !is_size_query {
        // SAFETY: the contract.
        write_elements(unsafe { check_output_slice(buffer, count, length as u64, name) }?);
    }
    if let Some(total) = total {
        total.write(length);
    }
    Ok(())
}

/// Writes the result of a (buffer, count, total) call, converting each element.
pub unsafe fn write_output_list<T: Copy, C: Copy + From<T>>(
    items: &[T],
    buffer: *mut C,
    count: size_t,
    total: *mut size_t,
    name: &str,
) -> Result<()> {
    let write_items = |out: &mut Output<C>| out.write_iter(items.iter().map(|&item| item.into()));
    // SAFETY: the contract.
    unsafe { write_list(items.len(), (buffer, count, total), name, write_items) }
}

/// As [`write_output_list`], for text and its terminating NUL.
#[inline(never)]
pub unsafe fn write_output_text(
    text: &str,
    buffer: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> Result<()> {
    let write_bytes = |out: &mut Output<u8>| {
        out[..text.len()].copy_from_slice(text.as_bytes());
        out[text.len()..].fill(0);
    };
    // SAFETY: the contract.
    unsafe { write_list(text.len() + 1, (buffer.cast(), count, total), "text", write_bytes) }
}

/// Converts an enum argument to `variants[number]`.
#[inline]
pub fn parse_enum<T: Copy>(variants: &[T], number: u32, name: &str) -> Result<T> {
    variants
        .get(number as usize)
        .copied()
        .ok_or_else(|| enum_error(number, variants.len() - 1, name))
}

#[cold]
#[inline(never)]
fn enum_error(number: u32, last: usize, name: &str) -> Error {
    error!(Argument, "`{name}` is {number}, but must be from 0 to {last}")
}

/// Narrows a terrain id, a mask or a depth.
pub fn parse_byte(value: u32, name: &str) -> Result<u8> {
    value.try_into().map_err(|_| error!(Argument, "`{name}` is {value}, but must be from 0 to 255"))
}

/// Narrows a tile index.
pub fn parse_tile_index(value: u32, name: &str) -> Result<u16> {
    value
        .try_into()
        .map_err(|_| error!(Argument, "`{name}` is {value}, but must be from 0 to 65535"))
}

/// Rejects an output of `count` elements that overlaps the input.
pub fn check_disjoint<T, U>(input: &[T], output: *mut U, count: usize, name: &str) -> Result<()> {
    let input = input.as_ptr_range();
    let end = output.addr().saturating_add(count.saturating_mul(size_of::<U>()));
    let is_disjoint =
        output.is_null() || end <= input.start.addr() || input.end.addr() <= output.addr();
    ensure!(is_disjoint, Argument, "`{name}` overlaps the input, but must be a separate buffer");
    Ok(())
}
