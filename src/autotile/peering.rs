//! Imports tiles that have a terrain on their centre and on each side and corner (peering bits).

use std::collections::{BTreeMap, BTreeSet};

use super::{Scheme, Tileset};
use crate::base::error::{Result, error};

/// A tile of a terrain set. A terrain is the set's own number for it, or `None` for no terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PeeringTile {
    /// The terrain of the tile itself.
    pub centre: Option<u32>,
    /// The terrain at each mask bit, clockwise from north. Bits outside the scheme are ignored.
    pub peering_bits: [Option<u32>; 8],
    /// Its relative probability among the tiles with the same terrains.
    pub weight: f32,
}

/// The result of [`Tileset::import_peering_tiles`].
#[derive(Clone, Debug)]
pub struct PeeringImport {
    /// The imported tiles.
    pub tileset: Tileset,
    /// The requested terrains that have no tile.
    pub empty_terrains: BTreeSet<u32>,
    /// [`Tileset::describe_missing`] for each requested terrain that is incomplete.
    pub incomplete_terrains: BTreeMap<u32, String>,
    /// The indices of the tiles that have a requested terrain on a bit, but no centre terrain.
    pub centreless_tiles: Vec<usize>,
}

/// A tile's index in the input, and the terrains other than its own on its peering bits.
type Variant = (usize, BTreeSet<Option<u32>>);

/// One terrain's variants, by mask.
type VariantsByMask = BTreeMap<u8, Vec<Variant>>;

impl Tileset {
    /// Builds the tileset that draws terrain id `n` with `terrains[n]`. `assign_index` gets an index
    /// into `tiles`, and returns the tile index to draw for it.
    ///
    /// One terrain draws each boundary: the one with more transition tiles against the other or,
    /// if they have equally many, the one with the higher id.
    pub fn import_peering_tiles(
        scheme: Scheme,
        tiles: &[PeeringTile],
        terrains: &[Option<u32>],
        mut assign_index: impl FnMut(usize) -> Result<u16>,
    ) -> Result<PeeringImport> {
        let (by_terrain, centreless_tiles) = group_variants(scheme, tiles, terrains);
        let mut tileset = Self::new(scheme);
        let (mut empty_terrains, mut incomplete_terrains) = (BTreeSet::new(), BTreeMap::new());
        let list_requested = || terrains.iter().enumerate().filter_map(|(id, t)| Some((id, (*t)?)));
        for (id, terrain) in list_requested() {
            let Some(by_mask) = by_terrain.get(&terrain) else {
                empty_terrains.insert(terrain);
                continue;
            };
            let id = u8::try_from(id).map_err(|_| {
                error!(Limit, "`terrains` has {} entries; the limit is 256", terrains.len())
            })?;
            let is_plain = by_mask.keys().eq([&scheme.bits()]) || by_mask.keys().eq([&0]);
            for (&mask, variants) in by_mask {
                for &(index, _) in variants {
                    let (tile, weight) = (assign_index(index)?, tiles[index].weight);
                    match is_plain {
                        true => tileset.add_plain(id, tile, weight)?,
                        false => tileset.add_tile(id, mask, tile, weight)?,
                    }
                }
            }
            for (other_id, other) in list_requested() {
                let Ok(other_id) = u8::try_from(other_id) else { break };
                let own_count = count_transitions(by_mask, other);
                let other_count =
                    by_terrain.get(&other).map_or(0, |it| count_transitions(it, terrain));
                if other == terrain || other_count > 0 && (other_count, other_id) > (own_count, id)
                {
                    tileset.join(id, other_id);
                }
            }
            incomplete_terrains.extend(tileset.describe_missing(id).map(|text| (terrain, text)));
        }
        Ok(PeeringImport { tileset, empty_terrains, incomplete_terrains, centreless_tiles })
    }

    /// The predicate of a sentence about a terrain that has tiles for some masks but not for all.
    pub fn describe_missing(&self, terrain: u8) -> Option<String> {
        const DIRECTIONS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
        const MAX_LISTED: usize = 8;
        let (missing, total) = (self.missing(terrain), Self::new(self.scheme()).missing(0).len());
        let describe_mask = |&mask: &u8| {
            let bits = (0..8).filter(|bit| mask >> bit & 1 == 1);
            let names: Vec<_> = bits.map(|bit| DIRECTIONS[bit]).collect();
            if mask == 0 { "the centre only".into() } else { format!("centre+{}", names.join("+")) }
        };
        (1..total).contains(&missing.len()).then(|| {
            let masks: Vec<_> = missing.iter().take(MAX_LISTED).map(describe_mask).collect();
            let suffix = if missing.len() > MAX_LISTED { ", and more" } else { "" };
            format!(
                "lacks {} of its {total} tiles, so the nearest shapes are used. Add tiles that have the terrain on: {}{suffix}.",
                missing.len(),
                masks.join(", ")
            )
        })
    }
}

/// The variants of each requested terrain, and the centreless tiles. Where a mask has tiles against
/// different terrains, only those against one are kept, preferably a requested one.
fn group_variants(
    scheme: Scheme,
    tiles: &[PeeringTile],
    terrains: &[Option<u32>],
) -> (BTreeMap<u32, VariantsByMask>, Vec<usize>) {
    let (mut by_terrain, mut centreless) = (BTreeMap::<_, VariantsByMask>::new(), Vec::new());
    for (index, tile) in tiles.iter().enumerate() {
        let (mut mask, mut neighbours) = (0, BTreeSet::new());
        for bit in (0..8).filter(|bit| scheme.bits() >> bit & 1 == 1) {
            match tile.peering_bits[bit] {
                terrain if terrain == tile.centre => mask |= 1 << bit,
                terrain => _ = neighbours.insert(terrain),
            }
        }
        match tile.centre {
            Some(centre) if scheme.has(mask) && terrains.contains(&tile.centre) => {
                by_terrain
                    .entry(centre)
                    .or_default()
                    .entry(mask)
                    .or_default()
                    .push((index, neighbours));
            }
            None if neighbours.iter().any(|it| terrains.contains(it)) => centreless.push(index),
            _ => {}
        }
    }
    let compute_rank = |(_, neighbours): &Variant| {
        let unrequested_count = neighbours.iter().filter(|it| !terrains.contains(it)).count();
        (unrequested_count, neighbours.len(), neighbours.clone())
    };
    for variants in by_terrain.values_mut().flat_map(BTreeMap::values_mut) {
        let best_rank = variants.iter().map(compute_rank).min();
        variants.retain(|variant| Some(compute_rank(variant)) == best_rank);
    }
    (by_terrain, centreless)
}

/// The number of masks that have a transition tile against `other`.
fn count_transitions(by_mask: &VariantsByMask, other: u32) -> usize {
    let borders_other = |(_, neighbours): &Variant| neighbours.contains(&Some(other));
    by_mask.values().filter(|variants| variants.iter().any(borders_other)).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::autotile::Terrains;

    fn create_transition_tiles(centre: u32, other: u32) -> impl Iterator<Item = PeeringTile> {
        Scheme::Edges.masks().map(move |mask| PeeringTile {
            centre: Some(centre),
            peering_bits: std::array::from_fn(|bit| {
                Some([other, centre][usize::from(mask >> bit & 1)])
            }),
            weight: 1.0,
        })
    }

    #[test]
    fn the_higher_id_draws_a_mutual_boundary() -> Result<()> {
        let tiles: Vec<_> =
            create_transition_tiles(5, 9).chain(create_transition_tiles(9, 5)).collect();
        let import =
            Tileset::import_peering_tiles(Scheme::Edges, &tiles, &[Some(9), Some(5)], |index| {
                Ok(index as u16)
            })?;
        let terrains = Terrains::new(&[0, 1], 2, 1)?;
        let drawn = import.tileset.to_tiles(&terrains, 0, terrains.bounds())?;
        let [left, right] = [0, 1].map(|cell| tiles[usize::from(drawn[cell])]);
        assert_eq!((left.centre, right.centre), (Some(9), Some(5)));
        assert_eq!((left.peering_bits[2], right.peering_bits[6]), (Some(9), Some(9)));
        Ok(())
    }
}
