//! Writes a world as an image, as text or as statistics.

mod components;
mod statistics;

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::ProgressBar;
use rayon::prelude::*;
use statistics::Statistics;
use tilewright::world::{Layer, Tile};
use tilewright::{Point, Recipe, Rect, World};

use crate::args::GenerateArgs;
use crate::contact_sheet;
use crate::image::Image;
use crate::output::{self, Format};
use crate::progress::create_progress_bar;
use crate::seed_range::SeedRange;

/// By default, a whole world is downsampled to this many pixels or characters on its longer side.
const DEFAULT_IMAGE_SIDE: u32 = 2080;
const DEFAULT_PANEL_SIDE: u32 = 520;
const DEFAULT_TEXT_SIDE: u32 = 100;
/// The image rows in one parallel task.
const BAND_HEIGHT: u32 = 128;
const START_COLOR: [u8; 4] = [255, 40, 200, 255];

/// Which part of a world to show, and how.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Worlds")]
pub struct WorldArgs {
    /// Show only this rectangle, at full detail. Without X and Y it is around the start
    #[arg(long, value_name = "[X,Y,]WIDTH,HEIGHT", allow_hyphen_values = true, value_parser = parse_area)]
    rect: Option<Area>,
    /// What to show [default: terrain]
    #[arg(long, value_parser = create_layer_parser())]
    layer: Option<Layer>,
    /// Tiles to the side of a pixel or a character [default: 1 with --rect, else enough to fit]
    #[arg(long, value_name = "TILES", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    shrink: Option<u32>,
    /// Read every tile, and print the fractions of sea and biomes and the numbers of rivers and caves
    #[arg(long, conflicts_with_all = ["rect", "layer", "shrink", "seeds", "scale"])]
    stats: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Area {
    /// `None` centers the area on the start.
    origin: Option<Point>,
    size: [u32; 2],
}

/// How an area maps to the pixels, or characters, of the output.
#[derive(Clone, Copy)]
struct Sampling {
    area: Area,
    pixels: [u32; 2],
    /// Tiles per pixel, on each axis.
    stride: [u32; 2],
}

pub fn run(recipe: &Recipe, args: &GenerateArgs, format: Format) -> Result<()> {
    check_options(args, format)?;
    let path = args.output.as_deref();
    if args.world.stats {
        let statistics = Statistics::compute(recipe)?;
        return output::write(path, |out| match format {
            Format::Json => Ok(writeln!(out, "{:#}", serde_json::to_value(statistics)?)?),
            _ => statistics.write_text(out),
        });
    }
    let sampling = choose_sampling(recipe, args, format)?;
    let seeds = args.seeds.map(|count| SeedRange::new(recipe, count, Recipe::open_world));
    let render = |_: &Recipe, world: &World| render_image(world, sampling, args);
    match (path.filter(|_| format == Format::Png), seeds) {
        (Some(path), None) => render(recipe, &recipe.open_world()?)?.save(path),
        (Some(path), Some(seeds)) => seeds.save_contact_sheet(path, |_| render),
        (None, None) => {
            let world = recipe.open_world()?;
            output::write(path, |out| write_text(out, &world, sampling, args))
        }
        (None, Some(seeds)) => seeds.write_text(path, |out, title, _, world| {
            writeln!(out, "{title}")?;
            write_text(out, world, sampling, args)
        }),
    }
}

/// Chooses the output resolution, and rejects an oversized output before the world is opened.
fn choose_sampling(recipe: &Recipe, args: &GenerateArgs, format: Format) -> Result<Sampling> {
    let (max_side, pixel_aspect) = match (format, args.seeds) {
        (Format::Png, None) => (DEFAULT_IMAGE_SIDE, 1),
        (Format::Png, Some(_)) => (DEFAULT_PANEL_SIDE, 1),
        // A character is about twice as tall as it is wide.
        _ => (DEFAULT_TEXT_SIDE, 2),
    };
    let get_side = |key| anyhow::Ok(serde_json::from_value::<u32>(recipe.get(key)?)?);
    let whole_world =
        Area { origin: Some(Point::default()), size: [get_side("width")?, get_side("height")?] };
    let area @ Area { size: [width, height], .. } = args.world.rect.unwrap_or(whole_world);
    let fitted = if args.world.rect.is_some() { 1 } else { width.max(height).div_ceil(max_side) };
    let shrink = args.world.shrink.unwrap_or(fitted);
    let stride = [shrink, if shrink > 1 { shrink * pixel_aspect } else { 1 }];
    let pixels @ [columns, rows] = [width.div_ceil(stride[0]), height.div_ceil(stride[1])];
    ensure!(
        World::picture_area(columns, rows).is_ok()
            && Image::check_size(pixels.map(u64::from)).is_ok(),
        "{columns} x {rows} pixels are too many; raise `--shrink` or give a smaller `--rect`"
    );
    let image_size = pixels.map(|side| u64::from(side) * u64::from(args.scale.unwrap_or(1)));
    match args.seeds.filter(|_| format == Format::Png) {
        Some(count) => contact_sheet::check_size(image_size, count)?,
        None => Image::check_size(image_size)?,
    }
    Ok(Sampling { area, pixels, stride })
}

/// Rejects options that would have no effect.
fn check_options(args: &GenerateArgs, format: Format) -> Result<()> {
    ensure!(!args.stages, "`--stages` is for levels; a world has none");
    ensure!(!args.layers, "`--layers` is for levels; `--layer` picks one of a world's");
    ensure!(
        args.get_art_sheet().is_none(),
        "the starter art is for levels; a world is drawn in flat colors"
    );
    ensure!(args.scale.is_none() || format == Format::Png, "`--scale` needs `-o FILE.png`");
    match (args.world.stats, format) {
        (true, Format::Png | Format::Tmx) => {
            bail!("`--stats` goes to the terminal, or to a .txt or .json file")
        }
        (false, Format::Json | Format::Tmx) => {
            bail!("a world is drawn in the terminal, or to a .png or .txt file")
        }
        _ => Ok(()),
    }
}

fn render_image(world: &World, sampling: Sampling, args: &GenerateArgs) -> Result<Image> {
    let ([width, height], layer) = (sampling.pixels, args.world.layer.unwrap_or(Layer::Terrain));
    let mut image = Image::new(sampling.pixels.map(u64::from))?;
    let progress =
        if args.seeds.is_some() { ProgressBar::hidden() } else { create_progress_bar(height) };
    let bands = image.pixels.par_chunks_mut((BAND_HEIGHT * width) as usize).enumerate();
    bands.try_for_each(|(band, pixels)| {
        let rows = pixels.len() as u32 / width;
        let rect = sampling.get_rows_rect(world, band as u32 * BAND_HEIGHT, rows);
        let result = world.picture(rect, width, rows, layer, pixels.as_flattened_mut());
        progress.inc(rows.into());
        result
    })?;
    if !args.bare {
        let Point { x, y } = sampling.get_start_pixel(world);
        image.stroke_rect(Rect::new(x - 3, y - 3, 7, 7), 2, START_COLOR);
    }
    image.upscale(args.scale.unwrap_or(1))
}

fn write_text(
    out: &mut dyn Write,
    world: &World,
    sampling: Sampling,
    args: &GenerateArgs,
) -> Result<()> {
    let ([width, height], layer) = (sampling.pixels, args.world.layer.unwrap_or(Layer::Terrain));
    let (mut tiles, start) =
        (vec![Tile::default(); width as usize], sampling.get_start_pixel(world));
    for y in 0..height {
        world.overview(sampling.get_rows_rect(world, y, 1), width, 1, &mut tiles)?;
        let mut row: Vec<_> = tiles.iter().map(|&tile| get_symbol(layer, tile)).collect();
        if let Some(symbol) =
            row.get_mut(start.x as usize).filter(|_| start.y == y as i32 && !args.bare)
        {
            *symbol = b'@';
        }
        out.write_all(&row)?;
        writeln!(out)?;
    }
    Ok(())
}

fn get_symbol(layer: Layer, tile: Tile) -> u8 {
    let value = usize::from(layer.of(tile));
    match layer {
        Layer::Terrain | Layer::Biome => b"*.T%:^~=>"[value],
        Layer::Surface => b".~=>"[value],
        Layer::Cave => b"#."[value],
        Layer::CaveDepth => b"#12345"[value],
        Layer::Level => b"~0123456789abcdefghijklmnopqrstuv"[value],
        Layer::Height | Layer::Temperature | Layer::Moisture => b"0123456789"[value * 10 / 256],
    }
}

impl WorldArgs {
    /// Rejects these options for a level.
    pub fn check_unused(&self) -> Result<()> {
        ensure!(
            *self == Self::default(),
            "`--rect`, `--layer`, `--shrink` and `--stats` are for worlds"
        );
        Ok(())
    }
}

impl Sampling {
    /// The wrapped position of the top-left tile.
    fn get_origin(&self, world: &World) -> Point {
        let [half_width, half_height] = self.area.size.map(|side| side as i32 / 2);
        world.wrap(self.area.origin.unwrap_or(world.start() - Point::new(half_width, half_height)))
    }

    /// The tiles that `count` rows of pixels cover, from row `first`.
    fn get_rows_rect(&self, world: &World, first: u32, count: u32) -> Rect {
        let origin = self.get_origin(world);
        let y = origin.y + (first * self.stride[1] % world.height()) as i32;
        Rect::new(origin.x, y, self.pixels[0] * self.stride[0], count * self.stride[1])
    }

    /// The pixel of the world's start, which may lie outside the output.
    fn get_start_pixel(&self, world: &World) -> Point {
        let Point { x, y } = world.wrap(world.start() - self.get_origin(world));
        Point::new(x / self.stride[0] as i32, y / self.stride[1] as i32)
    }
}

fn parse_area(text: &str) -> Result<Area> {
    const USAGE: &str = "write it as X,Y,WIDTH,HEIGHT or WIDTH,HEIGHT, such as -100,5000,800,600";
    let numbers = text.split(',').map(|number| number.trim().parse::<i32>());
    let (origin, size) = match numbers.collect::<Result<Vec<_>, _>>().ok().context(USAGE)?[..] {
        [width, height] => (None, [width, height]),
        [x, y, width, height] => (Some(Point::new(x, y)), [width, height]),
        _ => bail!(USAGE),
    };
    ensure!(size.iter().all(|&side| side > 0), "its width and height must be at least 1");
    Ok(Area { origin, size: size.map(i32::cast_unsigned) })
}

fn create_layer_parser() -> impl TypedValueParser<Value = Layer> {
    PossibleValuesParser::new(Layer::ALL.map(Layer::name)).try_map(|name| {
        Layer::ALL.into_iter().find(|layer| layer.name() == name).context("no such layer")
    })
}
