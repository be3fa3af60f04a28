#include "base/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

static bool is_open_as(int descriptor, const struct stat *file)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

// Why nothing can be renamed to `place`, or null. To learn it from rename() would be too late, as
// other files would be in their places by then.
static const char *obstacle_at(const char *place)
{
    struct stat status;
    if (lstat(place, &status) != 0)
        return errno == ENOENT ? nullptr : strerror(errno);
    if (S_ISLNK(status.st_mode))
        return "it is a link that leads nowhere; remove it";
    if (!S_ISREG(status.st_mode))
        return "it is a directory, a device or a pipe; choose another name";
    // Given /dev/stdout, a build would otherwise lose its log.
    if (is_open_as(STDOUT_FILENO, &status) || is_open_as(STDERR_FILENO, &status))
        return "messages are going to it; choose another name";
    return access(place, W_OK) == 0 ? nullptr : strerror(errno);
}

// Returns 0 or an errno.
static int write_new_file(const char *path, struct bytes contents)
{
    unlink(path); // A run that was killed may have had the same process number.
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0)
        return errno;
    int error = 0;
    for (size_t written = 0; written < contents.size && !error;) {
        const ssize_t more = write(descriptor, contents.data + written, contents.size - written);
        if (more < 0)
            error = errno;
        written += (size_t)more;
    }
    return close(descriptor) != 0 && !error ? errno : error;
}

bool staging_add(struct staging *staging, const char *path, struct bytes contents, struct job *job)
{
    struct arena *arena = &staging->arena;
    const char *place = path_resolve(arena, path);
    const char *obstacle = obstacle_at(place);
    if (obstacle)
        return job_fail(job, path, 0, "cannot write it: %s", obstacle);

    staging->owner = getpid();
    const char *temporary = arena_printf(arena, "%s.wirebake-%ld-%zu", path_folder(arena, place),
                                         (long)staging->owner, staging->added++);
    const struct staged_file file = {arena_printf(arena, "%s", path), place, temporary,
                                     staging->newest};
    staging->newest = arena_copy(arena, &file, 1, sizeof file);
    const int error = write_new_file(temporary, contents);
    if (!error)
        return true;
    staging_drop(staging, file.earlier);
    return job_fail(job, path, 0, "cannot write it: %s",
                    error == ENOENT ? "its folder does not exist; create it first"
                                    : strerror(error));
}

void staging_drop(struct staging *staging, const struct staged_file *kept)
{
    if (staging->owner != getpid())
        return;
    for (; staging->newest != kept; staging->newest = staging->newest->earlier)
        unlink(staging->newest->temporary);
}

bool staging_commit(struct staging *staging, struct job *job)
{
    // An interrupt between two renames would leave a .c with an older .h.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (staging->newest && rename(staging->newest->temporary, staging->newest->place) == 0)
        staging->newest = staging->newest->earlier;
    const bool whole = !staging->newest || job_fail(job, staging->newest->path, 0,
                                                    "cannot replace it: %s", strerror(errno));
    staging_drop(staging, nullptr);
    arena_free(&staging->arena);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return whole;
}
