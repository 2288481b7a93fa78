//! One automaton step through the C API, beside byte loops and `mapgen`.

#![allow(unsafe_code, reason = "benchmarks call the C API")]

mod common;

use std::hint::black_box;

use common::{check, measure_interleaved, print_heading, print_ratio, print_time};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use mapgen::{CellularAutomata, MapBuffer, MapFilter};
use tilewright::capi::*;
use tilewright::simd;

const STANDARD: TwRule =
    TwRule { birth: 0x1e0, survive: 0x1f0, alive: 1, edge: TW_EDGE_WALL, order: TW_STEP_AT_ONCE };
/// B3678/S34678, which no threshold can express.
const DAY_AND_NIGHT: TwRule = TwRule { birth: 0x1c8, survive: 0x1d8, ..STANDARD };

/// One byte a cell inside a border of permanent wall.
struct ByteGrid {
    side: usize,
    cells: Vec<u8>,
    next: Vec<u8>,
    columns: Vec<u8>,
}

impl ByteGrid {
    fn new(cells: &[u8], side: usize) -> Self {
        let mut padded = vec![3; (side + 2) * (side + 2)];
        for (row, cells) in padded.chunks_mut(side + 2).skip(1).zip(cells.chunks(side)) {
            row[1..=side].copy_from_slice(cells);
        }
        Self { side, next: padded.clone(), cells: padded, columns: vec![0; side + 2] }
    }

    /// Sums each column of three cells once, then three columns, and looks the result up with a
    /// byte shuffle. That is faster than any loop for a general rule that the compiler vectorises
    /// by itself. `side` must be a multiple of the vector's length.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, rule: &TwRule) {
        let (side, lanes) = (self.side, S::u8s::LEN);
        let [birth, survive] = [rule.birth, rule.survive << 1]
            .map(|bits| S::u8s::from_fn(simd, |lane| (bits >> (lane % 16) & 1) as u8));
        for (rows, next) in self
            .cells
            .windows(3 * (side + 2))
            .step_by(side + 2)
            .zip(self.next.chunks_mut(side + 2).skip(1))
        {
            let (above, level, below) =
                (&rows[..side + 2], &rows[side + 2..][..side + 2], &rows[2 * (side + 2)..]);
            for (column, (above, (level, below))) in
                self.columns.iter_mut().zip(above.iter().zip(level.iter().zip(below)))
            {
                *column = (above & 1) + (level & 1) + (below & 1);
            }
            let inputs =
                self.columns.windows(lanes + 2).step_by(lanes).zip(level[1..].chunks_exact(lanes));
            for (next, (columns, cells)) in next[1..=side].chunks_exact_mut(lanes).zip(inputs) {
                let walls = S::u8s::from_slice(simd, &columns[..lanes])
                    + S::u8s::from_slice(simd, &columns[1..=lanes])
                    + S::u8s::from_slice(simd, &columns[2..]);
                let cells = S::u8s::from_slice(simd, cells);
                let next_if_wall = cells
                    .simd_eq(1)
                    .select(survive.swizzle_dyn_within_blocks(walls.to_bytes()), cells);
                cells
                    .simd_eq(0)
                    .select(birth.swizzle_dyn_within_blocks(walls.to_bytes()), next_if_wall)
                    .store_slice(next);
            }
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }
}

/// Half wall, with one cell in sixteen permanent.
fn random_cells(count: usize) -> Vec<u8> {
    let cell = |bits: u64| (bits & 1) as u8 | u8::from(bits >> 60 == 0) << 1;
    (0..count).map(|index| cell(xxhash_rust::xxh64::xxh64(&index.to_le_bytes(), 0))).collect()
}

fn create_map(cells: &[u8], width: usize, height: usize) -> TwMap {
    let mut map = TwMap::default();
    // SAFETY: `cells` holds width x height bytes.
    check(unsafe { tw_map_from_cells(cells.as_ptr(), width as u32, height as u32, &mut map) });
    map
}

fn step(map: TwMap, rule: &TwRule, min_wide_walls: u32) {
    // SAFETY: `rule` outlives the call.
    check(unsafe { tw_ca_step_wide(map, rule, min_wide_walls, 1) });
}

fn read(map: TwMap, cells: &mut [u8]) {
    // SAFETY: the count is the slice's.
    check(unsafe { tw_map_read(map, cells.as_mut_ptr(), cells.len()) });
}

fn compare_with_baselines(side: usize) {
    let mut cells = random_cells(side * side);
    let (map, mut bytes) = (create_map(&cells, side, side), ByteGrid::new(&cells, side));
    let mut byte_step =
        || dispatch!(simd::level(), simd => bytes.step(simd, black_box(&DAY_AND_NIGHT)));
    let mut mapgen_buffer = MapBuffer::new(side, side);
    mapgen_buffer
        .walkables
        .iter_mut()
        .zip(&cells)
        .for_each(|(walkable, cell)| *walkable = cell & 1 == 0);
    let mut random = common::create_mapgen_rng();
    // Its filter runs 15 steps.
    let mut mapgen =
        || drop(black_box(CellularAutomata::new().modify_map(&mut random, &mapgen_buffer)));

    let [general, standard, byte_loop] = measure_interleaved([
        &mut || step(map, &DAY_AND_NIGHT, 0),
        &mut || step(map, &STANDARD, 0),
        &mut byte_step,
    ])
    .map(|time| time / cells.len() as f64);
    let mapgen = common::measure_once(&mut mapgen) / 15.0 / cells.len() as f64;
    print_ratio(&format!("any rule, {side}²"), general, "byte loop", byte_loop, 2.0);
    print_ratio(&format!("standard rule, {side}²"), standard, "byte loop", byte_loop, 2.0);
    print_ratio(&format!("any rule, {side}²"), general, "mapgen", mapgen, 400.0);
    check(tw_map_free(map));

    // The baseline must be doing the same job.
    let (map, mut bytes) = (create_map(&cells, side, side), ByteGrid::new(&cells, side));
    step(map, &DAY_AND_NIGHT, 0);
    dispatch!(simd::level(), simd => bytes.step(simd, &DAY_AND_NIGHT));
    read(map, &mut cells);
    assert!(bytes.cells == ByteGrid::new(&cells, side).cells);
    check(tw_map_free(map));
}

fn measure_other_modes(width: usize, height: usize) {
    let cells = random_cells(width * height);
    let (map, mut copy) = (create_map(&cells, width, height), cells.clone());
    let times = measure_interleaved([
        &mut || step(map, &DAY_AND_NIGHT, 0),
        &mut || step(map, &TwRule { edge: TW_EDGE_WRAP, ..DAY_AND_NIGHT }, 0),
        &mut || step(map, &STANDARD, 3),
        &mut || step(map, &TwRule { order: TW_STEP_IN_PLACE, ..DAY_AND_NIGHT }, 0),
        &mut || check(tw_map_free(create_map(&cells, width, height))),
        &mut || read(map, &mut copy),
    ]);
    for (job, time) in
        ["any rule", "wrapping", "two-radius", "in place", "map from cells", "read cells"]
            .iter()
            .zip(times)
    {
        print_time(&format!("{job}, {width} x {height}"), time / cells.len() as f64);
    }
    check(tw_map_free(map));
}

fn main() {
    print_heading("One automaton step, per cell");
    [256, 4096].into_iter().for_each(compare_with_baselines);
    [(80, 21), (256, 256), (1001, 777)]
        .into_iter()
        .for_each(|(width, height)| measure_other_modes(width, height));
}
