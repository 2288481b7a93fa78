//! Runs a level generator: validation, bounded retries, repair and point placement.

use std::sync::atomic::AtomicBool;

use super::steps::point_placement;
use super::{BuildContext, CommonSettings};
use crate::base::error::{ErrorKind, Result};
use crate::base::memory;
use crate::grid::CancellationToken;
use crate::map::Map;

/// Retries stop after this many cells in total, so that an unsatisfiable large map fails quickly.
const MAX_RETRY_CELLS: u64 = 1 << 24;
/// The maximum number of times that one build calls [`LevelGenerator::enlarge`].
const MAX_ENLARGEMENTS: u32 = 4;

/// The output of one attempt, before repair and point placement.
pub struct Candidate {
    pub map: Map,
    /// False if generation has already shown that [`LevelGenerator::repair`] has nothing to do.
    pub may_need_repair: bool,
}

/// A level generator: its settings, and the steps that they drive.
pub trait LevelGenerator {
    fn common(&self) -> &CommonSettings;

    /// Rejects settings that no attempt could satisfy. Returns one attempt's approximate cost, in
    /// cells.
    fn validate(&self, cancellation: CancellationToken) -> Result<u64>;

    /// A lower bound on the map's width and height. The settings must be valid.
    fn get_min_size(&self) -> Result<[u32; 2]>;

    /// Runs one attempt. An [`ErrorKind::Impossible`] error causes a retry.
    fn generate(&self, context: &mut BuildContext) -> Result<Candidate>;

    /// Checks the guarantees that [`LevelGenerator::generate`] meets only usually, and restores
    /// them or fails the attempt. Returns whether `map` changed.
    fn repair(&self, map: &mut Map, context: &mut BuildContext) -> Result<bool>;

    /// The settings to try when no layout succeeds and the size is automatic. They grow with
    /// `step`, which counts from 1.
    fn enlarge(&self, _step: u32) -> Option<Box<dyn LevelGenerator>> {
        None
    }
}

/// Validates the settings, and returns [`LevelGenerator::get_min_size`].
pub fn get_min_size(level: &dyn LevelGenerator) -> Result<[u32; 2]> {
    level.validate(CancellationToken::NEVER)?;
    level.get_min_size()
}

/// Builds a level, with a bounded number of attempts.
pub fn build_level(level: &dyn LevelGenerator, seed: u64, cancelled: &AtomicBool) -> Result<Map> {
    let cancellation = CancellationToken::new(cancelled);
    let mut outcome = run_attempts(level, seed, cancellation)?;
    for step in 1..=MAX_ENLARGEMENTS {
        if outcome.is_ok() {
            break;
        }
        let enlarged =
            level.enlarge(step).filter(|enlarged| enlarged.validate(cancellation).is_ok());
        cancellation.check()?;
        let Some(enlarged) = enlarged else { break };
        outcome = run_attempts(&*enlarged, seed, cancellation)?;
    }
    outcome
}

/// The inner error means that [`LevelGenerator::generate`] failed last, so a larger level may
/// succeed.
fn run_attempts(
    level: &dyn LevelGenerator,
    seed: u64,
    cancellation: CancellationToken,
) -> Result<Result<Map>> {
    let common = level.common();
    let max_attempt_count = MAX_RETRY_CELLS.div_ceil(level.validate(cancellation)?.max(1)) as u32;
    let attempt_count = common.attempts.min(max_attempt_count);
    let mut context = BuildContext { attempt_count, ..BuildContext::new(seed, cancellation) };
    loop {
        cancellation.check()?;
        context.stages = common.stages.then(Vec::new);
        let generated = level.generate(&mut context);
        let has_layout = generated.is_ok();
        match generated.and_then(|candidate| complete_map(level, candidate, &mut context)) {
            Ok(map) => return Ok(Ok(Map { stages: context.stages.unwrap_or_default(), ..map })),
            Err(error) if error.kind() != ErrorKind::Impossible => return Err(error),
            Err(_) if !context.is_last_attempt() => context.attempt_index += 1,
            Err(error) if has_layout => return Err(error),
            Err(error) => return Ok(Err(error)),
        }
    }
}

/// Repairs a generated map and adds its `points`.
fn complete_map(
    level: &dyn LevelGenerator,
    candidate: Candidate,
    context: &mut BuildContext,
) -> Result<Map> {
    let Candidate { mut map, may_need_repair } = candidate;
    // The points must also fit the unrepaired map. So a repair never turns a failed attempt into a
    // success, which would replace the valid map that a later attempt gives for this seed.
    let mut points = point_placement::place_points(&mut map, level.common(), context)?;
    if may_need_repair && level.repair(&mut map, context)? {
        points = point_placement::place_points(&mut map, level.common(), context)?;
    }
    memory::reserve(&mut map.points, points.len())?;
    map.points.append(&mut points);
    Ok(map)
}
