// assimp takes seconds and gigabytes to parse a huge FBX or DAE file, so the indices in its lists
// of polygons are counted first.
#define _GNU_SOURCE // For memmem.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "mesh/read/scene.h"

#define INDEX_LIMIT 3000000

// Reads what a list's name is followed by. A NUL follows the file.
typedef size_t length_reader(const char *after_name, size_t bytes_left);

static bool check_lists(struct draft *draft, struct bytes file, const char *name,
                        length_reader *read_length)
{
    const char *at = (const char *)file.data, *end = at + file.size;
    size_t sum = 0;
    while (sum <= INDEX_LIMIT && (at = memmem(at, (size_t)(end - at), name, strlen(name)))) {
        at += strlen(name);
        const size_t length = read_length(at, (size_t)(end - at));
        sum += length <= INDEX_LIMIT ? length : INDEX_LIMIT + 1;
    }
    return draft_within(draft, 0, sum, INDEX_LIMIT, "polygon indices");
}

// In binary, a type and a length; in text, ": *LENGTH".
static size_t fbx_length(const char *after_name, size_t bytes_left)
{
    if (*after_name == 'i' && bytes_left > sizeof(uint32_t))
        return read_u32((const uint8_t *)after_name + 1);
    const char *star = after_name + strspn(after_name, ": \t");
    return *star == '*' ? strtoul(star + 1, nullptr, 10) : 0;
}

// Every kind of primitive keeps its indices in <p> elements.
static size_t dae_length(const char *after_name, size_t)
{
    if (*after_name != '>' && !isspace((uint8_t)*after_name))
        return 0;
    size_t count = 0;
    for (const char *at = after_name + 1; *at && *at != '<'; at++)
        count += isdigit((uint8_t)*at) && !isdigit((uint8_t)at[-1]);
    return count;
}

bool fbx_check_size(struct draft *draft, struct bytes file)
{
    return check_lists(draft, file, "PolygonVertexIndex", fbx_length);
}

bool dae_check_size(struct draft *draft, struct bytes file)
{
    return check_lists(draft, file, "<p", dae_length);
}
