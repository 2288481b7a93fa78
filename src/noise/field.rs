//! A 2D array of floats, aligned and padded for SIMD.

use bytemuck::{Pod, Zeroable};

/// The number of lanes in the widest vector.
pub const LANES: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Vector([f32; LANES]);

/// A row-major array whose rows are padded to whole vectors.
pub struct Field {
    pub width: usize,
    pub height: usize,
    /// The number of vectors in a row.
    pub vectors_per_row: usize,
    vectors: Vec<Vector>,
}

impl Field {
    #[inline(never)]
    pub fn new(width: usize, height: usize) -> Self {
        let vectors_per_row = width.div_ceil(LANES);
        Self {
            width,
            height,
            vectors_per_row,
            vectors: vec![Vector::zeroed(); vectors_per_row * height + 1],
        }
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[f32] {
        &bytemuck::cast_slice(&self.vectors[y * self.vectors_per_row..][..self.vectors_per_row])
            [..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(
            &mut self.vectors[y * self.vectors_per_row..][..self.vectors_per_row],
        )[..self.width]
    }

    /// Two distinct rows, including their padding.
    pub fn rows_mut(&mut self, rows: [usize; 2]) -> [&mut [f32]; 2] {
        let stride = self.vectors_per_row * LANES;
        let rows = rows.map(|y| y * stride..(y + 1) * stride);
        self.values_mut().get_disjoint_mut(rows).expect("the rows differ")
    }

    /// The values from column `x` of row `y` to the end. At least one vector follows the row's end.
    #[inline(always)]
    pub fn slice_from(&self, [x, y]: [usize; 2]) -> &[f32] {
        &bytemuck::cast_slice(&self.vectors[y * self.vectors_per_row..])[x..]
    }

    /// Every row, including its padding.
    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.vectors)
    }

    #[inline(always)]
    pub fn vector(&self, vector_index: usize, y: usize) -> &[f32; LANES] {
        &self.vectors[y * self.vectors_per_row + vector_index].0
    }

    #[inline(always)]
    pub fn vector_mut(&mut self, vector_index: usize, y: usize) -> &mut [f32; LANES] {
        &mut self.vectors[y * self.vectors_per_row + vector_index].0
    }
}
