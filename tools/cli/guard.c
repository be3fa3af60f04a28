#include "cli/guard.h"

#include <cjson/cJSON.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct staging guarded;

static void stop_on_signal(int number)
{
    staging_drop(&guarded, nullptr); // NOLINT(bugprone-signal-handler): it only unlinks.
    signal(number, SIG_DFL);
    raise(number);
}

static void stop_without_memory(void)
{
    staging_drop(&guarded, nullptr);
    fputs("wirebake: error: out of memory; no file was changed\n", stderr);
    _exit(EXIT_FAILURE);
}

// cJSON would otherwise leave out, without a word, whatever it could not allocate.
static void *allocate_for_json(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        arena_out_of_memory();
    return memory;
}

struct staging *guard_outputs(void)
{
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                                SIGPIPE, SIGXCPU, SIGABRT, SIGSEGV, SIGBUS};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction action;
        sigaction(fatal[i], nullptr, &action);
        if (action.sa_handler == SIG_DFL)
            sigaction(fatal[i], &(struct sigaction){.sa_handler = stop_on_signal}, nullptr);
    }
    signal(SIGXFSZ, SIG_IGN); // The write then fails, and is reported.
    arena_on_out_of_memory(stop_without_memory);
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
    return &guarded;
}
