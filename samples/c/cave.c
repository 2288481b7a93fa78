// From a seed to a playable cave and its tile indices.
#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

enum { WIDTH = 64, HEIGHT = 24 };

static void check(TwStatus status) {
    if (status == TW_OK) return;
    fprintf(stderr, "%s\n", tw_last_error());
    exit(1);
}

int main(void) {
    TwGenerator generator;
    check(tw_generator_new("cave", 7, &generator));
    check(tw_generator_set(generator, "width", "64"));
    check(tw_generator_set(generator, "height", "24"));

    TwMap map;
    check(tw_dungeon_build(generator, &map));

    // One more automaton step. This rule only removes walls, so the cave stays connected.
    TwRule rule;
    check(tw_rule_parse("B/S45678", &rule));
    check(tw_ca_step(map, &rule, 1));

    // Tile indices for a 47-tile wall sheet in Godot's 12 x 4 order.
    TwTileset tileset;
    uint16_t tiles[WIDTH * HEIGHT];
    check(tw_tileset_from_order(TW_ORDER_GODOT, TW_TERRAIN_WALL, &tileset));
    check(tw_autotile_map(tileset, map, TW_EDGE_WALL, 0, NULL, tiles, WIDTH * HEIGHT));

    TwMapInfo info;
    check(tw_map_info(map, &info));
    printf("start (%d, %d), exit (%d, %d), first tile %d\n", info.start.x, info.start.y,
           info.exit.x, info.exit.y, tiles[0]);

    tw_tileset_free(tileset);
    tw_map_free(map);
    tw_generator_free(generator);
    return 0;
}
