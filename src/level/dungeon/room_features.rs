//! Optional room features: crags (rock obstacles), pillars and cut corners.
//!
//! Each removes floor only where an agent as wide as a door can still walk around it.

use super::floor_plan::PlannedRoom;
use super::settings::DungeonSettings;
use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::grid::BitPlane;

/// A room with a band gets two tries at a crag, plus one for each this many cells.
const CELLS_PER_CRAG: u64 = 250;

/// With probability `variety`, adds features to a room. Its corridors must already be drawn.
pub fn add_features(
    floor: &mut BitPlane,
    planned: &PlannedRoom,
    settings: &DungeonSettings,
    random: &mut Random,
) {
    if !random.draw_bool(settings.variety) {
        return;
    }
    let mut room =
        FeatureBuilder { floor, centre: Rect::square(planned.room.centre, settings.door_width()) };
    for area in planned.plots().map(|plot| plot.intersection(planned.room.bounds)) {
        if settings.band > 0 {
            let core = area.inset(settings.band - 1);
            (0..2 + area.area() / CELLS_PER_CRAG).for_each(|_| room.try_add_crag(core, random));
            continue;
        }
        let style = random.draw_below(4);
        if style != 0 && planned.second_plot.is_none() {
            room.try_cut_corners(area, random);
        }
        if style < 2 {
            room.try_add_pillars(area, random);
        }
    }
}

struct FeatureBuilder<'a> {
    floor: &'a mut BitPlane,
    /// Must stay floor. Its side is a door's width.
    centre: Rect,
}

impl FeatureBuilder<'_> {
    /// Whether `block` avoids the centre, and has floor as wide as a door on every side.
    fn has_space_for(&self, block: Rect) -> bool {
        block.intersection(self.centre).area() == 0
            && self.floor.is_uniform(block.expand(self.centre.width), true)
    }

    /// Adds an irregular block of wall at a random position in `area`, if it fits.
    fn try_add_crag(&mut self, area: Rect, random: &mut Random) {
        let [width_byte, height_byte, column_byte, row_byte] =
            random.draw_u32().to_le_bytes().map(u32::from);
        let max_size = (area.width.min(area.height) / 5).clamp(2, 6);
        let (width, height) = (2 + width_byte * max_size / 256, 2 + height_byte * max_size / 256);
        let inner = area.inset(self.centre.width + 1);
        if inner.width < width || inner.height < height {
            return;
        }
        let x = inner.x + random.draw_between(0, inner.width - width) as i32;
        let block = Rect::new(
            x,
            inner.y + random.draw_between(0, inner.height - height) as i32,
            width,
            height,
        );
        if !self.has_space_for(block) {
            return;
        }
        // Rows narrow away from the widest. All include one column, so they enclose no floor.
        let (shared_column, widest_row) = (column_byte * width / 256, row_byte * height / 256);
        let (mut left, mut right) = (0, 0);
        for row in (0..=widest_row).rev().chain(widest_row..height) {
            let [left_inset, right_inset] = [0; 2].map(|_| random.draw_below(2));
            (left, right) =
                if row == widest_row { (0, 0) } else { (left + left_inset, right + right_inset) };
            let (from, to) =
                (left.min(shared_column), width.saturating_sub(right).max(shared_column + 1));
            self.floor
                .fill(Rect::new(block.x + from as i32, block.y + row as i32, to - from, 1), false);
        }
    }

    /// Adds two rows of evenly spaced pillars along the room's longer axis, if all of them fit.
    fn try_add_pillars(&mut self, area: Rect, random: &mut Random) {
        let orient = |rect: Rect| if area.width >= area.height { rect } else { rect.transposed() };
        let (oriented_area, door_width) = (orient(area), self.centre.width);
        let side = 1 + u32::from(oriented_area.height >= 14) * random.draw_below(2);
        let aisle_width = door_width.max(oriented_area.height / 5).max(2);
        let rows = oriented_area.inset(aisle_width);
        if rows.height < 2 * side + door_width.max(2) {
            return;
        }
        let span = rows.width - side;
        let gap_count = (span / (side + door_width.max(random.draw_between(2, 4)))).max(1);
        // Offsets are mirrored about the middle, so that rounding keeps them symmetric.
        let offset = |gap: u32| {
            if 2 * gap <= gap_count {
                gap * span / gap_count
            } else {
                span - (gap_count - gap) * span / gap_count
            }
        };
        let pillars = (0..=gap_count)
            .filter(|gap| 2 * gap != gap_count || span.is_multiple_of(2))
            .flat_map(|gap| {
                [rows.y, rows.end().y - side as i32]
                    .map(|y| orient(Rect::square(Point::new(rows.x + offset(gap) as i32, y), side)))
            });
        if pillars.clone().all(|pillar| self.has_space_for(pillar)) {
            pillars.for_each(|pillar| self.floor.fill(pillar, false));
        }
    }

    /// Bevels or notches all four corners, unless a corridor enters at one of them.
    fn try_cut_corners(&mut self, area: Rect, random: &mut Random) {
        let short_side = area.width.min(area.height);
        let max_size = (short_side / 4).min((short_side - self.centre.width) / 2).min(16);
        if max_size == 0 {
            return;
        }
        let (size, bevel) =
            (random.draw_between(max_size.div_ceil(2), max_size), random.draw_below(3) != 0);
        let corners = |block: Rect, width: u32, height: u32| {
            let far = block.end() - Point::new(width as i32, height as i32);
            [(block.x, block.y), (far.x, block.y), (block.x, far.y), (far.x, far.y)]
                .map(|(x, y)| Rect::new(x, y, width, height))
        };
        let mut walls = corners(area.expand(1), size + 1, 1).into_iter().chain(corners(
            area.expand(1),
            1,
            size + 1,
        ));
        if !walls.all(|wall| self.floor.is_uniform(wall, false)) {
            return;
        }
        for row in 0..size {
            let cuts = corners(area, if bevel { size - row } else { size }, row + 1);
            cuts.into_iter().for_each(|cut| self.floor.fill(cut, false));
        }
    }
}
