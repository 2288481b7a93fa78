//! Autotiling through the C API, beside the loops that one would write by hand.

#![expect(unsafe_code, reason = "calls the C API")]

mod common;

use std::hint::black_box;
use std::ptr::null;

use common::{check, measure_interleaved, print_heading, print_ratio, print_time};
use tilewright::capi::*;

/// A cave, and what the baselines are given for free: its walls as bytes, with a ring around them.
struct Cave {
    map: TwMap,
    width: usize,
    height: usize,
    cells: Vec<u8>,
    /// 255 for wall, 0 for floor.
    padded: Vec<u8>,
}

impl Cave {
    fn new(width: usize, height: usize) -> Self {
        let size = [("width", &*width.to_string()), ("height", &*height.to_string())];
        let map = common::build_map(common::create_generator("cave", 1, &size));
        let mut cells = vec![0; width * height];
        // SAFETY: the buffer has its stated length.
        check(unsafe { tw_map_read(map, cells.as_mut_ptr(), cells.len()) });
        let mut padded = vec![255; (width + 2) * (height + 2)];
        for (at, cell) in cells.iter_mut().enumerate() {
            *cell &= 1;
            padded[(at / width + 1) * (width + 2) + at % width + 1] = *cell * 255;
        }
        Self { map, width, height, cells, padded }
    }

    /// The plain loop: each cell asks for its neighbours, minding the edges.
    fn plain<T>(&self, out: &mut [T], finish: impl Fn(u8, u8) -> T) {
        let (width, height) = (self.width as i32, self.height as i32);
        let get = |x: i32, y: i32| {
            let inside = x >= 0 && y >= 0 && x < width && y < height;
            if inside { self.cells[(y * width + x) as usize] } else { 1 }
        };
        for y in 0..height {
            for x in 0..width {
                let cell = get(x, y);
                let same = |dx, dy| u8::from(get(x + dx, y + dy) == cell);
                let (n, e, s, w) = (same(0, -1), same(1, 0), same(0, 1), same(-1, 0));
                let corners = (n & e & same(1, -1)) << 1
                    | (s & e & same(1, 1)) << 3
                    | (s & w & same(-1, 1)) << 5
                    | (n & w & same(-1, -1)) << 7;
                out[(y * width + x) as usize] =
                    finish(cell, n | e << 2 | s << 4 | w << 6 | corners);
            }
        }
    }

    /// A loop that the compiler vectorises, at our SIMD level. `mask` gets the cell and its
    /// neighbours, clockwise from north.
    fn vectorised(&self, masks: &mut [u8], mask: impl Fn(u8, [u8; 8]) -> u8) {
        fearless_simd::dispatch!(tilewright::simd::level(), _ => {
            let (width, padded) = (self.width, &self.padded[..]);
            for (y, out) in masks.chunks_exact_mut(width).enumerate() {
                let row = |dy: usize, dx: usize| &padded[(y + dy) * (width + 2) + dx..][..width];
                let (nw, n, ne) = (row(0, 0), row(0, 1), row(0, 2));
                let (w, cell, e) = (row(1, 0), row(1, 1), row(1, 2));
                let (sw, s, se) = (row(2, 0), row(2, 1), row(2, 2));
                let out = &mut out[..width];
                for x in 0..width {
                    out[x] = mask(cell[x], [n[x], ne[x], e[x], se[x], s[x], sw[x], w[x], nw[x]]);
                }
            }
        });
    }
}

#[inline(always)]
fn compute_mask_by_comparison(cell: u8, [n, ne, e, se, s, sw, w, nw]: [u8; 8]) -> u8 {
    let (n, e, s, w) = (n ^ cell, e ^ cell, s ^ cell, w ^ cell);
    let (ne, se, sw, nw) =
        (ne ^ cell | n | e, se ^ cell | s | e, sw ^ cell | s | w, nw ^ cell | n | w);
    !(n & 1 | ne & 2 | e & 4 | se & 8 | s & 16 | sw & 32 | w & 64 | nw & 128)
}

#[inline(always)]
fn compute_mask_by_gather(cell: u8, [n, ne, e, se, s, sw, w, nw]: [u8; 8]) -> u8 {
    let same = !(cell ^ (n & 1 | ne & 2 | e & 4 | se & 8 | s & 16 | sw & 32 | w & 64 | nw & 128));
    same & (0x55 | same << 1 & same.rotate_right(1))
}

fn create_tileset(order: u32, terrains: std::ops::Range<u32>) -> TwTileset {
    let mut tileset = TwTileset::default();
    // SAFETY: `tileset` outlives the call.
    check(unsafe { tw_tileset_from_order(order, terrains.start, &mut tileset) });
    for terrain in terrains.skip(1) {
        check(tw_tileset_add_sheet(tileset, terrain, order, terrain * 48, 0));
    }
    tileset
}

fn create_starter_tileset() -> TwTileset {
    let sheet =
        TwSheet { order: TW_ORDER_GODOT, palette: TW_PALETTE_ROCK, ground: TW_PALETTE_EARTH };
    let mut tileset = TwTileset::default();
    // SAFETY: both outlive the call.
    check(unsafe { tw_sheet_tileset(&sheet, &mut tileset) });
    tileset
}

fn tile_map(tileset: TwTileset, map: TwMap, rect: *const TwRect, tiles: &mut [u16]) {
    // SAFETY: the buffer has its stated length.
    check(unsafe {
        tw_autotile_map(tileset, map, TW_EDGE_WALL, 1, rect, tiles.as_mut_ptr(), tiles.len())
    });
}

fn bench_masks(cave: &Cave) {
    let area = cave.cells.len();
    let [mut ours, mut first, mut second, mut third, mut filled] = [0; 5].map(|_| vec![0; area]);
    let [time, plain, comparing, gathering, fill] = measure_interleaved([
        &mut || {
            // SAFETY: the buffer has its stated length.
            check(unsafe { tw_autotile_masks(cave.map, TW_EDGE_WALL, ours.as_mut_ptr(), area) })
        },
        &mut || cave.plain(black_box(&mut first), |_, mask| mask),
        &mut || cave.vectorised(black_box(&mut second), compute_mask_by_comparison),
        &mut || cave.vectorised(black_box(&mut third), compute_mask_by_gather),
        &mut || black_box(&mut filled).fill(1),
    ])
    .map(|time| time / area as f64);
    assert!([first, second, third].iter().all(|theirs| *theirs == ours));
    print_ratio("masks", time, "the vectorised loop", comparing.min(gathering), 2.0);
    print_ratio("masks", time, "the plain loop", plain, 2.0);
    print_time("memset of the masks, for scale", fill);
}

fn bench_tiles(cave: &Cave) {
    let area = cave.cells.len();
    let mut slots = [0; 48];
    // SAFETY: the buffer has its stated length.
    check(unsafe { tw_order_masks(TW_ORDER_GODOT, slots.as_mut_ptr(), 48, std::ptr::null_mut()) });
    let mut table = [[TW_NO_TILE; 256]; 2];
    for (tile, mask) in (0..).zip(slots).filter(|&(_, mask)| mask >= 0) {
        table[1][mask as usize] = tile;
    }

    let sets = [
        create_tileset(TW_ORDER_GODOT, 1..2),
        create_tileset(TW_ORDER_GODOT, 0..2),
        create_tileset(TW_ORDER_DUAL_GRID, 1..2),
        create_starter_tileset(),
    ];
    let (mut theirs, mut ours) = (vec![0; area], vec![0; (cave.width + 1) * (cave.height + 1)]);
    for (job, set) in [
        "tiles of walls",
        "tiles of walls and floor",
        "tiles on a dual grid",
        "tiles with variants",
    ]
    .into_iter()
    .zip(sets)
    {
        let [time, plain] =
            measure_interleaved([&mut || tile_map(set, cave.map, null(), &mut ours), &mut || {
                cave.plain(black_box(&mut theirs), |cell, mask| {
                    table[usize::from(cell)][usize::from(mask)]
                });
            }])
            .map(|time| time / area as f64);
        assert!(set != sets[0] || ours[..area] == theirs);
        // The baseline has no variants to draw.
        print_ratio(job, time, "the plain loop", plain, if set == sets[3] { 2.0 } else { 10.0 });
    }
}

/// Grids of terrain ids, in patches that follow the cave.
fn bench_terrains(cave: &Cave) {
    let bounds = TwRect { x: 0, y: 0, width: cave.width as u32, height: cave.height as u32 };
    let grid = TwTerrainGrid { bounds, outside: TW_OUTSIDE_NEAREST, ..Default::default() };
    let mut tiles = vec![0; cave.cells.len()];
    for (count, joins) in [(2, 0), (5, 0), (12, 0), (12, 8), (200, 0), (200, 199)] {
        let set = create_tileset(TW_ORDER_GODOT, 0..count);
        (0..joins).for_each(|terrain| check(tw_tileset_join(set, terrain, terrain + 1)));
        let patch = |at: usize| at % cave.width / 11 + at / cave.width / 9 * 7;
        let ids = Vec::from_iter(
            (0..tiles.len())
                .map(|at| ((patch(at) + usize::from(cave.cells[at])) % count as usize) as u8),
        );
        let [time] = measure_interleaved([&mut || {
            // SAFETY: the buffers have their stated lengths.
            check(unsafe {
                tw_autotile_grid(set, ids.as_ptr(), &grid, 1, null(), tiles.as_mut_ptr(), ids.len())
            })
        }]);
        print_time(&format!("grid of {count} terrains, {joins} joins"), time / ids.len() as f64);
    }
}

fn bench_digging(cave: &Cave) {
    let (set, rect) = (create_starter_tileset(), TwRect { x: 99, y: 99, width: 3, height: 3 });
    let (mut tiles, mut mask) = ([0; 9], 0);
    let [retile, one] = measure_interleaved([
        &mut || tile_map(set, cave.map, &rect, &mut tiles),
        // SAFETY: `mask` outlives the call.
        &mut || check(unsafe { tw_autotile_mask(cave.map, 99, 99, TW_EDGE_WALL, &mut mask) }),
    ]);
    print_time("3 x 3 tiles around a dug cell, in all", retile);
    print_time("one mask", one);
}

fn main() {
    for (width, height) in [(80, 50), (256, 256), (4096, 4096)] {
        print_heading(&format!("Autotiling {width} x {height}, a cell"));
        let cave = Cave::new(width, height);
        bench_masks(&cave);
        bench_tiles(&cave);
        bench_terrains(&cave);
        if width == 4096 {
            bench_digging(&cave);
        }
    }
}
