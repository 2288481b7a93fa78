//! Arithmetic on a plane that wraps.

use tilewright::world::Torus;

use crate::prelude::*;

/// A plane that wraps both ways, measured in any unit: tiles or pixels.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightTorus {
    pub torus: Torus,
}

fn to_array(Vector2 { x, y }: Vector2) -> [f64; 2] {
    [x.into(), y.into()]
}

fn to_vector2([x, y]: [f64; 2]) -> Vector2 {
    Vector2::new(x as real, y as real)
}

#[godot_api]
impl TilewrightTorus {
    /// Creates a torus, whose sides must be above zero and at most 1e150.
    #[func]
    fn create(size: Vector2) -> CallResult<Gd<Self>> {
        Ok(Gd::from_object(Self { torus: Torus::new(size.x.into(), size.y.into())? }))
    }

    /// The same position, with each coordinate from 0 up to, but not including, the size.
    #[func]
    fn wrap(&self, point: Vector2) -> Vector2 {
        // Rounding to Godot's floats can reach the size itself, which a second wrap takes to 0.
        let rounded = to_vector2(self.torus.wrap(to_array(point)));
        to_vector2(self.torus.wrap(to_array(rounded)))
    }

    /// The shortest step from one point to another.
    #[func]
    fn difference(&self, from: Vector2, to: Vector2) -> Vector2 {
        to_vector2(self.torus.difference(to_array(from), to_array(to)))
    }

    /// The length of the shortest step from one point to another.
    #[func]
    fn distance(&self, from: Vector2, to: Vector2) -> f64 {
        self.torus.distance(to_array(from), to_array(to))
    }

    /// The copy of a point that is nearest to a viewer: where that camera should draw it.
    #[func]
    fn nearest(&self, point: Vector2, viewer: Vector2) -> Vector2 {
        to_vector2(self.torus.nearest(to_array(point), to_array(viewer)))
    }
}
