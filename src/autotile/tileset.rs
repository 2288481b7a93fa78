//! Which tile shows what.

use once_cell::sync::OnceCell;

use super::joins::Joins;
use super::lookup::{Lookup, Variants};
use super::scheme::compute_mask_distance;
use super::vector_kernels::Table;
use super::window::MaskRules;
use super::{NO_TILE, Order, Scheme};
use crate::base::error::{Result, ensure};
use crate::base::output::AsOutput;

/// The maximum number of tiles that one tileset may be given, variants included.
pub const MAX_TILES: usize = 1 << 18;

/// One terrain's weighted tiles.
#[derive(Clone, Debug, Default)]
struct Tiles {
    by_mask: ByteMap<Vec<(u16, f32)>>,
    /// For every mask that has none of its own.
    plain: Vec<(u16, f32)>,
}

/// The tiles of one layer: for each terrain and mask, the indices that can show it.
///
/// An index is any number that means something to you, such as a position in a sheet or in a list.
#[derive(Clone, Debug)]
pub struct Tileset {
    scheme: Scheme,
    terrains: ByteMap<Tiles>,
    joins: Joins,
    empty: u16,
    tile_count: usize,
    /// Made on first use, and dropped by every change.
    prepared: OnceCell<(MaskRules, Lookup)>,
}

impl Tileset {
    /// A tileset with no tiles.
    pub fn new(scheme: Scheme) -> Self {
        Self {
            scheme,
            terrains: ByteMap::default(),
            joins: Joins::default(),
            empty: NO_TILE,
            tile_count: 0,
            prepared: OnceCell::new(),
        }
    }

    /// A tileset for a sheet that holds one terrain in a built-in order. In GameMaker's orders
    /// the tiles count from 1, and the empty tile is 0.
    pub fn from_order(order: Order, terrain: u8) -> Self {
        let mut tileset = Self::new(order.scheme());
        tileset
            .add_sheet(terrain, order, order.first_tile(), 0)
            .expect("an order matches its own scheme");
        if order.first_tile() > 0 {
            tileset.set_empty(0);
        }
        tileset
    }

    /// Which neighbours decide a tile.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// What a cell with nothing to draw gets.
    pub fn empty(&self) -> u16 {
        self.empty
    }

    /// Changes what a cell with nothing to draw gets.
    pub fn set_empty(&mut self, tile: u16) {
        self.empty = tile;
        self.prepared.take();
    }

    /// Adds a tile for one mask. Several for the same mask are variants, drawn in proportion to
    /// their weights.
    pub fn add_tile(&mut self, terrain: u8, mask: u8, tile: u16, weight: f32) -> Result<()> {
        ensure!(
            self.scheme.has(mask),
            Argument,
            "`mask` is {mask}, which is not in {}",
            self.scheme.describe()
        );
        self.reserve_tiles(terrain, 1, weight)?.by_mask.entry(mask).push((tile, weight));
        Ok(())
    }

    /// Adds a tile for every mask that has none of its own: all that plain ground needs.
    pub fn add_plain(&mut self, terrain: u8, tile: u16, weight: f32) -> Result<()> {
        self.reserve_tiles(terrain, 1, weight)?.plain.push((tile, weight));
        Ok(())
    }

    /// Adds a template whose first slot is tile `first`. If it is a block within a wider sheet,
    /// `columns` is that sheet's width in tiles; with 0, the tiles are numbered in one run.
    pub fn add_sheet(&mut self, terrain: u8, order: Order, first: u16, columns: u32) -> Result<()> {
        let own = order.columns();
        ensure!(
            columns == 0 || columns >= own,
            Argument,
            "`columns` is {columns}, but must be 0 or at least the order's {own}"
        );
        let (own, pitch) = (u64::from(own), u64::from(columns.max(own)));
        let tile = |slot: u64| u64::from(first) + slot / own * pitch + slot % own;
        let slots = order.slots().len() as u64;
        let last = tile(slots - 1);
        ensure!(
            last < NO_TILE.into(),
            Argument,
            "`first` is {first} and `columns` is {columns}, so the last tile is {last}, but must be below {NO_TILE}"
        );
        self.add_table(
            terrain,
            order,
            &Vec::from_iter((0..slots).map(|slot| tile(slot) as u16)),
            1.0,
        )
    }

    /// Adds a tile for each slot of an order. [`NO_TILE`] leaves a slot out.
    pub fn add_table(
        &mut self,
        terrain: u8,
        order: Order,
        tiles: &[u16],
        weight: f32,
    ) -> Result<()> {
        let (name, slots, given) = (order.name(), order.slots(), tiles.len());
        self.check_order(order)?;
        ensure!(
            given == slots.len(),
            Argument,
            "`tiles` has {given} tiles, but the {name} order has {} slots",
            slots.len()
        );
        let used: Vec<_> = (slots.into_iter().zip(tiles))
            .filter_map(|(mask, &tile)| Some((mask?, tile)).filter(|_| tile != NO_TILE))
            .collect();
        ensure!(!used.is_empty(), Argument, "`tiles` leaves every slot out");
        let own = self.reserve_tiles(terrain, used.len(), weight)?;
        for (mask, tile) in used {
            own.by_mask.entry(mask).push((tile, weight));
        }
        Ok(())
    }

    /// Makes `terrain` treat `other` as more of itself, and draw no transition tiles against it. That is one
    /// way only: a shore can join the sea while the sea keeps its transition tiles.
    pub fn join(&mut self, terrain: u8, other: u8) {
        if terrain != other {
            self.joins.add(terrain, other);
            self.prepared.take();
        }
    }

    /// The masks that a terrain has no tile for, in ascending order. Each is drawn with the tiles of
    /// the nearest mask that has some.
    pub fn missing(&self, terrain: u8) -> Vec<u8> {
        let has = |mask| {
            self.terrains.get(terrain).is_some_and(|tiles| tiles.get_variants(mask).is_some())
        };
        self.scheme.masks().filter(|&mask| self.shows_terrain(mask) && !has(mask)).collect()
    }

    /// The highest tile index that it can draw, the empty tile included, or 0 if it draws none.
    pub fn find_max_tile(&self) -> u16 {
        let lists = self.terrains.iter().flat_map(|(_, tiles)| {
            tiles.by_mask.iter().map(|(_, variants)| variants).chain([&tiles.plain])
        });
        let tiles = lists.flatten().map(|&(tile, _)| tile).chain([self.empty]);
        tiles.filter(|&tile| tile != NO_TILE).max().unwrap_or(0)
    }

    /// Reads a painted layer back: the terrain that each tile shows, or `other` for a tile that
    /// this tileset does not have. A tile of several terrains counts as the highest.
    pub fn terrains_of(
        &self,
        tiles: &[u16],
        other: u8,
        terrains: &mut (impl AsOutput<u8> + ?Sized),
    ) -> Result<()> {
        let terrains = terrains.as_output();
        let (needed, given) = (tiles.len(), terrains.len());
        ensure!(
            given >= needed,
            Buffer,
            "`terrains` holds {given} cells, but there are {needed} tiles"
        );
        let mut owners = Vec::new();
        for (terrain, own) in self.terrains.iter() {
            let shaped = own.by_mask.iter().filter(|(mask, _)| self.shows_terrain(*mask));
            for &(tile, _) in shaped.flat_map(|(_, variants)| variants).chain(&own.plain) {
                owners.resize(owners.len().max(usize::from(tile) + 1), other);
                owners[usize::from(tile)] = terrain;
            }
        }
        let get_owner = |&tile| owners.get(usize::from(tile)).copied().unwrap_or(other);
        terrains.write_iter(tiles.iter().map(get_owner));
        Ok(())
    }

    /// A dual grid's tile with no corners is only background.
    fn shows_terrain(&self, mask: u8) -> bool {
        mask != 0 || self.scheme != Scheme::DualGrid
    }

    pub(crate) fn check_order(&self, order: Order) -> Result<()> {
        let (name, scheme) = (order.name(), self.scheme.describe());
        let is_compatible = order.scheme().bits() == self.scheme.bits();
        ensure!(is_compatible, Argument, "`order` is {name}, which does not match {scheme}");
        Ok(())
    }

    pub(crate) fn check_capacity(&self, more: usize) -> Result<()> {
        let fits = self.tile_count + more <= MAX_TILES;
        ensure!(fits, Limit, "`tileset` would have more than {MAX_TILES} tiles");
        Ok(())
    }

    fn reserve_tiles(&mut self, terrain: u8, more: usize, weight: f32) -> Result<&mut Tiles> {
        ensure!(
            weight.is_finite() && weight >= 0.0,
            Argument,
            "`weight` is {weight}, but must be finite and not negative"
        );
        self.check_capacity(more)?;
        self.tile_count += more;
        self.prepared.take();
        Ok(self.terrains.entry(terrain))
    }

    /// The tiles that draw a terrain and mask, if any do.
    fn variants(&self, terrain: u8, mask: u8) -> Option<Variants<'_>> {
        let tiles = self.terrains.get(terrain)?;
        if !self.shows_terrain(mask) {
            return tiles.by_mask.get(mask).map(Vec::as_slice);
        }
        tiles.get_variants(mask).or_else(|| {
            let others = tiles.by_mask.iter().filter(|(other, _)| self.shows_terrain(*other));
            Some(others.min_by_key(|(other, _)| compute_mask_distance(mask, *other))?.1)
        })
    }

    pub(super) fn get_prepared(&self) -> &(MaskRules, Lookup) {
        self.prepared.get_or_init(|| {
            let lowest = self.terrains.iter().next().map_or(0, |(id, _)| id);
            // One terrain without tiles represents every higher id.
            let last = self.terrains.iter().last().map_or(0, |(id, _)| id.saturating_add(1));
            let to_priority = |id| [if self.terrains.get(id).is_some() { id } else { lowest }];
            let priorities =
                (self.scheme == Scheme::DualGrid).then(|| Table::new((0..=last).map(to_priority)));
            let rules =
                MaskRules { scheme: self.scheme, groups: self.joins.build_groups(), priorities };
            let empty = [(self.empty, 1.0)];
            let variants = |terrain, mask| self.variants(terrain, mask).unwrap_or(&empty);
            (rules, Lookup::new(self.scheme, last, &variants))
        })
    }
}

impl Tiles {
    fn get_variants(&self, mask: u8) -> Option<Variants<'_>> {
        Some(self.by_mask.get(mask).unwrap_or(&self.plain).as_slice()).filter(|own| !own.is_empty())
    }
}

/// A map from bytes.
#[derive(Clone, Debug, Default)]
struct ByteMap<T>(Vec<Option<T>>);

impl<T: Default> ByteMap<T> {
    fn get(&self, key: u8) -> Option<&T> {
        self.0.get(usize::from(key))?.as_ref()
    }

    fn entry(&mut self, key: u8) -> &mut T {
        self.0.resize_with(self.0.len().max(usize::from(key) + 1), || None);
        self.0[usize::from(key)].get_or_insert_default()
    }

    fn iter(&self) -> impl Iterator<Item = (u8, &T)> {
        (0..=u8::MAX).zip(&self.0).filter_map(|(key, value)| Some((key, value.as_ref()?)))
    }
}
