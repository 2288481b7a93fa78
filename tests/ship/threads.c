/* Threads create, read, cancel and free the same objects at once. Each call must either give the
 * correct result or report a stale handle. The argument is the number of calls per thread. */

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "check.h"

enum { THREAD_COUNT = 6, SIDE = 48, AREA = SIDE * SIDE, TIMEOUT_SECONDS = 300 };

static const TwRect ACROSS_THE_SEAMS = {-SIDE / 2, -SIDE / 2, SIDE, SIDE};
static const TwRect BOUNDS = {0, 0, SIDE, SIDE};
static const TwRule IDENTITY = {.birth = 0, .survive = 0x1ff, .alive = TW_CELL_WALL};

/* The ids of the shared objects. Any thread may replace and free one at any time. */
static atomic_uint generator_id, map_id, tileset_id, world_id, build_id, prefetch_id;
static atomic_uint correct_results, stale_handles;

static TwGenerator world_recipe;
static uint8_t expected_cells[AREA];
static uint16_t expected_tiles[AREA];
static TwTile expected_world[AREA];
static int call_count;

static int check_live(TwStatus status) {
    if (status == TW_ERROR_HANDLE) {
        stale_handles++;
        return 0;
    }
    CHECK_OK(status);
    return 1;
}

static void assert_equal(const void *actual, const void *expected, size_t bytes) {
    CHECK(memcmp(actual, expected, bytes) == 0);
    correct_results++;
}

static void replace_generator(void) {
    TwGenerator generator;
    CHECK_OK(tw_generator_new("cave", 7, &generator));
    CHECK_OK(tw_generator_set(generator, "width", "48"));
    CHECK_OK(tw_generator_set(generator, "height", "48"));
    check_live(tw_generator_free((TwGenerator){atomic_exchange(&generator_id, generator.id)}));
}

static void publish_map(TwMap map) {
    check_live(tw_map_free((TwMap){atomic_exchange(&map_id, map.id)}));
}

static void replace_map(void) {
    TwMap map;
    if (check_live(tw_dungeon_build((TwGenerator){generator_id}, &map))) publish_map(map);
}

static void replace_tileset(void) {
    TwTileset tileset;
    CHECK_OK(tw_tileset_from_order(TW_ORDER_GODOT, TW_TERRAIN_WALL, &tileset));
    check_live(tw_tileset_free((TwTileset){atomic_exchange(&tileset_id, tileset.id)}));
}

static void replace_world(void) {
    TwWorld world;
    CHECK_OK(tw_world_open(world_recipe, &world));
    check_live(tw_world_free((TwWorld){atomic_exchange(&world_id, world.id)}));
}

static void start_jobs(void) {
    TwJob job;
    if (check_live(tw_job_build((TwGenerator){generator_id}, &job)))
        check_live(tw_job_free((TwJob){atomic_exchange(&build_id, job.id)}));
    if (check_live(tw_job_prefetch((TwWorld){world_id}, &ACROSS_THE_SEAMS, &job)))
        check_live(tw_job_free((TwJob){atomic_exchange(&prefetch_id, job.id)}));
}

static void cancel_jobs(void) {
    check_live(tw_job_cancel((TwJob){build_id}));
    check_live(tw_job_cancel((TwJob){prefetch_id}));
}

static void stop_jobs(void) { CHECK_OK(tw_jobs_stop()); }

static void finish_jobs(void) {
    TwJob build = {build_id};
    TwMap map;
    TwStatus status = tw_job_wait((TwJob){prefetch_id});
    if (status != TW_ERROR_CANCELLED) check_live(status);
    status = tw_job_wait(build);
    if (status == TW_ERROR_CANCELLED || !check_live(status)) return;
    status = tw_job_take_map(build, &map);
    int taken_by_another = status == TW_ERROR_ARGUMENT;
    if (!taken_by_another && check_live(status)) publish_map(map);
}

/* Each of these writes to its object, and leaves it as it was. */
static void write_same_values(void) {
    check_live(tw_generator_set((TwGenerator){generator_id}, "width", "48"));
    check_live(tw_ca_step((TwMap){map_id}, &IDENTITY, 2));
    check_live(tw_tileset_set_empty((TwTileset){tileset_id}, TW_NO_TILE));
    check_live(tw_world_set_tile((TwWorld){world_id}, 0, 0, &expected_world[AREA / 2 + SIDE / 2]));
}

static void clear_edits(void) { check_live(tw_world_clear_edits((TwWorld){world_id})); }

static TwStatus autotile_map(uint16_t *tiles) {
    TwTileset tileset = {tileset_id};
    return tw_autotile_map(tileset, (TwMap){map_id}, TW_EDGE_WALL, 7, &BOUNDS, tiles, AREA);
}

static void read_map(void) {
    uint8_t cells[AREA];
    uint16_t tiles[AREA];
    if (check_live(tw_map_read((TwMap){map_id}, cells, AREA)))
        assert_equal(cells, expected_cells, sizeof cells);
    if (check_live(autotile_map(tiles))) assert_equal(tiles, expected_tiles, sizeof tiles);
}

static void read_world(void) {
    TwTile tiles[AREA];
    TwWorld world = {world_id};
    if (check_live(tw_world_tile(world, ACROSS_THE_SEAMS.x, ACROSS_THE_SEAMS.y, tiles)))
        assert_equal(tiles, expected_world, sizeof *tiles);
    if (check_live(tw_world_read(world, &ACROSS_THE_SEAMS, tiles, AREA)))
        assert_equal(tiles, expected_world, sizeof tiles);
}

static void *run_thread(void *thread_index) {
    static void (*const actions[])(void) = {
        replace_generator, replace_map, replace_tileset, replace_world, start_jobs,
        start_jobs,        cancel_jobs, stop_jobs,       finish_jobs,   write_same_values,
        write_same_values, clear_edits, read_map,        read_map,      read_world,
        read_world,        read_world,
    };
    unsigned seed = (unsigned)(size_t)thread_index;
    for (int call_index = 0; call_index < call_count; call_index++)
        actions[(size_t)rand_r(&seed) % COUNT(actions)]();
    return NULL;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    call_count = atoi(argv[1]);
    alarm(TIMEOUT_SECONDS);

    CHECK_OK(tw_generator_new("world_small", 7, &world_recipe));
    replace_generator();
    replace_map();
    replace_tileset();
    replace_world();
    CHECK_OK(tw_map_read((TwMap){map_id}, expected_cells, AREA));
    CHECK_OK(autotile_map(expected_tiles));
    CHECK_OK(tw_world_read((TwWorld){world_id}, &ACROSS_THE_SEAMS, expected_world, AREA));

    pthread_t threads[THREAD_COUNT];
    for (size_t index = 0; index < THREAD_COUNT; index++)
        CHECK(pthread_create(&threads[index], NULL, run_thread, (void *)index) == 0);
    for (size_t index = 0; index < THREAD_COUNT; index++)
        CHECK(pthread_join(threads[index], NULL) == 0);

    check_live(tw_job_free((TwJob){build_id}));
    check_live(tw_job_free((TwJob){prefetch_id}));
    CHECK_OK(tw_jobs_stop());
    CHECK_OK(tw_world_free((TwWorld){world_id}));
    CHECK_OK(tw_tileset_free((TwTileset){tileset_id}));
    CHECK_OK(tw_map_free((TwMap){map_id}));
    CHECK_OK(tw_generator_free((TwGenerator){generator_id}));
    CHECK_OK(tw_generator_free(world_recipe));
    printf("%u correct results, %u stale handles\n", correct_results, stale_handles);
    CHECK(correct_results > (unsigned)call_count);
    return 0;
}
