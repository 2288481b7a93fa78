//! The Gnomish Mines against NetHack 3.7. data/mines-passes.txt holds two maps after each pass,
//! as NetHack's own code computes them.

use tilewright::automaton::{Alive, Order, Rule};
use tilewright::{Grid, Map, Rect};

use crate::common;

const PASSES: [(&str, Order); 4] = [
    ("B5678/S345678", Order::InPlace),
    ("B/S01234678", Order::AtOnce),
    ("B/S345678", Order::AtOnce),
    ("B/S345678", Order::AtOnce),
];
const CHANGING: Rect = Rect::new(2, 1, 77, 19);

/// Checks that each grid after the fill is the one before it, after the next pass.
fn check_passes(grids: &[Grid]) {
    assert_eq!(grids.len(), 5);
    for (index, (counts, order)) in PASSES.into_iter().enumerate() {
        let mut grid = grids[index].clone();
        grid.step(
            &Rule { counts: counts.parse().unwrap(), alive: Alive::Floor, order, ..Rule::STANDARD },
            1,
        )
        .unwrap();
        assert!(grid == grids[index + 1], "pass {} differs", index + 1);
    }
}

fn parse(block: &str) -> Grid {
    let symbols = block.lines().skip(1).flat_map(str::bytes);
    let cell =
        |(point, symbol)| u8::from(symbol != b'.') | u8::from(!CHANGING.contains(point)) << 1;
    Grid::from_cells(
        &Rect::new(0, 0, 80, 21).points().zip(symbols).map(cell).collect::<Vec<_>>(),
        80,
        21,
    )
    .unwrap()
}

fn build_with_stages() -> impl Iterator<Item = Map> {
    // One attempt that cannot fail, so that the maps are an unbiased sample.
    let mut recipe = common::recipe("mines", 0, "stages=true min_floor=0 attempts=1");
    (0..).map(move |seed| {
        recipe.set_seed(seed);
        recipe.build().unwrap()
    })
}

#[test]
fn the_passes_match_nethack_cell_for_cell() {
    let grids: Vec<_> =
        include_str!("../data/mines-passes.txt").trim().split("\n\n").map(parse).collect();
    assert_eq!(grids.len(), 10);
    grids.chunks(5).for_each(check_passes);
}

#[test]
fn the_preset_runs_those_passes_on_624_cells() {
    for map in build_with_stages().take(200) {
        let grids: Vec<_> = map.stages()[..5].iter().map(|stage| stage.grid.clone()).collect();
        assert_eq!(grids[0].floor_count(), 624);
        assert!(
            grids[0].bounds().points().all(
                |point| grids[0].get(point).unwrap().is_permanent() != CHANGING.contains(point)
            )
        );
        check_passes(&grids);
    }
}

#[test]
fn mean_floor_counts_match_nethack() {
    const MAPS: usize = 10_000;
    let mut totals = [0; 4];
    for map in build_with_stages().take(MAPS) {
        totals
            .iter_mut()
            .zip(&map.stages()[1..])
            .for_each(|(total, stage)| *total += stage.grid.floor_count());
    }
    for (total, (expected, deviation)) in
        totals.into_iter().zip([(631.9, 50.6), (530.6, 49.0), (475.2, 53.9), (459.0, 56.1)])
    {
        let mean = total as f64 / MAPS as f64;
        // Both means are of 10,000 maps.
        let standard_error = deviation * (2.0 / MAPS as f64).sqrt();
        println!("{mean:.1} against {expected}");
        assert!((mean - expected).abs() < 3.0 * standard_error);
    }
}

#[test]
fn pass_2_can_be_switched_off() {
    let map = common::recipe("mines", 1, "stages=true spiky=false").build().unwrap();
    let names: Vec<_> = map.stages().iter().map(|stage| stage.name.as_str()).collect();
    assert_eq!(names, ["fill", "pass 1", "pass 3", "pass 4", "pockets", "tunnels"]);
}
