//! The staging buffer, which holds one array between two calls.
//!
//! A call that takes a buffer has only two arguments to spare. So GML stages an input before the
//! call, or takes the staged output after it. No pointer into GameMaker's memory is ever kept.

use std::ops::Deref;
use std::sync::Mutex;

use bytemuck::Pod;
use serde_json::Value;
use tilewright::recipe::parse_encoded_int64;

use crate::arguments::FromReal;
use crate::results::{Result, failure, lock};

/// The size of GameMaker's largest buffer, in bytes.
const MAX_SIZE: u64 = (1 << 31) - 1;

static STAGED: Mutex<Option<Staged>> = Mutex::new(None);

pub enum Staged {
    Bytes(AlignedBytes),
    /// A GML array, whose numbers are checked once their type is known.
    Numbers(Vec<Value>),
}

/// Bytes that are aligned for any element type of the C API.
pub struct AlignedBytes {
    words: Vec<u64>,
    size: usize,
}

impl AlignedBytes {
    pub fn zeroed(size: u64) -> Result<Self> {
        if size > MAX_SIZE {
            return Err(failure!(Limit, "{size} bytes are needed, but a buffer holds {MAX_SIZE}"));
        }
        let words = bytemuck::try_zeroed_vec(size.div_ceil(8) as usize)
            .map_err(|()| failure!(Memory, "out of memory: {size} more bytes were needed"))?;
        Ok(Self { words, size: size as usize })
    }

    pub fn copy_from(source: &[u8]) -> Result<Self> {
        let mut bytes = Self::zeroed(source.len() as u64)?;
        bytemuck::cast_slice_mut(&mut bytes.words)[..source.len()].copy_from_slice(source);
        Ok(bytes)
    }

    pub fn as_mut_ptr<T>(&mut self) -> *mut T {
        self.words.as_mut_ptr().cast()
    }
}

impl Deref for AlignedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.size]
    }
}

pub fn replace_staged(contents: Option<Staged>) -> Option<Staged> {
    std::mem::replace(&mut lock(&STAGED), contents)
}

/// Stages an output, and returns its size in bytes.
pub fn stage_output(bytes: AlignedBytes) -> f64 {
    let size = bytes.len() as f64;
    replace_staged(Some(Staged::Bytes(bytes)));
    size
}

/// Takes the staged input, which errors call `name`. With a `count`, it takes exactly that many.
pub fn take_input<T: Pod + FromReal>(name: &str, count: Option<u64>) -> Result<Vec<T>> {
    let mut items = match replace_staged(None) {
        Some(Staged::Bytes(bytes)) => {
            bytemuck::cast_slice(&bytes[..bytes.len() - bytes.len() % size_of::<T>()]).to_vec()
        }
        Some(Staged::Numbers(values)) => {
            values.iter().map(|value| convert_element(value, name)).collect::<Result<_>>()?
        }
        None => return Err(failure!(Argument, "`{name}` has not been staged")),
    };
    let (length, count) = (items.len() as u64, count.unwrap_or(items.len() as u64));
    if length < count {
        return Err(failure!(Buffer, "`{name}` holds {length} elements, but must hold {count}"));
    }
    items.truncate(count as usize);
    Ok(items)
}

fn convert_element<T: FromReal>(value: &Value, name: &str) -> Result<T> {
    let parse_int64 = || value.as_str().and_then(parse_encoded_int64).map(|number| number as f64);
    match value.as_f64().or(value.as_bool().map(f64::from)).or_else(parse_int64) {
        Some(real) => T::from_real(real, name),
        None => Err(failure!(Argument, "`{name}` holds {value}, but must hold only numbers")),
    }
}
