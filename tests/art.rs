//! The starter art fits together.

use tilewright::Rect;
use tilewright::art::{Palette, Rgba, Sheet, SheetTile};
use tilewright::autotile::{FLOOR, Order, Terrains, WALL};

fn extract_tile_pixels(sheet: &Sheet, pixels: &[Rgba], index: u16) -> Vec<Rgba> {
    let points = sheet.tile_rect(index).points();
    points.map(|at| pixels[at.y as usize * sheet.width() as usize + at.x as usize]).collect()
}

#[test]
fn every_order_has_a_distinct_opaque_tile_for_each_mask() {
    for (order, palette) in Order::ALL.into_iter().cycle().zip(Palette::ALL) {
        let sheet = Sheet::new(order, palette, Some(palette.usual_ground()));
        assert!([FLOOR, WALL].iter().all(|&terrain| sheet.tileset().missing(terrain).is_empty()));
        let pixels = sheet.pixels();
        let draw = |tile: SheetTile| (extract_tile_pixels(&sheet, &pixels, tile.index), tile.mask);
        let mut tiles: Vec<_> = sheet.tiles().into_iter().map(draw).collect();
        assert!(tiles.iter().flat_map(|tile| &tile.0).all(|pixel| pixel[3] == 255));
        tiles.sort();
        assert!(
            tiles.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[0].1 == pair[1].1),
            "{}",
            sheet.name()
        );
    }
}

/// A seam would show as the bare inside of a terrain touching the outside, with no edge between.
#[test]
fn an_edge_runs_unbroken_from_tile_to_tile() {
    let noise =
        |at: u32| u8::from(!xxhash_rust::xxh64::xxh64(&at.to_le_bytes(), 0).is_multiple_of(3));
    let ids: Vec<u8> = (0..40 * 40).map(noise).collect();
    let terrains = Terrains::new(&ids, 40, 40).unwrap();
    for order in [Order::Godot, Order::DualGrid] {
        for palette in [Palette::Rock, Palette::Brick, Palette::Grass, Palette::Water] {
            let sheet = Sheet::new(order, palette, None);
            let (pixels, tiles) = (
                sheet.pixels(),
                sheet.tileset().to_tiles(&terrains, 0, terrains.bounds()).unwrap(),
            );
            let pixel = |x: i32, y: i32| {
                let tile = tiles[(y / 16 * 40 + x / 16) as usize];
                let from = sheet.tile_rect(tile);
                let at = (from.y + y % 16) as usize * sheet.width() as usize
                    + (from.x + x % 16) as usize;
                pixels.get(at).copied().unwrap_or_default()
            };
            for at in Rect::new(1, 1, 638, 638)
                .points()
                .filter(|at| pixel(at.x, at.y) == palette.colour())
            {
                let enclosed = [(0, 1), (1, 0), (0, -1), (-1, 0)]
                    .iter()
                    .all(|(dx, dy)| pixel(at.x + dx, at.y + dy)[3] == 255);
                assert!(enclosed, "{} at {at:?}", sheet.name());
            }
        }
    }
}
