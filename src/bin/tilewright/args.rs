//! The command-line arguments.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use tilewright::art::{Palette, Sheet};
use tilewright::autotile::Order;

use crate::recipe_source::RecipeSource;
use crate::world::WorldArgs;

const EXAMPLES: &str = "\
Examples:
  tilewright cave --seed 7
  tilewright cave --set width=120 --art -o cave.png
  tilewright cave --seeds 24 -o seeds.png
  tilewright mines --stages -o stages.png
  tilewright world --seed 7 -o world.png
  tilewright world --rect 1200,800 -o start.png
  tilewright recipe cave --seed 7 -o mine.json
  tilewright mine.json -o level.tmx";

/// Generates 2D tile maps.
#[derive(Parser)]
#[command(name = "tilewright", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub generate: GenerateArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the presets
    Presets,
    /// List the settings, with their ranges and defaults
    Settings {
        /// Only this preset's
        preset: Option<String>,
        /// Print them as a Markdown page
        #[arg(long)]
        markdown: bool,
    },
    /// Print the JSON Schema of recipe files
    Schema {
        /// Only this preset's
        preset: Option<String>,
    },
    /// Print a complete recipe, with every setting spelled out
    Recipe {
        #[command(flatten)]
        source: RecipeSource,
        /// Write it to this file
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Check that this machine generates the recorded maps
    Verify {
        /// Your own record: each recipe on one line, then its seeds, one a line
        file: Option<PathBuf>,
        /// Write this release's digests into the file instead
        #[arg(long, requires = "file")]
        record: bool,
    },
    /// Write a starter tile sheet
    Sheet {
        #[command(flatten)]
        style: StyleArgs,
        /// The PNG file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

/// What to generate, and how to show it.
#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    pub source: RecipeSource,
    /// Write a .png, .json, .tmx (Tiled) or .txt file instead of drawing in the terminal
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Draw a contact sheet of this many seeds, counting up from the seed; those that fail are named
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..=4096))]
    pub seeds: Option<u32>,
    /// Show the map after each step of its build
    #[arg(long, conflicts_with = "seeds")]
    pub stages: bool,
    /// Add each cell's room and path distance from the start to the JSON
    #[arg(long)]
    pub layers: bool,
    /// Leave out the start, the exit and other markers
    #[arg(long)]
    pub bare: bool,
    /// Enlarge a PNG: pixels for each cell, or for each pixel of art
    #[arg(long, value_parser = value_parser!(u32).range(1..=64))]
    pub scale: Option<u32>,
    /// Autotile with the starter art: draws it in a PNG, and adds tile indices to JSON
    #[arg(long)]
    art: bool,
    #[command(flatten)]
    pub style: StyleArgs,
    #[command(flatten)]
    pub world: WorldArgs,
}

impl GenerateArgs {
    /// The starter art, if any option asks for it.
    pub fn get_art_sheet(&self) -> Option<Sheet> {
        let StyleArgs { order, palette, ground, clear } = self.style;
        let is_requested = self.art || clear || order.is_some() || palette.or(ground).is_some();
        is_requested.then(|| self.style.to_sheet())
    }
}

/// Which starter art to use.
#[derive(Args, Clone, Copy)]
pub struct StyleArgs {
    /// The order of the tile sheet [default: godot]
    #[arg(long, value_parser = create_name_parser(Order::ALL.map(Order::name), Order::named))]
    order: Option<Order>,
    /// The palette of the walls [default: rock]
    #[arg(long, value_parser = create_name_parser(Palette::ALL.map(Palette::name), Palette::named))]
    palette: Option<Palette>,
    /// The palette of the floor [default: one that suits the walls]
    #[arg(long, value_name = "PALETTE", hide_possible_values = true)]
    #[arg(value_parser = create_name_parser(Palette::ALL.map(Palette::name), Palette::named))]
    ground: Option<Palette>,
    /// Leave the floor transparent
    #[arg(long, conflicts_with = "ground")]
    clear: bool,
}

impl StyleArgs {
    pub fn to_sheet(self) -> Sheet {
        let palette = self.palette.unwrap_or(Palette::Rock);
        let ground = (!self.clear).then(|| self.ground.unwrap_or(palette.usual_ground()));
        Sheet::new(self.order.unwrap_or(Order::Godot), palette, ground)
    }
}

fn create_name_parser<T: Clone + Send + Sync + 'static, const N: usize>(
    names: [&'static str; N],
    find: fn(&str) -> tilewright::Result<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(move |name| find(&name))
}
