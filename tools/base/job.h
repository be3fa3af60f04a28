// One input's journey through the program: its memory, its messages and the files that it read.
// Stages report through the job and return false; only the command line prints.
// A job is used by one thread at a time, so parallel loops report after they have joined.
#ifndef BASE_JOB_H
#define BASE_JOB_H

#include <stdint.h>

#include "base/arena.h"
#include "base/buffer.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

struct message {
    enum severity severity;
    const char *file; // Null when no file is at fault.
    uint32_t line;    // From 1; 0 when there is none.
    const char *text;
};

struct job {
    struct arena arena;
    LIST(struct message) messages;
    LIST(const char *) files_read;
    unsigned threads; // That parallel loops may use; 0 counts as 1.
    bool bad_usage;   // An error was the command line's fault, not the input's.
};

// A message says what is wrong and what to do: "face uses vertex 99, but only 84 are defined".
void job_report(struct job *job, enum severity severity, const char *file, uint32_t line,
                const char *format, ...) PRINTF_LIKE(5);

// job_fail(job, file, line, format, ...) is false, so that a stage can return it.
#define job_fail(job, ...) (job_report((job), SEVERITY_ERROR, __VA_ARGS__), false)
#define job_warn(job, ...) job_report((job), SEVERITY_WARNING, __VA_ARGS__)
#define job_note(job, ...) job_report((job), SEVERITY_NOTE, __VA_ARGS__)
// job_fail_usage(job, format, ...), for options that are wrong whatever the input.
#define job_fail_usage(job, ...) ((job)->bad_usage = true, job_fail((job), nullptr, 0, __VA_ARGS__))

// The first message of that severity, or null.
const struct message *job_find(const struct job *job, enum severity severity);
void job_free(struct job *job);

#endif
