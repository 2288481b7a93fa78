//! The files of a package. The same files always give the same archive, byte for byte.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::root;

/// 1 January 1980, the earliest date that a zip file can hold.
const MODIFIED: u64 = 315_532_800;
const MODE: u32 = 0o644;

/// Files by their names in the package, with `/` between directories. Paths on disk are absolute, or
/// relative to the top of the repository.
#[derive(Default)]
pub struct Bundle {
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    pub fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), contents.into());
    }

    pub fn add_file(&mut self, name: impl Into<String>, path: impl AsRef<Path>) -> Result<()> {
        let path = root().join(path);
        self.add(name, fs::read(&path).with_context(|| format!("reading {}", path.display()))?);
        Ok(())
    }

    /// Adds all but the hidden files under `path`. `prefix` is empty or ends in `/`.
    pub fn add_directory(&mut self, prefix: &str, path: impl AsRef<Path>) -> Result<()> {
        let path = root().join(path);
        let entries = WalkDir::new(&path).min_depth(1).follow_links(true).into_iter();
        for entry in entries.filter_entry(|e| !e.file_name().to_string_lossy().starts_with('.')) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(&path)?.to_string_lossy().replace('\\', "/");
                self.add_file(format!("{prefix}{name}"), entry.path())?;
            }
        }
        Ok(())
    }

    /// Writes a zip for `.zip` and `.yymps`, a tarball for `.gz` and `.tgz`, and else a directory.
    pub fn write(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(path.parent().context("a package needs a directory")?)?;
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("zip" | "yymps") => self.write_zip(File::create(path)?),
            Some("gz" | "tgz") => self.write_tarball(File::create(path)?),
            _ => self.write_directory(path),
        }
    }

    fn write_zip(&self, file: File) -> Result<()> {
        let mut zip = ZipWriter::new(file);
        for (name, contents) in &self.files {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(MODE))?;
            zip.write_all(contents)?;
        }
        zip.finish()?;
        Ok(())
    }

    fn write_tarball(&self, file: File) -> Result<()> {
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
        for (name, contents) in &self.files {
            let mut header = tar::Header::new_ustar();
            header.set_size(contents.len() as u64);
            header.set_mode(MODE);
            header.set_mtime(MODIFIED);
            header.set_uid(0);
            header.set_gid(0);
            tar.append_data(&mut header, name, contents.as_slice())?;
        }
        tar.into_inner()?.finish()?;
        Ok(())
    }

    fn write_directory(&self, path: &Path) -> Result<()> {
        let sh = xshell::Shell::new()?;
        sh.remove_path(path)?;
        for (name, contents) in &self.files {
            sh.write_file(path.join(name), contents)?;
        }
        Ok(())
    }
}
