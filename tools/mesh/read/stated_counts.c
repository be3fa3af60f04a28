// assimp takes seconds and gigabytes to parse a huge FBX or DAE file. Their lists of polygons state
// their lengths, so those are added up first.
#define _GNU_SOURCE // For memmem.
#include <stdlib.h>
#include <string.h>

#include "mesh/read/scene.h"

#define FBX_CORNER_LIMIT 3000000
#define LONGEST_TAG 256

// Reads what a list's name is followed by. A NUL follows the file.
typedef size_t length_reader(const char *after_name, size_t bytes_left);

static size_t add_up_lengths(struct bytes file, const char *name, length_reader *read_length)
{
    const char *at = (const char *)file.data, *end = at + file.size;
    size_t sum = 0;
    while ((at = memmem(at, (size_t)(end - at), name, strlen(name)))) {
        at += strlen(name);
        const size_t length = read_length(at, (size_t)(end - at));
        sum += length < CORNER_LIMIT ? length : CORNER_LIMIT;
    }
    return sum;
}

// In binary, a type and a length; in text, ": *LENGTH".
static size_t fbx_length(const char *after_name, size_t bytes_left)
{
    if (*after_name == 'i' && bytes_left > sizeof(uint32_t))
        return read_u32((const uint8_t *)after_name + 1);
    const char *star = after_name + strspn(after_name, ": \t");
    return *star == '*' ? strtoul(star + 1, nullptr, 10) : 0;
}

static size_t dae_length(const char *after_name, size_t bytes_left)
{
    static const char key[] = "count=\"";
    const char *end = memchr(after_name, '>', bytes_left < LONGEST_TAG ? bytes_left : LONGEST_TAG);
    const char *count =
        end ? memmem(after_name, (size_t)(end - after_name), key, strlen(key)) : nullptr;
    return count ? strtoul(count + strlen(key), nullptr, 10) : 0;
}

bool fbx_check_size(struct draft *draft, struct bytes file)
{
    return draft_within(draft, 0, add_up_lengths(file, "PolygonVertexIndex", fbx_length),
                        FBX_CORNER_LIMIT, "corners in an FBX file");
}

bool dae_check_size(struct draft *draft, struct bytes file)
{
    // The second is the start of both <polylist> and <polygons>.
    return draft_within(draft, 0,
                        add_up_lengths(file, "<triangles", dae_length) +
                            add_up_lengths(file, "<poly", dae_length),
                        FACE_LIMIT, "faces");
}
