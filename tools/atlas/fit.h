// Builds, again if need be, until the atlas fits its budget and the console.
#ifndef ATLAS_FIT_H
#define ATLAS_FIT_H

#include "atlas/build.h"

// A `views` of 0 leaves them open. The caller frees the build's arena, whatever the result.
bool fit_build(const struct compiler *compiler, unsigned views, struct build *build);

#endif
