//! The cave plane, and the stairs that lead down to it.
//!
//! Each cave stays inside its own grid cell, so no two intersect.

mod layout;

use std::sync::Arc;

use layout::CaveLayout;
pub use layout::HALLS;

use super::surface::SurfaceGenerator;
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::world::chunk::{self, Chunk, ChunkTiles, SIDE};
use crate::world::sampling::axis_grid::AxisGrid;
use crate::world::sampling::position_hasher::PositionHasher;
use crate::world::sampling::stroke::Stroke;
use crate::world::settings::Settings;
use crate::world::storage::fifo_cache::{FifoCache, HeapSize};
use crate::world::tile::{LEVEL_HEIGHT, Surface, Tile};

/// The depth of a cave's floor under its stairs, and its maximum depth.
const DEPTHS: [u8; 2] = [3, 5];
/// The stairs and the dry tiles around them are within this distance of the middle stair.
const ENTRANCE_RADIUS: i32 = 2;
/// The minimum distance between a cave's radius and the edge of its cell. It allows for moving an
/// entrance away from a chunk edge.
const CELL_MARGIN: i32 = 8;
/// The minimum distance between an entrance and the start.
const MIN_START_DISTANCE: f32 = 8.0;

/// A cave. Its positions are not wrapped: they lie together, on or near the rectangle that was
/// asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cave {
    /// Unique in the world, and the same in every period.
    pub id: u32,
    /// A square that holds all its floor.
    pub bounds: Rect,
    /// The stairs on the surface, from the top step down. The cave's floor lies under all three.
    pub stairs: [Point; 3],
    /// Two halls on each of four branches.
    pub halls: [Hall; HALLS],
    /// The entrance to its dungeon: the centre of the deepest hall.
    pub dungeon_entrance: Point,
    /// The seed of its dungeon, for any level recipe.
    pub dungeon_seed: u64,
}

/// A chamber of a cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hall {
    /// Its middle.
    pub centre: Point,
    /// Every tile this near to the centre is floor.
    pub radius: u32,
    /// The depth of the floor at the centre.
    pub depth: u8,
}

/// The candidate position of a cell's cave, which exists if the ground there is dry.
#[derive(Clone, Copy)]
struct Site {
    /// The wrapped index of the grid cell.
    cell: [i32; 2],
    /// The middle stair, in the same period as the requested cell.
    entrance: [i32; 2],
    /// The step from the top stair to the middle one, as an index into [`Point::SIDES`].
    entry_direction: usize,
    /// The step from the middle stair to the last, as the same kind of index.
    turn_direction: usize,
}

/// A cave that exists.
struct GeneratedCave {
    /// The height of the ground that the top stair steps down from.
    ground: i16,
    layout: CaveLayout,
}

impl HeapSize for Option<GeneratedCave> {
    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, |generated| {
            generated.layout.strokes.heap_bytes() + generated.layout.halls.heap_bytes()
        })
    }
}

pub struct Caves {
    site_seed: u64,
    layout_seed: u64,
    probability: f64,
    max_radius: i32,
    cells: [AxisGrid; 2],
    /// The offset of the grid from the seams, so that caves can cross them.
    shift: [i32; 2],
    generated: FifoCache<Option<GeneratedCave>>,
}

impl Caves {
    pub fn new(settings: &Settings, seed: u64, bytes: usize) -> Self {
        let mut seeds = [0; 2];
        Random::new(seed, "caves", 0).fill(&mut seeds);
        let cells = settings
            .size()
            .map(|size| AxisGrid::with_nominal_size(size, settings.cave_spacing as i32));
        let half_cell_size = cells.map(|cells| cells.size / cells.count / 2);
        Self {
            site_seed: seeds[0],
            layout_seed: seeds[1],
            probability: settings.cave_chance,
            max_radius: (settings.cave_radius as i32)
                .min(half_cell_size[0].min(half_cell_size[1]) - CELL_MARGIN),
            cells,
            shift: half_cell_size,
            generated: FifoCache::new(bytes),
        }
    }

    /// The number of cells, which bounds the ids.
    pub fn id_limit(&self) -> u32 {
        (self.cells[0].count * self.cells[1].count) as u32
    }

    pub fn exists(&self, surface: &SurfaceGenerator, id: u32) -> bool {
        let columns = self.cells[0].count as u32;
        let site = || self.get_site([(id % columns) as i32, (id / columns) as i32]);
        id < self.id_limit()
            && site().is_some_and(|site| self.generate_cave(surface, site).is_some())
    }

    pub fn dungeon_seed(&self, id: u32) -> u64 {
        let mut seed = [0];
        Random::new(self.layout_seed, "dungeon", id).fill(&mut seed);
        seed[0]
    }

    fn get_id(&self, site: Site) -> u32 {
        (site.cell[1] * self.cells[0].count + site.cell[0]) as u32
    }

    /// The sites whose bounds intersect `rect`, which must be within two periods of the origin.
    fn iterate_sites(&self, rect: Rect) -> impl Iterator<Item = Site> {
        let spans = [(rect.x, rect.width), (rect.y, rect.height)]
            .map(|(first, size)| (first, first + size as i32 - 1));
        let [columns, rows] = [0, 1].map(|axis| {
            self.cells[axis]
                .find_cells(spans[axis].0 + self.shift[axis], spans[axis].1 + self.shift[axis])
        });
        let intersects_rect = move |site: &Site| {
            (spans.iter().zip(site.entrance)).all(|((first, last), position)| {
                (first - self.max_radius..=last + self.max_radius).contains(&position)
            })
        };
        (rows.flat_map(move |y| columns.clone().filter_map(move |x| self.get_site([x, y]))))
            .filter(intersects_rect)
    }

    fn get_site(&self, cell: [i32; 2]) -> Option<Site> {
        let wrapped = [0, 1].map(|axis| self.cells[axis].wrap(cell[axis]));
        let mut hasher = PositionHasher::new(self.site_seed, wrapped);
        if !hasher.draw_bool(self.probability) {
            return None;
        }
        let entrance = [0, 1].map(|axis| {
            let (cells, border) = (self.cells[axis], self.max_radius + CELL_MARGIN);
            let (first, end) = (cells.get_start(cell[axis]), cells.get_start(cell[axis] + 1));
            let position =
                first + border + hasher.draw_below(end - first - 2 * border) - self.shift[axis];
            avoid_chunk_edge(position, cells.size)
        });
        let entry_direction = hasher.draw_below(4) as usize;
        let turn_direction = (entry_direction + 1 + 2 * hasher.draw_below(2) as usize) % 4;
        Some(Site { cell: wrapped, entrance, entry_direction, turn_direction })
    }

    fn generate_cave(&self, surface: &SurfaceGenerator, site: Site) -> Arc<Option<GeneratedCave>> {
        self.generated.get_or_compute(site.cell, || {
            let size = surface.terrain.size;
            let entrance = [0, 1].map(|axis| site.entrance[axis].rem_euclid(size[axis]));
            let chunk = Chunk::containing(size, entrance);
            let mut tiles = chunk::allocate_chunk_tiles();
            surface.generate_chunk(chunk, &mut tiles);
            let tile =
                |step: Point| tiles[Chunk::locate([entrance[0] + step.x, entrance[1] + step.y]).1];
            let side = 2 * ENTRANCE_RADIUS as u32 + 1;
            let is_dry = Rect::new(-ENTRANCE_RADIUS, -ENTRANCE_RADIUS, side, side)
                .points()
                .all(|step| !tile(step).is_water());
            let [top, ..] = site.stairs();
            (is_dry && surface.terrain.distance_from_start(entrance) > MIN_START_DISTANCE).then(
                || GeneratedCave {
                    ground: tile(top + top).height,
                    layout: CaveLayout::generate(
                        &mut Random::new(self.layout_seed, "nest", self.get_id(site)),
                        self.max_radius as f32,
                    ),
                },
            )
        })
    }

    /// The floor is one level deeper for each 30% of the radius from the entrance.
    fn compute_depth(&self, [x, y]: [i32; 2]) -> u8 {
        let ring = (self.max_radius * 3 / 10).max(3);
        let rings =
            (1..=i32::from(DEPTHS[1] - DEPTHS[0])).filter(|n| x * x + y * y >= (n * ring).pow(2));
        DEPTHS[0] + rings.count() as u8
    }

    /// Adds the cave plane and the stairs to a chunk's surface.
    pub fn carve_chunk(&self, surface: &SurfaceGenerator, chunk: Chunk, tiles: &mut ChunkTiles) {
        let ([x, y], [width, height]) = (chunk.origin, chunk.size);
        for site in self.iterate_sites(Rect::new(x, y, width as u32, height as u32)) {
            let Some(generated) = &*self.generate_cave(surface, site) else { continue };
            let corner = [x - site.entrance[0], y - site.entrance[1]];
            for stroke in &generated.layout.strokes {
                Stroke::rasterize(
                    *stroke,
                    chunk,
                    corner.map(|position| position as f32),
                    |index| {
                        let position =
                            [corner[0] + (index % SIDE) as i32, corner[1] + (index / SIDE) as i32];
                        tiles[index].cave_depth = self.compute_depth(position);
                    },
                );
            }
            if Rect::new(corner[0], corner[1], width as u32, height as u32)
                .contains(Point::new(0, 0))
            {
                for (step_count, step) in (1..).zip(site.stairs()) {
                    let index = Chunk::locate([step.x - corner[0], step.y - corner[1]]).1;
                    let tile: &mut Tile = &mut tiles[index];
                    tile.surface = Surface::Stair as u8;
                    tile.set_height(generated.ground - step_count * LEVEL_HEIGHT);
                }
            }
        }
    }

    /// The caves whose bounds intersect `rect`, translated by `period_offset`.
    pub fn iterate_caves(
        &self,
        surface: &SurfaceGenerator,
        rect: Rect,
        period_offset: Point,
    ) -> impl Iterator<Item = Cave> {
        self.iterate_sites(rect).filter_map(move |site| {
            let generated = self.generate_cave(surface, site);
            Option::as_ref(&generated)
                .map(|generated| self.describe_cave(site, generated, period_offset))
        })
    }

    fn describe_cave(&self, site: Site, generated: &GeneratedCave, period_offset: Point) -> Cave {
        let to_world = |[x, y]: [i32; 2]| {
            let [x, y] = [x + site.entrance[0], y + site.entrance[1]];
            Point::new(x + period_offset.x, y + period_offset.y)
        };
        let centres =
            generated.layout.halls.iter().map(|(centre, _)| centre.map(|position| position as i32));
        let deepest = centres.clone().max_by_key(|[x, y]| x * x + y * y).unwrap_or_default();
        let (corner, side) = (to_world([-self.max_radius; 2]), 2 * self.max_radius as u32 + 1);
        Cave {
            id: self.get_id(site),
            bounds: Rect::new(corner.x, corner.y, side, side),
            stairs: site.stairs().map(|step| to_world([step.x, step.y])),
            halls: std::array::from_fn(|index| {
                let (centre, radius) = generated.layout.halls[index];
                let centre = centre.map(|position| position as i32);
                Hall {
                    centre: to_world(centre),
                    radius: radius as u32,
                    depth: self.compute_depth(centre),
                }
            }),
            dungeon_entrance: to_world(deepest),
            dungeon_seed: self.dungeon_seed(self.get_id(site)),
        }
    }
}

impl Site {
    /// The steps from the middle stair to each stair, from the top down.
    fn stairs(self) -> [Point; 3] {
        let middle = Point::new(0, 0);
        [middle - Point::SIDES[self.entry_direction], middle, Point::SIDES[self.turn_direction]]
    }
}

/// The nearest position whose entrance area is inside one chunk, so that one chunk decides whether
/// it is dry.
fn avoid_chunk_edge(position: i32, size: i32) -> i32 {
    let fits = |position: &i32| {
        let position = position.rem_euclid(size);
        (ENTRANCE_RADIUS..SIDE as i32 - ENTRANCE_RADIUS).contains(&(position % SIDE as i32))
            && position + ENTRANCE_RADIUS < size
    };
    let mut candidates =
        (0..CELL_MARGIN).flat_map(|distance| [position - distance, position + distance]);
    candidates.find(fits).expect("at most 8 positions in a row are near an edge")
}
