#include "cli/terminal.h"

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
