//! The platforms that we ship for.

use std::env::consts::{ARCH, OS};

use anyhow::{Result, bail};
use clap::ValueEnum;

/// An operating system and CPU architecture that packages hold a binary for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    WindowsX64,
    LinuxX64,
    LinuxArm64,
    Macos,
    Wasm,
    AndroidArm64,
    IosArm64,
}

/// A way to build a binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// This machine, with its own compiler and no other tool.
    Host,
    /// Windows x64, by MinGW-w64.
    Windows,
    /// Linux x64, back to glibc 2.17.
    Linux,
    /// Linux ARM64, back to glibc 2.17.
    LinuxArm64,
    /// macOS, for Intel and Apple silicon in one file.
    Macos,
    /// WebAssembly with SIMD.
    Wasm,
    /// Android ARM64, with 16 KB pages.
    Android,
    /// iOS ARM64, as a static library.
    Ios,
}

impl Target {
    pub const DESKTOP: [&str; 4] = ["windows", "linux", "linux-arm64", "macos"];

    pub fn platform(self) -> Result<Platform> {
        Ok(match (self, OS, ARCH) {
            (Self::Windows, ..) | (Self::Host, "windows", "x86_64") => Platform::WindowsX64,
            (Self::Linux, ..) | (Self::Host, "linux", "x86_64") => Platform::LinuxX64,
            (Self::LinuxArm64, ..) | (Self::Host, "linux", "aarch64") => Platform::LinuxArm64,
            (Self::Macos, ..) | (Self::Host, "macos", _) => Platform::Macos,
            (Self::Wasm, ..) => Platform::Wasm,
            (Self::Android, ..) => Platform::AndroidArm64,
            (Self::Ios, ..) => Platform::IosArm64,
            (Self::Host, ..) => bail!("no package supports {OS} on {ARCH}"),
        })
    }

    /// Rust's names for the target: one for each CPU architecture in the binary.
    pub fn triples(self) -> &'static [&'static str] {
        match self {
            Self::Host => &[env!("HOST_TRIPLE")],
            Self::Windows => &["x86_64-pc-windows-gnu"],
            Self::Linux => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::Macos => &["x86_64-apple-darwin", "aarch64-apple-darwin"],
            Self::Wasm => &["wasm32-unknown-unknown"],
            Self::Android => &["aarch64-linux-android"],
            Self::Ios => &["aarch64-apple-ios"],
        }
    }

    /// The target's name in file names.
    pub fn label(self) -> &'static str {
        match self.triples() {
            [triple] => triple,
            _ => "universal-apple-darwin",
        }
    }
}

impl Platform {
    /// The name of the file that a game loads or, on iOS, links.
    pub fn library_file(self, stem: &str) -> String {
        match self {
            Self::WindowsX64 => format!("{stem}.dll"),
            Self::LinuxX64 | Self::LinuxArm64 | Self::AndroidArm64 => format!("lib{stem}.so"),
            Self::Macos => format!("lib{stem}.dylib"),
            Self::Wasm => format!("{stem}.wasm"),
            Self::IosArm64 => format!("lib{stem}.a"),
        }
    }
}
