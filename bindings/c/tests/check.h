// What the tests in C and C++ share: a check, and the script that `cargo xtask` makes of the vectors.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dryspell.h"

#define CHECK(holds)                                                                          \
    do {                                                                                      \
        if (!(holds)) {                                                                       \
            fprintf(stderr, "%s:%d: %s\n%s\n", __FILE__, __LINE__, #holds, dryspell_error()); \
            exit(1);                                                                          \
        }                                                                                     \
    } while (0)

enum { ROOM = 1 << 17, CELLS = 6 };

static inline bool same(const char *a, const char *b) { return a && strcmp(a, b) == 0; }

static inline const char *read_rules(void) {
    static char text[ROOM];
    FILE *file = fopen("rules.toml", "rb");
    CHECK(file && fread(text, 1, ROOM - 1, file) > 0 && fclose(file) == 0);
    return text;
}

// Splits the next line of the script at its tabs. Returns false at the end.
static inline bool next_line(FILE *script, const char *cells[CELLS]) {
    static char line[ROOM];
    char *at = fgets(line, ROOM, script);
    for (int cell = 0; at && cell < CELLS; cell++) {
        cells[cell] = at;
        at += strcspn(at, "\t\n");
        if (*at) *at++ = 0;
    }
    return at != NULL;
}

static inline void append(char *text, const char *mark, const char *more) {
    size_t length = strlen(text);
    snprintf(text + length, ROOM - length, "%s%s", length ? mark : "", more);
}

// Adds an entry to a roll's text, as the vectors write it.
static inline void append_entry(char *text, const char *mark, const char *name, double count) {
    char number[32];
    snprintf(number, sizeof number, *name ? " x%.0f" : "%.0f", count);
    append(text, mark, name);
    if (!*name || count != 1) append(text, "", number);
}

static inline bool is_hex_of(const char *hex, const uint8_t *bytes, size_t length) {
    char pair[3];
    for (size_t at = 0; at < length; at++) {
        snprintf(pair, sizeof pair, "%02x", bytes[at]);
        if (strncmp(hex + 2 * at, pair, 2) != 0) return false;
    }
    return hex[2 * length] == 0;
}
