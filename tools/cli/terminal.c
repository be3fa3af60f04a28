#include "cli/terminal.h"

#include <cjson/cJSON.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

#define BOLD "\033[1m"
#define PLAIN "\033[0m"
#define WIPE_LINE "\r\033[K"
#define PROGRESS_BAR "##############################"

static bool is_terminal(void)
{
    const char *type = getenv("TERM");
    return isatty(STDERR_FILENO) && !(type && strcmp(type, "dumb") == 0);
}

static bool wants_color(void)
{
    const char *no_color = getenv("NO_COLOR");
    return is_terminal() && !(no_color && *no_color);
}

void print_message(const struct message *message)
{
    static const char *const names[] = {"note", "warning", "error"};
    static const char *const colors[] = {"\033[36m", "\033[35m", "\033[31m"};
    const bool color = wants_color();
    struct arena scratch = {0};
    struct buffer line = {.arena = &scratch};
    buffer_printf(&line, "%s%s", color ? BOLD : "",
                  text_printable(&scratch, message->file ? message->file : "wirebake"));
    if (message->line)
        buffer_printf(&line, ":%u", message->line);
    buffer_printf(&line, ": %s%s:%s %s\n", color ? colors[message->severity] : "",
                  names[message->severity], color ? PLAIN : "",
                  text_printable(&scratch, message->text));
    fputs(line.data, stderr);
    arena_free(&scratch);
}

void print_text(const struct buffer *text)
{
    fputs(buffer_text(text), stdout);
}

void print_progress(size_t done, size_t total)
{
    if (!is_terminal())
        return;
    const size_t width = strlen(PROGRESS_BAR);
    if (done == total)
        fputs(WIPE_LINE, stderr);
    else
        fprintf(stderr, "\r[%-*.*s] %zu/%zu", (int)width, (int)(done * width / total), PROGRESS_BAR,
                done, total);
}

static struct staging guarded;

static void stop_on_signal(int number)
{
    staging_abandon(&guarded); // NOLINT(bugprone-signal-handler): it only unlinks.
    signal(number, SIG_DFL);
    raise(number);
}

static void stop_without_memory(void)
{
    staging_abandon(&guarded);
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
    // A C++ library that runs out of memory aborts.
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction action;
        sigaction(fatal[i], NULL, &action);
        if (action.sa_handler == SIG_DFL)
            sigaction(fatal[i], &(struct sigaction){.sa_handler = stop_on_signal}, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // The write then fails, and is reported.
    arena_on_out_of_memory(stop_without_memory);
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
    return &guarded;
}
