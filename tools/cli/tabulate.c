// A batch's summary: a row an input, and a column for each headline fact.
#include "cli/batch.h"

#include <string.h>

#include "base/text.h"

struct column {
    const char *label;
    int width;
};

struct columns {
    struct column *items;
    size_t count, capacity;
};

// In characters, where printf would count bytes.
static int width_of(const char *text)
{
    int width = 0;
    for (uint32_t code; text_next_character(&text, &code);)
        width++;
    return width;
}

static void widen(struct columns *columns, const char *label, const char *value,
                  struct arena *arena)
{
    size_t i = 0;
    while (i < columns->count && strcmp(columns->items[i].label, label) != 0)
        i++;
    if (i == columns->count)
        LIST_PUSH(arena, columns, (struct column){label, width_of(label)});
    if (columns->items[i].width < width_of(value))
        columns->items[i].width = width_of(value);
}

static const char *value_of(const struct summary *summary, const char *label)
{
    for (size_t i = 0; i < summary->facts.count; i++) {
        if (strcmp(summary->facts.items[i].label, label) == 0)
            return text_printable(summary->arena, summary->facts.items[i].value);
    }
    return "-";
}

// With no task, the headings.
static void add_row(const struct columns *columns, const struct task *task, struct buffer *out)
{
    for (size_t i = 0; i < columns->count; i++) {
        const struct column *column = &columns->items[i];
        const char *cell = !task    ? column->label
                           : i == 0 ? text_printable(out->arena, task->input)
                                    : value_of(&task->summary, column->label);
        const int padding = column->width - width_of(cell);
        if (i == 0)
            buffer_printf(out, "%s%*s", cell, padding, "");
        else
            buffer_printf(out, "  %*s%s", padding, "", cell);
    }
    buffer_add_text(out, "\n");
}

void tabulate_tasks(const struct task *tasks, size_t count, struct buffer *out)
{
    struct columns columns = {0};
    for (const struct task *task = tasks; task < tasks + count; task++) {
        for (size_t i = 0; task->ok && i < task->summary.facts.count; i++) {
            const struct fact *fact = &task->summary.facts.items[i];
            widen(&columns, "input", text_printable(out->arena, task->input), out->arena);
            widen(&columns, fact->label, text_printable(out->arena, fact->value), out->arena);
        }
    }
    if (columns.count == 0)
        return;
    add_row(&columns, nullptr, out);
    for (const struct task *task = tasks; task < tasks + count; task++) {
        if (task->ok)
            add_row(&columns, task, out);
    }
}
