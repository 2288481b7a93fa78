// A dungeon with a locked door and some bats: its rooms, doors, keys, points and paths.
#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

enum { CAPACITY = 64 };

static void check(TwStatus status) {
    if (status == TW_OK) return;
    fprintf(stderr, "%s\n", tw_last_error());
    exit(1);
}

int main(void) {
    TwGenerator generator;
    check(tw_generator_new("isaac", 7, &generator));
    check(tw_generator_set(generator, "rooms", "10"));
    check(tw_generator_set(generator, "locks", "1"));
    check(tw_generator_set(generator, "points",
                           "[{\"tag\": \"bat\", \"count\": 5, \"roles\": [\"normal\"]}]"));
    TwMap map;
    check(tw_dungeon_build(generator, &map));

    TwRoom rooms[CAPACITY];
    TwLink links[CAPACITY];
    TwKey keys[CAPACITY];
    size_t count;
    check(tw_map_rooms(map, rooms, CAPACITY, NULL));
    check(tw_map_links(map, links, CAPACITY, NULL));
    check(tw_map_keys(map, keys, CAPACITY, &count));
    TwMapInfo info;
    check(tw_map_info(map, &info));
    for (size_t i = 0; i < count; i++) {
        TwLink lock = links[keys[i].link];
        printf("the key in room %u opens the door at (%d, %d), to depth %u\n", keys[i].room,
               lock.door.x, lock.door.y, rooms[lock.to].depth);
        check(tw_map_fill(map, &lock.door, TW_CELL_PERMANENT_WALL));
    }

    // With the door closed, there is a path to the key and none to the exit.
    TwPoint player = info.start, key = keys[0].position;
    check(tw_map_path(map, player.x, player.y, key.x, key.y, NULL, 0, &count));
    printf("the path to the key has %zu cells\n", count);
    check(tw_map_path(map, player.x, player.y, info.exit.x, info.exit.y, NULL, 0, &count));
    printf("the path to the exit has %zu cells\n", count);

    // The player takes the key. One distance layer then gives every bat's distance to them.
    player = key;
    check(tw_map_fill(map, &links[keys[0].link].door, TW_CELL_FLOOR));
    size_t cell_count = (size_t)info.width * info.height;
    int32_t *distances = malloc(cell_count * sizeof *distances);
    check(tw_map_distance_layer_from(map, player.x, player.y, distances, cell_count));

    TwTaggedPoint points[CAPACITY];
    check(tw_map_points(map, points, CAPACITY, &count));
    for (size_t i = 0; i < count; i++) {
        char tag[CAPACITY];
        check(tw_map_tag(map, points[i].tag, tag, sizeof tag, NULL));
        TwPoint cell = points[i].position;
        printf("a %s in room %d, %d steps from the player\n", tag, points[i].room,
               distances[cell.y * (int32_t)info.width + cell.x]);
    }

    free(distances);
    tw_map_free(map);
    tw_generator_free(generator);
    return 0;
}
