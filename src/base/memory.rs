//! Allocation that fails as an error. Whatever grows with a map's area goes through here.

use bytemuck::Zeroable;

use crate::base::error::{Error, Result, error};

fn create_allocation_error<T>(count: usize) -> Error {
    create_memory_error(count.saturating_mul(size_of::<T>()))
}

#[cold]
#[inline(never)]
fn create_memory_error(bytes: usize) -> Error {
    error!(Memory, "out of memory: {bytes} more bytes were needed")
}

/// `count` zeros. Large ones take no memory until they are written.
pub fn zeroed<T: Zeroable>(count: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| create_allocation_error::<T>(count))
}

/// An empty vector with capacity for `count` items. A large one takes no memory until it is filled.
pub fn try_with_capacity<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| create_allocation_error::<T>(count))?;
    Ok(items)
}

/// Reserves capacity for `additional` more items.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, additional: usize) -> Result<()> {
    items.try_reserve(additional).map_err(|_| create_allocation_error::<T>(additional))
}

/// Fails unless `bytes` can be allocated now. Work that grows by many small allocations, which
/// cannot fail as errors, calls this first.
pub fn check_available(bytes: usize) -> Result<()> {
    let probe = try_with_capacity::<u8>(bytes)?;
    // The compiler assumes that an unused allocation succeeds.
    std::hint::black_box(&probe);
    Ok(())
}

/// Whether a cache that may still take `remaining_bytes` can grow by a few MiB, and leave memory for other work.
pub fn can_cache_grow(remaining_bytes: usize) -> bool {
    // Asking for more than it may still take would itself exceed its limit.
    check_available(remaining_bytes.min(16 << 20)).is_ok()
}

/// Appends one item.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Collects an iterator of known length.
pub fn collect<T>(source: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = try_with_capacity(source.len())?;
    items.extend(source);
    Ok(items)
}
