//! Starter art themes
//!
//! A theme lists the sheets of starter art that draw a level, or one layer of a world.

use libc::size_t;

use super::aliases::TwFlag;
use super::art::{TW_PALETTE_NONE, TwPalette};
use super::boundary::{parse_enum, write_output_list};
use super::status::{TwStatus, catch_errors};
use crate::art::{Theme, ThemeSheet};

/// A set of starter art sheets.
pub type TwArtTheme = u32;

/// Theme: a level of rock on earth.
pub const TW_THEME_CAVE: TwArtTheme = 0;
/// Theme: a level of brick on flagstone.
pub const TW_THEME_DUNGEON: TwArtTheme = 1;
/// Theme: a level of forest on grass.
pub const TW_THEME_FOREST: TwArtTheme = 2;
/// Theme: a level of water on sand.
pub const TW_THEME_ISLANDS: TwArtTheme = 3;
/// Theme: a level of lava on ash.
pub const TW_THEME_VOLCANO: TwArtTheme = 4;
/// Theme: a world's TW_LAYER_BIOME.
pub const TW_THEME_WORLD_BIOMES: TwArtTheme = 5;
/// Theme: a world's TW_LAYER_SURFACE, to lie over its biomes.
pub const TW_THEME_WORLD_SURFACES: TwArtTheme = 6;
/// Theme: a world's TW_LAYER_CAVE.
pub const TW_THEME_WORLD_CAVES: TwArtTheme = 7;

/// One sheet of a theme, and the terrains that it draws.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwThemeSheet {
    /// The terrain id that `palette` draws.
    pub terrain: u32,
    /// The terrain's material.
    pub palette: TwPalette,
    /// The material under the terrain.
    pub ground: TwPalette,
    /// The terrain id that this sheet's plain ground draws, or -1.
    pub ground_terrain: i32,
    /// The terrain to pass to tw_tileset_join() as `other`, or -1.
    pub joined_terrain: i32,
    /// Whether `palette` is a wall.
    pub is_solid: TwFlag,
    /// Whether `palette` is water or lava.
    pub is_liquid: TwFlag,
}

impl From<ThemeSheet> for TwThemeSheet {
    fn from(sheet: ThemeSheet) -> Self {
        Self {
            terrain: sheet.terrain.into(),
            palette: sheet.palette as u32,
            ground: sheet.ground.map_or(TW_PALETTE_NONE, |ground| ground as u32),
            ground_terrain: sheet.ground_terrain.map_or(-1, i32::from),
            joined_terrain: sheet.joined_terrain.map_or(-1, i32::from),
            is_solid: sheet.palette.is_solid().into(),
            is_liquid: sheet.palette.is_liquid().into(),
        }
    }
}

/// Lists the sheets of a theme.
///
/// - `theme`: the theme.
/// - `sheets`: at most 5 sheets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_theme_list_sheets(
    theme: TwArtTheme,
    sheets: *mut TwThemeSheet,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let list = parse_enum(&Theme::ALL, theme, "theme")?.list_sheets();
        // SAFETY: the module's contract.
        unsafe { write_output_list(&list, sheets, count, total, "sheets") }
    })
}
