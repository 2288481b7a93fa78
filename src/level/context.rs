//! The state of one build attempt: its random streams, recorded stages and cancellation token.

use std::fmt::Display;

use crate::base::error::{Result, ensure};
use crate::base::random::Random;
use crate::grid::{CancellationToken, Grid};
use crate::map::Stage;

/// The maximum memory for the recorded stages of one build.
const MAX_STAGE_BYTES: u64 = 1 << 30;

/// The state of the current attempt.
pub struct BuildContext<'a> {
    pub seed: u64,
    /// The index of this attempt, which is the number that have failed before it.
    pub attempt_index: u32,
    pub attempt_count: u32,
    /// `None` unless the `stages` setting is on.
    pub stages: Option<Vec<Stage>>,
    pub cancellation: CancellationToken<'a>,
}

impl<'a> BuildContext<'a> {
    /// A single attempt, with no stages.
    pub fn new(seed: u64, cancellation: CancellationToken<'a>) -> Self {
        Self { seed, attempt_index: 0, attempt_count: 1, stages: None, cancellation }
    }

    /// The random stream with this name. It depends on the seed and the attempt index.
    pub fn create_random(&self, stream_name: &str) -> Random {
        Random::new(self.seed, stream_name, self.attempt_index)
    }

    pub fn is_last_attempt(&self) -> bool {
        self.attempt_index + 1 >= self.attempt_count
    }

    /// Ends a step: records `grid` if `stages` is on, and checks for cancellation. `name` and
    /// `help` are formatted only if it is on.
    pub fn record_stage(
        &mut self,
        name: impl Display,
        help: impl Display,
        grid: &Grid,
    ) -> Result<()> {
        self.push_stage(&name, &help, grid)
    }

    fn push_stage(&mut self, name: &dyn Display, help: &dyn Display, grid: &Grid) -> Result<()> {
        if let Some(stages) = &mut self.stages {
            check_stage_bytes(
                (stages.len() as u64 + 1) * 2 * size_of_val(grid.floor.words()) as u64,
            )?;
            stages.push(Stage {
                name: name.to_string(),
                help: help.to_string(),
                grid: grid.try_clone()?,
            });
        }
        self.cancellation.check()
    }
}

/// Fails if the stages of one build need more than [`MAX_STAGE_BYTES`].
pub fn check_stage_bytes(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_STAGE_BYTES,
        Limit,
        "`stages` would need over 1 GiB for this map; set it to false"
    );
    Ok(())
}
