//! The command from start to exit, writing each kind of file.

#![allow(unsafe_code, reason = "the shared harness calls the C API")]

mod common;

use std::process::{Command, Stdio};

const LARGE: &str = "--set width=1001 --set height=777";

fn main() {
    common::print_heading("The command, whole");
    let output_directory = tempfile::tempdir().unwrap();
    for request in [
        "mines".into(),
        "cave --art -o out.png".into(),
        "cave --seeds 24 -o out.png".into(),
        "mines --stages -o out.png".into(),
        format!("cave {LARGE} -o out.txt"),
        format!("cave {LARGE} -o out.png"),
        format!("cave {LARGE} --art -o out.json"),
        format!("bsp {LARGE} --layers -o out.json"),
        format!("bsp {LARGE} -o out.tmx"),
        "world -o out.png".into(),
        "world --rect 1001,777 -o out.png".into(),
        "world_small --stats".into(),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.args(request.split(' ')).current_dir(&output_directory).stdout(Stdio::null());
        let [time] =
            common::measure_interleaved([&mut || assert!(command.status().unwrap().success())]);
        println!("  {request:<64} {:>7.1} ms", time / 1e6);
    }
}
