//! The torus world: terrain, climate, rivers and caves, computed from a seed on demand.
//!
//! ```
//! use tilewright::world::Surface;
//! use tilewright::{Point, Recipe};
//!
//! let world = Recipe::new("world", 7)?.open_world()?;
//! assert_eq!(world.tile(world.start()).surface, Surface::Land as u8);
//! assert_eq!(world.tile(Point::new(-1, 9000)), world.tile(Point::new(41_599, 9000)));
//! # Ok::<(), tilewright::Error>(())
//! ```

// In dependency order: each module uses only those above it, and `World`.
mod settings;
mod tile;
mod torus;

mod chunk;

mod sampling;
mod storage;

mod generation;

mod edit;
mod read;

mod dungeon;
mod render;

mod save;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, RwLock};

pub use chunk::CHUNK_SIDE;
use dungeon::BuiltDungeons;
pub use dungeon::DungeonRecipe;
use generation::caves::Caves;
pub use generation::caves::{Cave, HALLS, Hall};
use generation::surface::SurfaceGenerator;
pub use render::overview::MAX_PICTURE_SIDE;
pub(crate) use save::read_save_recipe;
pub(crate) use settings::Settings;
pub use settings::{MAX_SIDE, MIN_SIDE};
use storage::chunk_cache::ChunkCache;
use storage::edit_store::EditStore;
pub use storage::edit_store::MAX_EDITS;
pub use storage::plane::Plane;
pub use tile::{Biome, LEVEL_HEIGHT, Layer, SEA_LEVEL, Surface, Tile};
pub use torus::Torus;

use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
pub use crate::noise::{MAX_OCTAVES, Noise};

/// The maximum area in which caves are listed in one call. It exceeds that of the default world.
pub const MAX_CAVE_SEARCH: u64 = 1 << 30;

/// Calibration and generation make small allocations that cannot fail as errors. This bounds them.
const WORKING_BYTES: usize = 6 << 20;
/// How much the caches can grow before they first check for available memory.
const UNCHECKED_CACHE_BYTES: usize = 10 << 20;

/// An open world. Any number of threads may read and edit it at once, and every position wraps.
pub struct World {
    surface: SurfaceGenerator,
    caves: Caves,
    cache: ChunkCache,
    edits: Arc<RwLock<EditStore>>,
    /// Locked before `edits` when both are held.
    built_dungeons: Mutex<BuiltDungeons>,
    seed: u64,
    /// The recipe that saves hold.
    recipe_json: String,
    fingerprint: u64,
}

impl World {
    pub(crate) fn open(settings: &Settings, seed: u64, recipe_json: String) -> Result<Self> {
        let cache_bytes = settings.cache_megabytes as usize * 1_000_000;
        memory::check_available(WORKING_BYTES + cache_bytes.min(UNCHECKED_CACHE_BYTES))?;
        // The percentages leave a tenth for allocator overhead and temporary buffers.
        let get_budget = |percentage: usize| cache_bytes / 100 * percentage;
        Ok(Self {
            surface: SurfaceGenerator::new(settings, seed, get_budget(25))?,
            caves: Caves::new(settings, seed, get_budget(2)),
            cache: ChunkCache::new(get_budget(63)),
            built_dungeons: Mutex::default(),
            edits: Arc::default(),
            seed,
            recipe_json,
            fingerprint: settings.fingerprint(seed),
        })
    }

    /// The seed that the world was opened with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The period along x, in tiles.
    pub fn width(&self) -> u32 {
        self.size()[0] as u32
    }

    /// The period along y, in tiles. The pole is at y = 0, and the equator at half of it.
    pub fn height(&self) -> u32 {
        self.size()[1] as u32
    }

    /// One period of the world, from (0, 0).
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    /// Where a player begins: on dry land, midway between the pole and the equator.
    pub fn start(&self) -> Point {
        let [x, y] = self.surface.terrain.start;
        Point::new(x, y)
    }

    /// The world's shape, in tiles.
    pub fn torus(&self) -> Torus {
        Torus { size: self.size().map(f64::from) }
    }

    /// The equivalent position within [`World::bounds`].
    #[inline(always)]
    pub fn wrap(&self, point: Point) -> Point {
        let [width, height] = self.size();
        Point::new(wrap(point.x, width), wrap(point.y, height))
    }

    /// The caves whose bounds intersect `rect`, each once, without edits.
    pub fn caves(&self, rect: Rect) -> Result<Vec<Cave>> {
        let (clamped, mut caves) = (self.clamp_to_period(rect), Vec::new());
        let Rect { x, y, width, height } = rect;
        ensure!(
            clamped.area() <= MAX_CAVE_SEARCH,
            Limit,
            "`rect` is {width} x {height}, but caves are listed in at most {MAX_CAVE_SEARCH} tiles at once"
        );
        if clamped.area() == 0 {
            return Ok(caves);
        }
        // Near the limits of `i32` the positions would overflow, so there they stay wrapped.
        let get_period_offset = |coordinate: i32, wrapped: i32| {
            if coordinate.unsigned_abs() < i32::MAX as u32 - 3 * MAX_SIDE {
                coordinate - wrapped
            } else {
                0
            }
        };
        let mut seen_ids = BTreeSet::new();
        for cave in self.caves.iterate_caves(
            &self.surface,
            clamped,
            Point::new(get_period_offset(x, clamped.x), get_period_offset(y, clamped.y)),
        ) {
            if seen_ids.insert(cave.id) {
                memory::push(&mut caves, cave)?;
            }
        }
        Ok(caves)
    }

    #[inline]
    fn size(&self) -> [i32; 2] {
        self.surface.terrain.size
    }

    /// The positions of `rect`, each once, from a wrapped corner.
    fn clamp_to_period(&self, rect: Rect) -> Rect {
        let Point { x, y } = self.wrap(Point::new(rect.x, rect.y));
        Rect::new(x, y, rect.width.min(self.width()), rect.height.min(self.height()))
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "World({} x {})", self.width(), self.height())
    }
}

/// Within one period of 0, this needs no division and no unpredictable branch.
#[inline(always)]
fn wrap(coordinate: i32, size: i32) -> i32 {
    let shifted = coordinate + (coordinate >> 31 & size);
    if (shifted as u32) < size as u32 { shifted } else { coordinate.rem_euclid(size) }
}
