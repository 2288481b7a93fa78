//! Cell coordinates that cannot overflow, and their arithmetic on a torus.

use std::ops::{Add, Sub};

use crate::base::geometry::Point;

/// A position or a displacement, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: i64,
    pub y: i64,
}

impl Vector {
    pub fn new(x: impl Into<i64>, y: impl Into<i64>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub fn splat(value: impl Into<i64> + Copy) -> Self {
        Self::new(value, value)
    }

    /// Applies `operation` to each axis.
    pub fn combine(self, other: Self, operation: impl Fn(i64, i64) -> i64) -> Self {
        Self::new(operation(self.x, other.x), operation(self.y, other.y))
    }

    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    pub fn max_element(self) -> i64 {
        self.x.max(self.y)
    }

    /// The shortest displacement that equals this one modulo `period`.
    pub fn shorten(self, period: Self) -> Self {
        self.combine(period, |length, period| (length + period / 2).rem_euclid(period) - period / 2)
    }

    /// Saturates each coordinate to 32 bits.
    pub fn to_point(self) -> Point {
        let saturate = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Point::new(saturate(self.x), saturate(self.y))
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i64::add)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i64::sub)
    }
}

/// An axis-aligned bounding box that includes both `min` and `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Vector,
    pub max: Vector,
}

impl Bounds {
    pub fn from_centre(centre: Vector, radius: Vector) -> Self {
        Self { min: centre - radius, max: centre + radius }
    }

    pub fn contains(self, cell: Vector) -> bool {
        self.intersects(Self { min: cell, max: cell })
    }

    pub fn intersects(self, other: Self) -> bool {
        (self.min - other.max).max_element() <= 0 && (other.min - self.max).max_element() <= 0
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.combine(other.min, i64::min),
            max: self.max.combine(other.max, i64::max),
        }
    }

    pub fn translate(self, displacement: Vector) -> Self {
        Self { min: self.min + displacement, max: self.max + displacement }
    }

    pub fn pad(self, cells: i64) -> Self {
        Self { min: self.min - Vector::splat(cells), max: self.max + Vector::splat(cells) }
    }

    pub fn size(self) -> Vector {
        self.max - self.min + Vector::splat(1)
    }
}
