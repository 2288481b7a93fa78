//! The data that every output format draws from.

use anyhow::Result;
use tilewright::art::Sheet;
use tilewright::autotile::{NO_TILE, Terrains};
use tilewright::{Edge, Grid, Map, Recipe, Rect};

use super::markers::{self, Marker};
use crate::args::GenerateArgs;

/// A finished level, or one stage of its build.
pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub edge: Edge,
    pub seed: u64,
    pub markers: Vec<Marker>,
    /// Whether permanent cells have their own colors. In a finished dungeon they carry no meaning.
    pub shows_permanent: bool,
}

impl<'a> Scene<'a> {
    pub fn from_map(map: &'a Map, recipe: &Recipe, args: &GenerateArgs) -> Result<Self> {
        let markers = if args.bare { Vec::new() } else { markers::collect_markers(map)? };
        Ok(Self {
            grid: map.grid(),
            edge: map.edge(),
            seed: recipe.seed(),
            markers,
            shows_permanent: map.rooms().is_empty(),
        })
    }

    /// Returns the rectangle of tiles that covers the grid, and their indices in `sheet`.
    pub fn compute_tiles(&self, sheet: &Sheet) -> Result<(Rect, Vec<u16>)> {
        let (mut tileset, terrains) = (sheet.tileset(), Terrains::of_map(self.grid, self.edge));
        tileset.set_empty(NO_TILE);
        let bounds = tileset.bounds(&terrains);
        Ok((bounds, tileset.to_tiles(&terrains, self.seed, bounds)?))
    }
}
