//! Tileable noise and torus arithmetic.

use proptest::prelude::*;
use tilewright::world::{Noise, Torus};
use tilewright::{Rect, simd};
use xxhash_rust::xxh64::xxh64;

use crate::common::seeded;

const NOISE: Noise =
    Noise { seed: 7, width: 41_600, height: 20_800, wavelength: 128.0, gain: 0.5, octaves: 4 };

fn read_noise(noise: Noise, rect: Rect) -> Vec<f32> {
    let mut values = vec![0.0; rect.area() as usize];
    noise.read(rect, &mut values).unwrap();
    values
}

#[test]
fn one_octave_has_an_rms_of_0_444() {
    for (seed, wavelength) in [(1, 3.0), (2, 8.0), (3, 11.7), (4, 16.0)] {
        let noise = Noise { seed, width: 2003, height: 1511, wavelength, octaves: 1, ..NOISE };
        let values = read_noise(noise, Rect::new(0, 0, 2003, 1511));
        let mean = |power| {
            values.iter().map(|&it| f64::from(it).powi(power)).sum::<f64>() / values.len() as f64
        };
        assert!((mean(2).sqrt() - 0.444).abs() < 0.008, "RMS {} at {wavelength}", mean(2).sqrt());
        assert!(mean(1).abs() < 0.012, "mean {}", mean(1));
    }
}

#[test]
fn noise_is_as_recorded_at_every_simd_level() {
    for (name, level) in simd::levels() {
        let values = simd::with_level(level, || read_noise(NOISE, Rect::new(-100, -50, 301, 203)));
        assert_eq!(xxh64(bytemuck::cast_slice(&values), 0), 546694266143485216, "{name}");
    }
}

#[test]
fn noise_is_smooth_across_both_seams() {
    let values = read_noise(
        Noise { width: 333, height: 211, wavelength: 40.0, octaves: 1, ..NOISE },
        Rect::new(-50, -50, 100, 100),
    );
    for step in [1, 100] {
        for index in (101..9899).filter(|index| (1..99).contains(&(index % 100))) {
            let curvature = values[index - step] - 2.0 * values[index] + values[index + step];
            assert!(curvature.abs() < 0.02, "{curvature} at {index}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_sample_is_the_same_in_any_rectangle_and_period(
        x: i32, y: i32, width in 1..9000u32, height in 1..4u32, period in 1..5000u32, pick: usize,
    ) {
        let noise = Noise { width: period, height: 977, wavelength: 21.5, ..NOISE };
        let values = read_noise(noise, Rect::new(x, y, width, height));
        let index = pick % values.len();
        let x = (i64::from(x) + (index % width as usize) as i64).rem_euclid(period.into());
        let y = (i64::from(y) + (index / width as usize) as i64).rem_euclid(977);
        prop_assert_eq!(values[index].to_bits(), read_noise(noise, Rect::new(x as i32, y as i32, 1, 1))[0].to_bits());
    }

    #[test]
    fn torus_arithmetic_matches_a_search_of_the_copies(point: [i16; 2], viewer: [i16; 2]) {
        let (torus, size) = (Torus::new(4097.0, 2049.0).unwrap(), [4097.0, 2049.0]);
        let (point, viewer) = (point.map(f64::from), viewer.map(f64::from));
        let copies = |axis: usize| (-40..=40).map(move |period_index| point[axis] + f64::from(period_index) * size[axis]);
        let nearest = [0, 1].map(|axis| {
            copies(axis).min_by_key(|copy| (copy - viewer[axis]).abs() as i64).unwrap()
        });
        let step = [nearest[0] - viewer[0], nearest[1] - viewer[1]];
        prop_assert_eq!(torus.nearest(point, viewer), nearest);
        prop_assert_eq!(torus.difference(viewer, point), step);
        prop_assert!((torus.distance(viewer, point) - step[0].hypot(step[1])).abs() < 1e-9);
        let wrapped = [0, 1].map(|axis| copies(axis).find(|&copy| copy >= 0.0).unwrap());
        prop_assert_eq!(torus.wrap(point), wrapped);
    }
}

#[test]
fn a_tiny_negative_coordinate_wraps_to_within_the_torus() {
    assert_eq!(Torus::new(100.0, 50.0).unwrap().wrap([-1e-20, 50.0]), [0.0, 0.0]);
}

#[test]
fn extreme_noise_is_finite_or_refused() {
    let extreme = Noise { width: 1 << 20, wavelength: 0.25, gain: 4.0, octaves: 24, ..NOISE };
    assert!(read_noise(extreme, Rect::new(-9, -9, 20, 20)).iter().all(|value| value.is_finite()));
    for (noise, name) in [
        (Noise { octaves: 39, ..NOISE }, "`octaves`"),
        (Noise { octaves: 0, ..NOISE }, "`octaves`"),
        (Noise { width: 0, ..NOISE }, "`width`"),
        (Noise { height: u32::MAX, ..NOISE }, "`height`"),
        (Noise { wavelength: f32::NAN, ..NOISE }, "`wavelength`"),
        (Noise { gain: f32::INFINITY, ..NOISE }, "`gain`"),
    ] {
        let error = noise.read(Rect::new(0, 0, 1, 1), &mut [0.0]).unwrap_err();
        assert!(error.to_string().starts_with(name), "{error}");
    }
}
