#include "cli/overlap.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

struct claim {
    const char *key;
    const char *path;  // As the user gave it.
    const char *input; // Whose it is.
    size_t order;
};

struct claims {
    struct claim *items;
    size_t count, capacity;
};

static void add_claim(struct claims *claims, const char *key, const char *path, const char *input,
                      struct arena *arena)
{
    const struct claim claim = {key, path, input, claims->count};
    LIST_PUSH(arena, claims, claim);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const struct claim *)a)->key, ((const struct claim *)b)->key);
}

static int compare_claims(const void *a, const void *b)
{
    const int by_key = compare_keys(a, b);
    const bool is_earlier = ((const struct claim *)a)->order < ((const struct claim *)b)->order;
    return by_key ? by_key : is_earlier ? -1 : 1;
}

// The first of two claims to one key, with the second after it; or null.
static const struct claim *find_clash(struct claims *claims, bool within_an_input)
{
    if (claims->count)
        qsort(claims->items, claims->count, sizeof *claims->items, compare_claims);
    for (size_t i = 1; i < claims->count; i++) {
        const struct claim *first = &claims->items[i - 1], *second = &claims->items[i];
        if (compare_keys(first, second) == 0 && (within_an_input || first->input != second->input))
            return first;
    }
    return nullptr;
}

bool check_outputs_apart(const struct task *tasks, size_t count, const char *depfile,
                         struct job *job)
{
    struct arena *arena = &job->arena;
    struct claims places = {0}, names = {0};
    for (const struct task *task = tasks; task < tasks + count; task++) {
        for (size_t i = 0; i < task->outputs.count; i++) {
            const struct output *output = &task->outputs.items[i];
            add_claim(&places, output->place, output->path, task->input, arena);
            // Constants are in capitals, so letter case does not keep two names apart.
            if (output_is_code(output))
                add_claim(&names, text_upper_case(arena, output->name), output->path, task->input,
                          arena);
        }
        if (task->depfile)
            add_claim(&places, path_resolve(arena, task->depfile), task->depfile, task->input,
                      arena);
    }
    if (depfile)
        add_claim(&places, path_resolve(arena, depfile), depfile, nullptr, arena);

    const struct claim *clash = find_clash(&places, true);
    if (clash && (clash[0].input == clash[1].input || !clash[1].input))
        return job_fail_usage(job, "%s would be written twice; name each output once", clash->path);
    if (clash)
        return job_fail_usage(job,
                              "%s and %s would both write %s; put a %% in the output's name, "
                              "which stands for each input's stem, and keep those stems apart",
                              clash[0].input, clash[1].input, clash->path);
    clash = find_clash(&names, false);
    return !clash || job_fail_usage(job,
                                    "%s and %s would both name their symbols %s_...; rename "
                                    "one, or put a %% in --name",
                                    clash[0].input, clash[1].input, clash->key);
}

bool check_inputs_spared(const struct staging *staging, const struct task *tasks, size_t count,
                         struct job *job)
{
    struct arena *arena = &job->arena;
    struct claims inputs = {0};
    for (size_t i = 0; i < job->files_read.count + count; i++) {
        const char *path = i < count ? tasks[i].input : job->files_read.items[i - count];
        add_claim(&inputs, path_resolve(arena, path), path, nullptr, arena);
    }
    if (inputs.count == 0)
        return true;
    qsort(inputs.items, inputs.count, sizeof *inputs.items, compare_claims);
    for (const struct staged_file *file = staging->newest; file; file = file->earlier) {
        const struct claim wanted = {.key = file->place};
        if (bsearch(&wanted, inputs.items, inputs.count, sizeof wanted, compare_keys))
            return job_fail_usage(job,
                                  "%s is an input, and writing it would lose it; choose "
                                  "another name for the output",
                                  file->path);
    }
    return true;
}
