//! Noise that wraps.

use tilewright::world::Noise;

use crate::prelude::*;

/// Fractal noise that wraps both ways without a seam.
///
/// Its first octave has a mean of 0 and an RMS of 0.444.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TilewrightNoise {
    /// Selects the pattern.
    #[export]
    seed: i64,
    /// The period along x.
    #[export]
    #[init(val = 512)]
    width: i64,
    /// The period along y.
    #[export]
    #[init(val = 512)]
    height: i64,
    /// The size of the first octave's lattice, in samples. Each later octave has half the last's.
    #[export]
    #[init(val = 128.0)]
    wavelength: f32,
    /// Each octave's amplitude as a fraction of the last's.
    #[export]
    #[init(val = 0.5)]
    gain: f32,
    /// How many octaves are summed.
    #[export]
    #[init(val = 4)]
    octaves: i64,
}

#[godot_api]
impl TilewrightNoise {
    /// The samples of any rectangle, row by row. Coordinates wrap.
    #[func]
    fn read(&self, rect: Rect2i) -> CallResult<PackedFloat32Array> {
        let noise = Noise {
            seed: self.seed.cast_unsigned(),
            width: narrow(self.width, "width")?,
            height: narrow(self.height, "height")?,
            wavelength: self.wavelength,
            gain: self.gain,
            octaves: narrow(self.octaves, "octaves")?,
        };
        let rect = to_rect(rect)?;
        read_packed(rect.area(), |values| noise.read(rect, values))
    }
}
