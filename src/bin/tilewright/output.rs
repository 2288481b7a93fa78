//! Writes standard output, and replaces output files atomically.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::temporary_file;

/// The buffer is the outermost layer, so a small write is a copy and not a dynamic call.
pub type Writer<'a> = BufWriter<&'a mut dyn Write>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Png,
    Json,
    Tmx,
}

impl Format {
    /// The format for the extension of `path`. Standard output, which has no path, takes text.
    pub fn from_path(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Text) };
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => Self::Text,
            Some("png") => Self::Png,
            Some("json") => Self::Json,
            Some("tmx") => Self::Tmx,
            _ => bail!("{} must end in .png, .json, .tmx or .txt", path.display()),
        })
    }
}

pub fn print(text: &str) -> Result<()> {
    write(None, |out| Ok(out.write_all(text.as_bytes())?))
}

/// Fails now, before any generation, if [`write`] could not create or replace `path`.
pub fn check_writable(path: &Path) -> Result<()> {
    prepare_replacement(path).map(drop).with_context(|| describe_failure(path))
}

/// Calls `write_contents` with a writer for `path`, or for standard output if there is no path.
pub fn write(
    path: Option<&Path>,
    write_contents: impl FnOnce(&mut Writer) -> Result<()>,
) -> Result<()> {
    match path {
        Some(path) => replace_file(path, write_contents).with_context(|| describe_failure(path)),
        None => write_buffered(io::stdout().lock(), write_contents),
    }
}

fn describe_failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn write_buffered(
    mut sink: impl Write,
    write_contents: impl FnOnce(&mut Writer) -> Result<()>,
) -> Result<()> {
    let mut out = Writer::with_capacity(1 << 16, &mut sink);
    write_contents(&mut out)?;
    Ok(out.flush()?)
}

fn replace_file(path: &Path, write_contents: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
    let Some((temporary, target_path)) = prepare_replacement(path)? else {
        return write_buffered(File::create(path)?, write_contents);
    };
    write_buffered(temporary.as_file(), write_contents)?;
    temporary.as_file().sync_all()?;
    temporary.persist(target_path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Creates the temporary file that will replace `path`, and resolves symbolic links in `path`.
/// Returns `None` for a pipe or a device, which is written in place.
fn prepare_replacement(path: &Path) -> Result<Option<(NamedTempFile, PathBuf)>> {
    let target_path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        Err(error) => return Err(error.into()),
    };
    if let Some(metadata) = &existing {
        ensure!(!metadata.is_dir(), "it is a directory");
        if !metadata.is_file() {
            return Ok(None);
        }
        ensure!(!metadata.permissions().readonly(), "it is read-only");
    }
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!ends_in_separator, "it names a directory, not a file");
    let directory = target_path.parent().context("it has no parent directory")?;
    ensure!(directory.is_dir(), "there is no directory {}", directory.display());
    let temporary = temporary_file::create_in(directory)?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(Some((temporary, target_path)))
}
