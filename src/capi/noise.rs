//! Tileable noise
//!
//! This is the periodic noise that worlds are generated from, for fields of your own.

use libc::size_t;

use super::aliases::RectBuffer;
use super::boundary::{check_output_slice, read_input};
use super::geometry::TwRect;
use super::status::{TwStatus, catch_errors};
use crate::base::geometry::Rect;
use crate::world::Noise;

/// Fractal noise on a torus. The first octave has a mean of 0 and an RMS of 0.444.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TwNoise {
    /// Selects the pattern; any value.
    pub seed: u64,
    /// The period along x, from 1 to TW_MAX_WORLD_SIDE cells.
    pub width: u32,
    /// The period along y, from 1 to TW_MAX_WORLD_SIDE cells.
    pub height: u32,
    /// The first octave's lattice spacing, from 0.25 to 1e9 cells. Each later octave halves it.
    pub wavelength: f32,
    /// The ratio of each octave's amplitude to the previous one's, from 0 to 4. Usually 0.5.
    pub gain: f32,
    /// How many octaves are summed, from 1 to 24.
    pub octaves: u32,
}

/// Writes the noise of a rectangle.
///
/// - `noise`: the noise's seed, periods and octaves.
/// - `rect`: any rectangle, in cells. Coordinates wrap.
/// - `values`: a value for each cell of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_noise_read(
    noise: *const TwNoise,
    rect: *const TwRect,
    values: RectBuffer<f32>,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (noise, rect) =
            unsafe { (read_input(noise, "noise")?, Rect::from(read_input(rect, "rect")?)) };
        let TwNoise { seed, width, height, wavelength, gain, octaves } = noise;
        // SAFETY: the module's contract.
        let values = unsafe { check_output_slice(values, count, rect.area(), "values") }?;
        Noise { seed, width, height, wavelength, gain, octaves }.read(rect, values)
    })
}
