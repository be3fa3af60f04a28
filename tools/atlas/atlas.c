// Settles what the options leave open, then builds, again if need be, until the atlas fits.
#include "atlas/atlas.h"

#include "asset/kinds.h"
#include "atlas/plan.h"
#include "atlas/tables.h"
#include "mesh/symmetry.h"

#define KIB 1024
#define DEFAULT_BYTES ((size_t)768 * KIB) // Leaves a game a quarter of a 1 MiB cartridge.
#define TALL_SPRITE_SIZE 48               // Beyond it, 40 sprites of 8x8 may not be enough.
#define SAMPLES_PER_PIXEL 4               // Along a side, at the largest size.
#define SMALL_MASTER 128
// A search stops once it has used this share of the budget, or has built this many times.
#define FULL_ENOUGH 0.975
#define MOST_BUILDS 3
#define BUDGET_DIGITS 10 // The budget is noted in the file, so a larger one takes more room.
#define AIM 0.992
#define RETREAT 0.003

static const unsigned default_views[] = {128, 64, 240, 512}; // By motion.

struct compiler {
    const struct atlas_options *options;
    enum target target;
    struct job *job;
    const char *source;
    struct sphere sphere;
    struct symmetry symmetry;
    struct motion motion;
    struct sprite_format format;
    struct studio studio;
};

struct build {
    struct arena arena;
    struct plan plan;
    struct view_set views;
    struct atlas_tables *tables;
    struct asset asset;
    size_t bytes;       // Of the .bin.
    size_t fixed_bytes; // Of those, all but tiles, layouts and frames.
};

// On the GBA, as many tiles as banks can number.
static size_t cartridge_room(enum target target)
{
    return target == TARGET_GBA ? (size_t)ASSET_BANK_LIMIT * WB_TILES_PER_BANK * 32
                                : (size_t)(ASSET_BANK_LIMIT - 2) * WB_BANK_SIZE;
}

static size_t in_kib(double bytes)
{
    return (size_t)ceil(bytes / KIB);
}

bool atlas_check_options(const struct atlas_options *options, enum target target, struct job *job)
{
    const unsigned colors = target == TARGET_GBA ? 15 : 3;
    if (options->views && options->step > 0)
        return job_fail_usage(job, "--views and --step both say how many views; give only one");
    if (options->pitch != 0 && options->motion != MOTION_TURNTABLE)
        return job_fail_usage(job, "--pitch is for a turntable; add --motion turntable");
    if (options->sprite == SPRITE_16X16 && target != TARGET_GBA)
        return job_fail_usage(job, "only the GBA has 16x16 sprites; use --sprite 8x16");
    if (options->palette && options->palette[0] > colors)
        return job_fail_usage(job,
                              "--palette has %u colours, but a sprite for --target %s has %u; "
                              "leave out the transparent one",
                              options->palette[0], target_names[target], colors);
    if (options->palette && options->palette[0] < 1U + options->outline)
        return job_fail_usage(
            job, "--outline takes the first colour of --palette; add one for the model");
    if (options->outline && options->sizes >> (WB_ATLAS_MAX_SIZE - 2))
        return job_fail_usage(job, "--outline adds a pixel all round, so --sizes can go up to %d",
                              WB_ATLAS_MAX_SIZE - 2);
    return true;
}

static void choose_motion(struct compiler *compiler, const struct mesh *mesh)
{
    const struct atlas_options *options = compiler->options;
    compiler->symmetry = options->symmetry == SYMMETRY_AUTO
                             ? mesh_symmetry(mesh, compiler->sphere)
                             : (struct symmetry){options->symmetry >= SYMMETRY_MIRROR,
                                                 options->symmetry == SYMMETRY_AXIS};
    compiler->motion = (struct motion){
        .kind = options->motion           ? (enum wb_motion)(options->motion - MOTION_AXIS)
                : compiler->symmetry.axis ? WB_MOTION_AXIS
                                          : WB_MOTION_FREE,
        .pitch = options->pitch,
        .mirrors = compiler->symmetry.mirror,
        .turns_over = options->light == LIGHT_HEAD || options->shading == SHADING_FLAT,
        .level_views = !options->budget};
}

static void set_up_studio(struct compiler *compiler, const struct mesh *mesh, struct arena *arena)
{
    const struct atlas_options *options = compiler->options;
    const bool on_gba = compiler->target == TARGET_GBA;
    const int largest = largest_size(options->sizes ? options->sizes : DEFAULT_SIZES);
    enum sprite_shape shape = options->sprite;
    if (shape == SPRITE_AUTO)
        shape = on_gba                                              ? SPRITE_16X16
                : largest + 2 * options->outline > TALL_SPRITE_SIZE ? SPRITE_8X16
                                                                    : SPRITE_8X8;
    compiler->format = (struct sprite_format){shape == SPRITE_16X16 ? 16 : 8,
                                              shape == SPRITE_8X8 ? 8 : 16, on_gba ? 32 : 16};
    struct studio *studio = &compiler->studio;
    studio->master_side =
        largest * SAMPLES_PER_PIXEL <= SMALL_MASTER ? SMALL_MASTER : ZBUFFER_MAX_SIDE;
    studio->scene = raster_scene_new(mesh, compiler->sphere, studio->master_side, arena);
    studio->palette =
        palette_choose(&studio->scene, &compiler->motion, options, on_gba ? 16 : 4, arena);
    studio_rule(studio, options->sizes ? options->sizes : DEFAULT_SIZES, options->coverage, arena);
}

// Sets `views` to 0 when the user left it open.
static bool count_views(const struct compiler *compiler, unsigned *views)
{
    const struct atlas_options *options = compiler->options;
    const struct motion *motion = &compiler->motion;
    const unsigned most = motion_most_views(motion);
    const double wanted =
        options->step > 0 ? fmax(round(motion_views_at(motion, options->step)), 1) : options->views;
    if (wanted > most)
        return job_fail(
            compiler->job, compiler->source, 0,
            "%.0f views are more than the %u that this model's %s motion can tell apart; "
            "use fewer --views, or a --step of %.1f or more",
            wanted, most, motion_names[motion->kind], ceil(motion_step_at(motion, most) * 10) / 10);
    *views = (unsigned)wanted;
    return true;
}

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

static struct build build_plan(const struct compiler *compiler, struct plan plan)
{
    struct build build = {.plan = plan};
    struct arena scratch = {0};
    build.views = views_spread(&compiler->motion, plan.views, &build.arena);
    const struct shot_list shots = shots_plan(&build.views, plan.sizes, plan.taper, &scratch);
    const struct frame_set frames =
        frames_render(&compiler->studio, compiler->format, shots.shots, shots.count, plan.sizes,
                      compiler->job->threads, &scratch);
    const struct atlas_parts parts = {
        &compiler->studio.palette, &build.views, compiler->format, plan.sizes, &shots, &frames};
    asset_begin(&build.asset, &atlas_kind, compiler->target, compiler->source);
    add_notes(compiler, &build);
    build.tables = tables_build(&parts, &build.asset, &build.arena);
    build.bytes = asset_lay_out(&build.asset, &build.tables->atlas);
    build.fixed_bytes = build.bytes;
    for (size_t i = TABLE_INDEX(wb_atlas, tiles); i <= TABLE_INDEX(wb_atlas, frames); i++)
        build.fixed_bytes -= table_bytes(&build.asset.tables[i]);
    arena_free(&scratch);
    return build;
}

static bool same_plan(const struct plan *a, const struct plan *b)
{
    return a->sizes == b->sizes && a->views == b->views && a->taper == b->taper;
}

static bool fits(const struct build *build, size_t limit)
{
    return build->tables && build->bytes <= limit && !build->tables->crowded_size;
}

// Each build corrects the planner's estimates. The result is the largest that fits or, when not
// even the smallest does, that one.
static struct build search(const struct compiler *compiler, struct planner *planner, size_t limit)
{
    struct build best = {0};
    double aim = AIM * (double)limit;
    struct plan plan = planner_choose(planner, aim);
    for (int builds = 1;; builds++) {
        struct build build = build_plan(compiler, plan);
        const bool missed = !fits(&build, limit);
        const bool is_better = !fits(&best, limit) || (!missed && build.bytes > best.bytes);
        arena_free(is_better ? &best.arena : &build.arena);
        best = is_better ? build : best;
        if (fits(&best, limit) &&
            (builds >= MOST_BUILDS || (double)best.bytes >= FULL_ENOUGH * (double)limit))
            return best;

        planner_learn(planner, &plan, build.bytes, build.fixed_bytes);
        // Repeated misses aim ever lower, so that the search ends.
        if (missed && (builds > 1 || build.bytes <= limit))
            aim = fmin(aim, (double)build.bytes) * fmax(1 - RETREAT * builds * builds, 0.5);
        const struct plan next = planner_choose(planner, aim);
        if (same_plan(&next, &plan))
            return best;
        plan = next;
    }
}

static bool fail_to_fit(const struct compiler *compiler, double bytes, size_t limit)
{
    const struct atlas_options *options = compiler->options;
    const char *const changes[] = {"", "allow fewer --sizes, or ",
                                   "allow fewer --views or --sizes, or ",
                                   "allow a wider --step or fewer --sizes, or "};
    const char *change = changes[options->step > 0 ? 3 : options->views ? 2 : options->sizes != 0];
    if (limit < cartridge_room(compiler->target))
        return job_fail(compiler->job, compiler->source, 0,
                        "the atlas needs %.0f bytes, over the budget of %zu; %sgive --budget %zuK",
                        bytes, limit, change, in_kib(bytes + BUDGET_DIGITS));
    return job_fail(compiler->job, compiler->source, 0,
                    "the atlas needs about %zu KiB, but %s has room for %zu KiB; "
                    "%sgive only a --budget",
                    in_kib(bytes),
                    compiler->target == TARGET_GBA ? "the format" : "the largest cartridge",
                    in_kib((double)limit), change);
}

static bool check_build(const struct compiler *compiler, const struct build *build, size_t limit)
{
    const struct atlas_tables *tables = build->tables;
    if (build->bytes > limit)
        return fail_to_fit(compiler, (double)build->bytes, limit);
    if (tables->crowded_size)
        return job_fail(
            compiler->job, compiler->source, 0,
            "the views of size %d have more tiles than one size can number; allow fewer --views",
            tables->crowded_size);
    if (compiler->target != TARGET_GBA && tables->info.most_sprites > ATLAS_GBC_SPRITES)
        return job_fail(
            compiler->job, compiler->source, 0,
            "a view needs %u sprites, but the console has %d; use --sprite 8x16 or smaller --sizes",
            tables->info.most_sprites, ATLAS_GBC_SPRITES);
    return true;
}

static bool build_within_limit(const struct compiler *compiler, unsigned views, struct build *build)
{
    const struct atlas_options *options = compiler->options;
    const size_t room = cartridge_room(compiler->target);
    const bool has_budget = options->budget > 0;
    const size_t default_limit = compiler->target == TARGET_GBA ? 4 * DEFAULT_BYTES : DEFAULT_BYTES;
    const size_t limit = has_budget ? (size_t)fmin(options->budget, (double)room)
                         : views    ? room
                                    : default_limit;
    struct planner planner = {
        .motion = &compiler->motion,
        .given = {options->sizes || has_budget ? options->sizes : DEFAULT_SIZES, views,
                  fmax(options->taper, 0)},
        .most_views = has_budget ? motion_most_views(&compiler->motion)
                                 : default_views[compiler->motion.kind],
        .may_taper = has_budget && options->taper < 0};
    planner_probe(&planner, &compiler->studio, compiler->format, compiler->job->threads);
    // Sharing never saves as much as this, so there is no need to render it all to find out.
    if (views && planner.given.sizes &&
        planner_estimate(&planner, &planner.given) > 4.0 * (double)room)
        return fail_to_fit(compiler, planner_estimate(&planner, &planner.given), limit);
    *build = search(compiler, &planner, limit);
    return check_build(compiler, build, limit);
}

bool atlas_compile(struct mesh *mesh, const struct atlas_options *options, enum target target,
                   struct asset *asset, struct job *job)
{
    if (!mesh_repair(mesh, job))
        return false;
    struct compiler compiler = {options, target, job, mesh->source,
                                mesh_bounding_sphere(mesh, options->mesh.keep_origin)};
    choose_motion(&compiler, mesh);
    unsigned views;
    if (!count_views(&compiler, &views))
        return false;
    struct arena arena = {0};
    set_up_studio(&compiler, mesh, &arena);
    struct build build = {0};
    bool built = build_within_limit(&compiler, views, &build);
    arena_free(&arena);
    if (built) {
        *asset = build.asset;
        built = asset_pack(asset, &build.tables->atlas, job);
    }
    arena_adopt(&job->arena, &build.arena);
    return built;
}
