//! Work in the background, for hosts that have no threads of their own.
//!
//! Threads exist only while there are jobs to run. Call [`stop_all`] before unloading the library.
//!
//! ```
//! use tilewright::runtime::job::Job;
//!
//! let job = Job::build(tilewright::Recipe::new("cave", 7)?)?;
//! // A game would look at `job.state()` once a frame.
//! job.wait()?;
//! assert!(job.take_map()?.grid().area() > 0);
//! # Ok::<(), tilewright::Error>(())
//! ```

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use crate::base::error::{Error, ErrorKind, Result, ensure, error};
use crate::base::geometry::Rect;
use crate::base::lock::ignore_poison;
use crate::map::Map;
use crate::recipe::Recipe;
use crate::world::World;

/// The maximum number of jobs that may wait for a thread.
pub const MAX_WAITING: usize = 1 << 16;

static POOL: Mutex<WorkerPool> = Mutex::new(WorkerPool {
    waiting: VecDeque::new(),
    running: Vec::new(),
    workers: 0,
    threads: Vec::new(),
});
/// Held for the whole of [`stop_all`], so that no job starts meanwhile.
static STARTING: Mutex<()> = Mutex::new(());

/// A job's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Waiting for a thread, or executing.
    Running,
    /// Finished.
    Done,
    /// Ended with an error.
    Failed,
    /// Cancelled before it finished.
    Cancelled,
}

/// A piece of background work. Dropping it cancels it.
#[derive(Debug)]
pub struct Job(Arc<JobState>);

type Outcome = Result<Option<Map>>;
type Task = Box<dyn FnOnce(&AtomicBool) -> Outcome + Send>;

#[derive(Debug, Default)]
struct JobState {
    cancelled: AtomicBool,
    outcome: Mutex<Option<Outcome>>,
    ended: Condvar,
}

struct WorkerPool {
    waiting: VecDeque<(Arc<JobState>, Task)>,
    running: Vec<Arc<JobState>>,
    /// The threads that will look at `waiting` again.
    workers: usize,
    threads: Vec<JoinHandle<()>>,
}

impl Job {
    /// Starts building a level.
    pub fn build(recipe: Recipe) -> Result<Self> {
        Self::start(Box::new(move |cancelled| recipe.build_cancellable(cancelled).map(Some)))
    }

    /// Starts [`World::prefetch`]. The job does not keep the world alive, and is cancelled if the
    /// world is dropped.
    pub fn prefetch(world: &Arc<World>, rect: Rect) -> Result<Self> {
        let (chunks, world) = (world.list_prefetch_chunks(rect)?, Arc::downgrade(world));
        Self::start(Box::new(move |cancelled| {
            for chunk in chunks {
                let world = world.upgrade().filter(|_| !cancelled.load(Ordering::Relaxed));
                world.ok_or_else(create_cancellation_error)?.prefetch_chunk(chunk);
            }
            Ok(None)
        }))
    }

    fn start(work: Task) -> Result<Self> {
        let _starting = ignore_poison(STARTING.lock());
        let mut pool = lock_pool();
        if pool.waiting.len() == MAX_WAITING {
            pool.waiting.retain(|(job, _)| job.lock_outcome().is_none());
        }
        ensure!(pool.waiting.len() < MAX_WAITING, Limit, "{MAX_WAITING} jobs are waiting already");
        pool.spawn_worker()?;
        let job = Arc::<JobState>::default();
        pool.waiting.push_back((job.clone(), work));
        Ok(Self(job))
    }

    /// Its current state. This never waits.
    pub fn state(&self) -> State {
        match &*self.0.lock_outcome() {
            None => State::Running,
            Some(Ok(_)) => State::Done,
            Some(Err(error)) if error.kind() == ErrorKind::Cancelled => State::Cancelled,
            Some(Err(_)) => State::Failed,
        }
    }

    /// Waits until it has ended, and returns its error if it had one.
    pub fn wait(&self) -> Result<()> {
        let outcome =
            ignore_poison(self.0.ended.wait_while(self.0.lock_outcome(), |it| it.is_none()));
        outcome.iter().find_map(|outcome| outcome.as_ref().err().cloned()).map_or(Ok(()), Err)
    }

    /// Cancels the job, unless it has already ended. Its thread stops soon after.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// The level that it built, once; or the error that it ended with. This never waits.
    pub fn take_map(&self) -> Result<Map> {
        match &mut *self.0.lock_outcome() {
            None => Err(error!(Argument, "`job` is still running")),
            Some(Err(error)) => Err(error.clone()),
            Some(Ok(map)) => map.take().ok_or_else(|| {
                error!(Argument, "`job` has no map: it was taken already, or the job builds none")
            }),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl JobState {
    fn lock_outcome(&self) -> MutexGuard<'_, Option<Outcome>> {
        ignore_poison(self.outcome.lock())
    }

    /// Stores `outcome`, unless the job already has one.
    fn end(&self, outcome: Outcome) {
        self.lock_outcome().get_or_insert(outcome);
        self.ended.notify_all();
    }

    fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
        self.end(Err(create_cancellation_error()));
    }
}

impl WorkerPool {
    /// Starts a thread, unless every core but the game's has one.
    fn spawn_worker(&mut self) -> Result<()> {
        for thread in self.threads.extract_if(.., |thread| thread.is_finished()) {
            _ = thread.join();
        }
        // A second worker keeps one long build from blocking every prefetch. Counting the cores
        // reads files, so it comes last.
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        if self.workers < 2 || self.workers + 1 < cores() {
            match thread::Builder::new().name("tilewright".into()).spawn(run_worker) {
                Ok(thread) => {
                    self.threads.push(thread);
                    self.workers += 1;
                }
                Err(_) if self.workers > 0 => {}
                Err(cause) => return Err(error!(Limit, "no thread can be started: {cause}")),
            }
        }
        Ok(())
    }
}

fn lock_pool() -> MutexGuard<'static, WorkerPool> {
    ignore_poison(POOL.lock())
}

fn create_cancellation_error() -> Error {
    error!(Cancelled, "the job was cancelled")
}

/// Runs jobs until none is waiting.
fn run_worker() {
    let mut locked = lock_pool();
    while let Some((job, work)) = locked.waiting.pop_front() {
        locked.running.push(job.clone());
        drop(locked);
        if !job.cancelled.load(Ordering::Relaxed) {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&job.cancelled)));
            job.end(
                outcome.unwrap_or_else(|_| {
                    Err(error!(Internal, "a fault in Tilewright ended the job"))
                }),
            );
        }
        locked = lock_pool();
        locked.running.retain(|other| !Arc::ptr_eq(other, &job));
    }
    locked.workers -= 1;
}

/// Cancels every job, and returns when all the library's threads have ended. New jobs may be
/// started afterwards.
pub fn stop_all() {
    let _starting = ignore_poison(STARTING.lock());
    let threads = {
        let mut pool = lock_pool();
        std::mem::take(&mut pool.waiting).iter().for_each(|(job, _)| job.cancel());
        std::mem::take(&mut pool.running).iter().for_each(|job| job.cancel());
        std::mem::take(&mut pool.threads)
    };
    for thread in threads {
        _ = thread.join();
    }
}
