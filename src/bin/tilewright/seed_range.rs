//! `--seeds`: writes each seed of a range that generates, then reports the seeds that failed.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use tilewright::Recipe;

use crate::contact_sheet::{self, Panel};
use crate::image::Image;
use crate::output::{self, Writer};
use crate::progress::create_progress_bar;

/// Consecutive seeds of one recipe, and the function that generates a level or a world from each.
pub struct SeedRange<'a, T> {
    first: &'a Recipe,
    count: u32,
    generate: fn(&Recipe) -> tilewright::Result<T>,
    /// Each distinct error message, with the seeds that gave it in ascending order.
    failures: Vec<(String, Vec<u64>)>,
}

impl<'a, T> SeedRange<'a, T> {
    pub fn new(
        first: &'a Recipe,
        count: u32,
        generate: fn(&Recipe) -> tilewright::Result<T>,
    ) -> Self {
        Self { first, count, generate, failures: Vec::new() }
    }

    /// Writes each seed's title and text, to `path` or to standard output.
    pub fn write_text(
        mut self,
        path: Option<&Path>,
        write_one: impl Fn(&mut Writer, &str, &Recipe, &T) -> Result<()>,
    ) -> Result<()> {
        let (first_index, recipe, generated) = self.find_first_success()?;
        output::write(path, |out| {
            write_one(out, &format_title(&recipe), &recipe, &generated)?;
            drop(generated);
            for index in first_index + 1..self.count {
                let recipe = self.get_recipe(index);
                match (self.generate)(&recipe) {
                    Ok(generated) => write_one(out, &format_title(&recipe), &recipe, &generated)?,
                    Err(error) => self.record_failure(recipe.seed(), &error),
                }
            }
            Ok(())
        })?;
        self.report_failures()
    }

    /// Renders the seeds in parallel into one PNG. `create_renderer` is given the first success,
    /// so that it can choose one scale for all.
    pub fn save_contact_sheet<R: Fn(&Recipe, &T) -> Result<Image> + Sync>(
        mut self,
        path: &Path,
        create_renderer: impl FnOnce(&T) -> R,
    ) -> Result<()> {
        let (first_index, recipe, generated) = self.find_first_success()?;
        let render = create_renderer(&generated);
        let render_panel = |recipe: &Recipe, generated: T| -> Result<_> {
            Ok(Panel { title: format_title(recipe), image: render(recipe, &generated)? })
        };
        let mut panels = vec![render_panel(&recipe, generated)?];
        contact_sheet::check_size(panels[0].image.size(), self.count - first_index)?;

        let progress = create_progress_bar(self.count - first_index - 1);
        let results = (first_index + 1..self.count).into_par_iter().map(|index| {
            let recipe = self.get_recipe(index);
            let panel = (self.generate)(&recipe).map(|generated| render_panel(&recipe, generated));
            progress.inc(1);
            (recipe.seed(), panel)
        });
        for (seed, result) in results.collect::<Vec<_>>() {
            match result {
                Ok(panel) => panels.push(panel?),
                Err(error) => self.record_failure(seed, &error),
            }
        }
        contact_sheet::compose(&panels)?.save(path)?;
        self.report_failures()
    }

    fn get_recipe(&self, index: u32) -> Recipe {
        let mut recipe = self.first.clone();
        recipe.set_seed(self.first.seed().wrapping_add(index.into()));
        recipe
    }

    /// Fails, before any output is opened, if no seed generates.
    fn find_first_success(&mut self) -> Result<(u32, Recipe, T)> {
        for index in 0..self.count {
            let recipe = self.get_recipe(index);
            match (self.generate)(&recipe) {
                Ok(generated) => return Ok((index, recipe, generated)),
                Err(error) => self.record_failure(recipe.seed(), &error),
            }
        }
        let (message, seeds) = self.failures.first().context("`--seeds` is 0")?;
        Err(anyhow!("every seed failed, so nothing was written\nseed {}: {message}", seeds[0]))
    }

    fn record_failure(&mut self, seed: u64, error: &tilewright::Error) {
        let message = error.to_string();
        match self.failures.iter_mut().find(|(known, _)| *known == message) {
            Some((_, seeds)) => seeds.push(seed),
            None => self.failures.push((message, vec![seed])),
        }
    }

    fn report_failures(&self) -> Result<()> {
        let (mut failure_count, mut details) = (0, String::new());
        for (message, seeds) in &self.failures {
            failure_count += seeds.len();
            let names = Vec::from_iter(seeds.iter().map(|seed| format!("seed {seed}")));
            details += &format!("\n{}: {message}", names.join(", "));
        }
        if failure_count > 0 {
            bail!("{failure_count} of {} seeds failed; the rest were written{details}", self.count);
        }
        Ok(())
    }
}

fn format_title(recipe: &Recipe) -> String {
    format!("seed {}", recipe.seed())
}
