//! What `cargo xtask test`, `lint` and `bench` run. A suite is one file here, one entry in `SUITES`,
//! and a script of the same name in .ci/install for the tools that it needs.

mod core;
mod dependencies;
mod gamemaker;
mod godot;
mod javascript;
mod playground;
mod ship;
mod unity;

use std::time::Instant;

use anyhow::{Context, Result};
use xshell::Shell;

use crate::select_by_name;

#[rustfmt::skip]
const SUITES: &[Suite] = &[
    core::SUITE,
    gamemaker::SUITE,
    godot::SUITE,
    javascript::SUITE,
    playground::SUITE,
    ship::SUITE,
    unity::SUITE,
];

type Step = fn(&Shell) -> Result<()>;

pub struct Suite {
    pub name: &'static str,
    pub test: Step,
    pub lint: Step,
    pub bench: Option<Step>,
}

/// Runs the tests of the named suites, or of all, apart from those in `excluded`.
pub fn run_tests(sh: &Shell, names: &[String], excluded: &[String]) -> Result<()> {
    select_by_name(SUITES, excluded, |suite| suite.name)?;
    run(sh, names, |suite| excluded.iter().all(|name| name != suite.name).then_some(suite.test))
}

pub fn run(
    sh: &Shell,
    names: &[String],
    select_step: impl Fn(&Suite) -> Option<Step>,
) -> Result<()> {
    for suite in select_by_name(SUITES, names, |suite| suite.name)? {
        let Some(step) = select_step(suite) else { continue };
        dependencies::install(sh, suite.name)?;
        let (name, start) = (suite.name, Instant::now());
        step(sh).with_context(|| format!("the {name} suite failed"))?;
        println!("{name}: ok in {} s", start.elapsed().as_secs());
    }
    Ok(())
}
