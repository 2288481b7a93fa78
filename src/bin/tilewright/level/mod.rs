//! Builds levels and dispatches them to the writer of the requested format.

mod json;
mod markers;
mod render;
mod scene;
mod text;
mod tmx;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use render::Renderer;
use scene::Scene;
use tilewright::{Map, Recipe};

use crate::args::GenerateArgs;
use crate::contact_sheet::{self, Panel};
use crate::image::Image;
use crate::output::{self, Format};
use crate::seed_range::SeedRange;

pub fn run(mut recipe: Recipe, args: &GenerateArgs, format: Format) -> Result<()> {
    check_options(args, format)?;
    let path = args.output.as_deref();
    match (format, path) {
        (Format::Png, _) => check_image_size(&recipe, args)?,
        (Format::Tmx, Some(path)) => tmx::check_sheet_writable(path, &args.style.to_sheet())?,
        _ => {}
    }
    if let Some(count) = args.seeds {
        return write_seeds(&recipe, count, args, format);
    }
    if args.stages {
        recipe.set("stages", "true")?;
    }
    let map = recipe.build()?;
    let scene = Scene::from_map(&map, &recipe, args)?;
    match (format, path) {
        (Format::Json, _) => {
            output::write(path, |out| json::write_level(out, &recipe, &map, &scene, args))
        }
        (Format::Tmx, Some(path)) => tmx::save_map(path, &recipe, &scene, &args.style.to_sheet()),
        _ if args.stages => write_stages(&map, scene, args, format),
        (Format::Png, Some(path)) => {
            Renderer::new(args, map.grid().area(), 1).render(&scene)?.save(path)
        }
        _ => output::write(path, |out| text::write_scene(out, &scene)),
    }
}

/// Rejects options that would have no effect.
fn check_options(args: &GenerateArgs, format: Format) -> Result<()> {
    ensure!(args.scale.is_none() || format == Format::Png, "`--scale` needs `-o FILE.png`");
    ensure!(!args.layers || format == Format::Json, "`--layers` needs JSON output");
    match format {
        Format::Text if args.get_art_sheet().is_some() => {
            bail!("art needs `-o` with a .png, .json or .tmx file")
        }
        Format::Json | Format::Tmx if args.seeds.is_some() => {
            bail!("`--seeds` draws in the terminal, or to a .png or .txt file")
        }
        Format::Tmx if args.stages => {
            bail!("`--stages` cannot go in a Tiled map; use .png, .json or .txt")
        }
        _ => Ok(()),
    }
}

/// Rejects an oversized PNG before the build, from lower bounds on its size and panel count.
fn check_image_size(recipe: &Recipe, args: &GenerateArgs) -> Result<()> {
    let size @ [width, height] = recipe.get_min_level_size()?;
    let panel_count = args.seeds.or(args.stages.then(|| count_min_stages(recipe)));
    let renderer = Renderer::new(args, width as usize * height as usize, panel_count.unwrap_or(1));
    let image_size = renderer.get_image_size(size);
    match panel_count {
        Some(count) => contact_sheet::check_size(image_size, count),
        None => Image::check_size(image_size),
    }
}

/// Every build has an initial and a finished stage, and one for each automaton step that it runs.
fn count_min_stages(recipe: &Recipe) -> u32 {
    let settings = recipe.to_value();
    let passes = settings["passes"].as_array().filter(|_| settings["band"] != 0);
    2 + passes.into_iter().flatten().filter_map(|pass| pass["steps"].as_u64()).sum::<u64>() as u32
}

fn write_stages(map: &Map, finished: Scene, args: &GenerateArgs, format: Format) -> Result<()> {
    let mut stages = Vec::from_iter(map.stages().iter().map(|stage| {
        let scene =
            Scene { grid: &stage.grid, markers: Vec::new(), shows_permanent: true, ..finished };
        (&*stage.name, &*stage.help, scene)
    }));
    stages.push(("finished", "The level as a game gets it.", finished));
    if let (Format::Png, Some(path)) = (format, &args.output) {
        let (grid, count) = (map.grid(), stages.len() as u32);
        let renderer = Renderer::new(args, grid.area(), count);
        contact_sheet::check_size(renderer.get_image_size([grid.width(), grid.height()]), count)?;
        let panels = stages.par_iter().map(|(name, _, scene)| {
            Ok(Panel { title: (*name).into(), image: renderer.render(scene)? })
        });
        return contact_sheet::compose(&panels.collect::<Result<Vec<_>>>()?)?.save(path);
    }
    output::write(args.output.as_deref(), |out| {
        stages.iter().try_for_each(|(name, help, scene)| {
            text::write_titled_scene(out, &format!("{name}: {help}"), scene)
        })
    })
}

fn write_seeds(first: &Recipe, count: u32, args: &GenerateArgs, format: Format) -> Result<()> {
    let seeds = SeedRange::new(first, count, Recipe::build);
    match (format, args.output.as_deref()) {
        (Format::Png, Some(path)) => seeds.save_contact_sheet(path, |first_map| {
            let renderer = Renderer::new(args, first_map.grid().area(), count);
            move |recipe: &Recipe, map: &Map| renderer.render(&Scene::from_map(map, recipe, args)?)
        }),
        (_, path) => seeds.write_text(path, |out, title, recipe, map| {
            text::write_titled_scene(out, title, &Scene::from_map(map, recipe, args)?)
        }),
    }
}
