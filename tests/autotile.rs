//! Autotiling against a plain per-cell reference.

mod common;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use tilewright::autotile::{self, NO_TILE, Order, Outside, Scheme, Terrains, Tileset};
use tilewright::{Edge, Grid, Point, Rect, simd};

/// A grid of terrains, read one cell at a time.
#[derive(Clone, Debug)]
struct ReferenceGrid {
    bounds: Rect,
    ids: Vec<u8>,
    outside: Outside,
}

impl ReferenceGrid {
    fn get(&self, x: i32, y: i32) -> u8 {
        let (width, height) = (self.bounds.width as i32, self.bounds.height as i32);
        let (x, y) = (x - self.bounds.x, y - self.bounds.y);
        let (x, y) = match self.outside {
            Outside::Wrap => (x.rem_euclid(width), y.rem_euclid(height)),
            Outside::Nearest => (x.clamp(0, width - 1), y.clamp(0, height - 1)),
            Outside::Terrain(id) if x < 0 || y < 0 || x >= width || y >= height => return id,
            Outside::Terrain(_) => (x, y),
        };
        self.ids[(y * width + x) as usize]
    }

    fn terrains(&self) -> Terrains<'_> {
        let Rect { x, y, width, height } = self.bounds;
        let terrains = Terrains::new(&self.ids, width, height).unwrap();
        terrains.with_origin(Point::new(x, y)).with_outside(self.outside)
    }
}

/// A tileset in which every terrain and mask has a tile of its own.
#[derive(Clone, Debug)]
struct TilesetSpec {
    scheme: Scheme,
    shaped: BTreeSet<u8>,
    plain: BTreeSet<u8>,
    joins: BTreeSet<(u8, u8)>,
}

fn encode_tile(terrain: u8, mask: u8) -> u16 {
    u16::from_le_bytes([mask, terrain]) ^ 0x0102
}

impl TilesetSpec {
    fn tileset(&self) -> Tileset {
        let mut tileset = Tileset::new(self.scheme);
        for &terrain in &self.shaped {
            for mask in self.scheme.masks() {
                tileset.add_tile(terrain, mask, encode_tile(terrain, mask), 1.0).unwrap();
            }
        }
        for &terrain in &self.plain {
            tileset.add_plain(terrain, terrain.into(), 1.0).unwrap();
        }
        self.joins.iter().for_each(|&(terrain, other)| tileset.join(terrain, other));
        tileset
    }

    /// A tile's terrain and mask.
    fn case(&self, cells: &ReferenceGrid, Point { x, y }: Point) -> (u8, u8) {
        let joins = |own, dx, dy| {
            let other = cells.get(x + dx, y + dy);
            u8::from(own == other || self.joins.contains(&(own, other)))
        };
        if self.scheme == Scheme::DualGrid {
            let corners = [(0, -1, 2), (0, 0, 8), (-1, 0, 32), (-1, -1, 128)];
            let ids = corners.iter().map(|(dx, dy, _)| cells.get(x + dx, y + dy));
            let drawn = ids.filter(|id| self.shaped.contains(id) || self.plain.contains(id));
            let own = drawn.max().or(self.shaped.union(&self.plain).min().copied()).unwrap_or(0);
            return (own, corners.iter().map(|&(dx, dy, bit)| joins(own, dx, dy) * bit).sum());
        }
        let own = cells.get(x, y);
        let [n, e, s, w] = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| joins(own, dx, dy));
        let sides = n + 4 * e + 16 * s + 64 * w;
        let corners = 2 * (n & e & joins(own, 1, -1))
            + 8 * (s & e & joins(own, 1, 1))
            + 32 * (s & w & joins(own, -1, 1))
            + 128 * (n & w & joins(own, -1, -1));
        match self.scheme {
            Scheme::Blob => (own, sides + corners),
            Scheme::Edges => (own, sides),
            _ => (own, corners),
        }
    }

    fn tile(&self, (terrain, mask): (u8, u8)) -> u16 {
        let background = self.scheme == Scheme::DualGrid && mask == 0;
        if self.shaped.contains(&terrain) {
            encode_tile(terrain, mask)
        } else if self.plain.contains(&terrain) && !background {
            terrain.into()
        } else {
            NO_TILE
        }
    }

    fn check(&self, cells: &ReferenceGrid, terrains: &Terrains, rect: Rect) {
        let cases: Vec<_> = rect.points().map(|point| self.case(cells, point)).collect();
        let masks: Vec<_> = cases.iter().map(|case| case.1).chain([77]).collect();
        let tiles: Vec<_> = cases.iter().map(|&case| self.tile(case)).chain([77]).collect();
        let tileset = self.tileset();
        run_at_every_simd_level(|name| {
            let (mut our_masks, mut our_tiles) = (vec![77; masks.len()], vec![77; tiles.len()]);
            tileset.masks(terrains, rect, &mut our_masks).unwrap();
            tileset.tiles(terrains, 0, rect, &mut our_tiles).unwrap();
            assert!(our_masks == masks, "masks differ at {name}");
            assert!(our_tiles == tiles, "tiles differ at {name}");
        });
    }
}

fn run_at_every_simd_level(test: impl Fn(&str)) {
    simd::levels().for_each(|(name, level)| simd::with_level(level, || test(name)));
}

fn arbitrary_side() -> impl Strategy<Value = u32> {
    let boundary =
        (select(&[16, 32, 64, 128, 256][..]), 0..7u32).prop_map(|(at, off)| at + off - 4);
    prop_oneof![1..6u32, 1..100u32, boundary]
}

/// Ids from a palette, in patches of any grain, so that every mask comes up.
fn generate_patches(area: u64, palette: &[u8], seed: u64) -> Vec<u8> {
    let hash = |at: u64| xxhash_rust::xxh64::xxh64(&at.to_le_bytes(), seed) as usize;
    let id = |at| if hash(at) % 4 < seed as usize % 4 { 0 } else { hash(at) / 4 % palette.len() };
    (0..area).map(|at| palette[id(at)]).collect()
}

fn arbitrary_spec(palette: Vec<u8>) -> impl Strategy<Value = TilesetSpec> {
    let (id, count) = (|| select(palette.clone()), palette.len());
    let ids = || prop::collection::vec(id(), 0..=count).prop_map(BTreeSet::from_iter);
    let joins = prop_oneof![Just(vec![]), prop::collection::vec((id(), id()), 0..2 * count)];
    (select(&Scheme::ALL[..]), ids(), ids(), joins).prop_map(|(scheme, shaped, plain, joins)| {
        TilesetSpec { scheme, shaped, plain, joins: joins.into_iter().collect() }
    })
}

fn arbitrary_rect() -> impl Strategy<Value = Rect> {
    (-20..70, -4..8, arbitrary_side(), 0..12u32)
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
}

fn arbitrary_grid_and_spec() -> impl Strategy<Value = (ReferenceGrid, TilesetSpec)> {
    let few = (1..7u8).prop_map(|count| (0..count).collect());
    prop_oneof![few, prop::collection::vec(any::<u8>(), 1..40)].prop_flat_map(|palette: Vec<u8>| {
        let outside = prop_oneof![
            Just(Outside::Nearest),
            Just(Outside::Wrap),
            select(palette.clone()).prop_map(Outside::Terrain)
        ];
        let spec = arbitrary_spec(palette.clone());
        let cells = (-9..9, -3..3, arbitrary_side(), 1..10u32, outside, any::<u64>()).prop_map(
            move |(x, y, width, height, outside, seed)| {
                let bounds = Rect::new(x, y, width, height);
                ReferenceGrid {
                    bounds,
                    ids: generate_patches(bounds.area(), &palette, seed),
                    outside,
                }
            },
        );
        (cells, spec)
    })
}

fn create_map(width: u32, height: u32, edge: Edge, seed: u64) -> (Grid, ReferenceGrid) {
    let bounds = Rect::new(0, 0, width, height);
    let cells = generate_patches(bounds.area(), &[seed as u8 >> 7, 0, 1, 2, 3], seed);
    let ids = cells.iter().map(|cell| cell & 1).collect();
    let outside = [Outside::Terrain(0), Outside::Terrain(1), Outside::Nearest, Outside::Wrap];
    let plain = ReferenceGrid { bounds, ids, outside: outside[edge as usize] };
    (Grid::from_cells(&cells, width, height).unwrap(), plain)
}

fn create_two_terrain_spec(scheme: Scheme) -> TilesetSpec {
    TilesetSpec { scheme, shaped: [0, 1].into(), plain: [].into(), joins: [].into() }
}

/// Terrain 0 has variants, and terrain 1 has none.
fn create_weighted_tileset(scheme: Scheme, weights: &[f32]) -> Tileset {
    let mut tileset =
        TilesetSpec { shaped: [1].into(), ..create_two_terrain_spec(scheme) }.tileset();
    (0..).zip(weights).for_each(|(tile, &weight)| tileset.add_plain(0, tile, weight).unwrap());
    tileset
}

proptest! {
    #![proptest_config(common::seeded(common::sweep(600)))]

    #[test]
    fn map_masks_match(width in arbitrary_side(), height in 1..12u32, edge in select(&Edge::ALL[..]), seed: u64) {
        let (grid, plain) = create_map(width, height, edge, seed);
        let spec = create_two_terrain_spec(Scheme::Blob);
        let expected: Vec<_> = grid.bounds().points().map(|at| spec.case(&plain, at).1).collect();
        let single = grid.bounds().points().map(|at| autotile::mask(&grid, at, edge).unwrap());
        prop_assert!(single.eq(expected.iter().copied()));
        run_at_every_simd_level(|name| {
            let mut masks = vec![77; grid.area()];
            autotile::masks(&grid, edge, &mut masks).unwrap();
            assert!(masks == expected, "masks differ at {name}");
        });
    }

    #[test]
    fn any_rectangle_of_a_map_matches(
        width in arbitrary_side(), height in 1..12u32, edge in select(&Edge::ALL[..]), seed: u64,
        spec in arbitrary_spec(vec![0, 1]), rect in arbitrary_rect(),
    ) {
        let (grid, plain) = create_map(width, height, edge, seed);
        spec.check(&plain, &Terrains::of_map(&grid, edge), rect);
    }

    #[test]
    fn any_rectangle_of_a_grid_matches((cells, spec) in arbitrary_grid_and_spec(), rect in arbitrary_rect()) {
        spec.check(&cells, &cells.terrains(), rect);
        spec.check(&cells, &cells.terrains(), cells.bounds);
    }

    #[test]
    fn retiling_the_affected_tiles_is_enough(
        width in 1..9u32, height in 1..9u32, x in 0..9u32, y in 0..9u32, seed: u64,
        edge in select(&Edge::ALL[..]), scheme in select(&Scheme::ALL[..]),
    ) {
        let (_, mut cells) = create_map(width, height, edge, seed);
        let tileset = create_weighted_tileset(scheme, &[1.0, 2.0]);
        let whole = tileset.bounds(&cells.terrains());
        let mut tiles = tileset.to_tiles(&cells.terrains(), seed, whole).unwrap();
        let (x, y) = (x % width, y % height);
        cells.ids[(y * width + x) as usize] ^= 1;
        let dug = Rect::new(x as i32, y as i32, 1, 1);
        let rects = tileset.affected(cells.bounds, edge == Edge::Wrap, dug).unwrap();
        prop_assert!(rects.len() <= 4 && rects.iter().map(|rect| rect.area()).sum::<u64>() <= 9);
        for rect in rects {
            for (at, tile) in rect.points().zip(tileset.to_tiles(&cells.terrains(), seed, rect).unwrap()) {
                prop_assert!(whole.contains(at));
                tiles[(at.y * whole.width as i32 + at.x) as usize] = tile;
            }
        }
        prop_assert_eq!(tiles, tileset.to_tiles(&cells.terrains(), seed, whole).unwrap());
    }

    #[test]
    fn a_chunk_with_a_margin_agrees_with_a_wrapping_world(
        rect in arbitrary_rect(), period_count in -9..9, seed: u64, scheme in select(&Scheme::ALL[..]),
    ) {
        let (_, world) = create_map(50, 7, Edge::Wrap, seed);
        let tileset = create_weighted_tileset(scheme, &[1.0, 2.0, 3.0]);
        let whole = tileset.to_tiles(&world.terrains(), seed, world.bounds).unwrap();
        let rect = Rect { x: rect.x + period_count * 50, ..rect };
        let expected: Vec<_> = (rect.points())
            .map(|at| whole[(at.y.rem_euclid(7) * 50 + at.x.rem_euclid(50)) as usize])
            .collect();
        let bounds = Rect::new(rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2);
        let ids = bounds.points().map(|at| world.get(at.x, at.y)).collect();
        let chunk = ReferenceGrid { bounds, ids, outside: Outside::Terrain(9) };
        run_at_every_simd_level(|name| {
            let tiles = tileset.to_tiles(&chunk.terrains().with_period(50, 7), seed, rect).unwrap();
            assert!(tiles == expected, "tiles differ at {name}");
        });
    }
}

#[test]
fn large_grids_match_across_blocks() {
    for (width, height, edge) in
        [(4100, 35, Edge::Wrap), (3, 2100, Edge::Nearest), (300, 300, Edge::Floor)]
    {
        let (grid, plain) = create_map(width, height, edge, 6);
        for (scheme, joins) in [(Scheme::Blob, vec![]), (Scheme::DualGrid, vec![(0, 1)])] {
            let spec = TilesetSpec {
                joins: joins.into_iter().collect(),
                ..create_two_terrain_spec(scheme)
            };
            spec.check(&plain, &Terrains::of_map(&grid, edge), grid.bounds());
            spec.check(&plain, &plain.terrains(), grid.bounds());
        }
    }
}

#[test]
fn all_256_terrains_can_have_tiles_and_joins() {
    let ids: Vec<u8> = (0..=255).collect();
    let bounds = Rect::new(0, 0, 70, 70);
    let cells = ReferenceGrid {
        bounds,
        ids: generate_patches(bounds.area(), &ids, 0),
        outside: Outside::Wrap,
    };
    let pairs = ids.iter().flat_map(|&a| ids.iter().map(move |&b| (a, b)));
    let joins: BTreeSet<_> = pairs
        .zip(generate_patches(1 << 16, &[0, 1, 1], 4))
        .filter(|pair| pair.1 == 1)
        .map(|pair| pair.0)
        .collect();
    for scheme in Scheme::ALL {
        let spec = TilesetSpec {
            scheme,
            shaped: (0..=255).collect(),
            plain: [].into(),
            joins: joins.clone(),
        };
        spec.check(&cells, &cells.terrains(), bounds);
    }
}

fn draw_variants(weights: &[f32], seed: u64) -> Vec<u16> {
    let ground = Terrains::new(&[0], 1, 1).unwrap();
    create_weighted_tileset(Scheme::Blob, weights)
        .to_tiles(&ground, seed, Rect::new(-256, -256, 512, 512))
        .unwrap()
}

/// Within five standard deviations.
#[track_caller]
fn assert_frequency(hits: usize, draws: usize, probability: f64) {
    let deviation = (draws as f64 * probability * (1.0 - probability)).sqrt();
    assert!(
        (hits as f64 - draws as f64 * probability).abs() <= 5.0 * deviation,
        "{hits} of {draws} is not {probability}"
    );
}

#[test]
fn variants_follow_their_weights() {
    for weights in
        [&[1.0, 0.0, 0.25, 7.0, 0.002][..], &[f32::MAX, f32::MAX], &[0.0, 1e-40], &[1.0; 300]]
    {
        let (tiles, total) = (
            draw_variants(weights, 1),
            weights.iter().map(|&weight| f64::from(weight)).sum::<f64>(),
        );
        for (variant, &weight) in (0..).zip(weights) {
            let hits = tiles.iter().filter(|&&tile| tile == variant).count();
            assert_frequency(hits, tiles.len(), f64::from(weight) / total);
        }
    }
    assert_eq!(draw_variants(&[0.0, 0.0], 1), draw_variants(&[1.0, 1.0], 1));
}

#[test]
fn variants_show_no_pattern_across_positions_or_seeds() {
    let tiles = draw_variants(&[1.0, 1.0], 0);
    let agree = |a: &[u16], b: &[u16]| {
        assert_frequency(
            a.iter().zip(b).filter(|(a, b)| a == b).count(),
            a.len().min(b.len()),
            0.5,
        );
    };
    for step in [1, 2, 16, 256, 511, 512, 513, 1024, 512 * 256] {
        agree(&tiles, &tiles[step..]);
    }
    for seed in [1, 2, 1 << 32, 1 << 63] {
        agree(&tiles, &draw_variants(&[1.0, 1.0], seed));
    }
    let changes: Vec<_> = tiles.windows(2).map(|pair| pair[0] ^ pair[1]).collect();
    agree(&changes, &changes[512..]);
}

#[test]
fn variants_never_change() {
    let bytes: Vec<u8> =
        draw_variants(&[5.0, 1.0, 0.5], 7).iter().flat_map(|tile| tile.to_le_bytes()).collect();
    assert_eq!(xxhash_rust::xxh64::xxh64(&bytes, 0), 4_548_625_669_008_524_710);
}

#[test]
fn every_order_has_each_mask_once() {
    for order in Order::ALL {
        let mut masks: Vec<u8> = order.slots().into_iter().flatten().collect();
        masks.sort();
        assert_eq!(masks, Vec::from_iter(order.scheme().masks()), "{order:?}");
        assert_eq!(Order::named(order.name()), Ok(order));
    }
    assert_eq!(Scheme::ALL.map(|scheme| scheme.masks().count()), [47, 16, 16, 16]);
}

#[test]
fn orders_tile_a_square_as_their_templates_do() {
    let square = Terrains::new(&[1; 9], 3, 3).unwrap().with_outside(Outside::Terrain(0));
    for (order, expected) in [
        (Order::Godot, [8, 10, 11, 20, 33, 35, 44, 45, 47]),
        (Order::GameMaker47, [35, 21, 37, 17, 1, 25, 41, 29, 39]),
        (Order::TutsPlus, [34, 42, 26, 36, 46, 28, 7, 12, 4]),
        (Order::GameMaker16, [8, 4, 4, 6, 1, 1, 6, 1, 1]),
        (Order::DualGrid, [13, 3, 3, 1, 6, 6, 1, 6, 6]),
        (Order::Edges, [6, 14, 12, 7, 15, 13, 3, 11, 9]),
        (Order::TutsPlusEdges, [12, 14, 10, 13, 15, 11, 5, 7, 3]),
    ] {
        let tiles = Tileset::from_order(order, 1).to_tiles(&square, 0, square.bounds()).unwrap();
        assert_eq!(tiles, expected, "{order:?}");
    }
}

#[test]
fn a_template_can_lie_within_a_wider_sheet() {
    let mut tileset = Tileset::new(Scheme::Edges);
    tileset.add_sheet(3, Order::Edges, 22, 10).unwrap();
    let column = Terrains::new(&[3, 3, 3, 0], 1, 4).unwrap().with_outside(Outside::Terrain(0));
    assert_eq!(tileset.to_tiles(&column, 0, column.bounds()).unwrap(), [32, 33, 23, NO_TILE]);
}

#[test]
fn a_missing_mask_takes_the_nearest_tile() {
    let box_masks = [28, 124, 112, 31, 255, 241, 7, 199, 193];
    let mut tileset = Tileset::new(Scheme::Blob);
    box_masks.iter().for_each(|&mask| tileset.add_tile(1, mask, mask.into(), 1.0).unwrap());
    let missing = Scheme::Blob.masks().filter(|mask| !box_masks.contains(mask));
    assert_eq!(tileset.missing(1), Vec::from_iter(missing));
    assert_eq!(tileset.missing(0).len(), 47);

    // Each cell of this ring lacks an inner corner, and keeps the tile with the same sides.
    let mut ids = [1; 25];
    ids[12] = 0;
    let ring = Terrains::new(&ids, 5, 5).unwrap();
    let tiles = tileset.to_tiles(&ring, 0, Rect::new(1, 1, 3, 3)).unwrap();
    assert_eq!(tiles, [255, 199, 255, 241, NO_TILE, 31, 255, 124, 255]);

    tileset.add_plain(1, 500, 1.0).unwrap();
    assert!(tileset.missing(1).is_empty());
    assert_eq!(tileset.to_tiles(&ring, 0, Rect::new(1, 1, 2, 1)).unwrap(), [500, 199]);
}

#[test]
fn a_dual_grid_needs_no_tile_for_its_background() {
    let mut tileset = Tileset::new(Scheme::DualGrid);
    let mut tiles: Vec<u16> = (0..16).collect();
    tiles[12] = NO_TILE;
    tileset.add_table(1, Order::DualGrid, &tiles, 1.0).unwrap();
    assert!(tileset.missing(1).is_empty());
    let ground = Terrains::new(&[0], 1, 1).unwrap();
    assert_eq!(tileset.to_tiles(&ground, 0, tileset.bounds(&ground)).unwrap(), [NO_TILE; 4]);
}

#[test]
fn a_painted_layer_reads_back_as_its_terrains() {
    let (_, cells) = create_map(40, 30, Edge::Wall, 5);
    let tileset = Tileset::from_order(Order::GameMaker47, 1);
    let tiles = tileset.to_tiles(&cells.terrains(), 0, cells.bounds).unwrap();
    let mut ids = vec![9; tiles.len()];
    tileset.terrains_of(&tiles, 0, &mut ids).unwrap();
    assert_eq!(ids, cells.ids);
}
