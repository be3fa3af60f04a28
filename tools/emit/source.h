// What the C and assembly emitters share: symbols, comments, constants and numbers.
#ifndef EMIT_SOURCE_H
#define EMIT_SOURCE_H

#include "emit/emit.h"

#define SOURCE_COLUMNS 100
#define BYTES_A_ROW 16U

struct source {
    const struct asset *asset;
    const char *name;
    struct buffer *out;
    const char *comment; // What starts one.
};

const char *asset_symbol(const struct source *source);
const char *table_symbol(const struct source *source, const struct table *table);

// Any text at all, as comment lines that it cannot break out of.
void add_comment(const struct source *source, const char *text);
// The first lines of a file: what it is, and the asset's notes.
void add_banner(const struct source *source);
// Counts, banks and the fields of `info`, each as `before` NAME `between` VALUE.
void add_constants(const struct source *source, const char *before, const char *between);
// From 1 to BYTES_A_ROW bytes, with commas between them.
void add_byte_row(struct buffer *out, const uint8_t *bytes, size_t count);
void add_integer(struct buffer *out, int64_t value);
// The records of `table`, from `first` on, that lie in the same bank as that one.
uint32_t records_in_bank(const struct asset *asset, const struct table *table, uint32_t first);

#endif
