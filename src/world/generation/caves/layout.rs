//! The layout of a cave: four branches from the entrance, with two halls on each.
//!
//! Every stroke starts on an earlier one, so all the floor is connected.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::base::random::Random;
use crate::world::sampling::math::fast_max;
use crate::world::sampling::stroke::{MIN_STROKE_RADIUS, Stroke};

/// The number of halls in one cave.
pub const HALLS: usize = 8;
/// The number of strokes from the entrance to the end of a branch.
const BRANCH_STEPS: usize = 16;
/// The number of strokes that radiate from the centre of a hall.
const LOBE_COUNT: usize = 7;

/// Positions are measured from the entrance.
pub struct CaveLayout {
    pub strokes: Vec<Stroke>,
    /// Each hall's centre, and the radius of the circle that is all floor.
    pub halls: Vec<([f32; 2], f32)>,
}

struct LayoutBuilder<'a> {
    random: &'a mut Random,
    layout: CaveLayout,
    /// The mean radius of a passage.
    passage_radius: f32,
}

impl CaveLayout {
    /// No floor is farther than `max_radius` from the entrance.
    pub fn generate(random: &mut Random, max_radius: f32) -> Self {
        let layout = Self { strokes: Vec::new(), halls: Vec::new() };
        let mut builder =
            LayoutBuilder { random, layout, passage_radius: (max_radius * 0.02).clamp(1.0, 2.2) };
        // Wide enough to lie under all the stairs.
        builder.add_chamber([0.0; 2], fast_max(max_radius * 0.045, 2.5));
        let first = builder.draw_between(0.0, TAU);
        for branch in 0..HALLS / 2 {
            let heading = first + branch as f32 * FRAC_PI_2 + builder.draw_between(-0.3, 0.3);
            builder.add_branch(heading, max_radius);
        }
        builder.layout
    }
}

impl LayoutBuilder<'_> {
    fn draw_between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.random.draw_below(1 << 16) as f32 / 65_536.0)
    }

    fn add_branch(&mut self, heading: f32, max_radius: f32) {
        // Allows for the largest hall, and for rounding its centre.
        let length = (max_radius - 1.0 - 1.9 * fast_max(max_radius * 0.077, 1.0))
            * self.draw_between(0.78, 1.0);
        let path = self.add_passage([0.0; 2], heading, length, BRANCH_STEPS);
        let fork = path[BRANCH_STEPS * 3 / 8 + self.random.draw_below(3) as usize];
        let side = if self.random.draw_bool(0.5) { 1.0 } else { -1.0 };
        let turn = side * self.draw_between(0.8, 1.3);
        let side_path = self.add_passage(fork, heading + turn, max_radius * 0.22, 4);
        for (centre, size) in [(side_path[4], 0.06), (path[BRANCH_STEPS], 0.07)] {
            let centre = centre.map(f32::round);
            let radius = fast_max(max_radius * size * self.draw_between(0.75, 1.1), 1.0);
            self.add_chamber(centre, radius);
            self.layout.halls.push((centre, radius));
        }
    }

    /// Adds a passage that oscillates about `heading`. Returns its vertices.
    fn add_passage(
        &mut self,
        from: [f32; 2],
        heading: f32,
        length: f32,
        steps: usize,
    ) -> Vec<[f32; 2]> {
        let (mut points, mut phase) = (vec![from], self.draw_between(0.0, TAU));
        for index in 0..steps {
            phase += self.draw_between(0.2, 1.4);
            let angle = heading + 0.7 * libm::sinf(phase);
            let to = move_point(points[index], angle, length / steps as f32);
            let radius =
                fast_max(self.passage_radius * self.draw_between(0.75, 1.25), MIN_STROKE_RADIUS);
            self.layout.strokes.push(Stroke { from: points[index], to, radius });
            points.push(to);
        }
        points
    }

    /// Adds a disc with lobes, which extend at most 1.9 radii from its centre.
    fn add_chamber(&mut self, centre: [f32; 2], radius: f32) {
        self.layout.strokes.push(Stroke { from: centre, to: centre, radius });
        for lobe in 0..LOBE_COUNT {
            let angle = (lobe as f32 + self.draw_between(0.0, 1.0)) * (TAU / LOBE_COUNT as f32);
            let to = move_point(centre, angle, radius * self.draw_between(0.4, 1.15));
            let radius = fast_max(radius * self.draw_between(0.45, 0.75), MIN_STROKE_RADIUS);
            self.layout.strokes.push(Stroke { from: centre, to, radius });
        }
    }
}

fn move_point([x, y]: [f32; 2], angle: f32, length: f32) -> [f32; 2] {
    let (sine, cosine) = libm::sincosf(angle);
    [x + cosine * length, y + sine * length]
}
