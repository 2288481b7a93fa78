/* Loads the library that is the first argument, uses it and unloads it, 100 times, as an editor
 * does. */

#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define load_library(path) ((void *)LoadLibraryA(path))
#define find_symbol(library, name) ((void *)GetProcAddress(library, name))
#define unload_library(library) FreeLibrary(library)
#define is_loaded(path) (GetModuleHandleA(path) != NULL)
#else
#include <dlfcn.h>
#define load_library(path) dlopen(path, RTLD_NOW)
#define find_symbol dlsym
#define unload_library(library) (dlclose(library) == 0)
#define is_loaded(path) (dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL)
#endif

#include "check.h"

#define CALL(name, ...) ((__typeof__(&name))find_symbol(library, #name))(__VA_ARGS__)

static void exercise_library(void *library, char digest[512]) {
    TwGenerator cave, world;
    CHECK(CALL(tw_generator_new, "cave", 7, &cave) == TW_OK);
    CHECK(CALL(tw_generator_set, cave, "width", "0") == TW_ERROR_RECIPE);
    CHECK(strstr(CALL(tw_last_error), "`width`"));
    CHECK(CALL(tw_generator_digest, cave, digest, 512, NULL) == TW_OK);
    CHECK(CALL(tw_generator_free, cave) == TW_OK);

    TwWorld opened;
    TwTile tile;
    CHECK(CALL(tw_generator_new, "world_small", 7, &world) == TW_OK);
    CHECK(CALL(tw_world_open, world, &opened) == TW_OK);
    CHECK(CALL(tw_world_tile, opened, 0, 0, &tile) == TW_OK);
    CHECK(CALL(tw_world_free, opened) == TW_OK);
    CHECK(CALL(tw_generator_free, world) == TW_OK);
}

/* Leaves a job running, and its handles unfreed. */
static void start_job(void *library) {
    TwGenerator cave;
    TwJob job;
    CHECK(CALL(tw_generator_new, "cave", 7, &cave) == TW_OK);
    CHECK(CALL(tw_generator_set, cave, "width", "8000") == TW_OK);
    CHECK(CALL(tw_job_build, cave, &job) == TW_OK);
}

/* The same, with the job that a streamer starts. */
static void start_streaming(void *library) {
    TwGenerator generator;
    TwWorld world;
    TwStreamer streamer;
    TwStreamTarget target = {{0, 0}, 100, 100};
    CHECK(CALL(tw_generator_new, "world_small", 7, &generator) == TW_OK);
    CHECK(CALL(tw_world_open, generator, &world) == TW_OK);
    CHECK(CALL(tw_streamer_new, 32, 0, &streamer) == TW_OK);
    CHECK(CALL(tw_streamer_set_targets, streamer, &target, 1) == TW_OK);
    CHECK(CALL(tw_streamer_prefetch, streamer, world) == TW_OK);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    char first[512], digest[512];
    for (int iteration = 0; iteration < 100; iteration++) {
        int with_job = iteration >= 50, skip_stop = iteration >= 75;
        void *library = load_library(argv[1]);
        CHECK(library);
        exercise_library(library, iteration == 0 ? first : digest);
        CHECK(iteration == 0 || strcmp(first, digest) == 0);
        if (with_job) (iteration % 2 ? start_streaming : start_job)(library);
        if (!skip_stop) CHECK(CALL(tw_jobs_stop) == TW_OK);
        CHECK(unload_library(library));
        CHECK(with_job || !is_loaded(argv[1]));
        CHECK(!skip_stop || is_loaded(argv[1]));
    }
    puts("loaded and unloaded 100 times");
    return 0;
}
