//! The tables that map handle ids to objects.

use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, RwLock, RwLockReadGuard};

use once_cell::sync::Lazy;

use crate::base::error::{Error, Result, error};
use crate::base::lock::ignore_poison;

/// All tables share this counter, so an id is valid for only one type, and a freed id is not reused
/// for 2^32 more objects.
static NEXT_SERIAL: AtomicU32 = AtomicU32::new(1);
/// Odd, so multiplying by it is a bijection. It makes small and off-by-one ids invalid.
const ID_MULTIPLIER: u32 = 0x9E37_79B1;

static THREAD_COUNT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    // An integer needs no destructor. One would prevent unloading the library.
    static THREAD_INDEX: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The live objects of one type. A call holds its own reference, so another thread may free the
/// handle meanwhile.
///
/// Taking a read lock writes to its cache line, so readers contend. A table that is read very often
/// therefore has several `REPLICAS`, to which threads are assigned round-robin.
pub struct HandleTable<T, const REPLICAS: usize = 1> {
    kind: &'static str,
    replicas: Lazy<[Replica; REPLICAS]>,
    objects: PhantomData<T>,
}

/// Type-erased, so that all tables share their machine code.
type Object = Arc<dyn Any + Send + Sync>;

/// One copy of a table, aligned to avoid false sharing.
#[derive(Default)]
#[repr(align(128))]
struct Replica(RwLock<BTreeMap<u32, Object>>);

impl<T: Any + Send + Sync, const REPLICAS: usize> HandleTable<T, REPLICAS> {
    pub const fn new(kind: &'static str) -> Self {
        let replicas: Lazy<_> = Lazy::new(|| std::array::from_fn(|_| Replica::default()));
        Self { kind, replicas, objects: PhantomData }
    }

    pub fn insert(&self, object: T) -> u32 {
        insert(&*self.replicas, Arc::new(object))
    }

    #[inline(never)]
    pub fn get(&self, id: u32) -> Result<Arc<T>> {
        self.downcast_object(id, self.read().get(&id).cloned())
    }

    /// Runs a short `operation` under the read lock, which blocks inserts and removals in this table.
    #[inline(always)]
    pub fn with_borrowed<R>(&self, id: u32, operation: impl FnOnce(&T) -> R) -> Result<R> {
        let objects = self.read();
        let object = objects.get(&id).ok_or_else(|| invalid_handle_error(self.kind, id))?;
        // SAFETY: `insert` stores only `T`s. A checked downcast would take a quarter of a call.
        Ok(operation(unsafe { &*Arc::as_ptr(object).cast::<T>() }))
    }

    pub fn remove(&self, id: u32) -> Result<Arc<T>> {
        self.downcast_object(id, remove(&*self.replicas, id))
    }

    #[inline(always)]
    fn read(&self) -> RwLockReadGuard<'_, BTreeMap<u32, Object>> {
        ignore_poison(
            self.replicas[if REPLICAS == 1 { 0 } else { get_thread_index() % REPLICAS }].0.read(),
        )
    }

    fn downcast_object(&self, id: u32, object: Option<Object>) -> Result<Arc<T>> {
        object
            .and_then(|object| object.downcast().ok())
            .ok_or_else(|| invalid_handle_error(self.kind, id))
    }
}

#[inline(never)]
fn insert(replicas: &[Replica], object: Object) -> u32 {
    let mut first = ignore_poison(replicas[0].0.write());
    let id = loop {
        let id = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed).wrapping_mul(ID_MULTIPLIER);
        if id != 0 && !first.contains_key(&id) {
            break id;
        }
    };
    for replica in &replicas[1..] {
        ignore_poison(replica.0.write()).insert(id, object.clone());
    }
    first.insert(id, object);
    id
}

#[inline(never)]
fn remove(replicas: &[Replica], id: u32) -> Option<Object> {
    let remove_from = |objects: &mut BTreeMap<u32, Object>| {
        let object = objects.remove(&id);
        if objects.is_empty() {
            // An emptied tree keeps its root, which unloading the library would leak.
            *objects = BTreeMap::new();
        }
        object
    };
    let mut first = ignore_poison(replicas[0].0.write());
    let object = remove_from(&mut first)?;
    for replica in &replicas[1..] {
        let mut objects = ignore_poison(replica.0.write());
        remove_from(&mut objects);
    }
    Some(object)
}

#[cold]
#[inline(never)]
fn invalid_handle_error(kind: &str, id: u32) -> Error {
    error!(
        Handle,
        "`{kind}` has id {id}, which is not a live {kind}: it was freed, never created, or has another type"
    )
}

#[inline]
fn get_thread_index() -> usize {
    THREAD_INDEX.with(|thread| {
        let index = thread.get().unwrap_or_else(|| THREAD_COUNT.fetch_add(1, Ordering::Relaxed));
        thread.set(Some(index));
        index
    })
}
