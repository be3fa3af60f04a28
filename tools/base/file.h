// Reading input files, and taking their names apart. Results live in the job's or given arena.
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/job.h"

#define FILE_SIZE_LIMIT ((size_t)256 << 20)

// Reads a regular file of at most `limit` bytes and lists it for the depfile. Devices, pipes and
// directories are refused. A NUL follows the bytes, which the caller may arena_release().
bool file_read(struct job *job, const char *path, size_t limit, struct bytes *bytes);
// file_read(), then text_decode().
bool file_read_text(struct job *job, const char *path, size_t limit, struct bytes *text);
bool file_exists(const char *path);

// "art/ship.v2.obj" has the folder "art/", the name "ship.v2.obj", the stem "ship.v2" and the
// extension "obj". A missing part is "".
const char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);
const char *path_stem(struct arena *arena, const char *path);
const char *path_extension(const char *path);
bool path_has_extension(const char *path, const char *extension); // In any letter case.
// One name for all paths that lead to the same place, whether or not a file is there yet.
const char *path_resolve(struct arena *arena, const char *path);

#endif
