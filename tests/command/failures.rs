//! Errors, partial failures and interruption.

use std::fs;

use crate::common;
use crate::sandbox::Sandbox;

#[test]
fn a_failed_run_names_its_cause_and_modifies_no_file() {
    let sandbox = Sandbox::new();
    let (names, old) = (["old.png", "old.json", "old.tmx"], "{\"preset\": \"cave\"}");
    names.iter().for_each(|name| fs::write(sandbox.join(name), old).unwrap());
    fs::create_dir(sandbox.join("old-godot-rock-earth.png")).unwrap();
    for (line, cause) in [
        ("cav -o old.png", "cave"),
        ("none.json -o old.png", "none.json"),
        ("cave --set widht=9 -o old.png", "width"),
        ("cave --set width -o old.png", "KEY=VALUE"),
        ("cave --set min_floor=1 -o old.json", "min_floor"),
        ("cave --set min_floor=1 --seeds 3 -o old.png", "seed 0"),
        ("cave --art --scale 64 -o old.png", "--scale"),
        ("cave --art --seeds 4000 -o old.png", "--seeds"),
        ("cave --seeds 2 -o old.json", "--seeds"),
        ("cave --stages -o old.tmx", "--stages"),
        ("cave -o old.tmx", "old-godot-rock-earth.png"),
        ("cave --art", ".png"),
        ("cave -o old.gif", ".png"),
        ("cave -o none/map.png", "no directory"),
        ("old.json -o ./old.json", "the recipe itself"),
        ("sheet -o old.json", ".png"),
    ] {
        sandbox.assert_fails(line, cause);
    }
    assert!(names.iter().all(|name| fs::read_to_string(sandbox.join(name)).unwrap() == old));
    assert_eq!(fs::read_dir(&sandbox.0).unwrap().count(), 4);
}

/// With `min_floor` = 1 every build fails, so any other error was found before the build.
#[test]
fn output_errors_are_reported_before_the_build() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.join("directory.png")).unwrap();
    fs::create_dir(sandbox.join("map-godot-rock-earth.png")).unwrap();
    fs::write(sandbox.join("locked.txt"), "").unwrap();
    let mut permissions = fs::metadata(sandbox.join("locked.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.join("locked.txt"), permissions).unwrap();
    for (options, cause) in [
        ("-o map.png", "min_floor"),
        ("-o none/map.json", "no directory"),
        ("-o locked.txt/map.json", "no directory"),
        ("-o directory.png", "is a directory"),
        ("-o new.png/", "names a directory"),
        ("-o locked.txt", "read-only"),
        ("-o map.tmx", "map-godot-rock-earth.png"),
        (&format!("-o {}.png", "x".repeat(300)), "cannot write"),
        ("--art --scale 17 -o map.png", "21760 x 13600 pixels"),
        ("--art --seeds 300 -o map.png", "the limit is"),
        ("--art --scale 8 --stages -o map.png", "the limit is"),
    ] {
        sandbox.assert_fails(&format!("cave --set min_floor=1 {options}"), cause);
    }
    // These dungeons choose their own size, and fail only once built, since no path is this long.
    let points = r#"points=[{"start_distance":100000}]"#;
    for preset in ["bsp", "rooms_and_mazes", "isaac"] {
        let line = format!("{preset} --set rooms=3000 --set {points} --art --scale 4 -o map.png");
        sandbox.assert_fails(&line, "pixels, but the limit is");
    }
    sandbox.assert_fails("world --scale 64 -o map.png", "the limit is");
    sandbox.assert_fails("world --seeds 4000 -o map.png", "the limit is");
    sandbox.assert_fails("world --stats -o none/map.json", "no directory");
    assert_eq!(sandbox.list_files().len(), 3);
}

#[test]
fn seeds_that_succeed_are_written_and_the_rest_are_named() {
    const SETTINGS: &str = "width=30 height=20 attempts=1 min_floor=0.5";
    let is_buildable = |seed| common::recipe("cave", seed, SETTINGS).build().is_ok();
    let first = (0..100).find(|&seed| !is_buildable(seed)).unwrap();
    let (succeeded, failed): (Vec<_>, Vec<_>) =
        (first..first + 12).partition(|&seed| is_buildable(seed));
    assert!(succeeded.len() > 1 && failed.len() > 1, "{failed:?}");

    let (sandbox, cave) =
        (Sandbox::new(), format!("cave --set {}", SETTINGS.replace(' ', " --set ")));
    for output in ["all.txt", "all.png --scale 1"] {
        let line = format!("{cave} --seed {first} --seeds 12 -o {output}");
        let result = sandbox.create_command(&line).output().unwrap();
        assert_eq!(result.status.code(), Some(1));
        let message = String::from_utf8(result.stderr).unwrap();
        let is_named = |seed: &u64| {
            [':', ','].iter().any(|end| message.contains(&format!("seed {seed}{end}")))
        };
        assert_eq!(Vec::from_iter((first..first + 12).filter(is_named)), failed, "{message}");
    }
    let (sheet, mut expected_text) = (sandbox.read_image("all.png"), String::new());
    for seed in succeeded {
        expected_text +=
            &format!("seed {seed}\n{}\n", sandbox.run(&format!("{cave} --seed {seed}")));
        sandbox.run(&format!("{cave} --seed {seed} --scale 1 -o one.png"));
        assert!(sheet.find(&sandbox.read_image("one.png")).is_some(), "seed {seed}");
    }
    assert_eq!(sandbox.read_text("all.txt"), expected_text);
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_the_old_file_and_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::time::Duration;

    for signal in [libc::SIGINT, libc::SIGTERM] {
        let sandbox = Sandbox::new();
        fs::write(sandbox.join("old.txt"), "old").unwrap();
        let line = "cave --set width=500 --set height=500 --seeds 4096 -o old.txt";
        let mut child = sandbox.create_command(line).spawn().unwrap();
        let is_being_written =
            |name| fs::metadata(sandbox.0.path().join(name)).is_ok_and(|file| file.len() > 3);
        while !sandbox.list_files().into_iter().any(is_being_written) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(2));
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(sandbox.list_files().len(), 1);
        assert_eq!(sandbox.read_text("old.txt"), "old");
    }
}
