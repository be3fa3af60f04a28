// A starter project: a hello example and its ship, pointed at the copy of wirebake that is running.
#include "cli/command.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/invocation.h"

#define SHIP "arrow"
#define MAKE_SPECIALS " \t\n\r\"'`$#%:;=,()*?[\\|&<>"

struct home {
    const char *program;
    const char *folder; // Holds formats/, examples/ and sample-assets/. Ends in a slash.
};

// Found from the program's own place, so that an installed tree can be moved and a checkout works.
static bool find_home(struct home *home, struct job *job)
{
    static const char *const places[] = {"../share/wirebake", "..", "../.."};
    struct arena *arena = &job->arena;
    home->program = path_resolve(arena, "/proc/self/exe");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *place =
            arena_printf(arena, "%s%s", path_folder(arena, home->program), places[i]);
        home->folder = arena_printf(arena, "%s/", path_resolve(arena, place));
        if (!file_exists(arena_printf(arena, "%sformats/wirebake.mk", home->folder)))
            continue;
        return !strpbrk(home->program, MAKE_SPECIALS) ||
               job_fail(job, home->program, 0,
                        "make cannot use a path with spaces or punctuation; "
                        "install wirebake under a plainer one");
    }
    return job_fail(job, home->program, 0,
                    "no share/wirebake lies beside this program's folder; run `make install`");
}

// What replaces a line of the example's Makefile, or null. On another machine, pkg-config and
// PATH stand in for this one's paths.
static const char *replacement(const char *line, const struct home *home, struct arena *arena)
{
    const char *const settings[][2] = {
        {"WIREBAKE ?=",
         arena_printf(arena, "WIREBAKE ?= $(or $(wildcard %s),wirebake)\n", home->program)},
        {"WIREBAKE_RUNTIME ?=", arena_printf(arena,
                                             "WIREBAKE_RUNTIME ?= $(or $(wildcard %sformats),"
                                             "$(shell pkg-config --variable=runtime wirebake))\n",
                                             home->folder)},
        {"WIREBAKE_SAMPLES ?=", ""},
        {"MODEL ?=", "MODEL ?= " SHIP ".obj\n"},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (strncmp(line, settings[i][0], strlen(settings[i][0])) == 0)
            return settings[i][1];
    }
    return nullptr;
}

static struct bytes adapt_makefile(struct bytes original, const struct home *home,
                                   struct arena *arena)
{
    struct buffer adapted = {.arena = arena};
    for (const char *line = (const char *)original.data; *line;) {
        const size_t length = strcspn(line, "\n");
        const char *other = replacement(line, home, arena);
        buffer_add_text(&adapted, other ? other : arena_printf(arena, "%.*s\n", (int)length, line));
        line += length + (line[length] == '\n');
    }
    return buffer_bytes(&adapted);
}

static bool write_project(const char *console, const char *folder, const struct home *home,
                          struct staging *files, struct job *job)
{
    struct arena *arena = &job->arena;
    const char *const sources[] = {
        arena_printf(arena, "examples/hello-%s/Makefile", console),
        arena_printf(arena, "examples/hello-%s/main.c", console),
        "sample-assets/models/" SHIP ".obj",
        "sample-assets/models/" SHIP ".mtl",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const char *path = arena_printf(arena, "%s/%s", folder, path_name(sources[i]));
        if (file_exists(path))
            return job_fail(job, path, 0, "this file is in the way; choose a new folder");
        struct bytes contents;
        if (!file_read(job, arena_printf(arena, "%s%s", home->folder, sources[i]), FILE_SIZE_LIMIT,
                       &contents) ||
            !staging_add(files, path, i == 0 ? adapt_makefile(contents, home, arena) : contents,
                         job))
            return false;
    }
    return true;
}

static bool make_project(const struct invocation *invocation, struct results *results,
                         struct job *job)
{
    if (invocation->operands.count != 2)
        return job_fail_usage(job,
                              "new takes a console and a folder, as in 'wirebake new gba my-game'");
    const char *console = invocation->operands.items[0], *folder = invocation->operands.items[1];
    struct home home;
    if (!find_home(&home, job))
        return false;
    const bool made_folder = mkdir(folder, 0777) == 0;
    if (!made_folder && errno != EEXIST)
        return job_fail(job, folder, 0, "cannot create it: %s", strerror(errno));
    if (!write_project(console, folder, &home, results->files, job)) {
        staging_drop(results->files, nullptr);
        if (made_folder)
            rmdir(folder);
        return false;
    }
    if (!invocation->shared.quiet)
        buffer_printf(
            &results->text,
            "The project is in %s. There:\n  make                  builds build/hello-%s.%s\n"
            "  make MODEL=ship.glb   shows a model of your own\n",
            text_printable(&job->arena, folder), console, console);
    return true;
}

const struct command new_command = {
    .name = "new",
    .operands = "gba|gbc FOLDER",
    .about = "Write a starter project that shows a model",
    .examples = "wirebake new gba my-game && make -C my-game\n",
    .operand_choices = (const char *const[]){"gba", "gbc", nullptr},
    .run = make_project,
};
