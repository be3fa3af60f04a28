#include "atlas/build.h"

#include "asset/kinds.h"

#define PILOT_RUN 32 // Neighbouring views, which are the ones that share tiles.

static void add_notes(const struct compiler *compiler, struct build *build)
{
    struct asset *asset = &build->asset;
    struct arena *arena = &build->arena;
    const struct pose_error error = views_measure(&build->views);
    asset_add_number(asset, arena, ATLAS_NOTE_ORIGIN_X, compiler->sphere.center.x);
    asset_add_number(asset, arena, ATLAS_NOTE_ORIGIN_Y, compiler->sphere.center.y);
    asset_add_number(asset, arena, ATLAS_NOTE_ORIGIN_Z, compiler->sphere.center.z);
    asset_add_number(asset, arena, ATLAS_NOTE_RADIUS, compiler->sphere.radius);
    asset_add_number(asset, arena, ATLAS_NOTE_MEAN_ERROR, round(error.mean * 100) / 100);
    asset_add_number(asset, arena, ATLAS_NOTE_MAX_ERROR, round(error.max * 100) / 100);
    asset_add_note(asset, arena, ATLAS_NOTE_SYMMETRY,
                   compiler->symmetry.axis     ? "axis"
                   : compiler->symmetry.mirror ? "mirror"
                                               : "none");
    if (compiler->motion.kind == WB_MOTION_TURNTABLE)
        asset_add_number(asset, arena, ATLAS_NOTE_PITCH, compiler->motion.pitch);
    if (build->plan.taper > 0)
        asset_add_number(asset, arena, ATLAS_NOTE_TAPER, build->plan.taper);
    if (compiler->options->budget)
        asset_add_number(asset, arena, ATLAS_NOTE_BUDGET, compiler->options->budget);
}

static struct build begin(const struct compiler *compiler, struct plan plan)
{
    struct build build = {.plan = plan};
    build.views = views_spread(&compiler->motion, plan.views, &build.arena);
    asset_begin(&build.asset, &atlas_kind, compiler->target, compiler->source);
    return build;
}

static void render(const struct compiler *compiler, struct build *build)
{
    const uint64_t sizes = build->plan.sizes;
    struct arena scratch = {0};
    const struct shot_list shots = shots_plan(&build->views, sizes, build->plan.taper, &scratch);
    const struct frame_set frames =
        frames_render(&compiler->studio, compiler->format, shots.shots, shots.count, sizes,
                      compiler->job->threads, &scratch);
    const struct atlas_parts parts = {
        &compiler->studio.palette, &build->views, compiler->format, sizes, &shots, &frames};
    build->tables = tables_build(&parts, &build->asset, &build->arena);
    build->bytes = asset_lay_out(&build->asset, &build->tables->atlas);
    build->fixed_bytes = build->bytes;
    for (size_t i = TABLE_INDEX(wb_atlas, tiles); i <= TABLE_INDEX(wb_atlas, frames); i++)
        build->fixed_bytes -= table_bytes(&build->asset.tables[i]);
    arena_free(&scratch);
}

struct build build_plan(const struct compiler *compiler, struct plan plan)
{
    struct build build = begin(compiler, plan);
    add_notes(compiler, &build);
    render(compiler, &build);
    return build;
}

struct build build_pilot(const struct compiler *compiler, struct plan plan)
{
    struct build build = begin(compiler, plan);
    struct mat3 *poses = build.views.poses.items;
    const size_t skipped = build.views.poses.count - PILOT_VIEWS, runs = PILOT_VIEWS / PILOT_RUN;
    for (size_t i = 0; i < PILOT_VIEWS; i++)
        poses[i] = poses[i + skipped * (2 * (i / PILOT_RUN) + 1) / (2 * runs)];
    build.views.poses.count = PILOT_VIEWS;
    render(compiler, &build);
    return build;
}
