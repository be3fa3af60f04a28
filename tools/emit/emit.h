// Any asset as source code. `name` starts every symbol, and comes from emit_name().
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "asset/asset.h"

// What every generated text file says on its first line.
#define EMIT_BANNER "Made by wirebake"

// A C identifier that is as like `text` as can be.
const char *emit_name(struct arena *arena, const char *text);

// A header that holds the tables.
void emit_whole_header(const struct asset *asset, const char *name, struct buffer *out);
// The header that goes with a .c or a .s.
void emit_declarations(const struct asset *asset, const char *name, struct buffer *out);
void emit_c(const struct asset *asset, const char *name, struct buffer *out);
// For GNU as on the GBA, and for sdasgb on the GBC.
void emit_assembly(const struct asset *asset, const char *name, struct buffer *out);
void emit_rgbds(const struct asset *asset, const char *name, struct buffer *out);

bool depfile_can_name_target(const char *path);
// A make rule by which `targets` depend on `files`, and an empty rule for each of the files.
void emit_depfile(const char *const *targets, size_t target_count, const char *const *files,
                  size_t file_count, struct buffer *out);

#endif
