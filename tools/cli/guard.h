// What the program does when it cannot go on.
#ifndef CLI_GUARD_H
#define CLI_GUARD_H

#include "base/staging.h"

// From here on, an interrupt, a crash or a failed allocation first removes the files of the
// staging that this returns.
struct staging *guard_outputs(void);

#endif
