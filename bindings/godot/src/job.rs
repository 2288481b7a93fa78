//! Background work.

use std::sync::{Mutex, PoisonError};

use godot::classes::Engine;
use tilewright::runtime::job::{Job, State};

use crate::map::TilewrightMap;
use crate::prelude::*;

/// What a job produces.
#[derive(PartialEq, Eq)]
pub enum JobOutput {
    Map,
    Nothing,
}

/// Work on another thread. It runs until it ends or is cancelled, even if you keep no reference.
///
/// ```gdscript
/// var map: TilewrightMap = await generator.start_build().completed
/// ```
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightJob {
    base: Base<RefCounted>,
    job: Job,
    output: JobOutput,
    map: Mutex<Option<Gd<TilewrightMap>>>,
}

impl TilewrightJob {
    pub fn watch(job: Job, output: JobOutput) -> Gd<Self> {
        let job = Gd::from_init_fn(|base| Self { base, job, output, map: Mutex::default() });
        if let Some(mut tree) = get_scene_tree() {
            tree.connect("process_frame", &create_poll_callable(&job));
        }
        job
    }
}

fn get_scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// The bound argument keeps the job alive for as long as this is connected.
fn create_poll_callable(job: &Gd<TilewrightJob>) -> Callable {
    job.callable("_poll").bind(&[job.to_variant()])
}

#[godot_api]
impl TilewrightJob {
    /// Emitted once, in the first frame after the job has ended. `map` is `null` if it failed, was
    /// cancelled or was a prefetch.
    #[signal]
    fn completed(map: Option<Gd<TilewrightMap>>);

    /// One of the `Tilewright.JOB_` constants. This never waits.
    #[func]
    fn poll(&self) -> i64 {
        self.job.state() as i64
    }

    /// Whether it has not ended yet.
    #[func]
    fn is_running(&self) -> bool {
        self.job.state() == State::Running
    }

    /// Waits until the job has ended, and returns its error if it had one.
    #[func]
    fn wait(&self) -> CallResult<()> {
        Ok(self.job.wait()?)
    }

    /// Cancels the job, unless it has already ended.
    #[func]
    fn cancel(&self) {
        self.job.cancel();
    }

    /// The level of a finished build, which [signal completed] gives too. It does not wait: a job
    /// that is still running is an error.
    #[func]
    fn take_map(&self) -> CallResult<Gd<TilewrightMap>> {
        let mut cached = self.map.lock().unwrap_or_else(PoisonError::into_inner);
        let map =
            cached.clone().map_or_else(|| self.job.take_map().map(TilewrightMap::wrap), Ok)?;
        Ok(cached.insert(map).clone())
    }

    /// The message of the error that the job ended with, or an empty string.
    #[func]
    fn get_error(&self) -> String {
        let error = (!self.is_running()).then(|| self.job.wait().err()).flatten();
        error.map(|error| error.to_string()).unwrap_or_default()
    }

    #[func(gd_self)]
    fn _poll(mut this: Gd<Self>, _keep_alive: Variant) {
        let map = {
            let job = this.bind();
            match job.job.state() {
                State::Running => return,
                State::Done if job.output == JobOutput::Nothing => None,
                State::Cancelled => None,
                State::Done | State::Failed => log_error(job.take_map()),
            }
        };
        if let Some(mut tree) = get_scene_tree() {
            tree.disconnect("process_frame", &create_poll_callable(&this));
        }
        this.emit_signal("completed", vslice![map]);
    }
}
