//! Tells the tasks what machine they run on.

fn main() {
    let triple = std::env::var("TARGET").expect("cargo sets TARGET");
    println!("cargo::rustc-env=HOST_TRIPLE={triple}");
    println!("cargo::rerun-if-changed=build.rs");
}
