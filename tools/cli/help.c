#include "cli/help.h"

#include <string.h>

#define HELP_COLUMN 26

static void add_option(const struct option *option, struct buffer *out)
{
    const size_t start = out->size;
    buffer_printf(out, option->letter ? "  -%c, " : "  ", option->letter);
    buffer_printf(out, "--%s", option->name);
    if (option->value || option->choices)
        buffer_printf(out, " %s",
                      option->value ? option->value : join_words(out->arena, option->choices, "|"));
    const int used = (int)(out->size - start);
    const bool fits = used + 2 <= HELP_COLUMN;
    buffer_printf(out, "%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? used : 0), "",
                  option->help);
}

static void add_examples(const char *lines, struct buffer *out)
{
    buffer_add_text(out, "\nExamples:\n");
    while (*lines) {
        const size_t length = strcspn(lines, "\n");
        buffer_printf(out, "  %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static void add_overview(struct buffer *out)
{
    buffer_add_text(out, "Usage: wirebake COMMAND [OPTION]... INPUT...\n"
                         "Bakes 3D models, fonts and tables for the Game Boy Advance and Game Boy "
                         "Color.\n\nCommands:\n");
    for (size_t i = 0; i < command_count; i++)
        buffer_printf(out, "  %-12s %s\n", commands[i]->name, commands[i]->about);
    add_examples("wirebake model ship.obj -o ship.h\n"
                 "wirebake atlas ship.glb --budget 256K -o ship.c -o ship.html\n"
                 "wirebake new gba my-game\n",
                 out);
    buffer_add_text(out, "\nMore: wirebake COMMAND --help, man wirebake, man wirebake-guide\n");
}

void help_write(const struct command *command, struct buffer *out)
{
    if (!command) {
        add_overview(out);
        return;
    }
    buffer_printf(out, "Usage: wirebake %s [OPTION]... %s\n%s\n", command->name, command->operands,
                  command->about);
    struct command_option *options;
    const size_t count = command_options(command, out->arena, &options);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || options[i].shared != options[i - 1].shared)
            buffer_add_text(out, options[i].shared ? "\nShared options:\n" : "\nOptions:\n");
        add_option(&options[i].option, out);
    }
    if (command->compile)
        buffer_printf(out, "  %-*s%s\n", HELP_COLUMN - 2, "@FILE", "Read more options from a file");
    add_examples(command->examples, out);
    buffer_printf(out, "\nMore: man wirebake-%s\n", command->name);
}
