#include "cli/command.h"

#include "cli/invocation.h"

const struct command *const commands[] = {&model_command,      &atlas_command, &font_command,
                                          &lut_command,        &dump_command,  &new_command,
                                          &completions_command};
const size_t command_count = COUNT_OF(commands);

#define SHARED(member) offsetof(struct shared_options, member)

static const struct option compiler_options[] = {
    {"target", OPTION_CHOICE, SHARED(target), .help = "The console [gbc for atlas, else gba]",
     .choices = target_names},
    {"bank", OPTION_INTEGER, SHARED(bank), "N", "GBC: the first ROM bank [2, if it needs one]", 0,
     ASSET_BANK_LIMIT - 1},
    {"after", OPTION_FILE, SHARED(after), "FILE", "GBC: start in the bank after this .bin's last"},
    {"address", OPTION_INTEGER, SHARED(address), "N", "GBC: a fixed address in the bank", 0,
     WB_BANK_START + WB_BANK_SIZE - 1},
    {0},
};

static const struct option output_options[] = {
    {"output", OPTION_FILES, SHARED(outputs), "FILE",
     "Write .h .c .s .asm .bin .png .html .json or .obj", .letter = 'o'},
    {"name", OPTION_TEXT, SHARED(name), "SYMBOL", "How symbols start [the output's stem]"},
    {"depfile", OPTION_FILE, SHARED(depfile), "FILE",
     "Write a make rule that lists every file read"},
    {"jobs", OPTION_INTEGER, SHARED(jobs), "N", "Threads [one a core]", 1, 4096, .letter = 'j'},
    {"werror", OPTION_FLAG, SHARED(werror), .help = "Fail on a warning"},
    {0},
};

static const struct option basic_options[] = {
    {"quiet", OPTION_FLAG, SHARED(quiet), .help = "Print nothing on success", .letter = 'q'},
    {"help", OPTION_FLAG, SHARED(help), .help = "Show this help", .letter = 'h'},
    {"version", OPTION_FLAG, SHARED(version), .help = "Show the version", .letter = 'V'},
    {0},
};

size_t command_options(const struct command *command, struct arena *arena,
                       struct command_option **options)
{
    const struct option_group groups[] = {
        command->groups[0],
        command->groups[1],
        {command->compile && !command->inspect ? compiler_options : nullptr},
        {command->compile ? output_options : nullptr},
        {basic_options},
    };
    LIST(struct command_option) all = {0};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const struct option *option = groups[i].options; option && option->name; option++) {
            struct command_option entry = {*option, .shared = i >= COMMAND_MAX_GROUPS};
            entry.option.offset += groups[i].offset;
            LIST_PUSH(arena, &all, entry);
        }
    }
    *options = all.items;
    return all.count;
}
