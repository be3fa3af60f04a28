#include "mesh/read/side_file.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"

#define LONGEST_NAME 1024

// Where packs keep their textures when the model's own paths have been stripped.
static const char *const usual_folders[] = {"textures/", "../textures/"};

// Of the entries that match in any letter case, the first in byte order, so that it is the same
// on every file system.
static const char *find_entry(struct arena *arena, const char *folder, const char *name)
{
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing) {
        arena_check_errno();
        return nullptr;
    }
    const char *best = nullptr;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcasecmp(entry->d_name, name) == 0 && (!best || strcmp(entry->d_name, best) < 0))
            best = arena_printf(arena, "%s", entry->d_name);
    }
    closedir(listing);
    return best;
}

static const char *find_in_any_case(struct arena *arena, const char *folder, const char *relative)
{
    const char *path = arena_printf(arena, "%s%s", folder, relative);
    if (file_exists(path))
        return path;
    for (path = folder;;) {
        const int length = (int)strcspn(relative, "/");
        const char *entry = arena_printf(arena, "%.*s", length, relative);
        if (!file_exists(arena_printf(arena, "%s%s", path, entry)))
            entry = find_entry(arena, path, entry);
        if (!entry)
            return nullptr;
        relative += length;
        path = arena_printf(arena, "%s%s%s", path, entry, *relative ? "/" : "");
        if (!*relative++)
            return file_exists(path) ? path : nullptr;
    }
}

static const char *find_path(struct arena *arena, const char *folder, const char *path)
{
    // Exporters write "." or a bare folder for an image that was never saved.
    if (strspn(path_name(path), ".") == strlen(path_name(path)))
        return nullptr;
    if (*path == '/' && file_exists(path))
        return path;
    // Ever shorter tails: C:/art/maps/hull.png, art/maps/hull.png, maps/hull.png, hull.png.
    for (const char *tail = path; tail; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        const char *found = find_in_any_case(arena, folder, tail);
        if (found)
            return found;
    }
    for (size_t i = 0; i < COUNT_OF(usual_folders); i++) {
        const char *found = find_in_any_case(
            arena, folder, arena_printf(arena, "%s%s", usual_folders[i], path_name(path)));
        if (found)
            return found;
    }
    return nullptr;
}

// Returns whether there were any escapes.
static bool decode_url(char *text)
{
    char *out = text;
    const char *in = text;
    for (; *in; in++) {
        if (*in == '%' && isxdigit((uint8_t)in[1]) && isxdigit((uint8_t)in[2])) {
            *out++ = (char)strtol((const char[]){in[1], in[2], '\0'}, nullptr, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return out != in;
}

const char *side_file_find(struct arena *arena, const char *referrer, const char *name)
{
    if (strlen(name) > LONGEST_NAME)
        return nullptr;
    if (strncasecmp(name, "file://", strlen("file://")) == 0)
        name += strlen("file://");
    struct arena scratch = {0};
    char *path = arena_printf(&scratch, "%s", name);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    const char *folder = path_folder(&scratch, referrer);
    const char *found = find_path(&scratch, folder, path);
    if (!found && decode_url(path))
        found = find_path(&scratch, folder, path);
    found = found ? arena_printf(arena, "%s", found) : nullptr;
    arena_free(&scratch);
    return found;
}
