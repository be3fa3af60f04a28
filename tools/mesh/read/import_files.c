// The file system that assimp sees.
#include <string.h>

#include "base/file.h"
#include "mesh/read/importer.h"
#include "mesh/read/side_file.h"

#define SIDE_FILE_LIMIT 1024
#define MODEL_STEM "wirebake-model"

struct stream {
    struct aiFile file; // First, so that assimp's pointer is one to the stream.
    struct bytes bytes;
    size_t place;
};

static struct stream *stream_of(struct aiFile *file)
{
    return (struct stream *)file;
}

static size_t read_stream(struct aiFile *file, char *out, size_t size, size_t count)
{
    struct stream *stream = stream_of(file);
    const size_t left = size ? (stream->bytes.size - stream->place) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(out, stream->bytes.data + stream->place, size * count);
    stream->place += size * count;
    return count;
}

static size_t tell_stream(struct aiFile *file)
{
    return stream_of(file)->place;
}

static size_t size_of_stream(struct aiFile *file)
{
    return stream_of(file)->bytes.size;
}

static enum aiReturn seek_stream(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    struct stream *stream = stream_of(file);
    offset += origin == aiOrigin_CUR ? stream->place : 0;
    offset += origin == aiOrigin_END ? stream->bytes.size : 0;
    if (offset > stream->bytes.size)
        return aiReturn_FAILURE;
    stream->place = offset;
    return aiReturn_SUCCESS;
}

static struct bytes read_side_file(struct import *import, const char *name)
{
    struct job *job = import->job;
    for (size_t i = 0; i < import->side_files.count; i++) {
        if (strcmp(import->side_files.items[i].name, name) == 0)
            return import->side_files.items[i].bytes;
    }
    struct import_file file = {arena_printf(&job->arena, "%s", name)};
    const char *path = side_file_find(&job->arena, import->path, name);
    if (import->side_files.count == SIDE_FILE_LIMIT)
        import->failed = !job_fail(job, import->path, 0,
                                   "more than %d side files; export it as one", SIDE_FILE_LIMIT);
    else if (!path)
        import->failed =
            !job_fail(job, import->path, 0, "cannot find '%s'; put it beside the model", name);
    else
        import->failed = !file_read(job, path, FILE_SIZE_LIMIT, &file.bytes);
    LIST_PUSH(&job->arena, &import->side_files, file);
    importer_allow_for(file.bytes.size);
    return file.bytes;
}

static struct aiFile *open_stream(struct aiFileIO *system, const char *name, const char *mode)
{
    struct import *import = (struct import *)system->UserData;
    if (import->failed || mode[0] != 'r')
        return nullptr;
    struct bytes bytes = import->model;
    if (strcmp(path_name(name), IMPORT_EXTRA_NAME) == 0)
        bytes = import->extra;
    else if (strncmp(path_name(name), MODEL_STEM ".", sizeof MODEL_STEM) != 0)
        bytes = read_side_file(import, name);
    if (!bytes.data)
        return nullptr;
    struct stream *stream = ARENA_NEW(&import->job->arena, struct stream, 1);
    stream->bytes = bytes;
    stream->file = (struct aiFile){.ReadProc = read_stream,
                                   .TellProc = tell_stream,
                                   .FileSizeProc = size_of_stream,
                                   .SeekProc = seek_stream};
    return &stream->file;
}

// Streams go with the job.
static void close_stream(struct aiFileIO *, struct aiFile *)
{
}

const char *import_model_name(struct import *import)
{
    return arena_printf(&import->job->arena, MODEL_STEM ".%s", import->extension);
}

struct aiFileIO import_file_system(struct import *import)
{
    return (struct aiFileIO){open_stream, close_stream, (aiUserData)import};
}
