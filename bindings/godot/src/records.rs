//! The classes that only hold values. Those that mirror a C struct are generated.

use tilewright::world::Tile;

use crate::map::TilewrightMap;
use crate::prelude::*;
use crate::world::parse_layer;

/// Makes `print` show a record's fields.
macro_rules! impl_to_string {
    ($($class:ident),+) => {$(
        #[godot_api]
        impl IRefCounted for $class {
            fn to_string(&self) -> GString {
                GString::from(&format!("{self:?}"))
            }
        }
    )+};
}

include!("generated/records.rs");

impl_to_string!(TilewrightTaggedPoint, TilewrightStage, TilewrightSheetTile);

/// A position for one of the game's objects, from the `points` setting or a prefab's marker.
#[derive(GodotClass, Debug)]
#[class(tool, no_init)]
pub struct TilewrightTaggedPoint {
    /// The top-left cell of an agent as wide as the clearance.
    #[var(no_set)]
    pub position: Vector2i,
    /// What it is for.
    #[var(no_set)]
    pub tag: GString,
    /// The index of the room that contains it, or -1 in a cave.
    #[var(no_set)]
    pub room: i64,
}

/// A snapshot of a build after one of its steps.
#[derive(GodotClass, Debug)]
#[class(tool, no_init)]
pub struct TilewrightStage {
    /// The step's short name.
    #[var(no_set)]
    pub name: GString,
    /// One line on what the step does.
    #[var(no_set)]
    pub help: GString,
    /// The cells after the step.
    #[var(no_set)]
    pub map: Gd<TilewrightMap>,
}

/// What one tile of a [TilewrightSheet] is for.
#[derive(GodotClass, Debug)]
#[class(tool, no_init)]
pub struct TilewrightSheetTile {
    /// Its column and row in the sheet.
    #[var(no_set)]
    pub atlas_coords: Vector2i,
    /// The terrain's mask, or -1 for plain ground.
    #[var(no_set)]
    pub mask: i64,
    /// Its relative probability among the tiles for the same mask.
    #[var(no_set)]
    pub weight: f32,
}

impl TilewrightTile {
    pub fn to_tile(&self) -> Result<Tile> {
        let range_error =
            |_| argument_error(format!("`height` is {}, which exceeds 16 bits", self.height));
        Ok(Tile {
            height: self.height.try_into().map_err(range_error)?,
            level: self.level as i8,
            surface: narrow(self.surface, "surface")?,
            biome: narrow(self.biome, "biome")?,
            temperature: narrow(self.temperature, "temperature")?,
            moisture: narrow(self.moisture, "moisture")?,
            cave_depth: self.cave_depth as u8,
        })
    }
}

#[godot_api]
impl TilewrightTile {
    /// Its unshaded colour in [method TilewrightWorld.get_picture], for a legend.
    #[func]
    fn get_color(&self, #[opt(default = 0)] world_layer: i64) -> CallResult<Color> {
        let [red, green, blue, alpha] = parse_layer(world_layer)?.get_color(self.to_tile()?)?;
        Ok(Color::from_rgba8(red, green, blue, alpha))
    }
}
