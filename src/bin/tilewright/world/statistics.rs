//! `--stats`: counts the seas, biomes, rivers and caves of a whole world.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use tilewright::world::{Biome, CHUNK_SIDE, Layer, Surface, Tile};
use tilewright::{Point, Recipe, Rect, World};

use super::components::Components;
use crate::progress::create_progress_bar;

/// The number of values of [`Layer::Terrain`].
const TERRAIN_COUNT: usize = Biome::ALL.len() + Surface::ALL.len() - 1;

/// The field names are the keys of the JSON output.
#[derive(Serialize)]
pub struct Statistics {
    recipe: serde_json::Value,
    width: u32,
    height: u32,
    start: Point,
    /// As a fraction of all tiles.
    sea_share: f64,
    seas: usize,
    /// As a fraction of all sea.
    largest_sea_share: f64,
    smallest_sea_tiles: u64,
    /// As a fraction of all land.
    biome_shares: BTreeMap<&'static str, f64>,
    /// A river and its tributaries count as one.
    rivers: usize,
    river_tiles: u64,
    caves: u64,
}

struct Strip {
    counts: [u64; TERRAIN_COUNT],
    seas: Components,
    rivers: Components,
}

impl Statistics {
    pub fn compute(recipe: &Recipe) -> Result<Self> {
        let world = &recipe.open_world()?;
        // Taller strips are generated faster, but those of a very wide world take much memory.
        let rows = if world.width() <= 1 << 16 { 4 * CHUNK_SIDE } else { CHUNK_SIDE };
        let progress = create_progress_bar(world.height().div_ceil(rows));
        let tops = (0..world.height()).into_par_iter().step_by(rows as usize);
        let strips = tops.map(|top| Strip::read(world, top, rows)).inspect(|_| progress.inc(1));
        let strips = strips.collect::<Result<Vec<_>>>()?;

        let counts: [u64; TERRAIN_COUNT] =
            std::array::from_fn(|terrain| strips.iter().map(|strip| strip.counts[terrain]).sum());
        let (seas, rivers): (Vec<_>, Vec<_>) =
            strips.into_iter().map(|strip| (strip.seas, strip.rivers)).unzip();
        let (seas, rivers) = (
            Components::compute_sizes(seas.into_iter()),
            Components::compute_sizes(rivers.into_iter()),
        );
        let count = |surface| counts[usize::from(get_terrain_value(surface))];
        let fraction = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
        let land = counts[..Biome::ALL.len()].iter().sum();
        Ok(Self {
            recipe: recipe.to_value(),
            width: world.width(),
            height: world.height(),
            start: world.start(),
            sea_share: fraction(count(Surface::Sea), world.bounds().area()),
            seas: seas.len(),
            largest_sea_share: fraction(
                seas.iter().copied().max().unwrap_or(0),
                count(Surface::Sea),
            ),
            smallest_sea_tiles: seas.iter().copied().min().unwrap_or(0),
            biome_shares: Biome::ALL
                .map(|biome| (biome.name(), fraction(counts[biome as usize], land)))
                .into(),
            rivers: rivers.len(),
            river_tiles: count(Surface::River),
            caves: count(Surface::Stair) / 3,
        })
    }

    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let format_percent = |fraction: f64| format!("{:.2}%", fraction * 100.0);
        let mut write_line = |name: &str, value: String| writeln!(out, "{name:<14}{value}");
        write_line("size", format!("{} x {}", self.width, self.height))?;
        write_line("start", format!("{}, {}", self.start.x, self.start.y))?;
        write_line(
            "sea",
            format!("{} of all tiles, in {} bodies", format_percent(self.sea_share), self.seas),
        )?;
        write_line(
            "largest sea",
            format!("{} of all sea", format_percent(self.largest_sea_share)),
        )?;
        write_line("smallest sea", format!("{} tiles", self.smallest_sea_tiles))?;
        for name in Biome::ALL.map(Biome::name) {
            write_line(name, format!("{} of land", format_percent(self.biome_shares[name])))?;
        }
        write_line("rivers", format!("{}, on {} tiles", self.rivers, self.river_tiles))?;
        Ok(write_line("caves", self.caves.to_string())?)
    }
}

impl Strip {
    fn read(world: &World, top: u32, rows: u32) -> Result<Self> {
        let (width, height) = (world.width(), rows.min(world.height() - top));
        let mut terrains = vec![0; (width * height) as usize];
        world.read_layer(Rect::new(0, top as i32, width, height), Layer::Terrain, &mut terrains)?;
        let rows: Vec<_> = terrains.chunks(width as usize).map(encode_runs).collect();
        let mut counts = [0; TERRAIN_COUNT];
        for (terrain, columns) in rows.iter().flatten() {
            counts[usize::from(*terrain)] += columns.len() as u64;
        }
        let [seas, rivers] = [Surface::Sea, Surface::River].map(get_terrain_value).map(|terrain| {
            let select_runs = |row: &Vec<(u8, Range<u32>)>| {
                row.iter().filter(|run| run.0 == terrain).map(|run| run.1.clone()).collect()
            };
            Components::from_strip(rows.iter().map(select_runs), width)
        });
        Ok(Self { counts, seas, rivers })
    }
}

fn encode_runs(row: &[u8]) -> Vec<(u8, Range<u32>)> {
    let mut end = 0;
    let runs = row.chunk_by(|a, b| a == b).map(|run| {
        let start = end;
        end += run.len() as u32;
        (run[0], start..end)
    });
    runs.collect()
}

fn get_terrain_value(surface: Surface) -> u8 {
    Layer::Terrain.of(Tile { surface: surface as u8, ..Tile::default() })
}
