/* When memory runs out, a call returns TW_ERROR_MEMORY and the library goes on working. First each
 * large allocation of some requests fails in turn; then huge ones run under a real memory limit. */

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { LARGE_BYTES = 1 << 20, MEMORY_LIMIT = 96 << 20, SIDE = 3000, AREA = SIDE * SIDE };

static const char *const LARGE_RECIPES[] = {
    "{'preset':'cave','width':3000,'height':3000,'stages':true,'passes':[{'steps':2}]}",
    "{'preset':'cave','width':3000,'height':3000,'wrap':true,'clearance':2,'points':[{}]}",
    "{'preset':'cave','width':700,'height':700,'passes':[],'wall_fraction':0.7,'min_area':1}",
    "{'preset':'mines','width':3000,'height':3000}",
    "{'preset':'blobs','width':3000,'height':3000}",
    "{'preset':'isaac','rooms':600,'room_size':90,'locks':5}",
    "{'preset':'bsp','width':3000,'height':3000,'room_size':80}",
    "{'preset':'rooms_and_mazes','width':1200,'height':1200,'rooms':50}",
};

static const char *const HUGE_RECIPES[] = {
    "{'preset':'cave','width':16384,'height':16384}",
    "{'preset':'cave','width':16384,'height':16384,'fill':'perlin','wavelength':4}",
    "{'preset':'roguebasin','width':16384,'height':16384}",
    "{'preset':'mines','width':16384,'height':16384}",
    "{'preset':'blobs','width':16384,'height':16384}",
    "{'preset':'isaac','width':16384,'height':16384}",
    "{'preset':'bsp','width':16384,'height':16384,'room_size':256}",
    "{'preset':'rooms_and_mazes','width':16384,'height':16384,'rooms':50}",
};

/* These grow by many small allocations. */
static const char *const MANY_ROOMS[] = {
    "{'preset':'bsp','width':1000,'height':1000,'room_size':3,'min_room_size':3,'band':0}",
    "{'preset':'rooms_and_mazes','width':1000,'height':1000,'room_size':3}",
};

/* These replace glibc's allocator, in the library too. */
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
static int failure_countdown;

static int should_fail(size_t bytes) { return bytes >= LARGE_BYTES && --failure_countdown == 0; }

void *malloc(size_t bytes) { return should_fail(bytes) ? NULL : __libc_malloc(bytes); }

void *calloc(size_t count, size_t size) {
    return should_fail(count * size) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *old, size_t bytes) {
    return should_fail(bytes) ? NULL : __libc_realloc(old, bytes);
}

static TwGenerator create_generator(const char *recipe) {
    char json[256] = {0};
    for (size_t index = 0; recipe[index]; index++)
        json[index] = recipe[index] == '\'' ? '"' : recipe[index];
    TwGenerator generator;
    CHECK_OK(tw_generator_from_json(json, &generator));
    return generator;
}

static TwStatus build_level(const char *recipe) {
    TwMap map;
    TwStatus status = tw_dungeon_build(create_generator(recipe), &map);
    return status ? status : tw_map_free(map);
}

static TwStatus step_and_autotile_map(const char *unused) {
    (void)unused;
    uint8_t *cells = __libc_calloc(AREA, sizeof *cells);
    uint16_t *tiles = __libc_calloc(AREA, sizeof *tiles);
    TwRule rule = {.birth = 0x1e0, .survive = 0x1f0, .alive = 1, .edge = TW_EDGE_WRAP};
    TwRule in_place = {.birth = 0x1e0, .survive = 0x1f0, .order = TW_STEP_IN_PLACE};
    TwMap map;
    TwTileset tileset;
    CHECK_OK(tw_tileset_from_order(TW_ORDER_GODOT, TW_TERRAIN_WALL, &tileset));
    TwStatus status = tw_map_from_cells(cells, SIDE, SIDE, &map);
    if (!status) status = tw_ca_step(map, &rule, 2);
    if (!status) status = tw_ca_step(map, &in_place, 1);
    if (!status) status = tw_ca_step_wide(map, &rule, 3, 1);
    if (!status) status = tw_autotile_map(tileset, map, TW_EDGE_WRAP, 0, NULL, tiles, AREA);
    return status;
}

/* Fills a cache that is larger than the memory limit, which must not stop reads. */
static TwStatus fill_world_cache(const char *recipe) {
    TwWorld world;
    TwStatus status = tw_world_open(create_generator(recipe), &world);
    for (TwRect rect = {0, 8000, 512, 512}; !status && rect.x < 40000; rect.x += 512)
        status = tw_world_prefetch(world, &rect);
    return status ? status : tw_world_free(world);
}

/* Edits a world until an edit fails. */
static TwStatus edit_until_failure(const char *recipe) {
    TwWorld world;
    CHECK_OK(tw_world_open(create_generator(recipe), &world));
    TwStatus status = TW_OK;
    for (int32_t index = 0; !status; index++)
        status = tw_world_set_cave_depth(world, index % 4096, index / 4096, 1);
    CHECK_OK(tw_world_free(world));
    return status;
}

typedef TwStatus Request(const char *recipe);

/* Runs a request in a new process, and returns whether it ran out of memory. */
static int runs_out_of_memory(Request *request, const char *recipe, int failing_allocation,
                              rlim_t memory_limit) {
    if (fork() == 0) {
        if (memory_limit)
            CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){memory_limit, memory_limit}) == 0);
        failure_countdown = failing_allocation;
        TwStatus status = request(recipe);
        if (status != TW_ERROR_MEMORY) CHECK_OK(status);
        failure_countdown = 0;
        CHECK_OK(build_level("{'preset':'cave'}"));
        _exit(status ? 2 : 0);
    }
    int wait_status;
    CHECK(wait(&wait_status) > 0);
    if (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) != 1)
        return WEXITSTATUS(wait_status) == 2;
    fprintf(stderr, "failed with allocation %d failing and a memory limit of %lu: %s\n",
            failing_allocation, memory_limit, recipe);
    exit(1);
}

static void fail_each_allocation(Request *request, const char *recipe) {
    int failing_allocation = 1;
    /* Later allocations are mostly earlier ones again, and take longer to reach. */
    while (runs_out_of_memory(request, recipe, failing_allocation, 0))
        failing_allocation += 1 + failing_allocation / 24;
    CHECK(failing_allocation > 1);
}

int main(void) {
    for (size_t index = 0; index < COUNT(LARGE_RECIPES); index++)
        fail_each_allocation(build_level, LARGE_RECIPES[index]);
    fail_each_allocation(step_and_autotile_map, "a map from cells");
    for (size_t index = 0; index < COUNT(HUGE_RECIPES); index++)
        CHECK(runs_out_of_memory(build_level, HUGE_RECIPES[index], 0, MEMORY_LIMIT));
    for (size_t index = 0; index < COUNT(MANY_ROOMS); index++)
        for (rlim_t memory_limit = MEMORY_LIMIT / 8; memory_limit <= MEMORY_LIMIT * 2;
             memory_limit += MEMORY_LIMIT / 16)
            runs_out_of_memory(build_level, MANY_ROOMS[index], 0, memory_limit);
    runs_out_of_memory(fill_world_cache, "{'preset':'world','cache_megabytes':2048}", 0,
                       MEMORY_LIMIT);
    CHECK(runs_out_of_memory(edit_until_failure, "{'preset':'world'}", 0, MEMORY_LIMIT));
    puts("every allocation failure was reported as an error");
    return 0;
}
