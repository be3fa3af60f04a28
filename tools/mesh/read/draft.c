#include "mesh/read/draft.h"

#include <string.h>

#include "base/text.h"

#define PARTS_LISTED 40

bool draft_within(struct draft *draft, uint32_t line, size_t count, size_t limit,
                  const char *things)
{
    return count <= limit ||
           job_fail(draft->job, draft->path, line,
                    "more than %zu %s, which is the limit; export a simpler model", limit, things);
}

bool draft_within_limits(struct draft *draft, uint32_t line)
{
    return draft_within(draft, line, draft->positions.count, VERTEX_LIMIT, "vertices") &&
           draft_within(draft, line, draft->faces.count, FACE_LIMIT, "faces") &&
           draft_within(draft, line, draft->lines.count, LINE_LIMIT, "lines") &&
           draft_within(draft, line, draft->corners.count, CORNER_LIMIT, "corners");
}

bool draft_picks_part(struct draft *draft, const char *name)
{
    const char *const *wanted = draft->options->objects;
    if (!wanted)
        return true;
    if (!*name)
        return false;
    while (*wanted && strcmp(*wanted, name) != 0)
        wanted++;
    if (*wanted || draft->part_names.names.count < NAME_LIMIT)
        name_table_add(&draft->part_names, name);
    return *wanted != nullptr;
}

static bool fail_unknown_part(struct draft *draft, const char *name)
{
    const char *const *names = draft->part_names.names.items;
    const size_t count = draft->part_names.names.count;
    if (count == 0)
        return job_fail(draft->job, draft->path, 0,
                        "no part is named '%s': the file names none; leave out --object", name);
    struct buffer list = {.arena = &draft->scratch};
    const char *closest = text_closest(name, names, count);
    if (closest)
        buffer_printf(&list, " (did you mean '%s'?)", closest);
    for (size_t i = 0; i < count && i < PARTS_LISTED; i++)
        buffer_printf(&list, "%s'%s'", i ? ", " : "; the parts are ", names[i]);
    if (count > PARTS_LISTED)
        buffer_printf(&list, " and %zu more", count - PARTS_LISTED);
    return job_fail(draft->job, draft->path, 0, "no part is named '%s'%s", name,
                    buffer_text(&list));
}

bool draft_found_parts(struct draft *draft)
{
    for (const char *const *wanted = draft->options->objects; wanted && *wanted; wanted++) {
        if (name_table_find(&draft->part_names, *wanted) == NAME_ABSENT)
            return fail_unknown_part(draft, *wanted);
    }
    return true;
}

uint32_t draft_plain_coat(struct draft *draft, uint32_t color)
{
    const size_t count = draft->coats.count;
    const struct coat *coats = draft->coats.items;
    if (count == 0 || coats[count - 1].color != color || coats[count - 1].texture.bitmap)
        LIST_PUSH(&draft->scratch, &draft->coats, (struct coat){color});
    return (uint32_t)draft->coats.count - 1;
}

bool draft_is_linear(const struct draft *draft, bool usually)
{
    const enum color_space space = draft->options->color_space;
    return space == COLOR_SPACE_AUTO ? usually : space == COLOR_SPACE_LINEAR;
}
