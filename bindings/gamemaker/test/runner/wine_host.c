/*
 * Loads a DLL, and makes the calls that wine.js sends. A call is the function's number and its
 * arguments. A reply is the result, and then each text or buffer as the call left it. Every number,
 * sizes included, is a double.
 */

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define MAX_ARGUMENTS 16

static HMODULE library;
static double reals[MAX_ARGUMENTS];
static char *texts[MAX_ARGUMENTS];

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "missing: %s\n", what);
        exit(1);
    }
}

static void *find(const char *name) {
    void *function = GetProcAddress(library, name);
    require(function != NULL, name);
    return function;
}

static void read_real(int index) {
    require(fread(&reals[index], sizeof(double), 1, stdin) == 1, "a number");
}

static void read_text(int index) {
    read_real(index);
    texts[index] = malloc(reals[index]);
    require(fread(texts[index], reals[index], 1, stdin) == 1, "a text");
}

static void write_real(double real) { fwrite(&real, sizeof real, 1, stdout); }

static void write_text(const char *text) {
    write_real(strlen(text));
    fputs(text, stdout);
}

static void return_texts(void) {
    for (int index = 0; index < MAX_ARGUMENTS; index++) {
        if (texts[index]) {
            fwrite(texts[index], reals[index], 1, stdout);
            free(texts[index]);
            texts[index] = NULL;
        }
    }
}

int main(int count, char **arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    require(count == 2 && (library = LoadLibraryA(arguments[1])), "the DLL");

    double function;
    while (fread(&function, sizeof function, 1, stdin) == 1) {
        switch ((int)function) {
#include "calls.inc"
        }
        return_texts();
        fflush(stdout);
    }
    return !FreeLibrary(library);
}
