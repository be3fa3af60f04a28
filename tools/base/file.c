#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static bool read_open_file(struct job *job, const char *path, int descriptor, size_t limit,
                           struct bytes *bytes)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return job_fail(job, path, 0, "cannot read it: %s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return job_fail(job, path, 0, "this is a %s; name an ordinary file",
                        S_ISDIR(status.st_mode) ? "directory" : "device or a pipe");
    const size_t size = (size_t)status.st_size;
    if (size > limit)
        return job_fail(job, path, 0, "the file has %zu bytes, over the limit of %zu MiB", size,
                        limit >> 20);

    uint8_t *data = arena_resize(&job->arena, nullptr, size + 1, 1);
    size_t filled = 0;
    while (filled < size) {
        const ssize_t got = read(descriptor, data + filled, size - filled);
        if (got <= 0)
            return job_fail(job, path, 0, "cannot read it: %s",
                            got ? strerror(errno) : "it shrank while it was being read");
        filled += (size_t)got;
    }
    data[size] = '\0';
    *bytes = (struct bytes){data, size};
    return true;
}

bool file_read(struct job *job, const char *path, size_t limit, struct bytes *bytes)
{
    // Without O_NONBLOCK, opening a pipe waits for a writer.
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return job_fail(job, path, 0, "cannot open it: %s", strerror(errno));
    const bool whole = read_open_file(job, path, descriptor, limit, bytes);
    close(descriptor);
    if (whole)
        LIST_PUSH(&job->arena, &job->files_read, arena_printf(&job->arena, "%s", path));
    return whole;
}

bool file_read_text(struct job *job, const char *path, size_t limit, struct bytes *text)
{
    return file_read(job, path, limit, text) && text_decode(job, path, text);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(struct arena *arena, const char *path)
{
    return arena_printf(arena, "%.*s", (int)(path_name(path) - path), path);
}

const char *path_stem(struct arena *arena, const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return arena_printf(arena, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool path_has_extension(const char *path, const char *extension)
{
    return strcasecmp(path_extension(path), extension) == 0;
}

const char *path_resolve(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_printf(arena, "%s", resolved);
    if (realpath(arena_printf(arena, "%s.", path_folder(arena, path)), resolved))
        return arena_printf(arena, "%s/%s", resolved, path_name(path));
    return arena_printf(arena, "%s", path);
}
