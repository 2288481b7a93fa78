//! The public noise function, and the validation of its parameters.

use super::fractal::Fractal;
use crate::base::error::{Result, ensure};
use crate::base::geometry::Rect;
use crate::base::output::{AsOutput, check_buffer};
use crate::base::random::Random;

/// The maximum period on each axis, in samples.
pub const MAX_PERIOD: u32 = 1 << 20;
/// The maximum number of octaves in one [`Noise`].
pub const MAX_OCTAVES: u32 = 24;

/// Fractal noise on a torus. The first octave has a mean of 0 and an RMS of 0.444.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    /// The seed of the gradients.
    pub seed: u64,
    /// The period along x.
    pub width: u32,
    /// The period along y.
    pub height: u32,
    /// The lattice spacing of the first octave, in samples. It halves with each octave.
    pub wavelength: f32,
    /// The ratio of each octave's amplitude to that of the previous one.
    pub gain: f32,
    /// The number of octaves that are summed.
    pub octaves: u32,
}

impl Noise {
    /// Writes a rectangle's samples, row by row, to the start of `values`. Coordinates wrap.
    pub fn read(&self, rect: Rect, values: &mut (impl AsOutput<f32> + ?Sized)) -> Result<()> {
        let values = values.as_output();
        self.check_parameters()?;
        check_buffer("values", values.len(), rect.area())?;
        if rect.area() == 0 {
            return Ok(());
        }
        let size = [self.width as i32, self.height as i32];
        let mut random = Random::new(self.seed, "noise", 0);
        let mut fractal = Fractal::default();
        let (mut wavelength, mut amplitude) = (f64::from(self.wavelength), 1.0);
        for _ in 0..self.octaves {
            fractal.add_octave(&mut random, size, wavelength, amplitude);
            (wavelength, amplitude) = (wavelength / 2.0, amplitude * f64::from(self.gain));
        }
        fractal.read(size, rect, values);
        Ok(())
    }

    fn check_parameters(&self) -> Result<()> {
        let Self { wavelength, gain, .. } = *self;
        for (name, value, max) in [
            ("width", self.width, MAX_PERIOD),
            ("height", self.height, MAX_PERIOD),
            ("octaves", self.octaves, MAX_OCTAVES),
        ] {
            ensure!(value >= 1, Argument, "`{name}` is 0, but must be from 1 to {max}");
            ensure!(value <= max, Limit, "`{name}` is {value}, but must be from 1 to {max}");
        }
        ensure!(
            (0.25..=1e9).contains(&wavelength),
            Argument,
            "`wavelength` is {wavelength}, but must be from 0.25 to 1e9"
        );
        ensure!((0.0..=4.0).contains(&gain), Argument, "`gain` is {gain}, but must be from 0 to 4");
        Ok(())
    }
}
