//! Torus noise and finished world tiles against `simdnoise`, and the frame budgets. Like
//! `simdnoise`, it needs x86-64.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "this times the C API")]

mod common;

use std::arch::x86_64::{_mm256_loadu_ps, _mm256_set1_ps};
use std::f32::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use common::{
    check, create_generator, measure_interleaved, measure_once, print_heading, print_ratio,
    print_time,
};
use tilewright::capi::*;

const BLOCK: u32 = 512;
const BLOCK_TILES: f64 = (BLOCK * BLOCK) as f64;
const WORLD: [u32; 2] = [41_600, 20_800];
const SMALL: [u32; 2] = [4096, 2048];
/// The origin of an area with land and coast.
const COAST: [i32; 2] = [16_384, 4096];

/// An argument selects the groups whose titles contain it.
fn main() {
    let filter = std::env::args().skip(1).find(|word| word != "--bench").unwrap_or_default();
    for (title, run_group) in [
        ("Torus noise, 4 octaves from wavelength 128, 512 x 512", bench_noise as fn()),
        ("Finished world tiles, never read before", bench_tiles),
        ("Other shapes and worlds, never read before", bench_shapes),
        ("Single tiles", bench_single_tiles),
        ("Overviews of 512 x 256, a pixel", bench_overviews),
        ("A million edits, an edit", bench_edits),
        ("Frame budgets: median, 99th percentile and worst", bench_frames),
        ("Chunk view updates: median, 99th percentile and worst", bench_chunk_view),
        ("Two threads reading one world", bench_threads),
    ] {
        if title.contains(&filter) {
            print_heading(title);
            run_group();
        }
    }
}

/// The same job for `simdnoise`: four octaves of its 4D noise, at points on two circles. Its
/// `NoiseBuilder::fbm_4d` is no use here, since in 3.1 that generates 3D noise.
fn create_peer_noise() -> impl FnMut() {
    assert!(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma"));
    let circle = |size: f32, first: u32, part: fn(f32) -> f32| -> Vec<f32> {
        let angles = (first..first + BLOCK).map(|index| index as f32 / size * TAU);
        angles.map(|angle| part(angle) * size / TAU / 128.0).collect()
    };
    let columns = [f32::cos, f32::sin].map(|part| circle(41_600.0, 12_345, part));
    let rows = [f32::cos, f32::sin].map(|part| circle(20_800.0, 6789, part));
    move || unsafe { run_peer_block(&columns, &rows) }
}

#[target_feature(enable = "avx2,fma")]
fn run_peer_block([xs, ys]: &[Vec<f32>; 2], [zs, ws]: &[Vec<f32>; 2]) {
    let (lacunarity, gain) = (_mm256_set1_ps(2.0), _mm256_set1_ps(0.5));
    for (&z, &w) in zs.iter().zip(ws) {
        let (z, w) = (_mm256_set1_ps(z), _mm256_set1_ps(w));
        for (x, y) in xs.chunks_exact(8).zip(ys.chunks_exact(8)) {
            unsafe {
                let (x, y) = (_mm256_loadu_ps(x.as_ptr()), _mm256_loadu_ps(y.as_ptr()));
                black_box(simdnoise::avx2::fbm_4d(x, y, z, w, lacunarity, gain, 4, 1));
            }
        }
    }
}

fn open(seed: u64, [width, height]: [u32; 2]) -> TwWorld {
    let sides = [("width", &*width.to_string()), ("height", &*height.to_string())];
    let (generator, mut world) = (create_generator("world", seed, &sides), TwWorld::default());
    check(unsafe { tw_world_open(generator, &mut world) });
    check(tw_generator_free(generator));
    world
}

fn read(world: TwWorld, x: i32, y: i32, [width, height]: [u32; 2], tiles: &mut [TwTile]) {
    let rect = TwRect { x, y, width, height };
    check(unsafe { tw_world_read(world, &rect, tiles.as_mut_ptr(), tiles.len()) });
}

fn allocate_tiles([width, height]: [u32; 2]) -> Vec<TwTile> {
    vec![TwTile::default(); (width * height) as usize]
}

fn bench_noise() {
    let noise = TwNoise {
        seed: 1,
        width: 41_600,
        height: 20_800,
        wavelength: 128.0,
        gain: 0.5,
        octaves: 4,
    };
    let mut values = vec![0.0; BLOCK_TILES as usize];
    let rect = TwRect { x: 12_345, y: 6789, width: BLOCK, height: BLOCK };
    let mut ours =
        || check(unsafe { tw_noise_read(&noise, &rect, values.as_mut_ptr(), values.len()) });
    let [ours, peer_time] =
        measure_interleaved([&mut ours, &mut create_peer_noise()]).map(|time| time / BLOCK_TILES);
    print_ratio("tw_noise_read", ours, "simdnoise", peer_time, 20.0);
}

/// Reads an area in rectangles of one shape. Returns nanoseconds per tile.
fn time_area_read(world: TwWorld, [left, top]: [i32; 2], area: [u32; 2], shape: [u32; 2]) -> f64 {
    let (mut tiles, started) = (allocate_tiles(shape), Instant::now());
    for y in (0..area[1]).step_by(shape[1] as usize) {
        for x in (0..area[0]).step_by(shape[0] as usize) {
            let size = [shape[0].min(area[0] - x), shape[1].min(area[1] - y)];
            read(world, left + x as i32, top + y as i32, size, &mut tiles);
        }
    }
    started.elapsed().as_nanos() as f64 / f64::from(area[0] * area[1])
}

fn best_of(runs: u32, mut run: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| run()).fold(f64::INFINITY, f64::min)
}

fn in_new_world<T>(size: [u32; 2], work: impl FnOnce(TwWorld) -> T) -> T {
    let world = open(1, size);
    let result = work(world);
    check(tw_world_free(world));
    result
}

fn bench_tiles() {
    let [peer_time] =
        measure_interleaved([&mut create_peer_noise()]).map(|time| time / BLOCK_TILES);
    for (label, corner, area, side, runs) in [
        ("in reads of 1,024 x 1,024", COAST, [8192, 4096], 1024, 5),
        ("in reads of 512 x 512, not aligned", [16_397, 4121], [8192, 4096], 512, 5),
        ("in reads of 64 x 64", COAST, [8192, 4096], 64, 5),
        ("all 865 million", [0, 0], WORLD, 640, 1),
    ] {
        let run = || in_new_world(WORLD, |world| time_area_read(world, corner, area, [side; 2]));
        print_ratio(label, best_of(runs, run), "simdnoise", peer_time, 10.0);
    }
}

fn bench_shapes() {
    for (label, size, area, shape) in [
        ("4,096 x 2,048, a row at a time", WORLD, SMALL, [4096, 1]),
        ("the same, a column at a time", WORLD, SMALL, [1, 2048]),
        ("the same, in reads of 37 x 23", WORLD, SMALL, [37, 23]),
        ("one row around the world", WORLD, [WORLD[0], 1], [WORLD[0], 1]),
        ("one column around the world", WORLD, [1, WORLD[1]], [1, WORLD[1]]),
        ("all of world_small", SMALL, SMALL, [1024; 2]),
        ("4,096 x 2,048 of the largest world", [1 << 20; 2], SMALL, [1024; 2]),
    ] {
        let corner = [COAST[0], size[1] as i32 / 4];
        print_time(
            label,
            best_of(3, || in_new_world(size, |world| time_area_read(world, corner, area, shape))),
        );
    }
}

/// Calls `work` at random positions in an area across the seam. Returns nanoseconds per call.
fn time_random_positions(count: u32, area: [u32; 2], mut work: impl FnMut(i32, i32)) -> f64 {
    let (mut state, started) = (1u64, Instant::now());
    for _ in 0..count {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let [x, y] =
            [0, 1].map(|axis| ((state << (20 * axis) >> 44) * u64::from(area[axis])) >> 20);
        work(x as i32 - 128, y as i32 + 5000);
    }
    started.elapsed().as_nanos() as f64 / f64::from(count)
}

fn time_random_tiles(world: TwWorld, count: u32, area: [u32; 2]) -> f64 {
    let mut tile = TwTile::default();
    time_random_positions(count, area, |x, y| {
        check(unsafe { tw_world_tile(world, x, y, black_box(&mut tile)) })
    })
}

fn bench_single_tiles() {
    let near = |world| best_of(50, || time_random_tiles(world, 100_000, [256; 2]));
    print_time("near earlier ones (budget 30 ns)", in_new_world(WORLD, near));
    print_time("anywhere", in_new_world(WORLD, |world| time_random_tiles(world, 3000, WORLD)));
}

fn bench_overviews() {
    let mut tiles = allocate_tiles([512, 256]);
    let (pixels, count) = (tiles.as_mut_ptr(), tiles.len());
    for scale in [1, 4, 5, 16, 80] {
        let rect = TwRect { x: COAST[0], y: COAST[1], width: 512 * scale, height: 256 * scale };
        let time = |call: &dyn Fn(TwWorld) -> TwStatus| {
            best_of(3, || in_new_world(WORLD, |world| measure_once(&mut || check(call(world)))))
        };
        let overview = time(&|it| unsafe { tw_world_overview(it, &rect, 512, 256, pixels, count) });
        let picture = time(&|it| unsafe {
            tw_world_picture(it, &rect, 512, 256, 0, pixels.cast(), 4 * count)
        });
        print_time(&format!("{scale} tiles to its side"), overview / count as f64);
        print_time("  as a picture", picture / count as f64);
    }
}

fn bench_edits() {
    const EDITS: u32 = 1_000_000;
    in_new_world(WORLD, |world| {
        let set = |x, y| check(unsafe { tw_world_set_tile(world, x, y, &TwTile::default()) });
        print_time(
            "making them, at random in 4,096 x 2,048",
            time_random_positions(EDITS, SMALL, set),
        );
        print_time(
            "reading through them, a tile",
            time_area_read(world, [-128, 5000], SMALL, [1024; 2]),
        );
        let (mut bytes, mut total) = (vec![1; 21 * EDITS as usize], 0);
        let (pointer, count) = (bytes.as_mut_ptr(), bytes.len());
        let mut save = || check(unsafe { tw_world_save_edits(world, pointer, count, &mut total) });
        print_time("saving", best_of(3, || measure_once(&mut save)) / f64::from(EDITS));
        let mut load = || check(unsafe { tw_world_load_edits(world, pointer, total) });
        print_time("loading", best_of(3, || measure_once(&mut load)) / f64::from(EDITS));
    });
}

fn time_milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

/// Reports percentiles of each call's best time in three runs, which excludes preemption.
fn report_percentiles(label: &str, budget: &str, mut run: impl FnMut() -> Vec<f64>) {
    let runs = [run(), run(), run()];
    let mut times: Vec<_> = (0..runs[0].len())
        .map(|call| runs[0][call].min(runs[1][call]).min(runs[2][call]))
        .collect();
    times.sort_by(f64::total_cmp);
    let [median, percentile_99, worst] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {label:<44} {median:>8.3} {percentile_99:>8.3} {worst:>8.3} ms; budget {budget}");
}

fn bench_frames() {
    let mut tiles = allocate_tiles([64; 2]);
    report_percentiles("open a world", "20 ms", || {
        (0..100).map(|seed| time_milliseconds(|| check(tw_world_free(open(seed, WORLD))))).collect()
    });
    report_percentiles("first 64 x 64 read at a new position", "4 ms", || {
        let world = open(2, WORLD);
        // Far enough apart to share nothing. Every seventh lies where four regions of rivers meet.
        let positions = (0..14).flat_map(|y| (0..28).map(move |x| [x, y]));
        let get_position = |index: i32| index * 1536 + index % 7 * 71 - 30;
        let times = positions
            .map(|[x, y]| {
                time_milliseconds(|| {
                    read(world, get_position(x), get_position(y), [64; 2], &mut tiles)
                })
            })
            .collect();
        check(tw_world_free(world));
        times
    });
    report_percentiles("next 64 x 64 read, walking 64 tiles a step", "1 ms at the 99th", || {
        let world = open(3, WORLD);
        let get_position = |step: i32| [step * 64 + 13, 3000 + step * 23];
        let times = (0..2000)
            .map(get_position)
            .map(|[x, y]| time_milliseconds(|| read(world, x, y, [64; 2], &mut tiles)));
        let times = times.skip(1).collect();
        check(tw_world_free(world));
        times
    });
}

/// Far-apart targets that each move one cell a frame, with every step taken and nothing painted.
fn bench_chunk_view() {
    let settings = TwChunkViewSettings {
        chunk_size: 16,
        reach: 16,
        max_radius: TW_DEFAULT_MAX_RADIUS,
        shift_distance: 2048,
        flush_after_teleport: 0,
    };
    for target_count in [1, 4, 256] {
        let run_frames = |world| unsafe {
            let (mut view, mut shift, mut step) = <(_, TwSceneShift, TwChunkStep)>::default();
            check(tw_chunk_view_new(world, 0, 0, &mut view));
            let to_cell = |index| TwPoint { x: index % 16 * 2500, y: index / 16 * 1250 };
            let to_target =
                |index| TwStreamTarget { cell: to_cell(index), radius_x: 20, radius_y: 12 };
            let mut targets: Vec<_> = (0..target_count).map(to_target).collect();
            let mut run_frame = || {
                targets.iter_mut().for_each(|target| target.cell.x += 1);
                check(tw_chunk_view_update(
                    view,
                    &settings,
                    targets.as_ptr(),
                    targets.len(),
                    &mut shift,
                ));
                for TwStreamTarget { cell, .. } in
                    targets.iter_mut().filter(|_| shift.is_shifted != 0)
                {
                    let mut displacement = TwPoint::default();
                    check(tw_chunk_view_get_displacement(view, cell.x, cell.y, &mut displacement));
                    *cell = TwPoint { x: cell.x + displacement.x, y: cell.y + displacement.y };
                }
                step.action = TW_STREAM_LOAD;
                while step.action != TW_STREAM_IDLE {
                    check(tw_chunk_view_take_step(view, 0.0, f64::INFINITY, &mut step));
                }
            };
            run_frame();
            let times = (0..600).map(|_| time_milliseconds(&mut run_frame)).collect();
            check(tw_chunk_view_free(view));
            times
        };
        report_percentiles(&format!("{target_count} targets"), "none", || {
            in_new_world(WORLD, run_frames)
        });
    }
}

fn bench_threads() {
    let report_speedup = |label: &str, work: &(dyn Fn(TwWorld, i32) + Sync)| {
        let time = |is_parallel: bool| {
            in_new_world(WORLD, |world| {
                time_milliseconds(|| {
                    std::thread::scope(|scope| {
                        if is_parallel {
                            _ = scope.spawn(|| work(world, 0))
                        } else {
                            work(world, 0)
                        }
                        work(world, 1);
                    });
                })
            })
        };
        let ratio = best_of(5, || time(false)) / best_of(5, || time(true));
        println!("  {label:<44} {ratio:>8.2}x one thread; target 1.8x");
    };
    report_speedup("new tiles", &|world, half| {
        _ = time_area_read(world, [0, 4096 + half * 8192], [8192, 4096], [1024; 2])
    });
    report_speedup("single tiles, at the same positions", &|world, _| {
        _ = time_random_tiles(world, 5_000_000, [256; 2])
    });
}
