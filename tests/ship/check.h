/* Assertion macros for the programs in this directory. */

#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition);      \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#define CHECK_OK(call)                                                                             \
    do {                                                                                           \
        if ((call) != TW_OK) {                                                                     \
            fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, #call, tw_last_error());        \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)
