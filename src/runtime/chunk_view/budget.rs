//! Decides whether another step fits in a frame's time budget. The caller reads the clock.

/// The factor by which the estimate of a step's duration decays at each faster step.
const ESTIMATE_DECAY: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameBudget {
    /// A decaying maximum, because a quick unload predicts nothing about the load after it.
    estimated_step_ms: f64,
    /// When the latest step of this frame began.
    step_start_ms: Option<f64>,
}

impl FrameBudget {
    pub fn begin_frame(&mut self) {
        self.step_start_ms = None;
    }

    /// Begins a step at `elapsed_ms` if it is the frame's first, or is expected to end by `budget_ms`.
    pub fn try_begin_step(&mut self, elapsed_ms: f64, budget_ms: f64) -> bool {
        let Some(step_start_ms) = self.step_start_ms.replace(elapsed_ms) else { return true };
        let step_ms = (elapsed_ms - step_start_ms).min(budget_ms);
        self.estimated_step_ms = step_ms.max(self.estimated_step_ms * ESTIMATE_DECAY);
        elapsed_ms + self.estimated_step_ms < budget_ms
    }
}
