//! A cache of computed values, bounded in bytes.

use std::any::Any;
use std::collections::{HashMap, VecDeque};
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use crate::base::lock::ignore_poison;
use crate::base::memory;

/// An upper bound on the overhead of one entry in the collections and the allocator.
const ENTRY_BYTES: usize = 192;
/// The growth between checks for available memory.
const BYTES_PER_CHECK: usize = 1 << 20;

type Key = [i32; 2];
type Value = Arc<dyn Any + Send + Sync>;

/// When it is full, the oldest value is evicted.
pub struct FifoCache<T>(Mutex<Entries>, PhantomData<T>);

/// Type-erased, so that all caches share one copy of the machine code.
#[derive(Default)]
struct Entries {
    values: HashMap<Key, Value>,
    /// Each key and its value's size in bytes, oldest first.
    insertion_order: VecDeque<(Key, usize)>,
    bytes: usize,
    /// The current limit, which grows towards `max_bytes` while memory is available.
    allowed_bytes: usize,
    max_bytes: usize,
}

/// A value that can report its heap usage.
pub trait HeapSize {
    /// The heap bytes that it owns, excluding `size_of::<Self>()`.
    fn heap_bytes(&self) -> usize;
}

impl<T> HeapSize for Vec<T> {
    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T: HeapSize + Any + Send + Sync> FifoCache<T> {
    pub fn new(max_bytes: usize) -> Self {
        let allowed_bytes = max_bytes.min(BYTES_PER_CHECK);
        Self(Mutex::new(Entries { allowed_bytes, max_bytes, ..Entries::default() }), PhantomData)
    }

    /// No lock is held during `compute`, so two threads may both compute the same value.
    pub fn get_or_compute(&self, key: Key, compute: impl FnOnce() -> T) -> Arc<T> {
        find_value(&self.0, key).and_then(|value| value.downcast().ok()).unwrap_or_else(|| {
            let value = Arc::new(compute());
            insert_value(
                &self.0,
                key,
                value.clone(),
                ENTRY_BYTES + size_of::<T>() + value.heap_bytes(),
            );
            value
        })
    }
}

#[inline(never)]
fn find_value(entries: &Mutex<Entries>, key: Key) -> Option<Value> {
    ignore_poison(entries.lock()).values.get(&key).cloned()
}

#[inline(never)]
fn insert_value(entries: &Mutex<Entries>, key: Key, value: Value, bytes: usize) {
    let mut entries = ignore_poison(entries.lock());
    if entries.values.insert(key, value).is_none() {
        entries.insertion_order.push_back((key, bytes));
        entries.bytes += bytes;
    }
    let (bytes, max_bytes) = (entries.bytes, entries.max_bytes);
    if bytes > entries.allowed_bytes && memory::can_cache_grow(max_bytes.saturating_sub(bytes)) {
        entries.allowed_bytes = max_bytes.min(bytes + BYTES_PER_CHECK);
    }
    while entries.bytes > entries.allowed_bytes
        && let Some((oldest, bytes)) = entries.insertion_order.pop_front()
    {
        entries.values.remove(&oldest);
        entries.bytes -= bytes;
    }
}
