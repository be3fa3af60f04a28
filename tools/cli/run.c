#include "cli/run.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/batch.h"
#include "cli/guard.h"
#include "cli/help.h"
#include "cli/terminal.h"

static bool obey(const struct invocation *invocation, struct results *results, struct job *job)
{
    const struct command *command = invocation->command;
    if (invocation->shared.help)
        help_write(command, &results->text);
    else if (invocation->shared.version)
        buffer_add_text(&results->text, "wirebake " WIREBAKE_VERSION "\n");
    else
        return (command->run ? command->run : batch_run)(invocation, results, job);
    return true;
}

// Every input of a batch trips over the same wrong option.
static bool repeats_last(const struct job *job, size_t index)
{
    const struct message *message = &job->messages.items[index];
    return index && !message->file && !message[-1].file &&
           strcmp(message->text, message[-1].text) == 0;
}

static void take_messages(struct job *job, bool quietly)
{
    for (size_t i = 0; i < job->messages.count && !quietly; i++) {
        if (!repeats_last(job, i))
            print_message(&job->messages.items[i]);
    }
    job->messages.count = 0;
}

static bool print_text(struct results *results, struct job *job)
{
    if (fputs(buffer_text(&results->text), stdout) != EOF && fflush(stdout) == 0)
        return true;
    const int error = errno;
    staging_drop(results->files, nullptr);
    return job_fail(job, nullptr, 0, "cannot print: %s", strerror(error));
}

enum exit_status wirebake_run(const char *const *arguments)
{
    struct job job = {0};
    struct results results = {{.arena = &job.arena}, guard_outputs()};
    struct invocation invocation;
    bool ok = invocation_parse(&invocation, arguments, &job) && obey(&invocation, &results, &job);
    ok = print_text(&results, &job) && ok;
    take_messages(&job, ok && invocation.shared.quiet);
    // Files change last, when nothing else can fail.
    ok = staging_commit(results.files, &job) && ok;
    take_messages(&job, false);
    const enum exit_status status = ok              ? STATUS_SUCCESS
                                    : job.bad_usage ? STATUS_BAD_USAGE
                                                    : STATUS_BAD_INPUT;
    job_free(&job);
    return status;
}
