// Reads a recipe, shows what an error says, and prints the level and the recipe to store.
#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

static int report_error(void) {
    fprintf(stderr, "%s\n", tw_last_error());
    return 1;
}

int main(void) {
    // A seed may be any text. At a clearance of 2, an agent of 2 x 2 cells can reach the exit.
    const char *recipe = "{\"preset\": \"mines\", \"seed\": \"gnome\", \"clearance\": 2}";
    TwGenerator generator;
    if (tw_generator_from_json(recipe, &generator)) return report_error();

    // A failed call changes nothing, and its message names the cause.
    if (tw_generator_set(generator, "hieght", "30")) puts(tw_last_error());

    TwMap map;
    TwMapInfo info;
    if (tw_dungeon_build(generator, &map) || tw_map_info(map, &info)) return report_error();
    size_t count = (size_t)info.width * info.height;
    uint8_t *cells = malloc(count);
    if (tw_map_read(map, cells, count)) return report_error();
    for (size_t cell = 0; cell < count; cell++) {
        putchar(cells[cell] & TW_CELL_WALL ? '#' : '.');
        if ((cell + 1) % info.width == 0) putchar('\n');
    }

    // Ask for the size of the text first, then for the text.
    size_t size;
    if (tw_generator_to_json(generator, NULL, 0, &size)) return report_error();
    char *json = malloc(size);
    if (tw_generator_to_json(generator, json, size, NULL)) return report_error();
    puts(json);

    free(json);
    free(cells);
    tw_map_free(map);
    tw_generator_free(generator);
    return 0;
}
