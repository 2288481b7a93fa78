//! Arithmetic on a plane that wraps both ways.

use crate::base::error::{Result, ensure};

/// A wrapping plane, measured in any unit: tiles, pixels or metres. Positions are `[x, y]`.
///
/// ```
/// let torus = tilewright::world::Torus::new(100.0, 50.0)?;
/// assert_eq!(torus.wrap([-1.0, 52.0]), [99.0, 2.0]);
/// assert_eq!(torus.difference([98.0, 0.0], [1.0, 0.0]), [3.0, 0.0]);
/// assert_eq!(torus.nearest([1.0, 0.0], [98.0, 0.0]), [101.0, 0.0]);
/// assert!(torus.distance([-1e308, 0.0], [1e308, 0.0]) <= 50.0);
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Torus {
    pub(super) size: [f64; 2],
}

impl Torus {
    /// A torus of this size, which must be above zero and at most 1e150.
    pub fn new(width: f64, height: f64) -> Result<Self> {
        for (name, side) in [("width", width), ("height", height)] {
            // The limit keeps a distance's square finite.
            let is_valid = side > 0.0 && side <= 1e150;
            ensure!(
                is_valid,
                Argument,
                "`{name}` is {side}, but must be above 0 and at most 1e150"
            );
        }
        Ok(Self { size: [width, height] })
    }

    /// The equivalent point, with each coordinate from 0 up to, but not including, the size.
    pub fn wrap(self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let wrapped = point[axis].rem_euclid(self.size[axis]);
            // A tiny negative number rounds up to the size itself.
            if wrapped == self.size[axis] { 0.0 } else { wrapped + 0.0 }
        })
    }

    /// The shortest displacement from one point to another.
    pub fn difference(self, from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let size = self.size[axis];
            let displacement = to[axis] % size - from[axis] % size;
            displacement - size * (displacement / size).round()
        })
    }

    /// The length of the shortest displacement.
    pub fn distance(self, from: [f64; 2], to: [f64; 2]) -> f64 {
        let [x, y] = self.difference(from, to);
        (x * x + y * y).sqrt()
    }

    /// The copy of `point` that is nearest to `viewer`: where that camera should draw it.
    pub fn nearest(self, point: [f64; 2], viewer: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.difference(viewer, point);
        [viewer[0] + x, viewer[1] + y]
    }
}
