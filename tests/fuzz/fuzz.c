// One libFuzzer program for every parser. FUZZ_TARGET picks a row of the table; each input becomes
// a file, and the real commands run on it, so repair and compilation are fuzzed behind the parser.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "asset/asset.h"
#include "base/file.h"
#include "base/random.h"
#include "cli/invocation.h"
#include "cli/run.h"
#include "mesh/mesh.h"
#include "mesh/read/importer.h"
#include "mesh/read/scene.h"

#define TEXTURED_SQUARE                                                   \
    "mtllib in.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nvt 0 0\nvt 1 2\n" \
    "usemtl red\nf 1/1 2/2 3/1\nusemtl hull\nf 1 3 4\n"
#define MOST_ARGUMENTS 8

// An input's hash picks one command. The slower a command is, the smaller its share.
struct fuzz_command {
    unsigned share;
    const char *arguments[MOST_ARGUMENTS]; // The input's name goes after the first.
};

static const struct fuzz_command mesh_commands[] = {
    {80, {"model", "--hide=none"}},
    {15, {"model", "--hide=faces", "--crease=20", "--object=a"}},
    {15, {"model", "--hide=faces", "--radius=100", "--keep-edges"}},
    {8, {"atlas", "--sizes=3,9", "--views=2"}},
    {4, {"model", "--hide=faces", "--max-lines=9"}},
    {1, {"model"}},
    {0},
};
static const struct fuzz_command font_commands[] = {
    {2, {"font"}}, {1, {"font", "--height=30"}}, {1, {"font", "--target=gbc"}}, {0}};
static const struct fuzz_command sheet_commands[] = {
    {1, {"font", "--target=gbc"}}, {1, {"font", "--cell=2x2"}}, {0}};
static const struct fuzz_command dump_commands[] = {
    {2, {"dump", "-oout.json", "-oout.c", "-oout.s"}},
    {1, {"dump", "-oout.png"}},
    {2, {"dump", "-oout.json", "--eye=300,-200,900", "-oout.obj"}},
    {2, {"dump", "-oout.json", "--pose=30,-50,100"}},
    {1, {"dump", "-oout.asm"}},
    {0},
};

struct fuzz_target {
    const char *name, *file;
    void (*run)(const struct fuzz_target *target, struct bytes input, struct job *job);
    const struct fuzz_command *commands;
};

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_file(const char *path, struct bytes contents)
{
    unlink(path); // Truncating a file would wait for the disk.
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(contents.data, 1, contents.size, file) != contents.size ||
        fclose(file) != 0)
        abort();
}

static void run_command(const struct fuzz_target *target, struct bytes input, struct job *)
{
    write_file(target->file, input);
    uint64_t hash = 0, total = 0;
    for (size_t i = 0; i < input.size; i++)
        hash = hash_mix(hash + input.data[i]);
    const struct fuzz_command *picked = target->commands;
    for (const struct fuzz_command *command = picked; command->share; command++) {
        total += command->share;
        hash = hash_mix(hash + 1);
        picked = hash % total < command->share ? command : picked;
    }
    const char *arguments[3 + MOST_ARGUMENTS] = {picked->arguments[0], target->file, "-qj1"};
    memcpy(arguments + 3, picked->arguments + 1, (MOST_ARGUMENTS - 1) * sizeof *arguments);
    wirebake_run(arguments);
}

static void run_library(const struct fuzz_target *target, struct bytes input, struct job *job)
{
    write_file("in.mtl", input);
    if (!file_exists(target->file))
        write_file(target->file,
                   (struct bytes){(const uint8_t *)TEXTURED_SQUARE, strlen(TEXTURED_SQUARE)});
    struct mesh mesh;
    mesh_read(&mesh, target->file, &(struct mesh_options){0}, job);
}

// Most changes to a text file only spoil its syntax. Here any bytes are a mesh, three to a
// triangle, on a lattice so coarse that faces often touch, cross and coincide. A top bit adds a
// corner to the face before.
static void run_lattice(const struct fuzz_target *target, struct bytes input, struct job *job)
{
    struct buffer text = {.arena = &job->arena};
    for (int i = 0; i < 128; i++)
        buffer_printf(&text, "\nv %d %d %d%s", i % 4, i / 4 % 4, i / 16 % 4, i < 64 ? "" : ".001");
    for (size_t i = 0, corners = 3; i < input.size; i++, corners++) {
        if (corners >= 3 && (i == 0 || (input.data[i] < 128 && i + 3 <= input.size))) {
            buffer_add_text(&text, "\nf");
            corners = 0;
        }
        buffer_printf(&text, " %d", input.data[i] % 128 + 1);
    }
    run_command(target, buffer_bytes(&text), job);
}

// Up to where assimp would take over, in a process that the fuzzer cannot watch.
static void prepare_gltf(const struct fuzz_target *target, struct bytes input, struct job *job)
{
    write_file(target->file, input);
    struct import import = {job, target->file};
    if (file_read(job, target->file, FILE_SIZE_LIMIT, &import.model))
        gltf_prepare(&import);
}

static void count_indices(const struct fuzz_target *target, struct bytes input, struct job *job)
{
    write_file(target->file, input);
    struct draft draft = {job, .path = target->file};
    if (file_read(job, target->file, FILE_SIZE_LIMIT, &input) && fbx_check_size(&draft, input))
        dae_check_size(&draft, input);
}

// Options are parsed but not obeyed, as they could name any file to write.
static void parse_options(const struct fuzz_target *target, struct bytes input, struct job *job)
{
    static const char *const names[] = {"model", "atlas", "font", "lut"};
    write_file(target->file, input);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct invocation invocation;
        invocation_parse(&invocation, (const char *const[]){names[i], "@in.opts", nullptr}, job);
    }
}

// Otherwise no change would get past the checksum.
static void run_resealed(const struct fuzz_target *target, struct bytes input, struct job *job)
{
    wb_bin_header *header = arena_copy(&job->arena, input.data, input.size, 1);
    if (input.size >= sizeof *header)
        header->checksum = asset_checksum(input);
    run_command(target, (struct bytes){(const uint8_t *)header, input.size}, job);
}

static const struct fuzz_target targets[] = {
    {"obj", "in.obj", run_command, mesh_commands},
    {"ply", "in.ply", run_command, mesh_commands},
    {"stl", "in.stl", run_command, mesh_commands},
    {"model-json", "in.json", run_command, mesh_commands},
    {"lattice", "in.obj", run_lattice, mesh_commands},
    {"mtl", "square.obj", run_library},
    {"gltf", "in.gltf", prepare_gltf},
    {"counts", "in.fbx", count_indices},
    {"font-json", "in.json", run_command, font_commands},
    {"hershey", "in.jhf", run_command, font_commands},
    {"svg", "in.svg", run_command, font_commands},
    {"png", "in.png", run_command, sheet_commands},
    {"options", "in.opts", parse_options},
    {"bin", "in.bin", run_resealed, dump_commands},
};

static const struct fuzz_target *chosen;

int LLVMFuzzerInitialize(const int *, char ***)
{
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; i < COUNT_OF(targets) && name; i++)
        chosen = strcmp(targets[i].name, name) == 0 ? &targets[i] : chosen;
    if (!chosen) {
        fputs("Run this with `make fuzz`.\n", stderr);
        exit(EXIT_FAILURE);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct job job = {0};
    chosen->run(chosen, (struct bytes){data, size}, &job);
    job_free(&job);
    return 0;
}
