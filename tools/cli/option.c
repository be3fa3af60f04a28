#include "cli/option.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "base/vec3.h"

#define MAX_COLORS 256
#define MAX_REPEATS 1000

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

const char *join_words(struct arena *arena, const char *const *words, const char *separator)
{
    struct buffer joined = {.arena = arena};
    for (; *words; words++)
        buffer_printf(&joined, "%s%s", joined.size ? separator : "", *words);
    return buffer_text(&joined);
}

const char *suggest(struct arena *arena, const char *typed, const char *const *words,
                    const char *prefix, const char *otherwise)
{
    const char *closest = text_closest(typed, words, count_words(words));
    return closest ? arena_printf(arena, "; did you mean '%s%s'?", prefix, closest) : otherwise;
}

// Each take_ function reads from the front of *text and moves it on.
static bool take_number(const char **text, double *number)
{
    char *end;
    *number = strtod(*text, &end);
    const bool taken = end != *text && isfinite(*number);
    *text = end + strspn(end, " ");
    return taken;
}

static bool take_mark(const char **text, char mark)
{
    const bool taken = tolower((uint8_t)**text) == mark;
    *text += taken;
    return taken;
}

static bool is_in_range(const struct option *option, double number)
{
    return number >= option->low && number <= option->high;
}

static bool take_size(const char **text, const struct option *option, long *size)
{
    char *end;
    *size = strtol(*text, &end, 10);
    *text = end + strspn(end, " ");
    return *size >= 1 && is_in_range(option, (double)*size);
}

static bool read_integer(const struct option *option, const char *text, int32_t *integer)
{
    double number;
    if (!take_number(&text, &number))
        return false;
    if (option->type == OPTION_BYTES) {
        const double unit = take_mark(&text, 'k') ? 1024 : take_mark(&text, 'm') ? 1024 * 1024 : 1;
        if (unit > 1) {
            number = floor(number * unit);
            take_mark(&text, 'i');
        }
        take_mark(&text, 'b');
    }
    if (*text || number != floor(number) || !is_in_range(option, number))
        return false;
    *integer = (int32_t)number;
    return true;
}

static bool read_choice(const struct option *option, const char *text, int *choice)
{
    for (int i = 0; option->choices[i]; i++) {
        if (strcasecmp(text + (*text == '+'), option->choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    return false;
}

static bool read_triple(const char *text, struct arena *arena, const struct vec3 **result)
{
    struct vec3 *triple = ARENA_NEW(arena, struct vec3, 1);
    *result = triple;
    return take_number(&text, &triple->x) && take_mark(&text, ',') &&
           take_number(&text, &triple->y) && take_mark(&text, ',') &&
           take_number(&text, &triple->z) && !*text;
}

static bool read_sizes(const struct option *option, const char *text, uint64_t *sizes)
{
    *sizes = 0;
    do {
        long first, last;
        if (!take_size(&text, option, &first))
            return false;
        last = first;
        if (take_mark(&text, '-') && (!take_size(&text, option, &last) || last < first))
            return false;
        for (long size = first; size <= last; size++)
            *sizes |= (uint64_t)1 << (size - 1);
    } while (take_mark(&text, ','));
    return !*text;
}

static bool read_colors(const char *text, struct arena *arena, const uint32_t **result)
{
    uint32_t *colors = ARENA_NEW(arena, uint32_t, MAX_COLORS + 1);
    *result = colors;
    do {
        text += strspn(text, " ");
        const size_t length = strcspn(text, ", ");
        if (colors[0] == MAX_COLORS ||
            !text_to_color(arena_printf(arena, "%.*s", (int)length, text), &colors[1 + colors[0]]))
            return false;
        colors[0]++;
        text += length + strspn(text + length, " ");
    } while (take_mark(&text, ','));
    return !*text;
}

static void append_word(const char *word, struct arena *arena, const char ***words)
{
    const size_t count = count_words(*words);
    *words = arena_resize(arena, *words, count + 2, sizeof **words);
    (*words)[count] = word;
    (*words)[count + 1] = nullptr;
}

static bool read_value(const struct option *option, const char *text, void *member,
                       struct arena *arena)
{
    switch (option->type) {
    case OPTION_FLAG:
        *(bool *)member = true;
        return true;
    case OPTION_INTEGER:
    case OPTION_BYTES:
        return read_integer(option, text, member);
    case OPTION_NUMBER:
        return take_number(&text, member) && !*text && is_in_range(option, *(double *)member);
    case OPTION_CHOICE:
        return read_choice(option, text, member);
    case OPTION_TRIPLE:
        return read_triple(text, arena, member);
    case OPTION_SIZES:
        return read_sizes(option, text, member);
    case OPTION_COLORS:
        return read_colors(text, arena, member);
    case OPTION_TEXTS:
    case OPTION_FILES:
        append_word(text, arena, member);
        return *text;
    default:
        *(const char **)member = text;
        return *text;
    }
}

const char *option_store(const struct option *option, const char *value, void *settings,
                         struct arena *arena)
{
    static const char *const expected[] = {
        [OPTION_INTEGER] = "a whole number from %.10g to %.10g",
        [OPTION_BYTES] = "a size such as 81700 or 256K, from %.10g to %.10g bytes",
        [OPTION_NUMBER] = "a number such as 1.5, from %.10g to %.10g",
        [OPTION_TRIPLE] = "three numbers such as 30,-12.5,0",
        [OPTION_SIZES] = "sizes from %.10g to %.10g, such as 2-8,10,12",
        [OPTION_COLORS] = "colours such as '#fff,#ff8000'",
        [OPTION_TEXT] = "some text",
        [OPTION_TEXTS] = "some text",
        [OPTION_FILE] = "a file's name",
        [OPTION_FILES] = "a file's name",
    };
    void *member = (char *)settings + option->offset;
    const bool repeats = option->type == OPTION_TEXTS || option->type == OPTION_FILES;
    if (repeats && count_words(*(const char *const **)member) == MAX_REPEATS)
        return arena_printf(arena, "at most %d values", MAX_REPEATS);
    if (read_value(option, value, member, arena))
        return nullptr;
    if (option->type == OPTION_CHOICE)
        return join_words(arena, option->choices, "|");
    return arena_printf(arena, expected[option->type], option->low, option->high);
}
