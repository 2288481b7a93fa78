//! Finished dungeons through the C API, beside our own cave.

#![allow(unsafe_code, reason = "benchmarks call the C API")]

mod common;

use common::{
    build_map, check, create_generator, measure_interleaved, print_heading, print_ratio, print_time,
};
use tilewright::capi::*;

const PRESETS: [&str; 3] = ["isaac", "bsp", "rooms_and_mazes"];

/// Generators for enough seeds that the CPU cannot learn their branches.
struct Batch {
    generators: Vec<TwGenerator>,
    cells: f64,
    rooms: f64,
}

impl Batch {
    fn new(preset: &str, settings: &[(&str, &str)]) -> Self {
        let mut batch = Self { generators: Vec::new(), cells: 0.0, rooms: 0.0 };
        while batch.cells < 1e6 {
            let generator = create_generator(preset, batch.generators.len() as u64, settings);
            let (map, mut info) = (build_map(generator), TwMapInfo::default());
            // SAFETY: `info` outlives the call.
            check(unsafe { tw_map_info(map, &mut info) });
            check(tw_map_free(map));
            batch.cells += f64::from(info.width * info.height);
            batch.rooms += f64::from(info.room_count);
            batch.generators.push(generator);
        }
        batch
    }

    fn run(&self) {
        self.generators.iter().for_each(|&generator| check(tw_map_free(build_map(generator))));
    }

    /// The time a cell, in nanoseconds.
    fn measure_time_per_cell(&self) -> f64 {
        measure_interleaved([&mut || self.run()])[0] / self.cells
    }
}

fn main() {
    print_heading("A finished dungeon, per cell");
    for (width, height) in [("80", "50"), ("256", "256"), ("1001", "777"), ("4096", "4096")] {
        let size = [("width", width), ("height", height)];
        let cave = Batch::new("cave", &size);
        for preset in PRESETS {
            let dungeon = Batch::new(preset, &size);
            let [dungeon_time, cave_time] =
                measure_interleaved([&mut || dungeon.run(), &mut || cave.run()]);
            let job = format!("{preset}, {width} x {height}");
            print_ratio(
                &job,
                dungeon_time / dungeon.cells,
                "our cave",
                cave_time / cave.cells,
                0.5,
            );
        }
    }

    print_heading("From 20 rooms to 200, per room");
    for preset in PRESETS {
        let [few, many] = ["20", "200"].map(|rooms| Batch::new(preset, &[("rooms", rooms)]));
        let [small, large] = measure_interleaved([&mut || few.run(), &mut || many.run()]);
        let job = format!("{preset}, 200 rooms");
        print_ratio(&job, large / many.rooms, "20 rooms", small / few.rooms, 0.8);
    }

    print_heading("Options at 256 x 256, per cell");
    let points = r#"[{"count": 200, "spacing": 6, "start_distance": 20, "roles": ["normal"]}]"#;
    let prefab =
        r########"[{"rows": ["#######", "#.....#", "#..c..#", "#.....#", "#######"]}]"########;
    for (key, value) in
        [("band", "0"), ("clearance", "3"), ("locks", "5"), ("points", points), ("prefabs", prefab)]
    {
        let batch = Batch::new("bsp", &[("width", "256"), ("height", "256"), (key, value)]);
        print_time(&format!("bsp, with {key} set"), batch.measure_time_per_cell());
    }
    let map = build_map(create_generator("bsp", 1, &[("width", "256"), ("height", "256")]));
    let mut layer = vec![0; 256 * 256];
    for (name, read) in [
        ("room layer", tw_map_room_layer as unsafe extern "C" fn(_, _, _) -> _),
        ("distance layer", tw_map_distance_layer),
    ] {
        let [time] = measure_interleaved([&mut || {
            // SAFETY: `layer` has that many elements.
            check(unsafe { read(map, layer.as_mut_ptr(), layer.len()) })
        }]);
        print_time(name, time / layer.len() as f64);
    }
    let (mut info, mut path) = (TwMapInfo::default(), vec![TwPoint::default(); layer.len()]);
    // SAFETY: `info` outlives the call.
    check(unsafe { tw_map_info(map, &mut info) });
    let (from, to, count) = (info.start, info.exit, path.len());
    let [time] = measure_interleaved([&mut || {
        // SAFETY: `path` has that many elements.
        check(unsafe {
            tw_map_path(map, from.x, from.y, to.x, to.y, path.as_mut_ptr(), count, &mut 0)
        })
    }]);
    print_time("path from the start to the exit", time / count as f64);
}
