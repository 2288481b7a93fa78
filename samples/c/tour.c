// The five core calls.
#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

static void check(TwStatus status) {
    if (status == TW_OK) return;
    fprintf(stderr, "%s\n", tw_last_error());
    exit(1);
}

int main(void) {
    // Create a generator.
    TwGenerator generator;
    check(tw_generator_new("cave", 7, &generator));

    // Build a level.
    TwMap map;
    check(tw_dungeon_build(generator, &map));

    // Step an automaton on it.
    TwRule rule;
    check(tw_rule_parse("B/S45678", &rule));
    check(tw_ca_step(map, &rule, 1));

    // Get a cell's autotile mask.
    uint8_t mask;
    check(tw_autotile_mask(map, 0, 0, TW_EDGE_WALL, &mask));

    // Query a world. Any coordinate is valid, and wraps.
    TwGenerator world_generator;
    TwWorld world;
    TwTile tile;
    check(tw_generator_new("world", 7, &world_generator));
    check(tw_world_open(world_generator, &world));
    check(tw_world_tile(world, -1, 5200, &tile));

    printf("mask %d, height %d\n", mask, tile.height);

    tw_world_free(world);
    tw_map_free(map);
    tw_generator_free(world_generator);
    tw_generator_free(generator);
    return 0;
}
