//! An archive for C and C++ programs, for each target.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use crate::bundle::Bundle;
use crate::codegen::header;
use crate::platform::{Platform, Target};
use crate::{VERSION, native, notices};

/// Each file of xtask/templates, and its directory in the archive.
const TEMPLATES: [(&str, &str); 3] = [
    ("tilewright.pc", "lib/pkgconfig"),
    ("tilewright-config.cmake", "lib/cmake/tilewright"),
    ("tilewright-config-version.cmake", "lib/cmake/tilewright"),
];

pub fn write(sh: &Shell, targets: &[Target], directory: &Path) -> Result<Vec<PathBuf>> {
    targets.iter().map(|&target| write_archive(sh, target, directory)).collect()
}

pub fn write_archive(sh: &Shell, target: Target, directory: &Path) -> Result<PathBuf> {
    let platform = target.platform()?;
    let archive_root = format!("tilewright-c-{}", target.label());
    let library_path = native::build(sh, "tilewright", target)?;

    let mut bundle = Bundle::default();
    bundle.add_directory(
        &format!("{archive_root}/include/"),
        Path::new(header::PATH).with_file_name(""),
    )?;
    bundle.add_directory(&format!("{archive_root}/samples/c/"), "samples/c")?;
    bundle.add_directory(&format!("{archive_root}/docs/"), "docs")?;
    bundle.add_file(format!("{archive_root}/README.md"), "README.md")?;
    notices::add(sh, &mut bundle, &format!("{archive_root}/"), "tilewright")?;

    let libraries = get_library_paths(platform, target.label().ends_with("msvc"));
    for name in libraries.iter().filter_map(|(_, name)| name.as_ref()) {
        let file = Path::new(name).file_name().unwrap_or_default();
        bundle.add_file(format!("{archive_root}/{name}"), library_path.with_file_name(file))?;
    }
    if platform != Platform::Wasm {
        let mut values = libraries.map(|(key, name)| (key, name.unwrap_or_default())).to_vec();
        values.push(("@VERSION@", VERSION.into()));
        values.push(("@LINK@", get_link_flags(platform).into()));
        values.push(("@SYSTEM_LIBRARIES@", get_system_libraries(platform).into()));
        for (name, destination) in TEMPLATES {
            let template = sh.read_file(format!("xtask/templates/{name}"))?;
            let text = values.iter().fold(template, |text, (key, value)| text.replace(key, value));
            bundle.add(format!("{archive_root}/{destination}/{name}"), text);
        }
    }

    let extension = if platform == Platform::WindowsX64 { "zip" } else { "tar.gz" };
    let path = directory.join(format!("{archive_root}.{extension}"));
    bundle.write(&path)?;
    Ok(path)
}

/// The path in the archive of each kind of library that the platform has.
fn get_library_paths(platform: Platform, is_msvc: bool) -> [(&'static str, Option<String>); 3] {
    let shared_library = platform.library_file("tilewright");
    let in_lib = |file: &str| Some(format!("lib/{file}"));
    let in_bin = Some(format!("bin/{shared_library}"));
    let (shared, import, archive) = match platform {
        Platform::WindowsX64 if is_msvc => {
            (in_bin, in_lib("tilewright.dll.lib"), in_lib("tilewright.lib"))
        }
        Platform::WindowsX64 => (in_bin, in_lib("libtilewright.dll.a"), in_lib("libtilewright.a")),
        Platform::IosArm64 => (None, None, in_lib(&shared_library)),
        Platform::AndroidArm64 | Platform::Wasm => (in_lib(&shared_library), None, None),
        _ => (in_lib(&shared_library), None, in_lib("libtilewright.a")),
    };
    [("@SHARED@", shared), ("@IMPORT@", import), ("@STATIC@", archive)]
}

fn get_link_flags(platform: Platform) -> &'static str {
    match platform {
        // The program then starts wherever the archive was unpacked.
        Platform::LinuxX64 | Platform::LinuxArm64 | Platform::Macos => {
            "-Wl,-rpath,${libdir} -ltilewright"
        }
        _ => "-ltilewright",
    }
}

/// What the static library needs beyond a C compiler's own libraries.
fn get_system_libraries(platform: Platform) -> &'static str {
    match platform {
        Platform::WindowsX64 => "-lntdll -luserenv -lws2_32 -ldbghelp",
        Platform::LinuxX64 | Platform::LinuxArm64 => "-lutil -lrt -lpthread -lm -ldl",
        _ => "",
    }
}
