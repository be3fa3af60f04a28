// Messages and progress, on standard error.
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/job.h"

void print_message(const struct message *message);
// On a terminal only. A `done` equal to `total` wipes the bar. Any thread may call it.
void print_progress(size_t done, size_t total);

#endif
