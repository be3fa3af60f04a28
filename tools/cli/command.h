// A command is a table. One that compiles an asset only says how to get from an input to the
// asset; batches, outputs, banks, depfiles and summaries are the same for all.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "asset/asset.h"
#include "base/staging.h"
#include "cli/option.h"
#include "dump/dump.h"

#define COMMAND_MAX_GROUPS 2

struct invocation;

// What a command leaves to be printed, and then put in place. Both happen even if it fails.
struct results {
    struct buffer text;
    struct staging *files;
};

struct command {
    const char *name;
    const char *operands; // For the usage line: "MODEL...".
    const char *about;    // One line.
    const char *examples; // Lines, each ending in a newline.
    // When operands are not files, the words that they may be. Ends with null.
    const char *const *operand_choices;

    struct option_group groups[COMMAND_MAX_GROUPS];
    const void *defaults; // The settings before any option is applied.
    size_t settings_size;

    enum target default_target;
    // Reads `input` and packs the asset. In a batch, it runs on several threads at once.
    bool (*compile)(const void *settings, const char *input, enum target target,
                    struct asset *asset, struct job *job);
    // For `dump`, whose `compile` only loads: says what previews show, and what to print.
    bool (*inspect)(const struct invocation *invocation, const struct asset *asset,
                    struct dump_request *request, struct buffer *text, struct job *job);
    // Instead of `compile`, for a command that does something else.
    bool (*run)(const struct invocation *invocation, struct results *results, struct job *job);
};

extern const struct command model_command, atlas_command, font_command, lut_command;
extern const struct command dump_command, new_command, completions_command;

extern const struct command *const commands[];
extern const size_t command_count;

// Every option that the command takes, its own first, with offsets from the start of its settings,
// or when `shared` is set, of a struct shared_options.
struct command_option {
    struct option option;
    bool shared;
};
size_t command_options(const struct command *command, struct arena *arena,
                       struct command_option **options);

// Offsets are in a struct mesh_options.
extern const struct option mesh_option_table[];

#endif
