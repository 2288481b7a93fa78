//! Masks of any number of terrains, some of which join others.

use fearless_simd::prelude::*;

use super::bit;
use super::vector_kernels::{Area, Table, map_vectors};
use crate::base::output::Output;

/// Up to eight classes of terrain, one bit each. A class is all the terrains that the same others
/// join, so few tilesets need a second group.
#[derive(Clone, Debug)]
pub struct JoinGroup {
    /// The class that a terrain is in.
    pub class_of: Table<1>,
    /// The classes that a terrain joins.
    pub joins: Table<1>,
}

/// For each terrain, a bit for each of those that join it.
#[derive(Clone, Debug, Default)]
pub struct Joins(Vec<[u128; 2]>);

impl Joins {
    pub fn add(&mut self, terrain: u8, other: u8) {
        self.0.resize(self.0.len().max(usize::from(terrain.max(other)) + 1), [0; 2]);
        self.0[usize::from(other)][usize::from(terrain / 128)] |= 1 << (terrain % 128);
    }

    pub fn build_groups(&self) -> Vec<JoinGroup> {
        let mut classes = Vec::new();
        for &joiners in &self.0 {
            if joiners != [0; 2] && !classes.contains(&joiners) {
                classes.push(joiners);
            }
        }
        classes.chunks(8).map(|classes| self.build_group(classes)).collect()
    }

    fn build_group(&self, classes: &[[u128; 2]]) -> JoinGroup {
        // One terrain without joins represents every higher id.
        let table = |holds: &dyn Fn(usize, &[u128; 2]) -> bool| {
            let bits =
                |id| classes.iter().rfold(0, |bits, class| bits << 1 | u8::from(holds(id, class)));
            Table::new((0..=self.0.len().min(255)).map(|id| [bits(id)]))
        };
        JoinGroup {
            class_of: table(&|id, class| self.0.get(id) == Some(class)),
            joins: table(&|id, class| class[id / 128] >> (id % 128) & 1 != 0),
        }
    }
}

/// A row's own bytes, the bits found so far, and its neighbours clockwise from north.
pub type Rows<'a> = [&'a [u8]; 10];

/// Adds the bits of the neighbours that are in a class which the cell joins.
#[inline(always)]
pub fn add_joined<S: Simd>(simd: S, rows: Rows, out: &mut Output<u8>) {
    map_vectors(
        simd,
        Area::row(out.len()),
        rows,
        out,
        #[inline(always)]
        |[joins, mut mask, classes @ ..]| {
            for (bit_index, &class) in classes.iter().enumerate() {
                mask |= bit_unless(simd, (joins & class).simd_eq(0), bit_index);
            }
            [mask]
        },
    );
}

/// Adds the bits of the neighbours that are the cell's own terrain, and keeps `bits` of the result.
/// A corner needs both its sides, or else to be in `free_corners`.
#[inline(always)]
pub fn finish_masks<S: Simd>(
    simd: S,
    area: Area,
    rows: Rows,
    bits: u8,
    free_corners: u8,
    out: &mut Output<u8>,
) {
    map_vectors(
        simd,
        area,
        rows,
        out,
        #[inline(always)]
        |[terrain, mut mask, neighbours @ ..]| {
            for (bit_index, &neighbour) in neighbours.iter().enumerate() {
                mask |=
                    terrain.simd_eq(neighbour).to_vector().bitcast::<S::u8s>() & (1 << bit_index);
            }
            let between_sides = (mask + mask) & (mask >> 1 | mask << 7);
            [mask & (between_sides | (bit::SIDES | free_corners)) & bits]
        },
    );
}

#[inline(always)]
fn bit_unless<S: Simd>(simd: S, apart: S::mask8s, bit_index: usize) -> S::u8s {
    !apart.to_vector().bitcast::<S::u8s>() & S::u8s::splat(simd, 1 << bit_index)
}
