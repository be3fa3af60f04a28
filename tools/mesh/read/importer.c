#include "mesh/read/importer.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "mesh/read/child.h"

#ifndef ASSIMP_SONAME
#define ASSIMP_SONAME "libassimp.so"
#endif

// Memory is what stops a file that unpacks without end, and it is the same on any machine. Time
// is only for an endless loop, so it is hundreds of times what a sound file takes.
#define BASE_MEMORY ((size_t)384 << 20)
#define MEMORY_PER_BYTE 64
#define BASE_SECONDS 30
#define BYTES_PER_SECOND 100000
#define LONGEST_QUOTE 160 // assimp may quote the whole rest of the file.

#define ASSIMP_FUNCTIONS(EACH)         \
    EACH(aiImportFileExWithProperties) \
    EACH(aiGetErrorString)             \
    EACH(aiCreatePropertyStore)        \
    EACH(aiSetImportPropertyInteger)   \
    EACH(aiAttachLogStream)

static struct {
#define DECLARE(name) typeof(name) *name; // NOLINT(bugprone-macro-parentheses)
    ASSIMP_FUNCTIONS(DECLARE)
    char error[256]; // Empty if it has loaded.
} assimp;

// assimp passes over some damage, dropping or making up geometry, with only these in its log.
static const char *const signs_of_damage[] = {
    "Some faces had out-of-range indices",
    "Some vertices were dropped",
    "3DS: Vertex index overflow",
};

static void load_assimp(void)
{
    void *library = dlopen(ASSIMP_SONAME, RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) &&(assimp.name = (typeof(name) *)dlsym(library, #name))
    if (!(library ASSIMP_FUNCTIONS(FIND)))
        snprintf(assimp.error, sizeof assimp.error, "%s", dlerror());
}

bool importer_load(struct import *import)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_assimp);
    return !*assimp.error ||
           job_fail(import->job, import->path, 0,
                    "this format needs the assimp library (%s); install it, or export as .obj",
                    assimp.error);
}

static void fail_quoting(struct import *import, const char *what, const char *detail)
{
    const size_t length = strcspn(detail, "\r\n");
    if (!import->failed)
        import->failed = !job_fail(import->job, import->path, 0, "%s (%.*s)" IMPORT_ADVICE, what,
                                   length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE, detail);
}

static void watch_log(const char *line, char *import) // NOLINT: the type is assimp's.
{
    const char *text = strstr(line, ": ");
    for (size_t i = 0; text && i < COUNT_OF(signs_of_damage); i++) {
        if (strstr(text, signs_of_damage[i]))
            fail_quoting((struct import *)import, "the file is damaged", text + 2);
    }
}

void importer_allow_for(size_t input_size)
{
    child_allow(MEMORY_PER_BYTE * input_size, input_size / BYTES_PER_SECOND);
}

const struct aiScene *importer_parse(struct import *import)
{
    child_allow(BASE_MEMORY, BASE_SECONDS);
    importer_allow_for(import->model.size + import->extra.size);
    assimp.aiAttachLogStream(&(struct aiLogStream){watch_log, (char *)import});
    struct aiPropertyStore *settings = assimp.aiCreatePropertyStore();
    assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, 0);
    struct aiFileIO files = import_file_system(import);
    const struct aiScene *scene =
        assimp.aiImportFileExWithProperties(import_model_name(import), 0, &files, settings);
    child_lift_limits();
    if (!scene && strstr(assimp.aiGetErrorString(), "bad_alloc"))
        arena_out_of_memory();
    if (!scene)
        fail_quoting(import, "cannot read it", assimp.aiGetErrorString());
    return import->failed ? nullptr : scene;
}
