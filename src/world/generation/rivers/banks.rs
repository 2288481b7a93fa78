//! Keeps every river tile at or below the level of the land beside it.
//!
//! A valley pulls the land under a nearby, higher river too, mostly where a tributary joins. Such a
//! river is lowered to the land, down to where its bed is already low enough. Each patch does that
//! alone, so it is possible only if the lowered tiles and the low land stay inside the patch.
//! Otherwise the land is raised by an [`Embankment`], which every patch in range derives alike.

use std::collections::BTreeMap;

use super::bed_sampler::BedSampler;
use super::curve::RiverVertex;
use super::patch_rivers::PatchRivers;
use crate::base::geometry::{Point, Rect};
use crate::world::chunk::{Chunk, ChunkTiles};
use crate::world::generation::climate::Climate;
use crate::world::generation::ground::GroundFields;
use crate::world::generation::sea_mask::ShoreField;
use crate::world::sampling::field_sampler::FieldSampler;
use crate::world::sampling::math::{fast_max, fast_min};
use crate::world::sampling::stroke::Stroke;
use crate::world::storage::fifo_cache::HeapSize;
use crate::world::tile::{LEVEL_HEIGHT, SEA_LEVEL, Surface};

/// The fall of an embankment for each 4-connected step. A diagonal step falls exactly one level.
/// Land is never steeper, so where an embankment is above the land, it is all the way to its top.
const EMBANKMENT_SLOPE: i16 = LEVEL_HEIGHT / 2;
/// The maximum number of river tiles that are lowered for one violation.
const MAX_LOWERED_TILES: usize = 512;

/// A river tile that is on a higher level than a 4-connected land tile.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Violation {
    /// The greatest height of the land's level.
    max_bed: i16,
    river: [i32; 2],
    embankment: Embankment,
}

/// A pyramid that land must not be lower than.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Embankment {
    /// The land tile at its top.
    centre: [i32; 2],
    /// The least height of the river's level.
    height: i16,
}

impl Embankment {
    /// The greatest distance at which it is above sea level.
    fn get_radius(height: i16) -> i32 {
        ((height - SEA_LEVEL - 1) / EMBANKMENT_SLOPE).into()
    }

    fn get_height_at(self, Point { x, y }: Point) -> i16 {
        let distance = (x - self.centre[0]).abs() + (y - self.centre[1]).abs();
        self.height - EMBANKMENT_SLOPE * distance as i16
    }
}

/// The height changes in one patch.
#[derive(Default)]
pub struct BankCorrections {
    lowered_beds: Vec<([i32; 2], i16)>,
    embankments: Vec<Embankment>,
}

impl HeapSize for BankCorrections {
    fn heap_bytes(&self) -> usize {
        self.lowered_beds.heap_bytes() + self.embankments.heap_bytes()
    }
}

impl BankCorrections {
    pub fn new(
        rivers: &PatchRivers,
        height: &FieldSampler,
        shore: &FieldSampler,
        patch: Rect,
    ) -> Self {
        let beds = BedSampler::new(rivers);
        let mut solver =
            BankSolver { rivers, beds, height, shore, patch, lowered_beds: BTreeMap::new() };
        let mut embankments = Vec::new();
        for Violation { max_bed, river, embankment } in solver.find_violations() {
            if solver.reaches_patch_border(embankment) || !solver.lower_river(river, max_bed) {
                embankments.push(embankment);
            }
        }
        Self { lowered_beds: solver.lowered_beds.into_iter().collect(), embankments }
    }

    pub fn apply(&self, climate: &Climate, chunk: Chunk, tiles: &mut ChunkTiles) {
        let ([left, top], [width, height]) = (chunk.origin, chunk.size.map(|size| size as i32));
        for &(position @ [x, y], bed) in &self.lowered_beds {
            if (left..left + width).contains(&x) && (top..top + height).contains(&y) {
                tiles[Chunk::locate(position).1].set_height(bed);
            }
        }
        for embankment in &self.embankments {
            let ([x, y], radius) = (embankment.centre, Embankment::get_radius(embankment.height));
            let columns = (x - radius).max(left)..(x + radius + 1).min(left + width);
            for y in (y - radius).max(top)..(y + radius + 1).min(top + height) {
                for x in columns.clone() {
                    let tile = &mut tiles[Chunk::locate([x, y]).1];
                    let min_height = embankment.get_height_at(Point::new(x, y));
                    if tile.height < min_height && tile.surface == Surface::Land as u8 {
                        climate.raise_tile(tile, min_height);
                    }
                }
            }
        }
    }
}

struct BankSolver<'a> {
    rivers: &'a PatchRivers,
    beds: BedSampler<'a>,
    height: &'a FieldSampler<'a>,
    shore: &'a FieldSampler<'a>,
    patch: Rect,
    lowered_beds: BTreeMap<[i32; 2], i16>,
}

impl BankSolver<'_> {
    /// The violations whose embankments could touch the patch, the lowest land first.
    fn find_violations(&mut self) -> Vec<Violation> {
        let mut low_tiles = Vec::new();
        for [from, to] in self.rivers.curves.iter().flat_map(|curve| curve.array_windows()) {
            if to.bed >= SEA_LEVEL + LEVEL_HEIGHT {
                self.find_low_tiles(from, to, &mut low_tiles);
            }
        }

        let mut violations = Vec::new();
        for (centre @ [x, y], land_height) in low_tiles {
            let land = Point::new(x, y);
            if self.beds.sample_bed(land).is_some() || ShoreField::is_sea(self.shore, land) {
                continue;
            }
            let max_bed = floor_to_level(land_height) + LEVEL_HEIGHT - 1;
            for river in Point::SIDES.map(|side| land + side) {
                if let Some(bed) = self.beds.sample_bed(river).filter(|&bed| bed > max_bed)
                    && !ShoreField::is_sea(self.shore, river)
                {
                    let embankment = Embankment { centre, height: floor_to_level(bed) };
                    violations.push(Violation { max_bed, river: [river.x, river.y], embankment });
                }
            }
        }
        violations.sort_unstable();
        violations.dedup();
        violations
    }

    /// Appends each tile beside one river segment whose land would be on a lower level than its
    /// bed, with that land's height.
    fn find_low_tiles(
        &self,
        from: &RiverVertex,
        to: &RiverVertex,
        low_tiles: &mut Vec<([i32; 2], i16)>,
    ) {
        let (origin, min_height) = (self.rivers.origin, floor_to_level(to.bed));
        // The excess over one tile allows for rounding.
        let (radius, outer_radius) = (from.radius, from.radius + 1.01);
        let (Rect { x, y, width, height }, reach) =
            (self.patch, Embankment::get_radius(min_height));
        let bounds = [(0, x, width), (1, y, height)].map(|(axis, first, size)| {
            let (a, b) = (from.position[axis], to.position[axis]);
            let start = origin[axis] + (fast_min(a, b) - outer_radius).ceil() as i32;
            let end = origin[axis] + (fast_max(a, b) + outer_radius).floor() as i32;
            start.max(first - reach)..=end.min(first + size as i32 - 1 + reach)
        });
        if bounds.iter().any(|it| it.is_empty())
            || !self.height.has_node_below(&bounds, min_height.into())
        {
            return;
        }
        let get_distance_squared =
            Stroke { from: from.position, to: to.position, radius }.create_distance_function();
        for y in bounds[1].clone() {
            for x in bounds[0].clone() {
                let distance =
                    get_distance_squared([(x - origin[0]) as f32, (y - origin[1]) as f32]);
                if distance > radius * radius && distance <= outer_radius * outer_radius {
                    let land_height =
                        GroundFields::sample_land_height(self.height, Point::new(x, y));
                    if land_height < min_height {
                        low_tiles.push(([x, y], land_height));
                    }
                }
            }
        }
    }

    /// Whether another patch may apply the embankment, in which case this one must too.
    fn reaches_patch_border(&self, embankment: Embankment) -> bool {
        let ([x, y], Rect { x: left, y: top, width, height }) = (embankment.centre, self.patch);
        let (right, bottom) = (left + width as i32 - 1, top + height as i32 - 1);
        !self.patch.contains(Point::new(x, y))
            || [(left, y), (right, y), (x, top), (x, bottom)].into_iter().any(|(x, y)| {
                let border = Point::new(x, y);
                embankment.get_height_at(border)
                    >= GroundFields::sample_land_height(self.height, border)
            })
    }

    /// Searches breadth-first from `river`, never uphill, for water no higher than `max_bed`. If
    /// there is some, lowers the visited tiles to `max_bed`, so that they all drain into it.
    fn lower_river(&mut self, river: [i32; 2], max_bed: i16) -> bool {
        let start = Point::new(river[0], river[1]);
        let Some(bed) = self.get_bed(start).filter(|&bed| bed > max_bed) else { return true };
        let (mut visited, mut next_index) = (vec![(start, bed)], 0);
        while let Some(&(point, bed)) = visited.get(next_index)
            && visited.len() <= MAX_LOWERED_TILES
        {
            next_index += 1;
            for neighbour in Point::SIDES.map(|side| point + side) {
                if visited.iter().rev().any(|&(known, _)| known == neighbour) {
                    continue;
                }
                let neighbour_bed = self.get_bed(neighbour);
                if neighbour_bed.is_some_and(|it| it <= max_bed)
                    || ShoreField::is_sea(self.shore, neighbour)
                {
                    self.lowered_beds.extend(visited.iter().map(|(it, _)| ([it.x, it.y], max_bed)));
                    return true;
                }
                let is_downstream = |&it: &i16| it <= bed && self.patch.contains(neighbour);
                visited.extend(neighbour_bed.filter(is_downstream).map(|it| (neighbour, it)));
            }
        }
        false
    }

    fn get_bed(&mut self, point: Point) -> Option<i16> {
        let lowered_bed = self.lowered_beds.get(&[point.x, point.y]).copied();
        lowered_bed.or_else(|| self.beds.sample_bed(point))
    }
}

/// The least height of the level that `height` is on. `height` must not be below sea level.
fn floor_to_level(height: i16) -> i16 {
    height - (height - SEA_LEVEL) % LEVEL_HEIGHT
}
