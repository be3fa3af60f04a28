// Tables of mathematical functions: sample, choose a number format, round.
#include <math.h>
#include <stdlib.h>

#include "asset/lut_kind.h"
#include "lut/lut.h"
#include "lut/precise.h"

// What a table spans when --per-unit is not given.
enum span { SPAN_INTEGERS, SPAN_UP_TO_ONE, SPAN_THROUGH_ONE };

struct curve {
    struct precise (*evaluate)(struct precise x);
    const char *formula;
    int32_t entries, fraction;
    enum span span;
    bool needs_positive;
    double pole; // The infinity that it reaches at 0, if it does.
};

static struct precise reciprocal(struct precise x)
{
    return precise_divide(precise_of(1), x);
}

static struct precise quarter_square(struct precise x)
{
    return precise_multiply(precise_multiply(x, x), precise_of(0.25));
}

static const struct curve curves[WB_LUT_FUNCTION_COUNT] = {
    [WB_LUT_RECIP] = {reciprocal, "1 / x", 256, 15, SPAN_INTEGERS, false, INFINITY},
    [WB_LUT_SIN] = {precise_sin, "sin(2 pi x)", 512, 12, SPAN_UP_TO_ONE},
    [WB_LUT_ATAN] = {precise_atan, "atan(x) / (2 pi)", 257, 16, SPAN_THROUGH_ONE},
    [WB_LUT_SQRT] = {precise_sqrt, "sqrt(x)", 256, 8, SPAN_INTEGERS, true},
    [WB_LUT_SQUARE] = {quarter_square, "x^2 / 4", 512, 0, SPAN_INTEGERS},
    [WB_LUT_LOG] = {precise_log2, "log2(x)", 256, 8, SPAN_INTEGERS, true, -INFINITY},
    [WB_LUT_EXP] = {precise_exp2, "2^x", 256, 15, SPAN_UP_TO_ONE},
};

// A table's exact values, before any fraction bits. A pole is infinite, and is no extreme.
struct samples {
    struct precise *values;
    int32_t least, greatest; // Indices; -1 when the only entry is a pole.
};

struct number_format {
    int width, fraction;
    bool is_signed;
};

static struct lut_options with_defaults(struct lut_options options, const struct curve *curve)
{
    if (options.entries == 0)
        options.entries = curve->entries;
    if (options.per_unit == 0 && options.step == 0 && curve->span != SPAN_INTEGERS)
        options.per_unit = options.entries - (curve->span == SPAN_THROUGH_ONE);
    if (options.per_unit == 0)
        options.per_unit = 1;
    if (options.step == 0)
        options.step = 1;
    if (options.fraction == LUT_FRACTION_UNSET)
        options.fraction = options.scale == 0 ? curve->fraction : 0;
    if (options.scale == 0)
        options.scale = 1;
    if (options.split)
        options.width = LUT_WIDTH_16;
    return options;
}

static bool is_below(struct precise a, struct precise b)
{
    return precise_subtract(a, b).high < 0;
}

static int32_t position_of(const struct lut_options *options, int32_t index)
{
    bool is_negative = options->signed_index && 2 * index >= options->entries;
    return options->first + index - (is_negative ? options->entries : 0);
}

static struct samples sample(const struct lut_options *options, const struct curve *curve,
                             struct arena *arena)
{
    struct precise *values = ARENA_NEW(arena, struct precise, (size_t)options->entries);
    struct samples samples = {values, -1, -1};
    struct precise step = precise_divide(precise_of(options->step), precise_of(options->per_unit));
    for (int32_t i = 0; i < options->entries; i++) {
        int32_t position = position_of(options, i);
        if (position == 0 && curve->pole != 0) {
            values[i] = precise_of(curve->pole * options->scale);
            continue;
        }
        struct precise x = precise_multiply(precise_of(position), step);
        values[i] = precise_multiply(curve->evaluate(x), precise_of(options->scale));
        if (samples.least < 0 || is_below(values[i], values[samples.least]))
            samples.least = i;
        if (samples.greatest < 0 || is_below(values[samples.greatest], values[i]))
            samples.greatest = i;
    }
    return samples;
}

static struct precise to_fixed(struct precise value, int fraction)
{
    return precise_multiply(value, precise_of(ldexp(1, fraction)));
}

static double rounded(const struct samples *samples, int32_t index, int fraction)
{
    return index < 0 ? 0 : precise_round(to_fixed(samples->values[index], fraction));
}

static double format_minimum(struct number_format format)
{
    return format.is_signed ? -ldexp(1, format.width - 1) : 0;
}

static double format_maximum(struct number_format format)
{
    return ldexp(1, format.width - format.is_signed) - 1;
}

// An entry that the format cannot hold, or -1.
static int32_t find_misfit(const struct samples *samples, struct number_format format)
{
    if (rounded(samples, samples->greatest, format.fraction) > format_maximum(format))
        return samples->greatest;
    if (rounded(samples, samples->least, format.fraction) < format_minimum(format))
        return samples->least;
    return -1;
}

static struct number_format widen_to_fit(const struct samples *samples, struct number_format format)
{
    while (format.width < 32 && find_misfit(samples, format) >= 0)
        format.width *= 2;
    return format;
}

static struct number_format coarsen_to_fit(const struct samples *samples,
                                           struct number_format format)
{
    while (format.fraction > 0 && find_misfit(samples, format) >= 0)
        format.fraction--;
    return format;
}

// Of the width and the fraction, whichever the user left open gives way.
static struct number_format choose_format(const struct lut_options *options, bool fraction_is_open,
                                          const struct samples *samples)
{
    struct number_format format = {
        .width = options->width == LUT_WIDTH_AUTO ? 8 : 4 << options->width,
        .fraction = options->fraction,
        .is_signed = options->is_signed || rounded(samples, samples->least, options->fraction) < 0,
    };
    if (options->width == LUT_WIDTH_AUTO)
        format = widen_to_fit(samples, format);
    return fraction_is_open ? coarsen_to_fit(samples, format) : format;
}

static bool fail_to_fit(const struct samples *samples, struct number_format format,
                        const char *source, struct job *job)
{
    struct buffer advice = {.arena = &job->arena};
    struct number_format wider = widen_to_fit(samples, format);
    struct number_format coarser = coarsen_to_fit(samples, format);
    if (find_misfit(samples, wider) < 0)
        buffer_printf(&advice, "--width %d, ", wider.width);
    if (find_misfit(samples, coarser) < 0)
        buffer_printf(&advice, "--fraction %d, ", coarser.fraction);
    int32_t index = find_misfit(samples, format);
    return job_fail(job, source, 0,
                    "entry %d is %.12g, which does not fit in %sint%d_t; use %sa smaller --scale, "
                    "or --clamp",
                    index, rounded(samples, index, format.fraction), format.is_signed ? "" : "u",
                    format.width, buffer_text(&advice));
}

static void round_values(const struct samples *samples, struct number_format format,
                         struct lut_draft *draft, struct asset *asset, struct arena *arena)
{
    double worst_error = 0, clamped = 0;
    draft->values = ARENA_NEW(arena, int64_t, draft->info.entries);
    for (uint32_t i = 0; i < draft->info.entries; i++) {
        struct precise exact = samples->values[i];
        double nearest = exact.high;
        if (isfinite(exact.high)) {
            exact = to_fixed(exact, format.fraction);
            nearest = precise_round(exact);
        }
        double value = fmin(fmax(nearest, format_minimum(format)), format_maximum(format));
        draft->values[i] = (int64_t)value;
        if (!isfinite(nearest))
            continue;
        clamped += value != nearest;
        worst_error = fmax(worst_error, fabs(precise_subtract(exact, precise_of(value)).high));
    }
    asset_add_number(asset, arena, LUT_NOTE_ERROR, round(worst_error * 1e4) / 1e4);
    if (clamped > 0)
        asset_add_number(asset, arena, LUT_NOTE_CLAMPED, clamped);
}

static const char *describe(const struct lut_options *options, const struct curve *curve,
                            int fraction, struct arena *arena)
{
    struct buffer text = {.arena = arena};
    buffer_printf(&text, "%.12g * %s, where x = ", ldexp(options->scale, fraction), curve->formula);
    if (options->first == 0)
        buffer_add_text(&text, "i");
    else
        buffer_printf(&text, "(i %c %d)", options->first < 0 ? '-' : '+', abs(options->first));
    if (options->step != 1)
        buffer_printf(&text, " * %.12g", options->step);
    if (options->per_unit != 1)
        buffer_printf(&text, " / %d", options->per_unit);
    if (options->signed_index)
        buffer_add_text(&text, " and i is signed");
    return buffer_text(&text);
}

static bool check_options(const struct lut_options *options, enum wb_lut_function function,
                          struct job *job)
{
    const char *name = lut_function_names[function];
    if (options->atlas || options->sizes || options->focal != 0 || options->diameter != 0 ||
        options->vanish != 0 || options->spacing != LUT_SPACING_LINEAR)
        return job_fail_usage(job,
                              "--atlas, --sizes, --focal, --diameter, --vanish and --spacing are "
                              "for scale, not %s",
                              name);
    if (options->split && options->width != LUT_WIDTH_AUTO && options->width != LUT_WIDTH_16)
        return job_fail_usage(job, "--split makes two bytes of each value; use --width 16");
    if (curves[function].needs_positive && (options->first < 0 || options->signed_index))
        return job_fail_usage(
            job, "%s has no value below 0, so it takes no negative --first or --signed-index",
            name);
    return true;
}

bool lut_draft_curve(const struct lut_options *given, struct lut_draft *draft, struct asset *asset,
                     struct job *job)
{
    if (!check_options(given, draft->info.function, job))
        return false;
    const struct curve *curve = &curves[draft->info.function];
    struct lut_options options = with_defaults(*given, curve);
    struct samples samples = sample(&options, curve, &job->arena);
    struct number_format format =
        choose_format(&options, given->fraction == LUT_FRACTION_UNSET, &samples);
    if (!options.clamp && find_misfit(&samples, format) >= 0)
        return fail_to_fit(&samples, format, asset->source, job);

    draft->info.entries = (uint32_t)options.entries;
    draft->info.first = options.first;
    draft->info.width = (uint8_t)format.width;
    draft->info.is_signed = format.is_signed;
    draft->info.fraction_bits = (uint8_t)format.fraction;
    asset_add_note(asset, &job->arena, LUT_NOTE_FORMULA,
                   describe(&options, curve, format.fraction, &job->arena));
    round_values(&samples, format, draft, asset, &job->arena);
    return true;
}
