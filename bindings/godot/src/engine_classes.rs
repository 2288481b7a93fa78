//! The engine classes that the slim build of the `godot` crate has no bindings for.
//!
//! They are called by name, and still show their own types to scripts and in the help.

use godot::classes::ClassDb;
use godot::meta::conv::ByValue;
use godot::meta::error::ConvertError;
use godot::meta::shape::{ClassHeritage, GodotShape};
use godot::meta::{ClassId, GodotConvert};

use crate::prelude::*;

macro_rules! engine_class {
    ($class:ident: $base:ident) => {
        /// An object of the engine class with this name, or null.
        #[derive(Clone, Debug)]
        pub struct $class(pub Option<Gd<$base>>);

        impl GodotConvert for $class {
            type Via = Option<Gd<$base>>;

            fn godot_shape() -> GodotShape {
                let class_id = ClassId::new_dynamic(stringify!($class));
                GodotShape::Class { class_id, heritage: ClassHeritage::Other, is_nullable: true }
            }
        }

        impl FromGodot for $class {
            fn try_from_godot(object: Self::Via) -> Result<Self, ConvertError> {
                Ok(Self(object))
            }
        }

        impl ToGodot for $class {
            type Pass = ByValue;

            fn to_godot(&self) -> Self::Via {
                self.0.clone()
            }
        }
    };
}

engine_class!(TileMapLayer: Object);
engine_class!(TileSet: Resource);
engine_class!(Image: Resource);

fn check_class(object: Option<Gd<Object>>, class: &str, name: &str) -> Result<Gd<Object>> {
    let object = require(object, name)?;
    let actual = object.get_class();
    if !ClassDb::singleton().is_parent_class(&StringName::from(&actual), class) {
        return Err(argument_error(format!("`{name}` is a {actual}, but must be a {class}")));
    }
    Ok(object)
}

impl TileMapLayer {
    pub fn into_object(self) -> Result<Gd<Object>> {
        check_class(self.0, "TileMapLayer", "layer")
    }
}

impl TileSet {
    pub fn into_object(self) -> Result<Gd<Object>> {
        check_class(self.0.map(Gd::upcast), "TileSet", "tile_set")
    }

    /// Each source, with its id.
    pub fn get_sources(tile_set: &mut Gd<Object>) -> Vec<(i64, Gd<Object>)> {
        let count: i64 = tile_set.call("get_source_count", &[]).to();
        let get_source = |index: i64| {
            let id: i64 = tile_set.call("get_source_id", vslice![index]).to();
            (id, tile_set.call("get_source", vslice![id]).to())
        };
        (0..count).map(get_source).collect()
    }

    pub fn from_layer(layer: &Gd<Object>) -> Result<Gd<Object>> {
        let null_error = |_| argument_error("`layer` has no TileSet: set its `tile_set` first");
        layer.get("tile_set").try_to().map_err(null_error)
    }
}

impl Image {
    const FORMAT_RGBA8: i32 = 5;

    pub fn from_rgba(width: u32, height: u32, bytes: &PackedByteArray) -> Self {
        let mut image: Gd<Resource> = ClassDb::singleton().instantiate("Image").to();
        image.call("set_data", vslice![width, height, false, Self::FORMAT_RGBA8, *bytes]);
        Self(Some(image))
    }
}
