// play ROM SCRIPT FOLDER: runs a ROM in the emulator and saves screenshots. The script's lines are
//
//     run FRAMES [KEY...]
//     shot NAME
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "support/emulator.h"

#define SPACE " \t\r\n"
#define ZOOM 2

static bool run_frames(struct emulator *emulator, const char *frames)
{
    static const char *const names[] = {"a",    "b",  "select", "start", "right",
                                        "left", "up", "down",   "r",     "l"};
    unsigned keys = 0;
    for (const char *word = strtok(nullptr, SPACE); word; word = strtok(nullptr, SPACE)) {
        size_t key = 0;
        while (key < COUNT_OF(names) && strcasecmp(word, names[key]) != 0)
            key++;
        if (key == COUNT_OF(names))
            return false;
        keys |= 1U << key;
    }
    emulator_run(emulator, (unsigned)strtoul(frames, nullptr, 10), keys);
    return true;
}

static bool obey(struct emulator *emulator, char *line, const char *folder)
{
    const char *verb = strtok(line, SPACE);
    if (!verb || *verb == '#')
        return true;
    const char *operand = strtok(nullptr, SPACE);
    if (operand && strcmp(verb, "run") == 0)
        return run_frames(emulator, operand);
    if (!operand || strcmp(verb, "shot") != 0)
        return false;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.png", folder, operand);
    emulator_save_png(emulator, path, ZOOM);
    return true;
}

int main(int argc, char **argv)
{
    FILE *script = argc == 4 ? fopen(argv[2], "r") : nullptr;
    if (!script) {
        fputs("usage: play ROM SCRIPT FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    struct emulator *emulator = emulator_open(argv[1]);
    char line[256];
    bool understood = true;
    for (unsigned number = 1; understood && fgets(line, sizeof line, script); number++) {
        understood = obey(emulator, line, argv[3]);
        if (!understood)
            fprintf(stderr, "%s:%u: error: expected `run FRAMES [KEY...]` or `shot NAME`\n",
                    argv[2], number);
    }
    emulator_close(emulator);
    fclose(script);
    return understood ? EXIT_SUCCESS : EXIT_FAILURE;
}
