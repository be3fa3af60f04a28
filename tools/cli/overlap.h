// Keeps a run's files from landing on one another.
#ifndef CLI_OVERLAP_H
#define CLI_OVERLAP_H

#include "cli/batch.h"

// Refuses two outputs in one place, and two inputs' code under one name. `depfile` may be null.
bool check_outputs_apart(const struct task *tasks, size_t count, const char *depfile,
                         struct job *job);
// Refuses a staged file that would replace an operand or any file that the job has read.
bool check_inputs_spared(const struct staging *staging, const struct task *tasks, size_t count,
                         struct job *job);

#endif
