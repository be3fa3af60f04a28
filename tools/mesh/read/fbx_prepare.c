// assimp takes seconds and gigabytes to parse a huge FBX file, and compression can make that file
// small. Its polygons' arrays state their lengths, so those are added up first.
#define _GNU_SOURCE // For memmem.
#include <stdlib.h>
#include <string.h>

#include "mesh/read/draft.h"
#include "mesh/read/importer.h"

#define FBX_CORNER_LIMIT 3000000
#define ARRAY_NAME "PolygonVertexIndex"

// In binary, the name is followed by a type and a length; in text, by ": *LENGTH".
static size_t stated_length(const char *after_name, const char *end)
{
    if (*after_name == 'i' && end - after_name > (ptrdiff_t)sizeof(uint32_t))
        return read_u32((const uint8_t *)after_name + 1);
    const char *star = after_name + strspn(after_name, ": \t");
    return *star == '*' ? strtoul(star + 1, nullptr, 10) : 0;
}

bool fbx_prepare(struct import *import)
{
    const char *at = (const char *)import->model.data, *end = at + import->model.size;
    size_t left = FBX_CORNER_LIMIT;
    while ((at = memmem(at, (size_t)(end - at), ARRAY_NAME, strlen(ARRAY_NAME)))) {
        at += strlen(ARRAY_NAME);
        const size_t length = stated_length(at, end);
        if (length > left)
            return job_fail(import->job, import->path, 0,
                            "more than %d corners, which is the limit for FBX; export a simpler "
                            "model, or as .glb",
                            FBX_CORNER_LIMIT);
        left -= length;
    }
    return true;
}
