/* Prints the record on standard input again, with the digests that this library gives. */

#include <string.h>

#include "check.h"

int main(void) {
    static char line[1 << 16];
    TwGenerator generator = {0};
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == '{') {
            tw_generator_free(generator);
            CHECK_OK(tw_generator_from_json(line, &generator));
            fputs(line, stdout);
        } else {
            char digest[512];
            const char *seed = strtok(line, " ");
            CHECK_OK(tw_generator_set(generator, "seed", seed));
            CHECK_OK(tw_generator_digest(generator, digest, sizeof digest, NULL));
            printf("%s %s\n", seed, digest);
        }
    }
    CHECK_OK(tw_generator_free(generator));
    return 0;
}
