//! Writes a level as text, one character per cell.

use std::io::Write;

use anyhow::Result;

use super::scene::Scene;

pub fn write_scene(out: &mut dyn Write, scene: &Scene) -> Result<()> {
    let width = scene.grid.width() as usize;
    let mut latin1 = scene.grid.to_cells()?;
    latin1.iter_mut().for_each(|cell| *cell = if *cell & 1 == 0 { b'.' } else { b'#' });
    for marker in &scene.markers {
        let Some(symbol) = marker.symbol else { continue };
        for cell in marker.cells.points().filter(|&cell| scene.grid.bounds().contains(cell)) {
            latin1[cell.y as usize * width + cell.x as usize] = symbol;
        }
    }
    for row in latin1.chunks_exact(width) {
        writeln!(out, "{}", encoding_rs::mem::decode_latin1(row))?;
    }
    Ok(())
}

/// Writes `title`, the scene and a blank line.
pub fn write_titled_scene(out: &mut dyn Write, title: &str, scene: &Scene) -> Result<()> {
    writeln!(out, "{title}")?;
    write_scene(out, scene)?;
    Ok(writeln!(out)?)
}
