//! Background jobs. `stop_all` affects every job in the process, so one test runs the cases in
//! sequence.

use std::sync::Arc;

use tilewright::capi::*;
use tilewright::runtime::job::{self, Job, State};
use tilewright::{ErrorKind, Rect};

use crate::common::recipe;
use crate::region::open;

/// Starts a job that runs far longer than any test waits.
fn start_slow_job() -> Job {
    Job::build(recipe("cave", 1, "width=8000 height=8000")).unwrap()
}

#[test]
fn jobs() {
    a_build_gives_the_same_map_once();
    a_failure_is_kept();
    a_prefetch_does_not_keep_its_world();
    stopping_cancels_everything();
    through_the_c_api();
}

fn a_build_gives_the_same_map_once() {
    let jobs: Vec<_> = (0..20).map(|seed| Job::build(recipe("mines", seed, "")).unwrap()).collect();
    for (seed, job) in (0..).zip(jobs) {
        job.wait().unwrap();
        job.cancel();
        assert_eq!(job.state(), State::Done);
        let direct = recipe("mines", seed, "").build().unwrap();
        assert_eq!(job.take_map().unwrap().grid().to_cells(), direct.grid().to_cells());
        assert!(job.take_map().is_err());
    }
}

fn a_failure_is_kept() {
    let job = Job::build(recipe("world", 1, "")).unwrap();
    let error = job.wait().unwrap_err();
    assert_eq!((job.state(), error.kind()), (State::Failed, ErrorKind::Recipe));
    assert_eq!(job.take_map().unwrap_err(), error);
}

fn a_prefetch_does_not_keep_its_world() {
    let world = Arc::new(open("world", 1, ""));
    let rect = Rect::new(-100, 5000, 200, 200);
    Job::prefetch(&world, rect).unwrap().wait().unwrap();
    assert!(world.to_tiles(rect) == open("world", 1, "").to_tiles(rect));

    let busy: Vec<_> = (0..1000).map(|_| start_slow_job()).collect();
    let (job, weak) = (Job::prefetch(&world, rect).unwrap(), Arc::downgrade(&world));
    drop(world);
    assert!(weak.upgrade().is_none());
    drop(busy);
    assert_eq!(job.wait().unwrap_err().kind(), ErrorKind::Cancelled);
}

fn stopping_cancels_everything() {
    let jobs: Vec<_> = (0..50).map(|_| start_slow_job()).collect();
    assert_eq!(jobs[49].state(), State::Running);
    assert!(jobs[49].take_map().unwrap_err().to_string().contains("still running"));
    jobs[49].cancel();
    assert_eq!(jobs[49].state(), State::Cancelled);
    job::stop_all();
    assert!(jobs.iter().all(|job| job.state() != State::Running));
    assert_eq!(jobs[48].state(), State::Cancelled);
}

#[allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "this calls the C API")]
fn through_the_c_api() {
    let (mut generator, mut job, mut map, mut state) = Default::default();
    unsafe {
        assert_eq!(tw_generator_new(c"cave".as_ptr(), 7, &mut generator), TW_OK);
        assert_eq!(tw_job_build(generator, &mut job), TW_OK);
        assert_eq!((tw_generator_free(generator), tw_job_wait(job)), (TW_OK, TW_OK));
        assert_eq!((tw_job_poll(job, &mut state), state), (TW_OK, TW_JOB_DONE));
        assert_eq!(tw_job_take_map(job, &mut map), TW_OK);
        assert_eq!(tw_job_take_map(job, &mut map), TW_ERROR_ARGUMENT);
        assert_eq!(
            [tw_job_cancel(job), tw_job_free(job), tw_map_free(map), tw_jobs_stop()],
            [TW_OK; 4]
        );
        assert_eq!(tw_job_poll(job, &mut state), TW_ERROR_HANDLE);
    }
}
