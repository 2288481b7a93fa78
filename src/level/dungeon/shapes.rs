//! Draws the shapes of rooms and corridors.

use crate::base::geometry::{Point, Rect};
use crate::base::random::Random;
use crate::grid::BitPlane;

/// Draws a cavern's core in `area`: elliptical lobes joined to a central ellipse.
pub fn draw_cavern(floor: &mut BitPlane, area: Rect, random: &mut Random) {
    let scale = |side: u32, percent: u32| (side * percent).div_ceil(100);
    let (hub, lobe_count) =
        (random.draw_between(35, 65), (2 + (area.width + area.height) / 12).min(9));
    let hub = area.centred(scale(area.width, hub), scale(area.height, hub));
    draw_ellipse(floor, hub);
    let (start_angle, size) = (random.draw_below(1024), (330 / (lobe_count + 3)).max(36));
    for lobe in 0..lobe_count {
        let [width_byte, height_byte, angle_jitter, bend] =
            random.draw_u32().to_le_bytes().map(u32::from);
        let width = scale(area.width, size * (176 + width_byte * 5 / 8) / 256);
        let height = scale(area.height, size * (176 + height_byte * 5 / 8) / 256);
        let direction =
            get_perimeter_point(start_angle + (lobe * 1024 + angle_jitter * 5 / 2) / lobe_count);
        // Many lobes on the perimeter would look rectangular, so they are inset, most at the
        // corners.
        let lobe_inset = direction.x.abs().min(direction.y.abs()) / 2 + (bend % 128) as i32 * 3 / 4;
        let radial_scale = 256 - lobe_inset * (lobe_count as i32 - 3).clamp(0, 5) / 5;
        let [x, y] = [direction.x, direction.y].map(|position| 128 + position * radial_scale / 256);
        let x = area.x + (area.width - width) as i32 * x / 256;
        let y = area.y + (area.height - height) as i32 * y / 256;
        let lobe = Rect::new(x, y, width, height);
        let overlaps = draw_ellipse(floor, lobe);
        if width.min(height) > 10 {
            let bridge_width = width.min(height) / 3;
            let [from, to] = [lobe, hub].map(|part| {
                area.clamp(part.centred(bridge_width, bridge_width).corner(), bridge_width)
            });
            draw_staircase_path(floor, from, to, bend < 128, bridge_width, random);
        } else if !overlaps {
            let [from, to] = [lobe, hub].map(|part| part.centred(1, 1).corner());
            draw_elbow(floor, from, to, bend < 128, 1);
        }
    }
}

/// A point on the perimeter of the square from -128 to 128. `step` has a period of 1024.
fn get_perimeter_point(step: u32) -> Point {
    let along = (step % 256) as i32 - 128;
    let (x, y) =
        [(along, -128), (128, along), (-along, 128), (-128, -along)][(step / 256 % 4) as usize];
    Point::new(x, y)
}

/// Draws the ellipse inscribed in `bounds`. Returns `true` only if it overlaps existing floor; a
/// large ellipse always returns `false`.
fn draw_ellipse(floor: &mut BitPlane, bounds: Rect) -> bool {
    let Rect { x, y, width, height } = bounds;
    let mask = ELLIPSE_MASKS.get(width as usize).and_then(|masks| masks.get(height as usize));
    if let Some(rows) = mask {
        return floor
            .draw_rows(bounds.corner(), rows[..height as usize].iter().map(|&row| row.into()));
    }
    for row in 0..height {
        let inset = get_ellipse_inset(width, height, row);
        floor.draw_rect(Rect::new(x + inset as i32, y + row as i32, width - 2 * inset, 1));
    }
    false
}

/// How many cells at each end of a row are outside an ellipse.
const fn get_ellipse_inset(width: u32, height: u32, row: u32) -> u32 {
    let (width, height) = (width as u64, height as u64);
    let row_offset = (2 * row as u64 + 1).abs_diff(height);
    // In tenths of a cell.
    let half_chord =
        (25 * width * width * (height * height - row_offset * row_offset)).isqrt() / height;
    let inset = (5 * width + 4 - half_chord) / 10;
    if 2 * inset > width { width as u32 / 2 } else { inset as u32 }
}

/// Row bit masks for each ellipse smaller than 16 x 16, indexed by width and height.
static ELLIPSE_MASKS: [[[u16; 16]; 16]; 16] = {
    let mut masks = [[[0; 16]; 16]; 16];
    let mut index = 0;
    while index < 16 * 16 * 16 {
        let (width, height, row) = (index / 256, index / 16 % 16, index % 16);
        if row < height {
            let inset = get_ellipse_inset(width, height, row);
            masks[width as usize][height as usize][row as usize] =
                (1 << (width - inset)) - (1 << inset);
        }
        index += 1;
    }
    masks
};

/// Draws the area that a square of `side` cells sweeps from `from` to `to`, along one axis.
fn draw_segment(floor: &mut BitPlane, from: Point, to: Point, side: u32) {
    floor.draw_rect(Rect::square(from, side).union(Rect::square(to, side)));
}

/// Draws an L-shaped corridor of width `side`. If `is_horizontal`, its first segment is east-west.
pub fn draw_elbow(floor: &mut BitPlane, from: Point, to: Point, is_horizontal: bool, side: u32) {
    let bend = if is_horizontal { Point::new(to.x, from.y) } else { Point::new(from.x, to.y) };
    draw_segment(floor, from, bend, side);
    draw_segment(floor, bend, to, side);
}

/// As [`draw_elbow`], but with many short segments of random length.
pub fn draw_staircase_path(
    floor: &mut BitPlane,
    mut position: Point,
    to: Point,
    mut is_horizontal: bool,
    side: u32,
    random: &mut Random,
) {
    while position != to {
        let remaining = to - position;
        let (forward, lateral) =
            if is_horizontal { (remaining.x, remaining.y) } else { (remaining.y, remaining.x) };
        let slope = forward.unsigned_abs() / (lateral.unsigned_abs() + 1);
        let run = (1 + random.draw_below(3 + 2 * slope) as i32).min(forward.abs());
        let run = if lateral == 0 { forward } else { run * forward.signum() };
        let next = position + if is_horizontal { Point::new(run, 0) } else { Point::new(0, run) };
        draw_segment(floor, position, next, side);
        (position, is_horizontal) = (next, !is_horizontal);
    }
}
