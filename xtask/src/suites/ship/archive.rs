//! A C archive, built and unpacked.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use goblin::Object;
use xshell::{Shell, cmd};

use crate::codegen::model::Api;
use crate::platform::Target;
use crate::{packages, tools};

const MAX_LIBRARY_BYTES: usize = 4_000_000;

pub struct Archive {
    target: Target,
    pub directory: PathBuf,
}

impl Archive {
    pub fn unpack(sh: &Shell, target: Target) -> Result<Self> {
        let directory = tools::create_scratch_directory(sh, &format!("ship/{}", target.label()))?;
        let file = packages::c::write_archive(sh, target, &directory)?;
        let _directory_guard = sh.push_dir(&directory);
        cmd!(sh, "cmake -E tar xf {file}").run()?;
        Ok(Self { target, directory: directory.join(format!("tilewright-c-{}", target.label())) })
    }

    /// The library that programs load.
    pub fn get_library_path(&self) -> Result<PathBuf> {
        let directory = if self.target == Target::Windows { "bin" } else { "lib" };
        Ok(self.directory.join(directory).join(self.target.platform()?.library_file("tilewright")))
    }

    /// Checks the library's size, and that it exports the header's functions and nothing else.
    pub fn check_library(&self) -> Result<()> {
        let (label, bytes) = (self.target.label(), fs::read(self.get_library_path()?)?);
        let (api, exported) = (Api::load()?, read_exports(&bytes)?);
        let declared: BTreeSet<_> = api.functions.iter().map(|it| it.name.as_str()).collect();
        let mismatched: Vec<_> = declared.symmetric_difference(&exported).collect();
        ensure!(mismatched.is_empty(), "{label}: not both declared and exported: {mismatched:?}");
        let size = bytes.len();
        ensure!(size < MAX_LIBRARY_BYTES, "{label}: {size} bytes is over {MAX_LIBRARY_BYTES}");
        println!("{label}: {} functions in {size} bytes", exported.len());
        Ok(())
    }

    /// Compiles tests/ship/NAME.c, into a program beside the library.
    pub fn compile(&self, sh: &Shell, name: &str, flags: &[String]) -> Result<PathBuf> {
        let (compiler, suffix) = match self.target {
            Target::Windows => (cmd!(sh, "x86_64-w64-mingw32-gcc"), ".exe"),
            Target::LinuxArm64 => (cmd!(sh, "zig cc -target aarch64-linux-gnu.2.17"), ""),
            _ => (cmd!(sh, "cc"), ""),
        };
        let program = self.get_library_path()?.with_file_name(format!("{name}{suffix}"));
        let source = format!("tests/ship/{name}.c");
        let options = ["-O1", "-Wall", "-Wextra", "-Werror", &source, "-o"];
        compiler.args(options).arg(&program).args(flags).run()?;
        Ok(program)
    }

    /// As [`Self::compile`], for a program that links the shared library.
    pub fn link(&self, sh: &Shell, name: &str) -> Result<PathBuf> {
        self.compile(sh, name, &self.run_pkg_config(sh, &["--cflags", "--libs"])?)
    }

    pub fn run_pkg_config(&self, sh: &Shell, options: &[&str]) -> Result<Vec<String>> {
        let query = cmd!(sh, "pkg-config {options...} tilewright");
        let flags = query.env("PKG_CONFIG_PATH", self.directory.join("lib/pkgconfig")).read()?;
        Ok(flags.split_whitespace().map(String::from).collect())
    }
}

fn read_exports(library: &[u8]) -> Result<BTreeSet<&str>> {
    Ok(match Object::parse(library)? {
        Object::PE(pe) => pe.exports.iter().filter_map(|export| export.name).collect(),
        Object::Elf(elf) => {
            let defined = elf.dynsyms.iter().filter(|symbol| symbol.st_shndx != 0);
            defined.filter_map(|symbol| elf.dynstrtab.get_at(symbol.st_name)).collect()
        }
        _ => BTreeSet::new(),
    })
}
