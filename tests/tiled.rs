//! The command's .tmx files, opened in Tiled. Needs `tiled` and `tmxrasterizer` on the PATH.

mod common;
#[path = "command/sandbox.rs"]
mod sandbox;

use std::fs;
use std::process::Command;

use sandbox::{
    Image, SMALL_CAVE, SPECIAL_TAG_IN_TMX, Sandbox, create_small_recipe, write_dungeon_recipe,
};
use serde_json::Value;
use tilewright::autotile::Order;
use tilewright::{Point, Rect};

/// Renders `map` with Tiled.
fn rasterize(sandbox: &Sandbox, map: &str, options: &[&str]) -> Image {
    let mut command = Command::new("tmxrasterizer");
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .args(options)
        .arg(sandbox.join(map))
        .arg(sandbox.join("tiled.png"));
    let output = command.output().expect("tmxrasterizer, from the package `tiled`, is installed");
    assert!(output.status.success(), "{output:?}");
    sandbox.read_image("tiled.png")
}

#[test]
fn tiled_renders_the_same_pixels_in_every_order() {
    let sandbox = Sandbox::new();
    for order in Order::ALL {
        let line = format!("{SMALL_CAVE} --bare --order {}", order.name());
        sandbox.run(&format!("{line} -o expected.png"));
        sandbox.run(&format!("{line} -o map.tmx"));
        let (expected, actual) =
            (sandbox.read_image("expected.png"), rasterize(&sandbox, "map.tmx", &[]));
        // Tiled grows its image to include a dual grid's overhang.
        let margin = if actual.width == expected.width { 0 } else { 8 };
        assert!(
            expected.width == 30 * 16 && actual.contains_at(&expected, Point::new(margin, margin)),
            "{order:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_tiled_map_takes_any_name_and_keeps_a_repainted_sheet() {
    let (sandbox, name) = (Sandbox::new(), "a:<&\"é'>.tmx");
    sandbox.run(&format!("{SMALL_CAVE} -o {name}"));
    sandbox.run("sheet --palette brick -o a:<&\"é'>-godot-rock-earth.png");
    sandbox.run(&format!("{SMALL_CAVE} -o {name}"));
    sandbox.run(&format!("{SMALL_CAVE} --bare --palette brick -o expected.png"));
    assert!(
        rasterize(&sandbox, name, &["--hide-layer", "points"])
            == sandbox.read_image("expected.png")
    );
    sandbox.run(&format!("{SMALL_CAVE} --palette brick -o a\u{1}%41#?.tmx"));
    assert!(
        rasterize(&sandbox, "a\u{1}%41#?.tmx", &["--hide-layer", "points"])
            == sandbox.read_image("expected.png")
    );
    let Point { x, y } = create_small_recipe().build().unwrap().start();
    let start = format!("type=\"start\" x=\"{}\" y=\"{}\"", x * 16, y * 16);
    assert!(fs::read_to_string(sandbox.join(name)).unwrap().contains(&start));
}

#[test]
fn tiled_reads_a_dungeons_objects_ids_and_recipe() {
    let sandbox = Sandbox::new();
    let recipe = write_dungeon_recipe(&sandbox);
    let map = recipe.build().unwrap();
    sandbox.run("recipe.json -o map.tmx");
    let mut export = Command::new("tiled");
    export.env("QT_QPA_PLATFORM", "offscreen").current_dir(&sandbox.0).args([
        "--export-map",
        "json",
        "map.tmx",
        "tiled.json",
    ]);
    assert!(export.output().unwrap().status.success());
    let tiled = sandbox.read_json("tiled.json");
    let objects = |name: &str| -> Vec<(String, Rect)> {
        let layer =
            tiled["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == name).unwrap();
        let object = |object: &Value| {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| object[key].as_u64().unwrap() as u32 / 16);
            (object["name"].as_str().unwrap().into(), Rect::new(x as i32, y as i32, width, height))
        };
        layer["objects"].as_array().unwrap().iter().map(object).collect()
    };
    assert_eq!(
        objects("rooms"),
        Vec::from_iter(map.rooms().iter().map(|room| (room.role.name().into(), room.bounds)))
    );
    assert_eq!(
        objects("doors"),
        Vec::from_iter(map.links().iter().map(|link| (link.kind.name().into(), link.door)))
    );
    let cell = |Point { x, y }| Rect::new(x, y, 1, 1);
    assert_eq!(objects("keys"), [("key".into(), cell(map.keys()[0].position))]);
    assert_eq!(objects("points")[0], (SPECIAL_TAG_IN_TMX.into(), cell(map.points()[0].position)));

    let layers = tiled["layers"].as_array().unwrap();
    let object_count: usize =
        layers.iter().filter_map(|layer| layer["objects"].as_array()).map(Vec::len).sum();
    assert_eq!(tiled["nextobjectid"], object_count + 1);
    assert_eq!(tiled["nextlayerid"], layers.len() + 1);
    let stored = tiled["properties"][0]["value"].as_str().unwrap();
    assert_eq!(serde_json::from_str::<Value>(stored).unwrap(), recipe.to_value());
}
