#include "atlas/fit.h"

#define KIB 1024
#define DEFAULT_BYTES ((size_t)768 * KIB) // Leaves a game a quarter of a 1 MiB cartridge.
#define BUDGET_DIGITS 10 // The budget is noted in the file, so a larger one takes more room.

// Shares of the limit to aim for, and of more bytes that another build must promise. A budget gets
// a few builds to fill it closely; the default limit is only a guide, and should take one.
#define CLOSE_AIM 0.992
#define CLOSE_GAIN 0.017
#define CLOSE_BUILDS 3
#define LOOSE_AIM 0.975
#define LOOSE_GAIN 0.08
#define MOST_BUILDS 8
#define RETREAT 0.003

// A pilot has fewer views to share tiles with, so its forecast is high: the more so, the more that
// it shares.
#define LEAST_MARGIN 1.1
#define MOST_MARGIN 2.2

static const unsigned default_views[] = {128, 64, 240, 512}; // By motion.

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
    const bool has_budget = compiler->options->budget > 0;
    struct build best = {0};
    double aim = (has_budget ? CLOSE_AIM : LOOSE_AIM) * (double)limit;
    struct plan plan = planner_choose(planner, aim);
    for (int builds = 1;; builds++) {
        struct build build = build_plan(compiler, plan);
        const bool missed = !fits(&build, limit);
        const bool is_better = !fits(&best, limit) || (!missed && build.bytes > best.bytes);
        arena_free(is_better ? &best.arena : &build.arena);
        best = is_better ? build : best;

        planner_learn(planner, &plan, build.bytes, build.fixed_bytes);
        // Repeated misses aim ever lower, so that the search ends.
        if (missed && (builds > 1 || build.bytes <= limit))
            aim = fmin(aim, (double)build.bytes) * fmax(1 - RETREAT * builds * builds, 0.5);
        const struct plan next = planner_choose(planner, aim);
        const double gain = planner_estimate(planner, &next) / (double)best.bytes - 1;
        const double worthwhile = has_budget && builds < CLOSE_BUILDS ? CLOSE_GAIN : LOOSE_GAIN;
        if (same_plan(&next, &plan) ||
            (fits(&best, limit) && (gain < worthwhile || builds >= MOST_BUILDS)))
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
    const size_t room = cartridge_room(compiler->target);
    if (bytes + BUDGET_DIGITS <= (double)room)
        return job_fail(compiler->job, compiler->source, 0,
                        "the atlas needs %.0f bytes, over the budget of %zu; %sgive --budget %zuK",
                        bytes, limit, change, in_kib(bytes + BUDGET_DIGITS));
    return job_fail(compiler->job, compiler->source, 0,
                    "the atlas needs about %zu KiB, but %s has room for %zu KiB; "
                    "%sgive only a --budget",
                    in_kib(bytes),
                    compiler->target == TARGET_GBA ? "the format" : "the largest cartridge",
                    in_kib((double)room), change);
}

static bool fail_crowded(const struct compiler *compiler, int size)
{
    return job_fail(compiler->job, compiler->source, 0,
                    "the views of size %d have more tiles or sprites than one size can number; "
                    "allow fewer --views",
                    size);
}

// Refuses given views that are far too many, without rendering them all.
static bool check_pilot(const struct compiler *compiler, const struct planner *planner,
                        size_t limit)
{
    const struct plan plan = planner_choose(planner, (double)limit);
    const double room = (double)cartridge_room(compiler->target);
    if (planner->given.views < 2 * PILOT_VIEWS || planner_fits(planner, &plan, room))
        return true;
    struct build pilot = build_pilot(compiler, plan);
    const double scale = (double)plan.views / PILOT_VIEWS;
    const double bytes = scale * (double)(pilot.bytes - pilot.fixed_bytes);
    const double tiles = scale * pilot.tables->tiles_of_largest;
    const double margin =
        fmin(LEAST_MARGIN * fmax(planner_estimate(planner, &plan) / bytes, 1), MOST_MARGIN);
    arena_free(&pilot.arena);
    if (bytes > margin * room)
        return fail_to_fit(compiler, bytes, limit);
    return tiles <= margin * TABLES_TILES_A_SIZE ||
           fail_crowded(compiler, largest_size(plan.sizes));
}

static bool check_build(const struct compiler *compiler, const struct build *build, size_t limit)
{
    const struct atlas_tables *tables = build->tables;
    if (build->bytes > limit)
        return fail_to_fit(compiler, (double)build->bytes, limit);
    if (tables->crowded_size)
        return fail_crowded(compiler, tables->crowded_size);
    if (compiler->target != TARGET_GBA && tables->info.most_sprites > ATLAS_GBC_SPRITES)
        return job_fail(
            compiler->job, compiler->source, 0,
            "a view needs %u sprites, but the console has %d; use --sprite 8x16 or smaller --sizes",
            tables->info.most_sprites, ATLAS_GBC_SPRITES);
    return true;
}

bool fit_build(const struct compiler *compiler, unsigned views, struct build *build)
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
        .most_bytes_a_size = (double)TABLES_TILES_A_SIZE * compiler->format.tile_size,
        .may_taper = has_budget && options->taper < 0};
    planner.probe = probe_model(&compiler->studio, compiler->format, &compiler->motion,
                                planner.given.sizes, compiler->job->threads);
    planner_guess(&planner);
    if (!check_pilot(compiler, &planner, limit))
        return false;
    *build = search(compiler, &planner, limit);
    return check_build(compiler, build, limit);
}
