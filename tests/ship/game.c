/* Prints the cave with seed 7. It is compiled both as C and as C++. */

#include "check.h"

int main(void) {
    static uint8_t cells[1 << 16];
    TwGenerator generator;
    TwMap map;
    TwMapInfo info;
    CHECK_OK(tw_generator_new("cave", 7, &generator));
    CHECK_OK(tw_dungeon_build(generator, &map));
    CHECK_OK(tw_map_info(map, &info));
    CHECK_OK(tw_map_read(map, cells, COUNT(cells)));
    for (uint32_t index = 0; index < info.width * info.height; index++) {
        putchar(cells[index] & TW_CELL_WALL ? '#' : '.');
        if ((index + 1) % info.width == 0) putchar('\n');
    }
    return 0;
}
