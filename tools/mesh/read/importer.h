// assimp, which is loaded only when a file needs it. A damaged file can make it crash, loop or take
// all memory, so it parses only in a child process.
#ifndef MESH_READ_IMPORTER_H
#define MESH_READ_IMPORTER_H

#include <assimp/cfileio.h>
#include <assimp/scene.h>

#include "base/job.h"

// A file of ours that the model may name, beside those on disk.
#define IMPORT_EXTRA_NAME "wirebake-unpacked.bin"
#define IMPORT_ADVICE "; export the model again, as .glb or .obj if this goes on"

struct import_file {
    const char *name; // As assimp asked for it.
    struct bytes bytes;
};

struct import {
    struct job *job;
    const char *path;
    const char *extension; // Picks assimp's reader.
    struct bytes model, extra;
    LIST(struct import_file) side_files;
    bool failed; // And the job says why.
};

// Checks a glTF file for what assimp would misread without a word, and mends what can be mended.
bool gltf_prepare(struct import *import);

bool importer_load(struct import *import);
// These are for the child. The scene is null after an error, and lasts as long as the process.
const struct aiScene *importer_parse(struct import *import);
void importer_allow_for(size_t input_size);

// What assimp calls the model.
const char *import_model_name(struct import *import);
// Gives assimp the model from memory and its side files through file_read().
struct aiFileIO import_file_system(struct import *import);

#endif
