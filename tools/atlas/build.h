// One attempt at an atlas: a plan, rendered and laid out.
#ifndef ATLAS_BUILD_H
#define ATLAS_BUILD_H

#include "atlas/plan.h"
#include "atlas/tables.h"
#include "mesh/symmetry.h"

#define PILOT_VIEWS 256

// What every attempt shares.
struct compiler {
    const struct atlas_options *options;
    enum target target;
    struct job *job;
    const char *source;
    struct sphere sphere;
    struct symmetry symmetry;
    struct motion motion;
    struct sprite_format format;
    struct studio studio;
};

struct build {
    struct arena arena; // Owns the rest.
    struct plan plan;
    struct view_set views;
    struct atlas_tables *tables;
    struct asset asset;
    size_t bytes;       // Of the .bin.
    size_t fixed_bytes; // Of those, all but tiles, layouts and frames.
};

struct build build_plan(const struct compiler *compiler, struct plan plan);
// PILOT_VIEWS of a plan that has more. Only its sizes in bytes and tiles mean anything.
struct build build_pilot(const struct compiler *compiler, struct plan plan);

#endif
