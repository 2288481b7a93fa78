//! Generates a world ahead of moving targets, so that reading it costs a frame little.

use std::sync::{Arc, Weak};

use crate::base::error::Result;
use crate::runtime::job::{Job, State};
use crate::runtime::streaming::{Step, Streamer, Target};
use crate::world::World;

/// The cells to prefetch beyond each radius, which is also the side of the square that a job generates.
const LOOKAHEAD: u32 = 128;

/// Keeps one background job running on the nearest tiles that it has not generated yet. Dropping it
/// cancels that job.
#[derive(Debug)]
pub struct Prefetcher {
    world: Weak<World>,
    squares: Streamer,
    job: Option<Job>,
}

impl Default for Prefetcher {
    fn default() -> Self {
        let squares = Streamer::new(LOOKAHEAD, LOOKAHEAD).expect("the size is in range");
        Self { world: Weak::new(), squares, job: None }
    }
}

impl Prefetcher {
    /// Call it every frame. It never waits.
    pub fn update(&mut self, world: &Arc<World>, targets: &[Target]) -> Result<()> {
        if self.world.as_ptr() != Arc::as_ptr(world) {
            *self = Self { world: Arc::downgrade(world), ..Self::default() };
        }
        if self.job.as_ref().is_some_and(|job| job.state() == State::Running) {
            return Ok(());
        }
        let mut widened = Vec::new();
        if let Some(max_radius) = compute_max_radius(world, targets.len()) {
            let widen = |radius: u32| radius.saturating_add(LOOKAHEAD).min(max_radius);
            widened.extend(targets.iter().map(|&Target { cell, radius_x, radius_y }| Target {
                cell,
                radius_x: widen(radius_x),
                radius_y: widen(radius_y),
            }));
        }
        self.squares.set_targets(&widened)?;
        while let Some(step) = self.squares.next_step() {
            if let Step::Load(square) = step {
                self.job = Some(Job::prefetch(world, square)?);
                break;
            }
        }
        Ok(())
    }
}

/// How far each target's squares may reach and all fit in half the cache, if any do. Beyond that,
/// far squares would evict the near ones.
fn compute_max_radius(world: &World, targets: usize) -> Option<u32> {
    let squares =
        world.get_cache_capacity() / 2 / u64::from(LOOKAHEAD).pow(2) / targets.max(1) as u64;
    // A span that is not aligned meets a square more at each end.
    Some((squares.isqrt() as u32).checked_sub(2)? * LOOKAHEAD / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Recipe;

    #[test]
    fn each_square_around_the_targets_is_generated_once_for_each_world() {
        let mut prefetcher = Prefetcher::default();
        for seed in [1, 2] {
            let world = Arc::new(Recipe::new("world_small", seed).unwrap().open_world().unwrap());
            assert_eq!(count_jobs(&mut prefetcher, &world, Target::default()), 9);
        }
    }

    #[test]
    fn it_generates_no_more_than_the_cache_keeps() {
        let large_target = Target { radius_x: 30_000, radius_y: 30_000, ..Target::default() };
        for (megabytes, squares) in [("1", 0), ("8", 9)] {
            let mut recipe = Recipe::new("world_small", 1).unwrap();
            recipe.set("cache_megabytes", megabytes).unwrap();
            let world = Arc::new(recipe.open_world().unwrap());
            assert_eq!(count_jobs(&mut Prefetcher::default(), &world, large_target), squares);
            assert_eq!(world.get_cached_tile(large_target.cell).is_some(), squares > 0);
        }
    }

    fn count_jobs(prefetcher: &mut Prefetcher, world: &Arc<World>, target: Target) -> usize {
        let finish_next = || {
            prefetcher.update(world, &[target]).unwrap();
            prefetcher.job.take().map(|job| job.wait().unwrap())
        };
        std::iter::from_fn(finish_next).count()
    }
}
