/* What a C program gets from the library, for the C# tests and benchmarks to compare with. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tilewright.h"

static const TwSheet sheet = {TW_ORDER_GODOT, TW_PALETTE_ROCK, TW_PALETTE_EARTH};
static TwGenerator generator;
static TwTileset tileset;
static TwMap map;
static TwWorld world;

static void check(TwStatus status) {
    if (status == TW_OK) return;
    fprintf(stderr, "reference.c: %s\n", tw_last_error());
    exit(EXIT_FAILURE);
}

/* Creates what the other functions work on. */
void reference_open(const char *preset, const char *seed) {
    uint32_t is_world;
    tw_generator_free(generator);
    tw_tileset_free(tileset);
    tw_map_free(map);
    tw_world_free(world);
    check(tw_generator_new(preset, 0, &generator));
    check(tw_generator_set(generator, "seed", seed));
    check(tw_sheet_tileset(&sheet, &tileset));
    check(tw_generator_is_world(generator, &is_world));
    check(is_world ? tw_world_open(generator, &world) : tw_dungeon_build(generator, &map));
}

/* Works on the caller's objects instead, since a call's time depends on where in memory they lie.
 */
void reference_share(TwGenerator a_generator, TwTileset a_tileset, TwMap a_map, TwWorld a_world) {
    generator = a_generator;
    tileset = a_tileset;
    map = a_map;
    world = a_world;
}

/* The CPU time of this thread, which other programs do not lengthen. */
double reference_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

/* Each of these repeats its call, so that a benchmark crosses into C once for a whole batch. */

void reference_nothing(int times) {
    while (times--) tw_abi_version();
}

void reference_build(int times) {
    while (times--) {
        TwMap built;
        check(tw_dungeon_build(generator, &built));
        check(tw_map_free(built));
    }
}

void reference_cells(uint8_t *cells, int count, int times) {
    while (times--) check(tw_map_read(map, cells, count));
}

void reference_tiles(uint16_t *tiles, int count, int times) {
    while (times--) check(tw_autotile_map(tileset, map, TW_EDGE_WALL, 5, NULL, tiles, count));
}

void reference_world(TwRect rect, TwTile *tiles, int count, int times) {
    while (times--) check(tw_world_read(world, &rect, tiles, count));
}

void reference_world_tiles(TwRect rect, uint16_t *tiles, int count, int times) {
    while (times--) {
        check(tw_autotile_world(tileset, world, TW_LAYER_SURFACE, 5, &rect, tiles, count));
    }
}

void reference_path(TwPoint from, TwPoint to, TwPoint *cells, int count, int times) {
    while (times--) check(tw_map_path(map, from.x, from.y, to.x, to.y, cells, count, NULL));
}

void reference_layout(int times) {
    enum { MOST = 2000 };
    static TwRoom rooms[MOST];
    static TwLink links[MOST];
    static TwTaggedPoint points[MOST];
    while (times--) {
        TwMap built;
        check(tw_dungeon_build(generator, &built));
        check(tw_map_rooms(built, rooms, MOST, NULL));
        check(tw_map_links(built, links, MOST, NULL));
        check(tw_map_points(built, points, MOST, NULL));
        check(tw_map_free(built));
    }
}

void reference_scattered_tiles(const TwPoint *positions, int count, int times) {
    TwTile tile;
    while (times--) {
        for (int i = 0; i < count; i++)
            check(tw_world_tile(world, positions[i].x, positions[i].y, &tile));
    }
}

void reference_edits(const TwPoint *positions, int count, int times) {
    while (times--) {
        for (int i = 0; i < count; i++) {
            check(tw_world_set_cave_depth(world, positions[i].x, positions[i].y, 3));
        }
    }
}

void reference_save(uint8_t *bytes, int count, int times) {
    while (times--) check(tw_world_save_edits(world, bytes, count, NULL));
}
