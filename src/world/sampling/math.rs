//! Scalar functions that vectorize, and give identical bits on every platform.

#[inline(always)]
pub fn square(value: f32) -> f32 {
    value * value
}

/// A sigmoid with slope 1 at zero and range (-1, 1).
#[inline(always)]
pub fn saturate(value: f32) -> f32 {
    value / (1.0 + value * value).sqrt()
}

/// Compiles to one instruction, unlike `f32::min`, because it does not handle NaN.
#[inline(always)]
pub fn fast_min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn fast_max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// A maximum with a continuous derivative. It is at least `a` and `b`.
#[inline(always)]
pub fn smooth_max(a: f32, b: f32, blend: f32) -> f32 {
    fast_max(a, b) + square(fast_max(blend - (a - b).abs(), 0.0)) * (0.25 / blend)
}
