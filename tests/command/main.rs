//! The `tilewright` command, run as a user runs it.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
mod failures;
mod formats;
mod sandbox;

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::process::Stdio;

use sandbox::{SMALL_CAVE, Sandbox, create_small_recipe};
use serde_json::{Value, json};
use tilewright::art::{Palette, Sheet};
use tilewright::autotile::{Order, Terrains};
use tilewright::map::Role;
use tilewright::recipe::Preset;
use tilewright::{Point, Rect};

#[test]
fn the_terminal_shows_the_librarys_map() {
    let (sandbox, map) = (Sandbox::new(), create_small_recipe().build().unwrap());
    let text = sandbox.run(SMALL_CAVE);
    let rows: Vec<_> = text.lines().map(str::as_bytes).collect();
    assert!(rows.len() == 20 && rows.iter().all(|row| row.len() == 30));
    let symbol = |position: Point| rows[position.y as usize][position.x as usize];
    assert!(
        map.grid()
            .bounds()
            .points()
            .all(|position| (symbol(position) != b'#')
                == map.grid().get(position).unwrap().is_floor())
    );
    assert_eq!([symbol(map.start()), symbol(map.exit())], *b"<>");
    sandbox.run(&format!("{SMALL_CAVE} -o map.TXT"));
    assert_eq!(fs::read_to_string(sandbox.join("map.TXT")).unwrap(), text);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut command = Sandbox::new().create_command("cave --set width=1000 --set height=1000");
    command.current_dir(".").stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn json_holds_the_map_its_tiles_and_its_recipe() {
    let (sandbox, map) = (Sandbox::new(), create_small_recipe().build().unwrap());
    sandbox.run(&format!("{SMALL_CAVE} --order gamemaker47 -o map.json"));
    let level = sandbox.read_json("map.json");
    let tileset = Sheet::new(Order::GameMaker47, Palette::Rock, Some(Palette::Earth)).tileset();
    let tiles = tileset
        .to_tiles(&Terrains::of_map(map.grid(), map.edge()), 5, map.grid().bounds())
        .unwrap();
    assert_eq!(level["cells"], json!(Vec::from_iter(map.grid().to_cells().unwrap().chunks(30))));
    assert_eq!(level["tiles"], json!(Vec::from_iter(tiles.chunks(30))));
    assert_eq!([&level["start"], &level["exit"]], [&json!(map.start()), &json!(map.exit())]);
    assert_eq!(level["recipe"], create_small_recipe().to_value());
}

#[test]
fn a_png_shows_each_cell() {
    let (sandbox, map) = (Sandbox::new(), create_small_recipe().build().unwrap());
    sandbox.run(&format!("{SMALL_CAVE} --bare --scale 3 -o map.png"));
    let image = sandbox.read_image("map.png");
    assert_eq!((image.width, image.height), (90, 60));
    for position in Rect::new(0, 0, 90, 60).points() {
        let floor = map.grid().get(Point::new(position.x / 3, position.y / 3)).unwrap().is_floor();
        assert_eq!(image.get(position)[0] > 128, floor);
    }
}

#[test]
fn a_contact_sheet_holds_each_seed_in_order() {
    let sandbox = Sandbox::new();
    sandbox.run("mines --scale 1 --seed -2 --seeds 5 -o all.png");
    let all = sandbox.read_image("all.png");
    let positions = [-2, -1, 0, 1, 2].map(|seed| {
        sandbox.run(&format!("mines --scale 1 --seed {seed} -o one.png"));
        all.find(&sandbox.read_image("one.png")).unwrap()
    });
    assert!(positions.is_sorted_by_key(|position| (position.y, position.x)));
    assert!(
        sandbox
            .run("mines --seeds 3")
            .contains(&format!("seed 2\n{}", sandbox.run("mines --seed 2")))
    );
}

#[test]
fn stages_are_written_with_their_names() {
    let (sandbox, map) =
        (Sandbox::new(), common::recipe("mines", 0, "stages=true").build().unwrap());
    let text = sandbox.run("mines --stages");
    sandbox.run("mines --stages -o stages.json");
    let stages = &sandbox.read_json("stages.json")["stages"];
    assert!(map.stages().len() > 4);
    for (index, stage) in map.stages().iter().enumerate() {
        assert!(text.contains(&format!("{}: {}\n", stage.name, stage.help)));
        assert_eq!(
            stages[index]["cells"],
            json!(Vec::from_iter(stage.grid.to_cells().unwrap().chunks(80)))
        );
    }
    sandbox.run("mines --stages --scale 1 -o stages.png");
    sandbox.run("mines --scale 1 -o last.png");
    assert!(
        sandbox
            .read_image("stages.png")
            .find(&sandbox.read_image("last.png"))
            .is_some_and(|position| position.y > 50)
    );
}

#[test]
fn a_recipe_file_gives_the_same_map_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let line = "cave --seed Höhle --set width=30";
    let (expected, recipe) = (
        sandbox.run(line),
        "{\r\n\"preset\": \"cave\", \"seed\": \"Höhle\", \"width\": 30.0\r\n}\r\n",
    );
    let with_bom = format!("\u{feff}{recipe}");
    for bytes in [
        sandbox.run(&format!("recipe {line}")).into_bytes(),
        recipe.into(),
        with_bom.clone().into(),
        with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        fs::write(sandbox.join("recipe.json"), bytes).unwrap();
        assert_eq!(sandbox.run("recipe.json"), expected);
    }
    assert_eq!(sandbox.run("recipe.json --seed 5 --set height=20"), sandbox.run(SMALL_CAVE));
    fs::write(
        sandbox.join("latin1.json"),
        Vec::from_iter(recipe.chars().map(|character| character as u8)),
    )
    .unwrap();
    sandbox.assert_fails("latin1.json", "not valid UTF-8");
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    fs::write(sandbox.join("real.json"), "").unwrap();
    fs::set_permissions(sandbox.join("real.json"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.json", sandbox.join("link.json")).unwrap();
    sandbox.run("cave -o link.json");
    assert_eq!(sandbox.read_json("real.json")["width"], 80);
    assert_eq!(
        fs::metadata(sandbox.join("real.json")).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn presets_settings_and_the_schema_are_listed() {
    let sandbox = Sandbox::new();
    let presets = sandbox.run("presets");
    for preset in Preset::all() {
        assert!(presets.contains(preset.help()));
        let text = sandbox.run(&format!("settings {}", preset.name()));
        let keys = preset.settings_schema()["properties"].as_object().unwrap().keys();
        keys.for_each(|key| assert!(text.contains(&format!("\n  {key} = ")), "{key}"));
    }
    assert_eq!(
        serde_json::from_str::<Value>(&sandbox.run("schema")).unwrap(),
        Preset::schema_of_all()
    );
}

#[test]
fn the_settings_page_is_current() {
    let page = Sandbox::new().run("settings --markdown");
    assert!(
        page == include_str!("../../docs/settings.md"),
        "docs/settings.md is stale: run `cargo xtask settings`"
    );
}

#[test]
fn starter_sheets_are_written_in_every_order() {
    let sandbox = Sandbox::new();
    for order in Order::ALL {
        sandbox
            .run(&format!("sheet --order {} --palette water --clear -o sheet.png", order.name()));
        assert!(
            sandbox.read_image("sheet.png").pixels
                == Sheet::new(order, Palette::Water, None).pixels()
        );
    }
}

#[test]
fn a_dungeons_json_and_image_show_its_graph() {
    let (sandbox, points) = (Sandbox::new(), r#"points=[{"tag":"<bat&>","count":3}]"#);
    let map = common::recipe("isaac", 4, &format!("locks=1 {points}")).build().unwrap();
    for output in ["map.json", "map.png --scale 1"] {
        sandbox.run(&format!("isaac --seed 4 --set locks=1 --set {points} -o {output}"));
    }
    let written = sandbox.read_json("map.json");
    assert_eq!(
        [&written["rooms"], &written["links"], &written["keys"]],
        [&json!(map.rooms()), &json!(map.links()), &json!(map.keys())]
    );
    assert_eq!(written["points"][2]["tag"], "<bat&>");

    // Each role has its own color, as do keys and points.
    let image = sandbox.read_image("map.png");
    let one_of_each =
        Role::ALL.map(|role| map.rooms().iter().find(|room| room.role == role).unwrap().centre);
    let with_bom =
        one_of_each.into_iter().chain([map.keys()[0].position, map.points()[0].position]);
    assert_eq!(
        BTreeSet::from_iter(with_bom.map(|point| image.get(point))).len(),
        Role::ALL.len() + 2
    );
}
