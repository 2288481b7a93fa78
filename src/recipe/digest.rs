//! Hashes of what a recipe generates, to compare between machines and releases.
//!
//! Users record these, so the input of each hash must never change.

use bytemuck::NoUninit;
use xxhash_rust::xxh64::Xxh64;

use crate::autotile::{self, FLOOR, Order, Terrains, Tileset, WALL};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::memory;
use crate::map::Map;
use crate::recipe::Recipe;
use crate::world::{Layer, Tile, World};

/// Named hashes, in order.
type NamedHashes = Vec<(&'static str, Hash)>;

type GetField = fn(&Tile) -> i16;

const TILE_FIELDS: [(&str, GetField); 7] = [
    ("height", |tile| tile.height),
    ("level", |tile| tile.level.into()),
    ("surface", |tile| tile.surface.into()),
    ("biome", |tile| tile.biome.into()),
    ("temperature", |tile| tile.temperature.into()),
    ("moisture", |tile| tile.moisture.into()),
    ("cave_depth", |tile| tile.cave_depth.into()),
];

impl Recipe {
    /// Generates the level, or samples of the world, and hashes each part of the result, as
    /// `cells:… ends:… tiles:…`. Machines that give the same text give the same map.
    pub fn digest(&self) -> Result<String> {
        let hashes = match self.preset().is_level() {
            true => hash_level(&self.build()?, self.seed())?,
            false => hash_world(&self.open_world()?, self.seed())?,
        };
        let entries = hashes.iter().map(|(name, hash)| format!("{name}:{:08x}", hash.finish()));
        Ok(entries.collect::<Vec<_>>().join(" "))
    }
}

fn hash_level(map: &Map, seed: u64) -> Result<NamedHashes> {
    let (grid, start, exit) = (map.grid(), map.start(), map.exit());
    let mut masks = memory::zeroed(grid.area())?;
    autotile::masks(grid, map.edge(), &mut masks)?;

    let terrains = Terrains::of_map(grid, map.edge());
    let mut tiles = Hash::default();
    for tileset in create_tilesets(FLOOR, WALL)? {
        tiles.add(&tileset.to_tiles(&terrains, seed, tileset.bounds(&terrains))?);
    }
    Ok(vec![
        ("cells", Hash::of(&grid.to_cells()?)),
        ("ends", Hash::of(&[start.x, start.y, exit.x, exit.y])),
        ("rooms", hash_rooms(map)?),
        ("points", hash_points(map)),
        ("masks", Hash::of(&masks)),
        ("tiles", tiles),
    ])
}

fn hash_rooms(map: &Map) -> Result<Hash> {
    let mut hash = Hash::of(&map.room_layer()?);
    for room in map.rooms() {
        hash.add(&[room.role as u32, room.depth, room.prefab.unwrap_or(u32::MAX)]);
        hash.add_points(&[room.centre, room.notch.unwrap_or(Map::NOWHERE)]);
        hash.add_rects(&[room.bounds, room.plan]);
    }
    for link in map.links() {
        hash.add(&[link.rooms[0], link.rooms[1], link.kind as u32]);
        hash.add_rects(&[link.door]);
    }
    hash.add_rects(map.arches());
    Ok(hash)
}

fn hash_points(map: &Map) -> Hash {
    let mut hash = Hash::default();
    for key in map.keys() {
        hash.add(&[key.room, key.link]);
        hash.add_points(&[key.position]);
    }
    for point in map.points() {
        hash.add(map.tag_of(point).as_bytes());
        hash.add_points(&[point.position]);
    }
    hash
}

/// A world is too large to hash whole. This hashes the intersection of the seams, the start, one
/// cave, and an overview of the rest.
fn hash_world(world: &World, seed: u64) -> Result<NamedHashes> {
    let get_square =
        |Point { x, y }, side: u32| Rect::new(x - side as i32 / 2, y - side as i32 / 2, side, side);
    let (start, mut position_hash) = (world.start(), Hash::default());
    position_hash.add_points(&[start]);
    let caves = world.caves(get_square(start, 2048))?;
    for cave in &caves {
        position_hash.add(&[cave.id.into(), cave.dungeon_seed]);
        position_hash.add_points(&cave.stairs);
        position_hash.add_points(&cave.halls.map(|hall| hall.centre));
    }

    let (mut sample, mut tiles) = (memory::zeroed::<Tile>(64 * 32)?, Hash::default());
    world.overview(world.bounds(), 64, 32, &mut sample)?;
    let mut fields = TILE_FIELDS.map(|(name, _)| (name, Hash::default()));
    let mut hash_fields = |sample: &[Tile]| -> Result<()> {
        for ((_, hash), (_, get_field)) in fields.iter_mut().zip(TILE_FIELDS) {
            hash.add(&memory::collect(sample.iter().map(get_field))?);
        }
        Ok(())
    };
    hash_fields(&sample)?;
    let stairs = caves.first().map(|cave| cave.stairs[0]);
    for centre in [Point::new(0, 0), start].into_iter().chain(stairs) {
        hash_fields(&world.to_tiles(get_square(centre, 192))?)?;
        for tileset in create_tilesets(0, 1)? {
            let mut tile_indices = [0; 32 * 32];
            world.autotile(
                &tileset,
                Layer::Surface,
                seed,
                get_square(centre, 32),
                &mut tile_indices,
            )?;
            tiles.add(&tile_indices);
        }
    }
    Ok(fields.into_iter().chain([("places", position_hash), ("tiles", tiles)]).collect())
}

/// A blob, an edge and a dual-grid tileset, with weighted variants of every tile.
fn create_tilesets(ground: u8, transition_terrain: u8) -> Result<Vec<Tileset>> {
    let with_variants = |order: Order| {
        let mut tileset = Tileset::from_order(order, transition_terrain);
        let variants: Vec<u16> = (100..).take(order.slots().len()).collect();
        tileset.add_table(transition_terrain, order, &variants, 0.3)?;
        tileset.add_plain(ground, 200, 1.0)?;
        tileset.add_plain(ground, 201, 2.5)?;
        Ok(tileset)
    };
    [Order::Godot, Order::Edges, Order::DualGrid].into_iter().map(with_variants).collect()
}

/// The low half of an XXH64 of little-endian numbers.
#[derive(Default)]
struct Hash(Xxh64);

impl Hash {
    fn of<T: NoUninit>(numbers: &[T]) -> Self {
        let mut hash = Self::default();
        hash.add(numbers);
        hash
    }

    fn add<T: NoUninit>(&mut self, numbers: &[T]) {
        self.0.update(bytemuck::cast_slice(numbers));
    }

    fn add_points(&mut self, points: &[Point]) {
        points.iter().for_each(|point| self.add(&[point.x, point.y]));
    }

    fn add_rects(&mut self, rects: &[Rect]) {
        rects.iter().for_each(|it| self.add(&[it.x, it.y, it.width as i32, it.height as i32]));
    }

    fn finish(&self) -> u32 {
        self.0.digest() as u32
    }
}
