// Work done in a child process, where a crash, an endless loop or a runaway appetite for memory
// harms nothing. The child starts with a copy of all memory, and hands its results back by a pipe.
#ifndef MESH_READ_CHILD_H
#define MESH_READ_CHILD_H

#include <stdio.h>

#include "base/job.h"

enum child_end {
    CHILD_FINISHED,
    CHILD_CRASHED,
    CHILD_OUT_OF_MEMORY,
    CHILD_OUT_OF_TIME,
    CHILD_NOT_STARTED, // errno says why.
};

struct channel {
    FILE *pipe;
    struct arena *arena; // The job's, for what is received.
    bool sending, broken;
};

// Calls `work` in the child, then `carry` in both processes: it sends in one and receives in the
// other, so what is handed over is listed once. The job's messages and files come back too.
// Unless the child finishes, what `carry` names is not to be used.
enum child_end child_run(struct job *job, void (*work)(void *context),
                         void (*carry)(struct channel *channel, void *context), void *context);

// In the child: adds to the memory and the CPU time that it may take. Nothing is counted before the
// first call, or after child_lift_limits().
void child_allow(size_t bytes, size_t seconds);
void child_lift_limits(void);

void carry_value(struct channel *channel, void *value, size_t size);
// These return their argument in the child, and a copy of the child's in the parent. Null stays
// null.
void *carry_array(struct channel *channel, const void *items, size_t *count, size_t size);
const char *carry_text(struct channel *channel, const char *text);

#define CARRY(channel, value) carry_value((channel), &(value), sizeof(value))
#define CARRY_LIST(channel, list)                                                                 \
    ((list)->items =                                                                              \
         carry_array((channel), (list)->items, &(list)->count, sizeof(typeof((list)->items[0]))), \
     (list)->capacity = (list)->count)

#endif
