//! Compares the kernel with a direct evaluation.

use std::f64::consts::TAU;

use super::Fractal;
use super::kernel::{CELL_PRIMES, MIXERS, Octave};
use crate::base::geometry::Rect;
use crate::base::output::AsOutput;
use crate::base::random::Random;

/// Reference Perlin noise: 16 corners, in double precision, without factoring.
fn evaluate_directly(octave: &Octave, size: [i32; 2], position: [i32; 2]) -> f64 {
    let point: [f64; 4] = std::array::from_fn(|index| {
        let (axis, mapping) = (index / 2, octave.mappings[index / 2]);
        let angle = TAU * f64::from(position[axis]) / f64::from(size[axis]);
        [angle.cos(), angle.sin()][index % 2] * mapping.radius + mapping.centre[index % 2]
    });
    let corner_value = |corner: usize| {
        let cell: [f64; 4] = std::array::from_fn(|k| point[k].floor() + (corner >> k & 1) as f64);
        let [column, row] = [0, 1].map(|axis| {
            let get_term =
                |k: usize| (cell[2 * axis + k] as i64 as u32).wrapping_mul(CELL_PRIMES[k]);
            let hash = get_term(0).wrapping_add(get_term(1)) ^ octave.mappings[axis].salt;
            let hash = (hash ^ hash >> 16).wrapping_mul(MIXERS[0]);
            let hash = (hash ^ hash >> 15).wrapping_mul(MIXERS[1]);
            hash ^ hash >> 16
        });
        let hash = (column ^ row).wrapping_mul(MIXERS[2]);
        let hash = hash ^ hash >> 15;
        let gradient = |k: usize| f64::from((hash << (8 * k)) as i32) / 2f64.powi(31);
        let fade = |t: f64| 6.0 * t.powi(5) - 15.0 * t.powi(4) + 10.0 * t.powi(3);
        let weight: f64 = (0..4).map(|k| fade(1.0 - (point[k] - cell[k]).abs())).product();
        weight * (0..4).map(|k| gradient(k) * (point[k] - cell[k])).sum::<f64>()
    };
    f64::from(octave.amplitude) * (0..16).map(corner_value).sum::<f64>()
}

#[test]
fn the_factored_kernel_equals_a_direct_evaluation() {
    for (size, wavelength) in [([41_600, 20_800], 128.0), ([97, 61], 9.5), ([1 << 20, 7], 0.7)] {
        let mut fractal = Fractal::default();
        let mut random = Random::new(5, "noise", 0);
        fractal.add_octave(&mut random, size, wavelength, 1.0);
        fractal.add_octave(&mut random, size, wavelength / 2.0, 0.5);
        let rect = Rect::new(-70, -60, 150, 130);
        let mut values = vec![0.0; rect.area() as usize];
        fractal.read(size, rect, values.as_output());
        for (point, value) in rect.points().zip(values) {
            let expected: f64 = fractal
                .0
                .iter()
                .map(|octave| evaluate_directly(octave, size, [point.x, point.y]))
                .sum();
            assert!((f64::from(value) - expected).abs() < 2e-5, "{point:?}: {value}, {expected}");
        }
    }
}
