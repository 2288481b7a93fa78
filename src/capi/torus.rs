//! Torus arithmetic
//!
//! These functions compute positions and distances in a space that wraps along both axes. All the
//! arguments of a call use the same unit.

use super::boundary::{check_output, read_input};
use super::status::{TwStatus, catch_errors};
use crate::base::error::{Result, ensure};
use crate::world::Torus;

/// A position, displacement or size, in any unit: tiles, pixels or metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TwVector {
    /// To the right.
    pub x: f64,
    /// Down.
    pub y: f64,
}

impl From<[f64; 2]> for TwVector {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

unsafe fn read_vector(pointer: *const TwVector, name: &str) -> Result<[f64; 2]> {
    // SAFETY: the module's contract.
    let TwVector { x, y } = unsafe { read_input(pointer, name) }?;
    ensure!(x.is_finite() && y.is_finite(), Argument, "`{name}` is ({x}, {y}), but must be finite");
    Ok([x, y])
}

/// Checks a torus and some named points, and writes what `operation` makes of them.
unsafe fn compute_on_torus<const N: usize, T: Copy>(
    size: *const TwVector,
    points: [(*const TwVector, &str); N],
    out: *mut T,
    operation: impl FnOnce(Torus, [[f64; 2]; N]) -> T,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let [width, height] = unsafe { read_vector(size, "size") }?;
        let mut values = [[0.0; 2]; N];
        for (value, (pointer, name)) in values.iter_mut().zip(points) {
            // SAFETY: the module's contract.
            *value = unsafe { read_vector(pointer, name) }?;
        }
        let result = operation(Torus::new(width, height)?, values);
        // SAFETY: the module's contract.
        unsafe { check_output(out, "out") }?.write(result);
        Ok(())
    })
}

/// Wraps a point into a torus.
///
/// - `size`: the torus's width and height, each above 0 and at most 1e150.
/// - `point`: any finite position.
/// - `out`: the same position, with each coordinate at least 0 and less than the torus's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_torus_wrap(
    size: *const TwVector,
    point: *const TwVector,
    out: *mut TwVector,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe {
        compute_on_torus(size, [(point, "point")], out, |torus, [point]| torus.wrap(point).into())
    }
}

/// Gets the shortest displacement from one point to another.
///
/// - `size`: the torus's width and height, each above 0 and at most 1e150.
/// - `from`, `to`: any finite positions.
/// - `out`: the displacement, at most half the torus's size along each axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_torus_difference(
    size: *const TwVector,
    from: *const TwVector,
    to: *const TwVector,
    out: *mut TwVector,
) -> TwStatus {
    let points = [(from, "from"), (to, "to")];
    // SAFETY: the module's contract.
    unsafe {
        compute_on_torus(size, points, out, |torus, [from, to]| torus.difference(from, to).into())
    }
}

/// Gets the length of the shortest displacement from one point to another.
///
/// - `size`: the torus's width and height, each above 0 and at most 1e150.
/// - `from`, `to`: any finite positions.
/// - `out`: the Euclidean distance, in the unit of `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_torus_distance(
    size: *const TwVector,
    from: *const TwVector,
    to: *const TwVector,
    out: *mut f64,
) -> TwStatus {
    let points = [(from, "from"), (to, "to")];
    // SAFETY: the module's contract.
    unsafe { compute_on_torus(size, points, out, |torus, [from, to]| torus.distance(from, to)) }
}

/// Gets the copy of a point that is nearest to a viewer, which is where that viewer's camera draws
/// it.
///
/// - `size`: the torus's width and height, each above 0 and at most 1e150.
/// - `point`, `viewer`: any finite positions.
/// - `out`: `point`, moved by a whole number of periods along each axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_torus_nearest(
    size: *const TwVector,
    point: *const TwVector,
    viewer: *const TwVector,
    out: *mut TwVector,
) -> TwStatus {
    let points = [(point, "point"), (viewer, "viewer")];
    // SAFETY: the module's contract.
    unsafe {
        compute_on_torus(size, points, out, |torus, [point, viewer]| {
            torus.nearest(point, viewer).into()
        })
    }
}
