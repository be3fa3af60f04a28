// Output files that appear whole or not at all: each is written beside its place, under another
// name, and all are renamed at the end. Zero-initialise a staging to use it. Only the main thread
// does, and only while no parallel loop runs.
#ifndef BASE_STAGING_H
#define BASE_STAGING_H

#include <sys/types.h>

#include "base/job.h"

struct staged_file {
    const char *path;  // As the user gave it.
    const char *place; // With links followed.
    const char *temporary;
    const struct staged_file *earlier;
};

struct staging {
    struct arena arena;
    const struct staged_file *_Atomic newest; // A signal handler reads it.
    size_t added;
    pid_t owner; // A forked child that crashes must leave its parent's files alone.
};

bool staging_add(struct staging *staging, const char *path, struct bytes contents, struct job *job);
// Removes the files added since `newest` was `kept`: with null, all. Safe in a signal handler.
void staging_drop(struct staging *staging, const struct staged_file *kept);
// Puts every file in its place, and frees the staging's memory.
bool staging_commit(struct staging *staging, struct job *job);

#endif
