#include "model/model.h"

#include "asset/kinds.h"
#include "model/detail.h"
#include "model/hiding.h"
#include "model/tables.h"

#define GBC_SPARE_BYTES 512 // Of the bank, for the notes.

struct compilation {
    const struct model_options *options;
    struct job *job;
    struct shape shape;
    struct hiding hiding;
    bool is_solved; // The surveys hold the truth, and not just what the guards say.
    uint32_t dropped_lines;
    wb_model_info info;
    wb_model model;
};

static bool build_shape(struct compilation *work, struct mesh *mesh)
{
    const struct model_options *const options = work->options;
    if (options->scale > 0 && options->radius > 0)
        return job_fail_usage(work->job, "--scale and --radius both set the size; give only one");
    const struct shape_options shape_options = {
        .max_radius = options->scale > 0 ? INT16_MAX
                      : options->radius  ? options->radius
                                         : MODEL_DEFAULT_RADIUS,
        .scale = options->scale,
        .keep_origin = options->mesh.keep_origin,
        .keep_edges = options->keep_edges,
        .max_lines = options->max_lines,
    };
    struct shape *const shape = &work->shape;
    if (!shape_from_mesh(shape, mesh, &shape_options, work->job))
        return false;
    if (shape->vertex_count > WB_NO_INDEX || shape->face_count > WB_NO_INDEX ||
        shape->line_count > WB_NO_INDEX)
        return job_fail(work->job, mesh->source, 0,
                        "the model has %u vertices, %u faces and %u lines, but the limit for each "
                        "is %u; simplify it with --max-lines (a GBA draws about 1500 in a frame)",
                        shape->vertex_count, shape->face_count, shape->line_count, WB_NO_INDEX);
    return true;
}

// Finds what is visible from where, drops the lines that never are, and orders the rest.
static void survey_lines(struct compilation *work, const struct asset *asset)
{
    struct arena *const arena = &work->job->arena;
    struct shape *const shape = &work->shape;
    struct hiding *const hiding = &work->hiding;
    const wb_model_info info = {.radius = (int16_t)shape_radius(shape)};
    wb_model guarded = {.info = &info, .count.lines = shape->line_count};
    tabulate_guards(&guarded, shape, work->options, arena);

    // No line that is dropped could save such a model from refusal, so that need not wait.
    const bool is_too_large =
        asset->target == TARGET_GBC && shape->face_count * sizeof(wb_tri) > WB_BANK_SIZE;
    if (work->options->hide == HIDE_ALL && shape->face_count > 0 && !is_too_large) {
        work->is_solved = hiding_survey(hiding, shape, &guarded, work->job->threads, arena);
        if (!work->is_solved)
            job_warn(work->job, asset->source, 0,
                     "too many faces overlap to solve hidden lines, so only those of faces that "
                     "turn away are hidden; simplify the model with --max-lines");
    }
    uint32_t *const order = ARENA_NEW(arena, uint32_t, shape->line_count);
    uint32_t count = work->is_solved ? hiding_list_seen(hiding, order) : 0;
    if (count > 0) {
        survey_hide_smooth(&hiding->jury, &guarded);
    } else {
        *hiding =
            (struct hiding){survey_around(DETAIL_EYES, info.radius, shape->line_count, arena)};
        survey_select(&hiding->jury, &guarded);
        for (; count < shape->line_count; count++)
            order[count] = count;
    }
    work->dropped_lines = shape->line_count - count;
    order_by_importance(order, count, shape, &hiding->jury);
    reorder_shape(shape, order, count, arena);
    survey_reorder(&hiding->jury, order, count, arena);
    survey_reorder(&hiding->lattice, order, count, arena);
}

// On the Game Boy Color a model has one bank, and hidden lines get what is left of it.
static bool find_budget(struct compilation *work, struct asset *asset, size_t *budget)
{
    *budget = work->options->hide_budget ? (size_t)work->options->hide_budget
                                         : hiding_default_budget(work->shape.line_count);
    if (asset->target == TARGET_GBA)
        return true;
    work->model.count.strokes = work->model.count.coarse_vertices = 0; // They are the GBA's.
    const size_t used = asset_lay_out(asset, &work->model) + GBC_SPARE_BYTES;
    if (used > WB_BANK_SIZE)
        return job_fail(work->job, asset->source, 0,
                        "the model needs %zu bytes, but a Game Boy Color bank has %u; simplify it "
                        "with --max-lines %zu or fewer",
                        used, WB_BANK_SIZE,
                        (size_t)work->shape.line_count * WB_BANK_SIZE / used * 3 / 4);
    if (*budget > WB_BANK_SIZE - used)
        *budget = WB_BANK_SIZE - used;
    return true;
}

static void add_percentage(struct asset *asset, struct arena *arena, const char *key, double share)
{
    asset_add_number(asset, arena, key, round(share * 1e5) / 1e3);
}

static void add_notes(const struct compilation *work, struct asset *asset)
{
    struct arena *const arena = &work->job->arena;
    const struct shape *const shape = &work->shape;
    asset_add_number(asset, arena, MODEL_NOTE_ORIGIN_X, shape->origin.x);
    asset_add_number(asset, arena, MODEL_NOTE_ORIGIN_Y, shape->origin.y);
    asset_add_number(asset, arena, MODEL_NOTE_ORIGIN_Z, shape->origin.z);
    asset_add_number(asset, arena, MODEL_NOTE_SCALE, shape->scale);
    add_percentage(asset, arena, MODEL_NOTE_ROUNDING, shape->rounding_error);
    if (work->options->max_lines)
        add_percentage(asset, arena, MODEL_NOTE_SIMPLIFICATION, shape->simplification_error);
    if (work->is_solved) {
        add_percentage(asset, arena, MODEL_NOTE_HIDDEN_ERROR, work->hiding.error);
        add_percentage(asset, arena, MODEL_NOTE_FACE_ERROR, work->hiding.guard_error);
    }
    if (work->dropped_lines)
        asset_add_number(asset, arena, MODEL_NOTE_DROPPED, work->dropped_lines);
}

bool model_compile(struct mesh *mesh, const struct model_options *options, enum target target,
                   struct asset *asset, struct job *job)
{
    struct arena *const arena = &job->arena;
    struct compilation work = {options, job, .model = {.info = &work.info, .count.info = 1}};
    asset_begin(asset, &model_kind, target, mesh->source);
    if (!build_shape(&work, mesh))
        return false;
    survey_lines(&work, asset);

    tabulate_guards(&work.model, &work.shape, options, arena);
    tabulate_colors(&work.model, &work.shape,
                    options->colors ? (uint32_t)options->colors : MODEL_DEFAULT_COLORS, arena);
    tabulate_geometry(&work.model, &work.info, &work.shape, arena);
    tabulate_levels(&work.model, &work.hiding.jury, arena);

    size_t budget;
    if (!find_budget(&work, asset, &budget))
        return false;
    if (work.is_solved)
        hiding_tabulate(&work.hiding, &work.model, &work.info, &work.shape, budget, job->threads,
                        arena);
    add_notes(&work, asset);
    return asset_pack(asset, &work.model, job);
}
