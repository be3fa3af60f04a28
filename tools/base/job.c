#include "base/job.h"

void job_report(struct job *job, enum severity severity, const char *file, uint32_t line,
                const char *format, ...)
{
    struct buffer text = {.arena = &job->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    // The name may live in a stage's own arena.
    const char *kept_file = file ? arena_printf(&job->arena, "%s", file) : nullptr;
    LIST_PUSH(&job->arena, &job->messages, (struct message){severity, kept_file, line, text.data});
}

const struct message *job_find(const struct job *job, enum severity severity)
{
    for (size_t i = 0; i < job->messages.count; i++) {
        if (job->messages.items[i].severity == severity)
            return &job->messages.items[i];
    }
    return nullptr;
}

void job_free(struct job *job)
{
    arena_free(&job->arena);
    *job = (struct job){.threads = job->threads};
}
