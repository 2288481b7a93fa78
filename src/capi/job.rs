//! Background jobs
//!
//! A job builds a level or prefetches part of a world on one of the library's threads. Poll it each
//! frame, take its result, and free it. At most 65536 jobs may be waiting.

use super::boundary::{check_output, read_input};
use super::generator::TwGenerator;
use super::geometry::TwRect;
use super::handles::HandleTable;
use super::library_pin;
use super::map::TwMap;
use super::status::{TwStatus, catch_errors};
use super::world::TwWorld;
use crate::runtime::job::{self, Job};

static JOBS: HandleTable<Job> = HandleTable::new("job");

/// The state of a job.
pub type TwJobState = u32;

/// Job state: queued or running.
pub const TW_JOB_RUNNING: TwJobState = 0;
/// Job state: finished.
pub const TW_JOB_DONE: TwJobState = 1;
/// Job state: ended with an error, which waiting for the job or taking its map returns.
pub const TW_JOB_FAILED: TwJobState = 2;
/// Job state: cancelled.
pub const TW_JOB_CANCELLED: TwJobState = 3;

/// Work on one of the library's threads. Where there are no threads, as in a browser, starting a
/// job is an error.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwJob {
    /// 0 is never valid.
    pub id: u32,
}

/// Starts tw_dungeon_build() in the background, with the generator's settings as they are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_job_build(generator: TwGenerator, out: *mut TwJob) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        let id = JOBS.insert(library_pin::pin_and_run(|| Job::build(generator.clone_recipe()?))?);
        out.write(TwJob { id });
        Ok(())
    })
}

/// Starts tw_world_prefetch() in the background. Freeing the world cancels it.
///
/// - `rect`: in tiles. Its chunks must fit in the "cache_megabytes" setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_job_prefetch(
    world: TwWorld,
    rect: *const TwRect,
    out: *mut TwJob,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (rect, out) = unsafe { (read_input(rect, "rect")?, check_output(out, "out")?) };
        let id =
            JOBS.insert(library_pin::pin_and_run(|| Job::prefetch(&world.get()?, rect.into()))?);
        out.write(TwJob { id });
        Ok(())
    })
}

/// Gets a job's state, without waiting.
///
/// - `out`: the state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_job_poll(job: TwJob, out: *mut TwJobState) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(JOBS.get(job.id)?.state() as u32);
        Ok(())
    })
}

/// Waits until a job has ended, and returns its error if it had one.
#[unsafe(no_mangle)]
pub extern "C" fn tw_job_wait(job: TwJob) -> TwStatus {
    catch_errors(|| JOBS.get(job.id)?.wait())
}

/// Cancels a job, unless it has ended already. It must still be freed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_job_cancel(job: TwJob) -> TwStatus {
    catch_errors(|| JOBS.get(job.id).map(|job| job.cancel()))
}

/// Takes the map of a finished build, once, or returns the error that the job ended with. It does
/// not wait: a job that is still running is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_job_take_map(job: TwJob, out: *mut TwMap) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwMap::new(JOBS.get(job.id)?.take_map()?));
        Ok(())
    })
}

/// Frees a job, cancelling it if it is running.
#[unsafe(no_mangle)]
pub extern "C" fn tw_job_free(job: TwJob) -> TwStatus {
    catch_errors(|| JOBS.remove(job.id).map(|job| job.cancel()))
}

/// Cancels every job, and returns when all the library's threads have ended. Once a job has been
/// started, the library cannot be unloaded until this is called. New jobs may be started afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn tw_jobs_stop() -> TwStatus {
    catch_errors(|| {
        library_pin::run_and_unpin(job::stop_all);
        Ok(())
    })
}
