#include "emit/emit.h"

#include <string.h>

// Make has no escape for some characters that works on both sides of a rule. It does expand
// wildcards on both, so each of those is written as one that matches it.
static bool needs_wildcard(const char *path, const char *place)
{
    return (uint8_t)*place < ' ' || strchr(";=|*?[\\", *place) ||
           (*place == '~' && place == path) || (*place == '&' && !place[1]);
}

// A % that a wildcard has matched would make the rule a pattern.
bool depfile_can_name_target(const char *path)
{
    const char *place = path;
    while (*place && !needs_wildcard(path, place))
        place++;
    return !*place || !strchr(path, '%');
}

static void add_path(struct buffer *out, const char *path, bool is_target)
{
    for (const char *place = path; *place; place++) {
        if (*place == '$')
            buffer_add_text(out, "$$");
        else if (strchr(" #:", *place) || (*place == '%' && is_target))
            buffer_printf(out, "\\%c", *place);
        else
            buffer_add(out, needs_wildcard(path, place) ? "?" : place, 1);
    }
}

static bool is_repeat(const char *const *files, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (strcmp(files[i], files[index]) == 0)
            return true;
    }
    return false;
}

void emit_depfile(const char *const *targets, size_t target_count, const char *const *files,
                  size_t file_count, struct buffer *out)
{
    struct buffer empty_rules = {.arena = out->arena};
    for (size_t i = 0; i < target_count; i++) {
        add_path(out, targets[i], true);
        buffer_add_text(out, i + 1 < target_count ? " " : ":");
    }
    for (size_t i = 0; i < file_count; i++) {
        if (is_repeat(files, i))
            continue;
        buffer_add_text(out, " \\\n  ");
        add_path(out, files[i], false);
        add_path(&empty_rules, files[i], true);
        buffer_add_text(&empty_rules, ":\n");
    }
    buffer_printf(out, "\n\n%s", buffer_text(&empty_rules));
}
