// Prints, in hexadecimal, what the C API gives for a preset and a seed: a level's cells, masks and
// distances, or a world's tiles across the seam.

#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

static void check(TwStatus status) {
    if (status != TW_OK) {
        fprintf(stderr, "%s\n", tw_last_error());
        exit(1);
    }
}

static void print(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        printf("%02x", ((const uint8_t *)data)[i]);
    }
}

static void print_level(TwMap map) {
    TwMapInfo info;
    check(tw_map_info(map, &info));
    size_t area = (size_t)info.width * info.height;
    void *buffer = malloc(area * sizeof(int32_t));
    check(tw_map_read(map, buffer, area));
    print(buffer, area);
    check(tw_autotile_masks(map, TW_EDGE_FLOOR, buffer, area));
    print(buffer, area);
    check(tw_map_distance_layer(map, buffer, area));
    print(buffer, area * sizeof(int32_t));
    print(&info, sizeof info);
    free(buffer);
}

static void print_world(TwGenerator generator) {
    static TwTile tiles[64 * 64];
    TwWorld world;
    TwWorldInfo info;
    check(tw_world_open(generator, &world));
    check(tw_world_info(world, &info));
    check(tw_world_read(world, &(TwRect){-32, info.start.y, 64, 64}, tiles, 64 * 64));
    print(tiles, sizeof tiles);
    print(&info, sizeof info);
}

int main(int count, char **arguments) {
    TwGenerator generator;
    TwMap map;
    if (count != 3) {
        return 2;
    }
    check(tw_generator_new(arguments[1], (uint64_t)strtoll(arguments[2], NULL, 10), &generator));
    if (tw_dungeon_build(generator, &map) == TW_OK) {
        print_level(map);
    } else {
        print_world(generator);
    }
    return 0;
}
