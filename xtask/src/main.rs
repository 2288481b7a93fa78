//! Tilewright's tasks.

mod bundle;
mod codegen;
mod fuzz;
mod native;
mod notices;
mod packages;
mod platform;
mod record;
mod server;
mod settings;
mod suites;
mod tools;
mod unity;

use std::path::Path;

use anyhow::{Context, Result};
use clap::Parser;

use platform::Target;

/// The version of every crate and package.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Tilewright's tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the tests of some suites, or of all.
    Test {
        suites: Vec<String>,
        /// Suites to leave out.
        #[arg(long, value_delimiter = ',')]
        exclude: Vec<String>,
    },
    /// Run the formatters, linters and type checkers of some suites, or of all.
    Lint { suites: Vec<String> },
    /// Run the benchmarks of some suites, or of all.
    Bench { suites: Vec<String> },
    /// Write some packages, or all, to dist/.
    Dist {
        packages: Vec<String>,
        /// What to build the native libraries for.
        #[arg(long = "target", value_delimiter = ',', default_values = Target::DESKTOP)]
        targets: Vec<Target>,
    },
    /// Build the playground, and serve it to this machine.
    Playground {
        /// 0 is any free port.
        #[arg(long, default_value_t = 8137)]
        port: u16,
    },
    /// Generate the header and the bindings' declarations from src/capi.
    Codegen,
    /// Write the Unity package's typed settings, sample art and .meta files.
    Unity,
    /// Write docs/settings.md from the settings' declarations.
    Settings,
    /// Record the C API (`abi`), what recipes generate (`digests`), or both.
    Record { records: Vec<String> },
    /// Fuzz one of: recipes, rules, prefabs, edits, calls.
    Fuzz {
        target: String,
        #[arg(long, default_value_t = 10)]
        minutes: u32,
    },
}

/// The root directory of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// The items with these names, or all of them if no name is given.
fn select_by_name<'a, T>(
    items: &'a [T],
    names: &[String],
    name: fn(&T) -> &str,
) -> Result<Vec<&'a T>> {
    if names.is_empty() {
        return Ok(items.iter().collect());
    }
    let known_names = items.iter().map(name).collect::<Vec<_>>().join(", ");
    let find = |requested: &String| {
        let item = items.iter().find(|item| name(item) == requested);
        item.with_context(|| format!("`{requested}` is not one of: {known_names}"))
    };
    names.iter().map(find).collect()
}

fn main() -> Result<()> {
    let sh = tools::create_shell()?;
    match Task::parse() {
        Task::Test { suites, exclude } => suites::run_tests(&sh, &suites, &exclude),
        Task::Lint { suites } => suites::run(&sh, &suites, |suite| Some(suite.lint)),
        Task::Playground { port } => packages::playground::serve(&sh, port),
        Task::Bench { suites } => suites::run(&sh, &suites, |suite| suite.bench),
        Task::Dist { packages, targets } => packages::write(&sh, &packages, &targets),
        Task::Record { records } => record::write(&sh, &records),
        Task::Fuzz { target, minutes } => fuzz::run(&sh, &target, minutes),
        Task::Unity => unity::update(&sh),
        Task::Codegen => codegen::write(&sh),
        Task::Settings => settings::write(&sh),
    }
}
