//! The `tilewright` command.

mod args;
mod contact_sheet;
mod image;
mod input;
mod level;
mod output;
mod progress;
mod recipe_source;
mod seed_range;
mod settings;
mod temporary_file;
mod verify;
mod world;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use args::{Cli, Command, GenerateArgs};
use clap::Parser;
use image::Image;
use output::Format;
use tilewright::recipe::Preset;

fn main() -> ExitCode {
    let result = run(Cli::parse());
    temporary_file::terminate_if_signaled();
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            // A failure to write standard error cannot be reported.
            writeln!(io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader closed standard output, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn run(cli: Cli) -> Result<()> {
    match cli.command {
        None => generate(&cli.generate),
        Some(Command::Presets) => output::print(&settings::format_presets()),
        Some(Command::Settings { preset, markdown }) => {
            let presets = match preset {
                Some(name) => std::slice::from_ref(Preset::named(&name)?),
                None => Preset::all(),
            };
            output::print(&if markdown {
                settings::format_markdown(presets)
            } else {
                settings::format_text(presets)
            })
        }
        Some(Command::Schema { preset }) => {
            let preset = preset.as_deref().map(Preset::named).transpose()?;
            output::print(&format!(
                "{:#}\n",
                preset.map_or_else(Preset::schema_of_all, Preset::schema)
            ))
        }
        Some(Command::Recipe { source, output: path }) => {
            let recipe = source.load_recipe()?;
            output::write(path.as_deref(), |out| Ok(writeln!(out, "{}", recipe.to_json())?))
        }
        Some(Command::Verify { file: Some(file), record: true }) => verify::record_digests(&file),
        Some(Command::Verify { file, .. }) => verify::check_digests(file.as_deref()),
        Some(Command::Sheet { style, output }) => {
            let name = output.display();
            ensure!(
                matches!(Format::from_path(Some(&output)), Ok(Format::Png)),
                "{name} must end in .png"
            );
            Image::from_sheet(&style.to_sheet()).save(&output)
        }
    }
}

fn generate(args: &GenerateArgs) -> Result<()> {
    let format = Format::from_path(args.output.as_deref())?;
    let recipe = args.source.load_recipe()?;
    if let Some(path) = &args.output {
        let name = path.display();
        ensure!(!args.source.is_file(path), "{name} is the recipe itself; write to another file");
        output::check_writable(path)?;
    }
    if !recipe.preset().is_level() {
        return world::run(&recipe, args, format);
    }
    args.world.check_unused()?;
    level::run(recipe, args, format)
}
