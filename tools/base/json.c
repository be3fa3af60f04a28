#include "base/json.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define GIVEN_TWICE "\"%s\" is given twice; keep one"
#define JSON_SPACE " \t\r\n"
// cJSON takes 80 bytes a value, so the size of the file alone would not bound its memory.
#define JSON_VALUE_LIMIT 6000000U

static size_t count_separators(struct bytes text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == ',' || text.data[i] == '[';
    return count;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const cJSON *find_repeated_key(const cJSON *object, struct arena *arena)
{
    const size_t count = (size_t)cJSON_GetArraySize(object);
    const char **keys = ARENA_NEW(arena, const char *, count);
    size_t filled = 0;
    for (const cJSON *member = object->child; member; member = member->next)
        keys[filled++] = member->string;
    qsort(keys, count, sizeof *keys, compare_keys);
    const char *repeated = nullptr;
    for (size_t i = 1; i < count && !repeated; i++)
        repeated = strcmp(keys[i - 1], keys[i]) == 0 ? keys[i] : nullptr;
    arena_release(arena, keys);

    const cJSON *last = nullptr;
    for (const cJSON *member = object->child; member && repeated; member = member->next)
        last = strcmp(member->string, repeated) == 0 ? member : last;
    return last;
}

static bool check_item(struct job *job, const struct json_file *file, const cJSON *item)
{
    if (cJSON_IsNumber(item) && !isfinite(item->valuedouble))
        return json_fail(job, file, item, "this number is too large");
    const cJSON *repeat = cJSON_IsObject(item) ? find_repeated_key(item, &job->arena) : nullptr;
    if (repeat)
        return json_fail(job, file, repeat, GIVEN_TWICE, repeat->string);
    for (const cJSON *child = item->child; child; child = child->next) {
        if (!check_item(job, file, child))
            return false;
    }
    return true;
}

static size_t nesting_at(const char *text, const char *place)
{
    size_t opened = 0, closed = 0;
    for (; text < place; text++) {
        opened += *text == '[' || *text == '{';
        closed += *text == ']' || *text == '}';
    }
    return opened > closed ? opened - closed : 0;
}

static char mark_before(const char *text, const char *place)
{
    while (place > text && strchr(JSON_SPACE, place[-1]))
        place--;
    return (char)(place > text ? place[-1] : ' ');
}

// cJSON says only where it stopped, which after a bad key is one byte late.
static const char *explain_syntax(const char *text, const char *place)
{
    if (place > text && place[-1] == '}' && mark_before(text, place - 1) == ',')
        place--;
    const char previous = mark_before(text, place);
    if (!text[strspn(text, JSON_SPACE)])
        return "the file is empty";
    if (nesting_at(text, place) >= CJSON_NESTING_LIMIT)
        return "brackets are nested past the limit of 1000";
    if (*place == '/' || *place == '#' || previous == '/' || previous == '#')
        return "JSON has no comments; remove this one";
    if (!strncmp(place + (*place == '-'), "Inf", 3) || !strncmp(place, "NaN", 3))
        return "a number here is not finite; fix the program that wrote it";
    if (*place == '`')
        return "a Markdown fence was saved with it; remove the lines of backquotes";
    if (*place == '\'' || previous == '\'' || (uint8_t)*place >= 0x80 || (uint8_t)previous >= 0x80)
        return "JSON takes only plain double quotes, spaces and minus signs";
    if (previous == ',' && (*place == ']' || *place == '}'))
        return "JSON allows no comma before a closing bracket; remove it";
    if (nesting_at(text, place) == 0 && (previous == '}' || previous == ']'))
        return "text follows the end; remove it";
    if (!*place)
        return "it ends too soon; check for a missing bracket or a comma too many";
    return "check the commas, quotes, brackets and numbers here";
}

bool json_parse(struct job *job, const char *path, struct bytes text, struct json_file *file)
{
    // cJSON records its last error in a global.
    static pthread_mutex_t parser = PTHREAD_MUTEX_INITIALIZER;
    *file = (struct json_file){.path = path, .text = text};
    if (count_separators(text) > JSON_VALUE_LIMIT)
        return job_fail(job, path, 0, "the file is over the limit of %u JSON values",
                        JSON_VALUE_LIMIT);

    const char *start = (const char *)text.data, *end = start;
    pthread_mutex_lock(&parser);
    file->root = cJSON_ParseWithLengthOpts(start, text.size + 1, &end, true);
    pthread_mutex_unlock(&parser);
    if (!file->root)
        return job_fail(job, path, text_line_at(text, (size_t)(end - start)), "not valid JSON: %s",
                        explain_syntax(start, end));
    if (check_item(job, file, file->root))
        return true;
    cJSON_Delete(file->root);
    file->root = nullptr;
    return false;
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return cJSON_IsNull(item) ? nullptr : item;
}

bool json_check_once(struct job *job, const struct json_file *file, const cJSON *object,
                     const cJSON *member)
{
    return cJSON_GetObjectItem(object, member->string) == member ||
           json_fail(job, file, member, GIVEN_TWICE, member->string);
}

// Counts the keys and values that come before `wanted` in the file.
static bool count_tokens(const cJSON *item, const cJSON *wanted, size_t *tokens)
{
    *tokens += item->string != nullptr;
    if (item == wanted)
        return true;
    ++*tokens;
    for (const cJSON *child = item->child; child; child = child->next) {
        if (count_tokens(child, wanted, tokens))
            return true;
    }
    return false;
}

static const char *skip_token(const char *text)
{
    if (*text == '[' || *text == '{')
        return text + 1;
    if (*text != '"')
        return text + strcspn(text, JSON_SPACE ",]}");
    for (text++; *text && *text != '"'; text++)
        text += *text == '\\' && text[1];
    return text + (*text == '"');
}

uint32_t json_line_of(const struct json_file *file, const cJSON *item)
{
    size_t tokens = 0;
    if (!count_tokens(file->root, item, &tokens))
        return 0;
    const char *start = (const char *)file->text.data;
    const char *place = start + strspn(start, JSON_SPACE);
    for (; tokens; tokens--) {
        place = skip_token(place);
        place += strspn(place, JSON_SPACE ",:]}");
    }
    return text_line_at(file->text, (size_t)(place - start));
}
