//! Finished caves through the C API, beside `mapgen`.

#![allow(unsafe_code, reason = "benchmarks call the C API")]

mod common;

use std::hint::black_box;

use common::{
    build_map, check, create_generator, measure_interleaved, print_heading, print_ratio, print_time,
};
use mapgen::{
    AreaStartingPosition, CellularAutomata, CullUnreachable, DistantExit, MapBuilder,
    NoiseGenerator, XStart, YStart,
};
use tilewright::capi::*;

/// The mean over several seeds of the time a cell, in nanoseconds. One seed alone would let the
/// CPU learn its branches.
fn measure_time_per_cell(preset: &str, width: u32, height: u32, settings: &[(&str, &str)]) -> f64 {
    let size = [width, height].map(|side| side.to_string());
    let settings =
        [&[("width", size[0].as_str()), ("height", size[1].as_str())], settings].concat();
    let seeds = (500_000 / (width * height)).max(1);
    let generators: Vec<_> =
        (0..seeds).map(|seed| create_generator(preset, seed.into(), &settings)).collect();
    let [time] = measure_interleaved([&mut || {
        generators.iter().for_each(|&generator| check(tw_map_free(build_map(generator))))
    }]);
    generators.into_iter().for_each(|generator| check(tw_generator_free(generator)));
    time / f64::from(seeds * width * height)
}

fn measure_mapgen(side: usize) -> f64 {
    let mut builder = MapBuilder::new(side, side);
    builder
        .with(NoiseGenerator::uniform())
        .with(CellularAutomata::new())
        .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
        .with(CullUnreachable::new())
        .with(DistantExit::new());
    let [time] = measure_interleaved([&mut || {
        drop(black_box(builder.build_with_rng(&mut common::create_mapgen_rng())))
    }]);
    time / (side * side) as f64
}

/// The most memory that this process has held, where the system says.
fn read_peak_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kibibytes * 1024.0)
}

fn main() {
    print_heading("A finished cave, per cell");
    let small = measure_time_per_cell("cave", 256, 256, &[]);
    print_ratio("cave, 256²", small, "mapgen", measure_mapgen(256), 100.0);
    print_ratio(
        "cave, 4096²",
        measure_time_per_cell("cave", 4096, 4096, &[]),
        "our 256²",
        small,
        0.5,
    );
    let largest = create_generator("cave", 1, &[("width", "16384"), ("height", "16384")]);
    let cells = f64::from(TW_MAX_MAP_SIDE).powi(2);
    print_time(
        "cave, 16384²",
        common::measure_once(&mut || check(tw_map_free(build_map(largest)))) / cells,
    );
    if let Some(bytes) = read_peak_bytes() {
        println!("  peak memory at 16384²: {:.2} bytes a cell; target at most 2", bytes / cells);
    }

    for (width, height) in [(80, 21), (1001, 777)] {
        for preset in ["cave", "roguebasin", "mines", "blobs"] {
            print_time(
                &format!("{preset}, {width} x {height}"),
                measure_time_per_cell(preset, width, height, &[]),
            );
        }
    }
    for (key, value) in [
        ("fill", "perlin"),
        ("fill", "simplex"),
        ("fill", "worley"),
        ("wrap", "true"),
        ("clearance", "3"),
        ("wall_fraction", "0.58"),
        ("stages", "true"),
        ("points", r#"[{"count": 2000, "spacing": 6, "start_distance": 40}]"#),
    ] {
        print_time(
            &format!("cave, 1001 x 777, {key} {value:.8}"),
            measure_time_per_cell("cave", 1001, 777, &[(key, value)]),
        );
    }
}
