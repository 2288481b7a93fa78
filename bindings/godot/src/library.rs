//! What belongs to no object: constants, presets, sheet orders and the latest error.

use tilewright::art::Theme;
use tilewright::autotile::Order;
use tilewright::recipe::Preset;

use crate::error::LAST_MESSAGE;
use crate::painting::release_cells;
use crate::prelude::*;
use crate::records::TilewrightThemeSheet;

/// Tilewright's constants, and what belongs to no one object.
///
/// Start with [TilewrightGenerator], or with a [TilewrightLevel] or [TilewrightWorldView] node.
/// A call that fails changes nothing, pushes an error that names the cause, and returns an error
/// code, `null` or an empty value.
#[derive(GodotClass)]
#[class(tool, no_init, base = Object)]
pub struct Tilewright;

include!("generated/constants.rs");

#[godot_api(secondary)]
impl Tilewright {
    /// The message of this thread's latest error, or an empty string.
    #[func]
    fn get_last_error() -> String {
        LAST_MESSAGE.with_borrow(String::clone)
    }

    /// The version of the addon.
    #[func]
    fn get_version() -> GString {
        env!("CARGO_PKG_VERSION").into()
    }

    /// The names that [method TilewrightGenerator.from_preset] takes.
    #[func]
    fn get_presets() -> PackedStringArray {
        Preset::all().iter().map(|preset| preset.name().into()).collect()
    }

    /// The JSON Schema of a preset's recipes, with each setting's type, range, default and help.
    /// With no preset, that of all recipes.
    #[func]
    fn get_recipe_schema(#[opt(default = "")] preset: GString) -> CallResult<GString> {
        let schema = match preset.to_string().as_str() {
            "" => Preset::schema_of_all(),
            name => Preset::named(name)?.schema(),
        };
        Ok(GString::from(&schema.to_string()))
    }

    /// The `scheme`, `slot_count`, `columns` and `first_tile` of an `ORDER_` constant.
    #[func]
    fn get_order_info(order: i64) -> CallResult<VarDictionary> {
        let order = parse_enum(&Order::ALL, order, "order")?;
        Ok(vdict! {
            "scheme" => order.scheme() as i64,
            "slot_count" => order.slots().len() as i64,
            "columns" => order.columns(),
            "first_tile" => order.first_tile(),
        })
    }

    /// The mask of each slot of an `ORDER_` constant, or [constant NONE] for one that is not used.
    #[func]
    fn get_order_masks(order: i64) -> CallResult<PackedInt32Array> {
        let slots = parse_enum(&Order::ALL, order, "order")?.slots();
        Ok(slots.into_iter().map(|mask| to_index_or_none(mask) as i32).collect())
    }

    /// The sheets of starter art that draw a `THEME_` constant.
    #[func]
    fn get_theme_sheets(theme: i64) -> CallResult<Array<Gd<TilewrightThemeSheet>>> {
        let sheets = parse_enum(&Theme::ALL, theme, "theme")?.list_sheets();
        Ok(sheets.into_iter().map(TilewrightThemeSheet::wrap).collect())
    }

    /// Empties a layer, which then no longer follows the maps and grids that have painted it.
    #[func]
    fn clear_layer(layer: TileMapLayer) -> CallResult<()> {
        let mut layer = layer.into_object()?;
        release_cells(layer.instance_id(), None);
        layer.call("clear", &[]);
        Ok(())
    }

    /// Cancels every [TilewrightJob], and waits for their threads. Quitting does this too.
    #[func]
    fn stop_jobs() {
        tilewright::runtime::job::stop_all();
    }
}
