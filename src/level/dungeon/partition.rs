//! Binary space partition into an exact number of parts, on a lattice of any pitch.

use super::settings::{DungeonSettings, MAX_ROOMS};
use crate::base::error::{Result, ensure};
use crate::base::geometry::Rect;
use crate::base::random::Random;
use crate::grid::{CancellationToken, MAX_SIDE};
use crate::level::steps::automaton_pass::Pass;

/// The room count if neither `rooms` nor the map size is set.
const DEFAULT_ROOM_COUNT: u32 = 16;

/// A map's size and room count, with automatic (0) settings resolved.
pub struct LayoutSize {
    /// The width and height in cells.
    pub cells: [u32; 2],
    /// The width and height in lattice steps, without the top and left border.
    pub lattice_size: [u32; 2],
    /// The minimum width and height of a part in lattice steps, including its right and bottom
    /// wall.
    pub min_part_size: [u32; 2],
    /// The number of rooms, secret ones included.
    parts: u32,
    /// The number of rooms that are not secret.
    pub room_count: u32,
}

impl LayoutSize {
    /// `unit` is the lattice pitch, and `typical` is the typical side of a part, both in cells.
    pub fn new(settings: &DungeonSettings, unit: u32, typical: u32) -> Result<Self> {
        settings.check_prefabs()?;
        ensure!(settings.rooms != 1, Recipe, "`rooms` is 1, but the start and the exit need 2");
        let min_part_size = settings.min_plot_size().map(|side| (side + 1).div_ceil(unit));
        let typical = min_part_size
            .map(|min_part_size| typical.div_ceil(unit).max(min_part_size + min_part_size / 4));
        let (given_size, limit) = ([settings.width, settings.height], (MAX_SIDE - 1) / unit);
        let mut lattice_size = given_size.map(|side| side.saturating_sub(1) / unit);
        let get_capacity = |lattice_size: [u32; 2]| {
            (lattice_size[0] / min_part_size[0]) * (lattice_size[1] / min_part_size[1])
        };
        let special_count = settings.treasure_rooms + settings.shop_rooms;
        // A level that has to grow also gets one normal room for every two special ones.
        let fit_special_rooms =
            |count: u32| if count < 2 + special_count { 2 + special_count * 3 / 2 } else { count };
        let rooms = match settings.rooms {
            0 if given_size.contains(&0) => {
                fit_special_rooms(DEFAULT_ROOM_COUNT.max(2 * settings.locks))
            }
            0 => fit_special_rooms(
                (lattice_size[0] * lattice_size[1] / (typical[0] * typical[1]))
                    .max(4.max(2 * settings.locks)),
            )
            .min(get_capacity(lattice_size).saturating_sub(settings.secret_rooms))
            .clamp(2, MAX_ROOMS),
            rooms => rooms,
        };
        let parts = rooms + settings.secret_rooms;
        if given_size == [0, 0] {
            // Three columns to two rows.
            lattice_size[0] = ((parts * 150).isqrt() * typical[0] / 10).max(typical[0]).min(limit);
        }
        if let Some(free_axis) = [1, 0].into_iter().find(|&axis| given_size[axis] == 0) {
            let (fixed_length, other) = (lattice_size[1 - free_axis].max(1), 1 - free_axis);
            let by_area = u64::from(parts) * u64::from(typical[0] * typical[1])
                / u64::from(fixed_length.max(typical[other]));
            let by_count = parts.div_ceil((fixed_length / min_part_size[other]).max(1))
                * min_part_size[free_axis];
            lattice_size[free_axis] =
                by_area.max(by_count.max(typical[free_axis]).into()).min(limit.into()) as u32;
        }
        if get_capacity(lattice_size) < parts {
            return Err(settings.capacity_error(
                rooms,
                get_capacity(lattice_size).saturating_sub(settings.secret_rooms),
            ));
        }
        let cells = [0, 1].map(|axis| {
            if given_size[axis] == 0 { lattice_size[axis] * unit + 1 } else { given_size[axis] }
        });
        let layout_size = Self { cells, lattice_size, min_part_size, parts, room_count: rooms };
        settings.check_layout(rooms, layout_size.area())?;
        settings.check_special_rooms(rooms)?;
        Ok(layout_size)
    }

    /// [`DungeonSettings::check_contents`] for a map of exactly this size.
    pub fn check_contents(
        &self,
        settings: &DungeonSettings,
        cancellation: CancellationToken,
    ) -> Result<u64> {
        if settings.band > 0 {
            Pass::check_stages(&settings.passes, self.area(), &settings.common)?;
        }
        settings.check_contents(self.room_count, self.cells, cancellation)
    }

    pub fn area(&self) -> u64 {
        u64::from(self.cells[0]) * u64::from(self.cells[1])
    }

    /// Splits the lattice into its parts. The parts west and north of a part precede it.
    pub fn partition(&self, random: &mut Random) -> Vec<Rect> {
        let [width, height] = self.lattice_size;
        // If space allows, no part is much narrower than the average.
        let preferred_min_size = self
            .min_part_size
            .map(|min_part_size| min_part_size.max((width * height / self.parts).isqrt() * 2 / 3));
        let min_part_size =
            if (width / preferred_min_size[0]) * (height / preferred_min_size[1]) >= self.parts {
                preferred_min_size
            } else {
                self.min_part_size
            };
        let mut parts = Vec::with_capacity(self.parts as usize);
        let mut stack = Vec::with_capacity(32);
        stack.push((Rect::new(0, 0, width, height), self.parts));
        while let Some((block, count)) = stack.pop() {
            if count == 1 {
                parts.push(block);
                continue;
            }
            let [columns, rows] = [block.width / min_part_size[0], block.height / min_part_size[1]];
            let is_wide = block.width * random.draw_between(85, 118) >= block.height * 100;
            let [first, second] = if rows < 2 || is_wide && columns >= 2 {
                split_block(block, count, min_part_size[0], rows, random)
            } else {
                let halves =
                    split_block(block.transposed(), count, min_part_size[1], columns, random);
                halves.map(|(half, count)| (half.transposed(), count))
            };
            stack.extend([second, first]);
        }
        parts
    }
}

/// Splits `block` into a left and a right rectangle, and divides `count` parts between them. A part
/// is at least `min_part_size` wide, and `rows` parts fit in the block's height.
fn split_block(
    block: Rect,
    count: u32,
    min_part_size: u32,
    rows: u32,
    random: &mut Random,
) -> [(Rect, u32); 2] {
    let left_count = ((count * random.draw_between(30, 70) + 50) / 100).clamp(1, count - 1);
    // Jitter falls with `count`, so that room density stays uniform at large scales.
    let jitter = block.width / (count + 3);
    let split_offset = (block.width * left_count / count + random.draw_between(0, 2 * jitter))
        .saturating_sub(jitter);
    let mut split_offset = split_offset.clamp(min_part_size, block.width - min_part_size);
    let get_capacity = |width: u32| width / min_part_size * rows;
    if get_capacity(split_offset) + get_capacity(block.width - split_offset) < count {
        split_offset -= split_offset % min_part_size;
    }
    let left_count = left_count
        .min(get_capacity(split_offset))
        .max(count.saturating_sub(get_capacity(block.width - split_offset)));
    let right =
        Rect { x: block.x + split_offset as i32, width: block.width - split_offset, ..block };
    [(Rect { width: split_offset, ..block }, left_count), (right, count - left_count)]
}
