// Walks east across the world's seam, and shows that the terrain is continuous there.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilewright.h"

enum { VIEW_WIDTH = 72, VIEW_HEIGHT = 20, VIEW_TILES = VIEW_WIDTH * VIEW_HEIGHT };

static void check(TwStatus status) {
    if (status == TW_OK) return;
    fprintf(stderr, "%s\n", tw_last_error());
    exit(1);
}

// The first row in which a river crosses the seam.
static int32_t find_river_row(TwWorld world, TwWorldInfo info) {
    for (int32_t y = 0; y < (int32_t)info.height; y++) {
        TwTile tile;
        check(tw_world_tile(world, 0, y, &tile));
        if (tile.surface == TW_SURFACE_RIVER) return y;
    }
    return info.start.y;
}

static void print_view(TwWorld world, TwRect view) {
    uint8_t terrain[VIEW_TILES];
    check(tw_world_read_layer(world, &view, TW_LAYER_TERRAIN, terrain, VIEW_TILES));
    for (int index = 0; index < VIEW_TILES; index++) {
        putchar("*.T%:^~=>"[terrain[index]]);
        if (index % VIEW_WIDTH == VIEW_WIDTH - 1) putchar('\n');
    }
}

int main(void) {
    TwGenerator generator;
    TwWorld world;
    TwWorldInfo info;
    check(tw_generator_new("world_small", 7, &generator));
    check(tw_world_open(generator, &world));
    check(tw_world_info(world, &info));
    int32_t y = find_river_row(world, info);

    // The player's x just keeps growing. Every call wraps it.
    TwVector size = {info.width, info.height}, camp = {2, y};
    for (int32_t x = (int32_t)info.width - 2; x < (int32_t)info.width + 2; x++) {
        TwTile tile;
        TwVector player = {x, y}, nearest_camp;
        check(tw_world_tile(world, x, y, &tile));
        check(tw_torus_nearest(&size, &camp, &player, &nearest_camp));
        printf("x %d: height %d, camp drawn at x %.0f\n", x, tile.height, nearest_camp.x);
    }

    // A view over the seam is the same from either side of it.
    TwRect west = {-VIEW_WIDTH / 2, y - VIEW_HEIGHT / 2, VIEW_WIDTH, VIEW_HEIGHT}, east = west;
    east.x += (int32_t)info.width;
    static TwTile from_west[VIEW_TILES], from_east[VIEW_TILES];
    check(tw_world_read(world, &west, from_west, VIEW_TILES));
    check(tw_world_read(world, &east, from_east, VIEW_TILES));
    int differs = memcmp(from_west, from_east, sizeof from_west) != 0;
    printf("%*s\n", VIEW_WIDTH / 2 + 6, "v seam");
    print_view(world, east);

    tw_world_free(world);
    tw_generator_free(generator);
    return differs;
}
