//! Worlds through the command.

#![cfg(feature = "cli")]

use std::process::{Command, Output};

use serde_json::{Value, json};
use tilewright::Rect;
use tilewright::world::Layer;

use crate::region::{RIVER, Region, SEA, open};

fn run_command(directory: &tempfile::TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
    command.current_dir(directory).args(arguments.split(' ')).output().unwrap()
}

#[test]
fn statistics_match_a_flood_fill() {
    let directory = tempfile::tempdir().unwrap();
    run_command(
        &directory,
        "world -s 5 --set width=1501 --set height=907 --set polar_fraction=0 --stats -o stats.json",
    );
    let stats: Value =
        serde_json::from_slice(&std::fs::read(directory.path().join("stats.json")).unwrap())
            .unwrap();
    let world = open("world", 5, "width=1501 height=907 polar_fraction=0");
    let region = Region::read(&world, world.bounds());
    let seas: Vec<_> =
        region.find_components(|tile| tile.surface == SEA).iter().map(Vec::len).collect();
    let sea = seas.iter().sum::<usize>() as f64;
    for (key, value) in [
        ("sea_share", json!(sea / region.tiles.len() as f64)),
        ("seas", json!(seas.len())),
        ("largest_sea_share", json!(*seas.iter().max().unwrap() as f64 / sea)),
        ("rivers", json!(region.find_components(|tile| tile.surface == RIVER).len())),
        ("caves", json!(world.caves(world.bounds()).unwrap().len())),
    ] {
        assert_eq!(stats[key], value, "{key}");
    }
}

#[test]
fn a_picture_is_the_librarys() {
    let directory = tempfile::tempdir().unwrap();
    run_command(
        &directory,
        "world_small -s 5 --rect -100,-50,600,900 --shrink 2 --layer height --bare -o a.png",
    );
    let file =
        std::io::BufReader::new(std::fs::File::open(directory.path().join("a.png")).unwrap());
    let (mut actual, mut expected) = (vec![0; 300 * 450 * 4], vec![0; 300 * 450 * 4]);
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut actual).unwrap();
    open("world_small", 5, "")
        .picture(Rect::new(-100, -50, 600, 900), 300, 450, Layer::Height, &mut expected)
        .unwrap();
    assert!(actual == expected);
}

#[test]
fn text_shows_the_start_on_land() {
    let output = run_command(&tempfile::tempdir().unwrap(), "world --rect 5,3 --layer surface");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), ".....\n..@..\n.....\n");
}

#[test]
fn options_that_do_not_apply_are_refused() {
    let directory = tempfile::tempdir().unwrap();
    for (arguments, expected_text) in [
        ("cave --stats", "for worlds"),
        ("world --stages", "for levels"),
        ("world --layers", "for levels"),
        ("world -o a.tmx", ".png or .txt"),
        ("world --stats -o a.png", ".txt or .json"),
        ("world --rect 1,2,3", "WIDTH,HEIGHT"),
        ("world --shrink 1 -o a.png", "`--shrink`"),
    ] {
        let output = run_command(&directory, arguments);
        assert!(
            !output.status.success()
                && String::from_utf8_lossy(&output.stderr).contains(expected_text),
            "{arguments}"
        );
    }
}
