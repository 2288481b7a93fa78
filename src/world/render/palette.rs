//! The colours in which a world is drawn.

use crate::base::error::Result;
use crate::world::sampling::math::saturate;
use crate::world::tile::{Biome, Layer, SEA_LEVEL, Surface, Tile};

type Color = [f32; 3];

const BIOMES: [Color; Biome::ALL.len()] = [
    [214.0, 224.0, 222.0],
    [143.0, 178.0, 92.0],
    [58.0, 122.0, 70.0],
    [86.0, 128.0, 104.0],
    [222.0, 196.0, 134.0],
    [112.0, 78.0, 72.0],
];
const SURFACES: [Color; Surface::ALL.len()] =
    [[176.0, 190.0, 132.0], [44.0, 92.0, 148.0], [62.0, 136.0, 204.0], [235.0, 50.0, 60.0]];
const SEA: [Color; 4] =
    [[92.0, 160.0, 192.0], [50.0, 108.0, 162.0], [34.0, 78.0, 134.0], [22.0, 52.0, 102.0]];
const ALTITUDE: [Color; 4] =
    [[84.0, 144.0, 88.0], [206.0, 200.0, 128.0], [150.0, 106.0, 76.0], [248.0, 246.0, 244.0]];
const TEMPERATURE: [Color; 3] = [[48.0, 84.0, 168.0], [244.0, 240.0, 200.0], [184.0, 36.0, 40.0]];
const MOISTURE: [Color; 3] = [[166.0, 116.0, 52.0], [240.0, 238.0, 220.0], [16.0, 104.0, 112.0]];
const CAVE_FLOOR: [Color; 2] = [[232.0, 208.0, 160.0], [150.0, 104.0, 76.0]];
const CAVE_WALL: Color = [36.0, 32.0, 38.0];
const BARE_ROCK: Color = [150.0, 140.0, 128.0];
const SNOW: Color = [226.0, 229.0, 234.0];
/// The height above sea level from which ground is drawn as bare rock.
const TREE_LINE: f32 = 70.0;

/// The brightness that one height unit between adjacent pixels adds, at `scale` tiles per pixel.
pub fn get_shading_factor(scale: f32) -> f32 {
    0.3 / scale.max(1.0).sqrt() / scale.max(1.0).sqrt().sqrt()
}

impl Layer {
    /// The unshaded colour in which a picture of this layer shows a tile: red, green, blue, alpha.
    pub fn get_color(self, tile: Tile) -> Result<[u8; 4]> {
        tile.check_fields().map(|()| get_tile_color(self, tile, 0.0))
    }
}

/// `light` is positive where the ground faces the top left.
pub fn get_tile_color(layer: Layer, tile: Tile, light: f32) -> [u8; 4] {
    let surface = Surface::ALL[usize::from(tile.surface)];
    let altitude = f32::from(tile.height - SEA_LEVEL);
    let apply_shading = |color: Color| color.map(|channel| channel * (1.0 + 0.3 * saturate(light)));
    let [red, green, blue] = match (layer, surface) {
        (Layer::Temperature, _) => {
            sample_gradient(&TEMPERATURE, f32::from(tile.temperature) / 255.0)
        }
        (Layer::Moisture, _) => sample_gradient(&MOISTURE, f32::from(tile.moisture) / 255.0),
        (_, Surface::Stair) | (Layer::Surface, _) => SURFACES[surface as usize],
        (Layer::Cave | Layer::CaveDepth, _) if tile.cave_depth == 0 => CAVE_WALL,
        (Layer::Cave, _) => CAVE_FLOOR[0],
        (Layer::CaveDepth, _) => {
            sample_gradient(&CAVE_FLOOR, (f32::from(tile.cave_depth) - 3.0) / 2.0)
        }
        (Layer::Terrain | Layer::Height, Surface::Sea) => {
            sample_gradient(&SEA, (-altitude / 130.0).max(0.0).sqrt())
        }
        (Layer::Height, _) => apply_shading(sample_gradient(&ALTITUDE, altitude / 140.0)),
        (_, Surface::Sea | Surface::River) => SURFACES[surface as usize],
        (Layer::Biome, _) => BIOMES[usize::from(tile.biome)],
        (Layer::Level, _) => sample_gradient(&ALTITUDE, f32::from(tile.level) / 10.0),
        (Layer::Terrain, _) => apply_shading(get_ground_color(tile, altitude)),
    };
    [red as u8, green as u8, blue as u8, u8::MAX]
}

/// High ground is bare rock, or snow unless it is warm.
fn get_ground_color(tile: Tile, altitude: f32) -> Color {
    let biome = BIOMES[usize::from(tile.biome)];
    if altitude <= TREE_LINE {
        return biome;
    }
    let bare = sample_gradient(&[biome, BARE_ROCK], (altitude - TREE_LINE) / 50.0);
    let snow_line = 84.0 + f32::from(tile.temperature) * 0.3;
    sample_gradient(&[bare, SNOW], (altitude - snow_line) / 14.0)
}

/// Interpolates evenly spaced `stops` at a `position` from 0 to 1.
fn sample_gradient(stops: &[Color], position: f32) -> Color {
    let position = position.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (position as u8).min(stops.len() as u8 - 2);
    let (from, to, weight) =
        (stops[usize::from(index)], stops[usize::from(index) + 1], position - f32::from(index));
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * weight)
}
