// Tables from distance to the index of the atlas size nearest to focal * diameter / distance.
#include <math.h>

#include "asset/atlas_kind.h"
#include "asset/kinds.h"
#include "asset/lut_kind.h"
#include "lut/lut.h"
#include "lut/precise.h"

#define DEFAULT_SIZES 0xFFFFFFFEU // 2 to 32 px.
#define DEFAULT_FOCAL 96
#define DEFAULT_DIAMETER 16
#define DEFAULT_ENTRIES_PER_DOUBLING 32

static bool check_options(const struct lut_options *options, struct job *job)
{
    if (options->fraction != LUT_FRACTION_UNSET || options->scale != 0 || options->first != 0 ||
        options->width > LUT_WIDTH_8 || options->is_signed || options->signed_index ||
        options->clamp || options->split)
        return job_fail_usage(job, "scale is a table of byte indices, so --first, --scale, "
                                   "--fraction, --width, --signed, --signed-index, --clamp and "
                                   "--split do not apply");
    if (options->atlas && options->sizes)
        return job_fail_usage(job, "--atlas and --sizes both give the sizes; use one of them");
    return true;
}

static bool read_atlas_sizes(const char *path, uint64_t *sizes, struct job *job)
{
    struct asset asset;
    if (!asset_read(&asset, path, job))
        return false;
    if (asset.kind != &atlas_kind)
        return job_fail(job, path, 0, "this is a %s; --atlas takes a .bin from wirebake atlas",
                        asset.kind->name);
    *sizes = atlas_sizes(&asset);
    return true;
}

static bool list_sizes(const struct lut_options *options, struct lut_draft *draft, struct job *job)
{
    uint64_t sizes = options->sizes ? options->sizes : DEFAULT_SIZES;
    if (options->atlas && !read_atlas_sizes(options->atlas, &sizes, job))
        return false;
    for (uint8_t size = 1; sizes != 0; size++, sizes >>= 1)
        if (sizes & 1)
            LIST_PUSH(&job->arena, &draft->diameters, size);
    return true;
}

static struct lut_options with_defaults(struct lut_options options, uint8_t smallest)
{
    if (options.focal == 0)
        options.focal = DEFAULT_FOCAL;
    if (options.diameter == 0)
        options.diameter = DEFAULT_DIAMETER;
    if (options.step == 0)
        options.step = 1;
    if (options.per_unit == 0)
        options.per_unit = options.spacing == LUT_SPACING_LOG ? DEFAULT_ENTRIES_PER_DOUBLING : 1;
    // Below this, nothing at all is nearer to the truth than the smallest size.
    if (options.vanish == 0)
        options.vanish = smallest / 2.0;
    return options;
}

// In pixels; infinite at a distance of 0.
static double projected_diameter(const struct lut_options *options, uint32_t index)
{
    struct precise steps = precise_divide(precise_of(index), precise_of(options->per_unit));
    if (options->spacing == LUT_SPACING_LOG)
        steps = precise_exp2(steps);
    return options->focal * options->diameter / (steps.high * options->step);
}

// The larger, where two are as near.
static uint8_t nearest_size(const struct lut_draft *draft, double pixels)
{
    const uint8_t *sizes = draft->diameters.items;
    uint8_t index = 0;
    while (index + 1U < draft->diameters.count && 2 * pixels >= sizes[index] + sizes[index + 1])
        index++;
    return index;
}

// Enough to end with one that is too far.
static bool count_entries(const struct lut_options *options, struct lut_draft *draft,
                          const char *source, struct job *job)
{
    for (uint32_t last = 0; last < WB_LUT_MAX_ENTRIES; last++) {
        if (projected_diameter(options, last) < options->vanish) {
            draft->info.entries = last + 1;
            return true;
        }
    }
    return job_fail(job, source, 0,
                    "the model is still in sight after %lu entries; use a longer --step, "
                    "--spacing log, or --entries to stop sooner",
                    WB_LUT_MAX_ENTRIES);
}

static void choose_sizes(const struct lut_options *options, struct lut_draft *draft,
                         struct asset *asset, struct arena *arena)
{
    const uint8_t *sizes = draft->diameters.items;
    double worst_error = 0;
    draft->values = ARENA_NEW(arena, int64_t, draft->info.entries);
    for (uint32_t i = 0; i < draft->info.entries; i++) {
        double pixels = projected_diameter(options, i);
        uint8_t index = nearest_size(draft, pixels);
        draft->values[i] = pixels < options->vanish ? WB_LUT_TOO_FAR : index;
        if (pixels >= sizes[0] && pixels <= sizes[draft->diameters.count - 1])
            worst_error = fmax(worst_error, fabs(pixels - sizes[index]));
    }
    asset_add_number(asset, arena, LUT_NOTE_ERROR, round(worst_error * 1e4) / 1e4);
}

static const char *describe(const struct lut_options *options, struct arena *arena)
{
    const char *steps =
        options->per_unit == 1 ? "i" : arena_printf(arena, "(i / %d)", options->per_unit);
    return arena_printf(arena,
                        "the size nearest to %.12g * %.12g / d px, where d = %.12g * %s%s, or %u "
                        "below %.12g px",
                        options->focal, options->diameter, options->step,
                        options->spacing == LUT_SPACING_LOG ? "2^" : "", steps, WB_LUT_TOO_FAR,
                        options->vanish);
}

bool lut_draft_scale(const struct lut_options *given, struct lut_draft *draft, struct asset *asset,
                     struct job *job)
{
    if (!check_options(given, job) || !list_sizes(given, draft, job))
        return false;
    struct lut_options options = with_defaults(*given, draft->diameters.items[0]);
    draft->info.width = 8;
    draft->info.entries = (uint32_t)options.entries;
    if (options.entries == 0 && !count_entries(&options, draft, asset->source, job))
        return false;
    asset_add_note(asset, &job->arena, LUT_NOTE_FORMULA, describe(&options, &job->arena));
    choose_sizes(&options, draft, asset, &job->arena);
    return true;
}
