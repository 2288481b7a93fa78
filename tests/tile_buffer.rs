//! Tile buffers, terrain buffers and art themes, through the C API.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "the tests call the C API")]

use std::ptr::null;

use rand::{Rng, SeedableRng, rngs::StdRng};
use tilewright::art::{Palette, Theme};
use tilewright::capi::*;
use tilewright::world::{Biome, Surface};

const EMPTY_TILE: u16 = 999;

fn create_tileset(order: u32, terrain: u32) -> TwTileset {
    let mut tileset = TwTileset::default();
    assert_eq!(unsafe { tw_tileset_from_order(order, terrain, &mut tileset) }, TW_OK);
    tileset
}

/// A mock engine layer, which fails if it is told to set a tile that it already shows.
struct Layer {
    buffer: TwTileBuffer,
    tiles: Vec<u16>,
}

impl Layer {
    fn new(rect: TwRect) -> Self {
        let mut buffer = TwTileBuffer::default();
        assert_eq!(unsafe { tw_tile_buffer_new(&rect, EMPTY_TILE.into(), &mut buffer) }, TW_OK);
        Self { buffer, tiles: vec![EMPTY_TILE; (rect.width * rect.height) as usize] }
    }

    fn apply_changes(&mut self) {
        let (mut changes, mut pending, mut taken) = ([TwTileChange::default(); 37], 0, 1);
        assert_eq!(unsafe { tw_tile_buffer_count_changes(self.buffer, &mut pending) }, TW_OK);
        while taken > 0 {
            let status = unsafe {
                tw_tile_buffer_take_changes(self.buffer, changes.as_mut_ptr(), 37, &mut taken)
            };
            assert_eq!((status, taken), (TW_OK, pending.min(37)));
            pending -= taken;
            for &TwTileChange { cell_index, tile } in &changes[..taken as usize] {
                assert_ne!(
                    std::mem::replace(&mut self.tiles[cell_index as usize], tile as u16),
                    tile as u16
                );
            }
        }
    }

    /// Checks the layer against the tiles that `read` writes.
    fn check(&mut self, read: impl FnOnce(*mut u16, usize) -> TwStatus) {
        self.apply_changes();
        let mut expected = vec![0; self.tiles.len()];
        assert_eq!(read(expected.as_mut_ptr(), expected.len()), TW_OK);
        expected.iter_mut().filter(|tile| **tile == TW_NO_TILE).for_each(|tile| *tile = EMPTY_TILE);
        assert_eq!(self.tiles, expected);
    }
}

#[test]
fn after_each_edit_the_changes_give_the_tiles_of_a_full_redraw() {
    let mut random = StdRng::seed_from_u64(1);
    for case in 0..60 {
        let tileset = create_tileset([TW_ORDER_GODOT, TW_ORDER_DUAL_GRID][case % 2], 1);
        let (width, height) = (random.gen_range(1..150), random.gen_range(1..9));
        let bounds = TwRect { x: -3, y: 2, width, height };
        let outside = [0, TW_OUTSIDE_NEAREST, TW_OUTSIDE_WRAP][case % 3];
        let grid = TwTerrainGrid { bounds, outside, period_x: 0, period_y: 0 };
        let shifted = TwRect { x: random.gen_range(-9..9), y: random.gen_range(0..4), ..bounds };
        let rect = if case % 5 < 3 { bounds } else { shifted };
        let mut ids: Vec<u8> = (0..width * height).map(|_| random.gen_range(0..2)).collect();
        let (mut layer, mut stored) = (Layer::new(rect), TwTerrainBuffer::default());
        unsafe {
            assert_eq!(tw_terrain_buffer_new(&grid, ids.as_ptr(), ids.len(), &mut stored), TW_OK);
            assert_eq!(
                tw_tile_buffer_draw_terrains(layer.buffer, tileset, stored, 7, null()),
                TW_OK
            );
            for _ in 0..30 {
                layer.check(|tiles, count| {
                    tw_autotile_grid(tileset, ids.as_ptr(), &grid, 7, &rect, tiles, count)
                });
                layer.check(|tiles, count| {
                    tw_terrain_buffer_read_tiles(stored, tileset, 7, &rect, tiles, count)
                });
                let index = random.gen_range(0..width * height);
                let (x, y) = ((index % width) as i32 - 3, (index / width) as i32 + 2);
                ids[index as usize] ^= 1;
                assert_eq!(
                    tw_terrain_buffer_set_cell(stored, x, y, ids[index as usize].into()),
                    TW_OK
                );
                let changed = TwRect { x, y, width: 1, height: 1 };
                assert_eq!(
                    tw_tile_buffer_draw_terrains(layer.buffer, tileset, stored, 7, &changed),
                    TW_OK
                );
            }
            let (mut copy, mut terrain) = (vec![9; ids.len()], 9);
            assert_eq!(
                tw_terrain_buffer_read_terrains(stored, copy.as_mut_ptr(), copy.len()),
                TW_OK
            );
            assert_eq!(copy, ids);
            assert_eq!(
                (tw_terrain_buffer_get_cell(stored, -3, 2, &mut terrain), terrain),
                (TW_OK, ids[0])
            );
            assert_eq!(tw_terrain_buffer_get_cell(stored, -4, 2, &mut terrain), TW_ERROR_ARGUMENT);
            assert_eq!(
                tw_terrain_buffer_new(&grid, ids.as_ptr(), ids.len() - 1, &mut stored),
                TW_ERROR_BUFFER
            );
            assert_eq!(
                (tw_terrain_buffer_free(stored), tw_tile_buffer_free(layer.buffer)),
                (TW_OK, TW_OK)
            );
        }
    }
}

#[test]
fn a_layer_that_already_shows_a_map_needs_no_change() {
    let (tileset, rect) =
        (create_tileset(TW_ORDER_GODOT, 1), TwRect { x: 0, y: 0, width: 80, height: 50 });
    let (mut generator, mut map, mut max_tile) = Default::default();
    let mut layer = Layer::new(rect);
    unsafe {
        assert_eq!((tw_tileset_get_max_tile(tileset, &mut max_tile), max_tile), (TW_OK, 47));
        assert_eq!(tw_generator_new(c"cave".as_ptr(), 7, &mut generator), TW_OK);
        assert_eq!(tw_dungeon_build(generator, &mut map), TW_OK);
        let read =
            |tiles, count| tw_autotile_map(tileset, map, TW_EDGE_WALL, 7, null(), tiles, count);
        let mut shown = vec![0; 4000];
        assert_eq!(read(shown.as_mut_ptr(), 4000), TW_OK);
        assert_eq!(tw_tile_buffer_reset_tiles(layer.buffer, shown.as_ptr(), 3999), TW_ERROR_BUFFER);
        assert_eq!(tw_tile_buffer_reset_tiles(layer.buffer, shown.as_ptr(), 4000), TW_OK);
        layer.tiles =
            shown.iter().map(|&tile| if tile == TW_NO_TILE { EMPTY_TILE } else { tile }).collect();
        assert_eq!(
            tw_tile_buffer_draw_map(layer.buffer, tileset, map, TW_EDGE_WALL, 7, null()),
            TW_OK
        );
        layer.check(read);
    }
}

#[test]
fn a_world_edit_is_redrawn_in_another_period() {
    let (tileset, rect) =
        (create_tileset(TW_ORDER_GODOT, 1), TwRect { x: -8, y: 2040, width: 16, height: 16 });
    let (mut generator, mut world, mut layer) =
        (Default::default(), Default::default(), Layer::new(rect));
    let changed = TwRect { x: 4095, y: 0, width: 1, height: 1 };
    unsafe {
        assert_eq!(tw_generator_new(c"world_small".as_ptr(), 7, &mut generator), TW_OK);
        assert_eq!(tw_world_open(generator, &mut world), TW_OK);
        assert_eq!(
            tw_tile_buffer_draw_world(layer.buffer, tileset, world, TW_LAYER_CAVE, 7, null()),
            TW_OK
        );
        assert_eq!(tw_world_set_cave_depth(world, 4095, 0, 3), TW_OK);
        assert_eq!(
            tw_tile_buffer_draw_world(layer.buffer, tileset, world, TW_LAYER_CAVE, 7, &changed),
            TW_OK
        );
        layer.check(|tiles, count| {
            tw_autotile_world(tileset, world, TW_LAYER_CAVE, 7, &rect, tiles, count)
        });
    }
    assert_ne!(layer.tiles[8 * 16 + 7], EMPTY_TILE);
}

#[test]
fn world_themes_use_the_ids_of_their_layers() {
    let list_palettes = |theme: Theme| {
        let sheets = theme.list_sheets().into_iter();
        let pairs = sheets
            .flat_map(|it| [Some((it.terrain, it.palette)), it.ground_terrain.zip(it.ground)]);
        pairs.flatten().collect::<Vec<_>>()
    };
    let biomes = [
        (Biome::Tundra, Palette::Snow),
        (Biome::Grassland, Palette::Grass),
        (Biome::Forest, Palette::Forest),
        (Biome::Swamp, Palette::Swamp),
        (Biome::Desert, Palette::Sand),
        (Biome::Volcano, Palette::Ash),
    ];
    assert_eq!(list_palettes(Theme::WorldBiomes), biomes.map(|(id, palette)| (id as u8, palette)));
    let surfaces = [
        (Surface::Sea, Palette::Water),
        (Surface::River, Palette::Water),
        (Surface::Stair, Palette::Flagstone),
    ];
    assert_eq!(
        list_palettes(Theme::WorldSurfaces),
        surfaces.map(|(id, palette)| (id as u8, palette))
    );

    let (mut sheet, mut total) = (TwThemeSheet::default(), 0);
    assert_eq!(
        unsafe { tw_theme_list_sheets(TW_THEME_WORLD_CAVES, &mut sheet, 1, &mut total) },
        TW_OK
    );
    assert_eq!(
        (sheet.terrain, sheet.palette, sheet.ground_terrain, sheet.is_solid),
        (0, TW_PALETTE_ROCK, 1, 1)
    );
    assert_eq!(unsafe { tw_theme_list_sheets(8, &mut sheet, 1, &mut total) }, TW_ERROR_ARGUMENT);
}
