//! The named starting points for recipes.

use std::fmt;
use std::sync::Arc;

use once_cell::sync::OnceCell;
use serde_json::Value;

use super::messages::unknown_name_error;
use super::schema::Schema;
use super::settings::Settings;
use crate::base::error::{Result, ensure};
use crate::level::LevelGenerator;
use crate::level::cave::{Blobs, Cave, Mines};
use crate::level::dungeon::{Bsp, Isaac, RoomsAndMazes};
use crate::world;

static PRESETS: [Preset; 9] = [
    Preset::level::<Cave>("cave", "An open cave, smoothed from random rock or noise.", || {
        Arc::new(Cave::default())
    }),
    Preset::level::<Cave>(
        "roguebasin",
        "A winding cave with no wide halls, by RogueBasin's two-radius rule.",
        || Arc::new(Cave::roguebasin()),
    ),
    Preset::level::<Mines>(
        "mines",
        "NetHack's Gnomish Mines: ragged chambers joined by narrow tunnels.",
        || Arc::new(Mines::default()),
    ),
    Preset::level::<Blobs>("blobs", "Rounded chambers, grown from scattered points.", || {
        Arc::new(Blobs::default())
    }),
    Preset::level::<Isaac>(
        "isaac",
        "A branching floor plan as in The Binding of Isaac, with cave walls.",
        || Arc::new(Isaac::default()),
    ),
    Preset::level::<Bsp>(
        "bsp",
        "Rooms of many sizes that fill the map, joined with loops.",
        || Arc::new(Bsp::default()),
    ),
    Preset::level::<RoomsAndMazes>(
        "rooms_and_mazes",
        "Built rooms among winding corridors, after Bob Nystrom.",
        || Arc::new(RoomsAndMazes::default()),
    ),
    Preset::world("world", "A world of 41,600 x 20,800 tiles that wraps both ways.", || {
        Arc::new(world::Settings::default())
    }),
    Preset::world("world_small", "A world of 4,096 x 2,048 tiles that wraps both ways.", || {
        Arc::new(world::Settings::small())
    }),
];

type DefaultsFactory = fn() -> Arc<dyn Settings>;
type LevelCast = fn(&dyn Settings) -> &dyn LevelGenerator;

/// A generator with a name and default settings.
pub struct Preset {
    name: &'static str,
    help: &'static str,
    defaults: DefaultsFactory,
    pub(super) as_level: Option<LevelCast>,
    /// The settings' JSON Schema and its parsed form, derived on first use.
    schema: OnceCell<(Value, Schema)>,
}

impl fmt::Debug for Preset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Preset {
    const fn level<L: LevelGenerator + Settings>(
        name: &'static str,
        help: &'static str,
        defaults: DefaultsFactory,
    ) -> Self {
        let as_level: LevelCast =
            |settings| settings.downcast::<L>().expect("a preset's defaults are its own type");
        Self { name, help, defaults, as_level: Some(as_level), schema: OnceCell::new() }
    }

    const fn world(name: &'static str, help: &'static str, defaults: DefaultsFactory) -> Self {
        Self { name, help, defaults, as_level: None, schema: OnceCell::new() }
    }

    /// Every preset.
    pub fn all() -> &'static [Self] {
        &PRESETS
    }

    /// The preset with this name, ignoring case.
    pub fn named(name: &str) -> Result<&'static Self> {
        PRESETS
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| unknown_name_error("preset", "", name, PRESETS.iter().map(Self::name)))
    }

    /// The name that recipes use.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line that describes its output.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// Whether it builds a bounded level, as opposed to opening a world.
    pub fn is_level(&self) -> bool {
        self.as_level.is_some()
    }

    /// The JSON Schema of the settings alone, in the form that
    /// [`derive_schema`](super::derive_schema) writes.
    pub fn settings_schema(&self) -> &Value {
        &self.get_schemas().0
    }

    pub(super) fn get_parsed_schema(&self) -> &Schema {
        &self.get_schemas().1
    }

    fn get_schemas(&self) -> &(Value, Schema) {
        self.schema.get_or_init(|| {
            let json = self.create_defaults().derive_schema();
            let parsed = Schema::parse(&json).expect("every preset's schema is supported");
            (json, parsed)
        })
    }

    /// Rejects a dotted `key` that begins with a setting of other presets only, and names them.
    pub(super) fn check_key(&self, key: &str) -> Result<()> {
        let name = key.split('.').next().unwrap_or_default();
        let has_setting = |preset: &&Self| preset.get_parsed_schema().has_setting(name);
        if has_setting(&self) {
            return Ok(());
        }
        let owners = Vec::from_iter(PRESETS.iter().filter(has_setting).map(Self::name)).join(", ");
        ensure!(
            owners.is_empty(),
            Recipe,
            "`{name}` is not a setting of {self:?}; these presets have it: {owners}"
        );
        Ok(())
    }

    pub(super) fn create_defaults(&self) -> Arc<dyn Settings> {
        (self.defaults)()
    }
}
