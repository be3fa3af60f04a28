#include "cli/batch.h"

#include <stdatomic.h>
#include <string.h>

#include "asset/place.h"
#include "base/parallel.h"
#include "cli/overlap.h"
#include "cli/terminal.h"
#include "dump/report.h"
#include "emit/emit.h"

// Inputs go through a few at a time, so that memory does not grow with the batch.
#define TASKS_A_THREAD 8

struct batch {
    const struct invocation *invocation;
    struct job *job;
    struct staging *staging;
    struct task *tasks;
    size_t count;
    struct task *round; // The first of those under way.
    atomic_size_t compiled;
    unsigned threads;
    size_t shared_file_count; // Files that every task depends on: options files and --after.
    const char *depfile;      // One for the whole batch.
    struct buffer rules;
    int32_t bank, free_bank; // For the next asset: what the user asked for, and the default.
};

static bool choose_first_bank(struct batch *batch)
{
    const struct shared_options *options = &batch->invocation->shared;
    struct job *job = batch->job;
    batch->bank = options->bank;
    batch->free_bank = PLACE_DEFAULT_BANK;
    if (options->target == TARGET_GBA &&
        (options->bank != PLACE_UNSET || options->address != PLACE_UNSET || options->after))
        return job_fail_usage(job, "the GBA has no ROM banks; leave out --bank, --after and "
                                   "--address, or use --target gbc");
    if (options->after && options->bank != PLACE_UNSET)
        return job_fail_usage(job, "--after and --bank both choose the bank; give one");
    if (options->address != PLACE_UNSET && batch->count > 1)
        return job_fail_usage(job, "--address is for one input at a time");
    if (!options->after)
        return true;
    struct asset earlier;
    if (!asset_read(&earlier, options->after, job))
        return false;
    batch->bank = asset_next_bank(&earlier);
    return batch->bank ||
           job_fail(job, options->after, 0, "it has no bank to come after; make it with --bank");
}

static bool plan(struct batch *batch)
{
    const struct shared_options *options = &batch->invocation->shared;
    struct job *job = batch->job;
    if (options->depfile && !options->outputs)
        return job_fail_usage(job, "--depfile needs an output to be the rule's target; add -o");
    const bool depfile_each = options->depfile && strchr(options->depfile, '%');
    batch->depfile = depfile_each ? nullptr : options->depfile;
    for (size_t i = 0; i < batch->count; i++) {
        struct task *task = &batch->tasks[i];
        task->input = batch->invocation->operands.items[i];
        task->depfile =
            depfile_each ? fill_pattern(&job->arena, options->depfile, task->input) : nullptr;
        task->job.threads =
            batch->count < batch->threads ? batch->threads / (unsigned)batch->count : 1;
        if (!outputs_plan(&task->outputs, options, task->input, job))
            return false;
    }
    return check_outputs_apart(batch->tasks, batch->count, batch->depfile, job) &&
           choose_first_bank(batch);
}

static void compile_task(void *context, size_t index, unsigned)
{
    struct batch *batch = context;
    const struct invocation *invocation = batch->invocation;
    struct task *task = &batch->round[index];
    task->ok = invocation->command->compile(invocation->settings, task->input,
                                            invocation->shared.target, &task->asset, &task->job);
    if (batch->count > 1 && !invocation->shared.quiet)
        print_progress(++batch->compiled, batch->count);
}

// Code from one batch is meant for one ROM, so each asset starts where the last one ended.
// A .bin can go in any bank, and stays the same as if it had been made alone.
static void place_task(struct batch *batch, struct task *task)
{
    if (!task->ok || batch->invocation->command->inspect)
        return;
    task->ok = asset_place(&task->asset, batch->bank, batch->invocation->shared.address,
                           batch->free_bank, &task->job);
    for (size_t i = 0; task->ok && i < task->outputs.count; i++) {
        if (!output_is_code(&task->outputs.items[i]) || !asset_next_bank(&task->asset))
            continue;
        batch->free_bank = asset_next_bank(&task->asset);
        batch->bank = batch->bank == PLACE_UNSET ? PLACE_UNSET : batch->free_bank;
    }
}

static void render_task(void *context, size_t index, unsigned)
{
    const struct batch *batch = context;
    const struct invocation *invocation = batch->invocation;
    struct task *task = &batch->round[index];
    struct dump_request request = {0};
    task->text.arena = &task->job.arena;
    if (task->ok && invocation->command->inspect)
        task->ok = invocation->command->inspect(invocation, &task->asset, &request, &task->text,
                                                &task->job);
    else if (task->ok && !invocation->shared.quiet && batch->count == 1)
        report_summary(&task->asset, &task->text);
    else if (task->ok && !invocation->shared.quiet)
        task->summary = dump_summarize(&task->asset, &task->job.arena);
    task->ok = task->ok && outputs_render(&task->outputs, &task->asset, &request, &task->job);
    if (invocation->shared.werror && job_find(&task->job, SEVERITY_WARNING))
        task->ok = false;
}

static void add_rule(const struct batch *batch, struct task *task, struct buffer *rules)
{
    struct arena *arena = &task->job.arena;
    const char **targets = ARENA_NEW(arena, const char *, task->outputs.count);
    for (size_t i = 0; i < task->outputs.count; i++)
        targets[i] = task->outputs.items[i].path;
    LIST(const char *) files = {0};
    for (size_t i = 0; i < task->job.files_read.count; i++)
        LIST_PUSH(arena, &files, task->job.files_read.items[i]);
    for (size_t i = 0; i < batch->shared_file_count; i++)
        LIST_PUSH(arena, &files, batch->job->files_read.items[i]);
    emit_depfile(targets, task->outputs.count, files.items, files.count, rules);
}

static bool stage_task(struct batch *batch, struct task *task)
{
    for (size_t i = 0; i < task->outputs.count; i++) {
        const struct output *output = &task->outputs.items[i];
        if (!staging_add(batch->staging, output->path, output->contents, &task->job))
            return false;
    }
    struct buffer rule = {.arena = &task->job.arena};
    if (batch->invocation->shared.depfile)
        add_rule(batch, task, task->depfile ? &rule : &batch->rules);
    return !task->depfile ||
           staging_add(batch->staging, task->depfile, buffer_bytes(&rule), &task->job);
}

// Moves what is still wanted into the run's job, and frees the rest.
static void retire_task(struct batch *batch, struct task *task)
{
    struct job *job = batch->job;
    struct arena *arena = &job->arena;
    for (size_t i = 0; i < task->job.messages.count; i++) {
        const struct message *message = &task->job.messages.items[i];
        const bool promoted =
            message->severity == SEVERITY_WARNING && batch->invocation->shared.werror;
        job_report(job, promoted ? SEVERITY_ERROR : message->severity, message->file, message->line,
                   "%s", message->text);
    }
    job->bad_usage |= task->job.bad_usage;
    for (size_t i = 0; i < task->job.files_read.count; i++)
        LIST_PUSH(arena, &job->files_read,
                  arena_printf(arena, "%s", task->job.files_read.items[i]));

    const struct buffer text = task->text;
    task->text = (struct buffer){.arena = arena};
    buffer_add(&task->text, text.data, text.size);
    const struct summary summary = task->summary;
    task->summary = (struct summary){.arena = arena};
    for (size_t i = 0; i < summary.facts.count; i++) {
        const struct fact *fact = &summary.facts.items[i];
        if (fact->headline)
            summary_add_headline(&task->summary, arena_printf(arena, "%s", fact->label), "%s",
                                 fact->value);
    }
    job_free(&task->job);
}

static void run_round(struct batch *batch, size_t count)
{
    parallel_for(batch->threads, count, compile_task, batch);
    for (size_t i = 0; i < count; i++)
        place_task(batch, &batch->round[i]);
    parallel_for(batch->threads, count, render_task, batch);
    for (struct task *task = batch->round; task < batch->round + count; task++) {
        const struct staged_file *others = batch->staging->newest;
        task->ok = task->ok && stage_task(batch, task);
        if (!task->ok)
            staging_drop(batch->staging, others);
        retire_task(batch, task);
    }
}

// What only the whole batch can write or check.
static bool finish(struct batch *batch)
{
    const bool has_rules = batch->depfile && batch->rules.size;
    return (!has_rules ||
            staging_add(batch->staging, batch->depfile, buffer_bytes(&batch->rules), batch->job)) &&
           check_inputs_spared(batch->staging, batch->tasks, batch->count, batch->job);
}

bool batch_run(const struct invocation *invocation, struct results *results, struct job *job)
{
    const unsigned jobs = (unsigned)invocation->shared.jobs;
    struct batch batch = {
        .invocation = invocation,
        .job = job,
        .staging = results->files,
        .tasks = ARENA_NEW(&job->arena, struct task, invocation->operands.count),
        .count = invocation->operands.count,
        .threads = !jobs                         ? parallel_core_count()
                   : jobs < PARALLEL_MAX_THREADS ? jobs
                                                 : PARALLEL_MAX_THREADS,
        .rules = {.arena = &job->arena},
    };
    if (!plan(&batch))
        return false;
    batch.shared_file_count = job->files_read.count;
    const size_t round_size = (size_t)batch.threads * TASKS_A_THREAD;
    for (size_t first = 0; first < batch.count; first += round_size) {
        batch.round = batch.tasks + first;
        run_round(&batch, batch.count - first < round_size ? batch.count - first : round_size);
    }
    if (!finish(&batch)) {
        staging_drop(results->files, nullptr);
        return false;
    }

    struct buffer *text = &results->text;
    bool all_ok = true;
    for (const struct task *task = batch.tasks; task < batch.tasks + batch.count; task++) {
        all_ok &= task->ok;
        if (task->ok)
            buffer_printf(text, "%s%s", text->size && task->text.size ? "\n" : "",
                          buffer_text(&task->text));
    }
    tabulate_tasks(batch.tasks, batch.count, text);
    return all_ok;
}
