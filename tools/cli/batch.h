// Takes each operand of a command to its outputs. One input is a batch of one.
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/output.h"

// One input. Its own job lasts only until its outputs are staged; the rest is the run's job's.
struct task {
    const char *input;
    struct outputs outputs;
    const char *depfile; // Its own, when --depfile has a %.
    struct job job;
    struct asset asset;
    struct buffer text; // What it prints when it is alone, or being dumped.
    struct summary summary;
    bool ok;
};

// Every task's messages end up in `job`.
bool batch_run(const struct invocation *invocation, struct results *results, struct job *job);

// The tasks that succeeded as one table, a row each.
void tabulate_tasks(const struct task *tasks, size_t count, struct buffer *out);

#endif
