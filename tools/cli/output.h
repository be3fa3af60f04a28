// The files that one input leads to: their names, known before anything is read, and contents.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/invocation.h"

enum form {
    FORM_HEADER,
    FORM_C,
    FORM_ASSEMBLY,
    FORM_RGBDS,
    FORM_BIN,
    FORM_PNG,
    FORM_HTML,
    FORM_JSON,
    FORM_OBJ,
    // These go with another.
    FORM_DECLARATIONS,
    FORM_MATERIALS,
};

struct output {
    const char *path;
    const char *place; // With links followed.
    enum form form;
    const char *name; // Of its symbols.
    struct bytes contents;
};

struct outputs {
    struct output *items;
    size_t count, capacity;
};

// `pattern` with each % replaced by the stem of `input`.
const char *fill_pattern(struct arena *arena, const char *pattern, const char *input);
bool outputs_plan(struct outputs *outputs, const struct shared_options *options, const char *input,
                  struct job *job);
bool output_is_code(const struct output *output);
// Contents live in the job's arena.
bool outputs_render(struct outputs *outputs, const struct asset *asset,
                    const struct dump_request *request, struct job *job);

#endif
