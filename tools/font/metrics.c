#include "font/metrics.h"

#include <math.h>
#include <stdlib.h>

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define SMALL_LETTERS "acemnorsuvwxz" // Those that neither rise nor descend.
#define LEAST_SMALL_EXTENT 4          // Rows enough for the three bars of an e.
#define NEAR_SHARE 0.1                // Of the capitals' height.
#define TOUCHING_SHARE 0.02
#define ROOMY_HEIGHT 14
#define LEAST_EXTENT 1e-9

enum measure { TOP, BOTTOM, WIDTH, MARGINS, OFFSET, MEASURE_COUNT };

struct typical {
    size_t count; // Of the glyphs that were found.
    double of[MEASURE_COUNT];
};

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Medians, so that a tail or a flourish does not count.
static struct typical measure_typical(const struct typeface *face, const char *characters)
{
    double values[MEASURE_COUNT][sizeof CAPITALS];
    struct typical typical = {0};
    for (; *characters; characters++) {
        const struct source_glyph *glyph = typeface_find(face, (uint32_t)*characters);
        if (!glyph || glyph->points.count == 0)
            continue;
        struct box box = glyph_box(glyph);
        double right_margin =
            glyph->has_advance ? glyph->advance - box.right : (box.bottom - box.top) / 3;
        const double measures[MEASURE_COUNT] = {box.top, box.bottom, box.right - box.left,
                                                box.left + right_margin,
                                                (box.left - right_margin) / 2};
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            values[measure][typical.count] = measures[measure];
        typical.count++;
    }
    for (int measure = 0; measure < MEASURE_COUNT && typical.count > 0; measure++) {
        qsort(values[measure], typical.count, sizeof(double), compare_numbers);
        typical.of[measure] = values[measure][typical.count / 2];
    }
    return typical;
}

static struct box box_of_all(const struct typeface *face)
{
    struct box all = {0, INFINITY, 0, -INFINITY};
    for (size_t i = 0; i < face->glyphs.count; i++) {
        if (face->glyphs.items[i].points.count == 0)
            continue;
        struct box box = glyph_box(&face->glyphs.items[i]);
        all = (struct box){0, fmin(all.top, box.top), fmax(all.right, box.right - box.left),
                           fmax(all.bottom, box.bottom)};
    }
    return all;
}

// In a font of symbols, what stands for the capitals has no common height.
static bool are_capitals_alike(const struct typeface *face, struct box typical, double near)
{
    int majority = 0;
    for (const char *c = CAPITALS; *c; c++) {
        const struct source_glyph *glyph = typeface_find(face, (uint32_t)*c);
        if (!glyph)
            continue;
        struct box box = glyph_box(glyph);
        majority +=
            fabs(box.top - typical.top) < near && fabs(box.bottom - typical.bottom) < near ? 1 : -1;
    }
    return majority >= 0;
}

// H is the usual measure of capitals, unless this font's H is not like the others.
static struct box find_capitals(const struct typeface *face, const struct typical *typical)
{
    struct box all = box_of_all(face);
    struct box declared = {0, face->cap_line, typical->count ? typical->of[WIDTH] : all.right,
                           face->baseline};
    struct box found = {0, typical->of[TOP], declared.right, typical->of[BOTTOM]};
    struct typical h = measure_typical(face, "H");
    double near = NEAR_SHARE * (found.bottom - found.top);
    if (h.count && fabs(h.of[TOP] - found.top) < near && fabs(h.of[BOTTOM] - found.bottom) < near)
        found = (struct box){0, h.of[TOP], found.right, h.of[BOTTOM]};

    bool is_measured = !face->trust_cap_line && are_capitals_alike(face, found, near);
    const struct box choices[] = {is_measured ? found : declared, declared, found, all};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i].bottom - choices[i].top >= LEAST_EXTENT)
            return choices[i];
    return (struct box){0, 0, all.right, fmax(all.right, 1)};
}

static bool is_monospaced(const struct typeface *face)
{
    const struct source_glyph *first = nullptr;
    for (const char *c = CAPITALS DIGITS SMALL_LETTERS "il"; *c; c++) {
        const struct source_glyph *glyph = typeface_find(face, (uint32_t)*c);
        first = first ? first : glyph;
        if (glyph && (!glyph->has_advance || glyph->advance != first->advance))
            return false;
    }
    return first != nullptr;
}

static void place_small_letters(struct metrics *metrics, const struct typical *small)
{
    double extent = metrics->rows[ZONE_BASELINE];
    double row = (small->of[TOP] - metrics->lines[ZONE_CAPITALS]) * metrics->scale;
    metrics->lines[ZONE_SMALL_LETTERS] = metrics->lines[ZONE_CAPITALS];
    if (small->count == 0 || row < NEAR_SHARE * extent || row > (1 - NEAR_SHARE) * extent)
        return;
    metrics->lines[ZONE_SMALL_LETTERS] = small->of[TOP];
    metrics->rows[ZONE_SMALL_LETTERS] = fmax(fmin(round(row), extent - LEAST_SMALL_EXTENT), 1);
}

struct metrics metrics_measure(const struct typeface *face, int height)
{
    struct typical capital = measure_typical(face, CAPITALS);
    struct typical small = measure_typical(face, SMALL_LETTERS);
    if (capital.count == 0)
        capital = measure_typical(face, DIGITS);
    struct box capitals = find_capitals(face, &capital);
    double extent = capitals.bottom - capitals.top;

    bool is_small = height < ROOMY_HEIGHT;
    struct metrics metrics = {
        .height = height,
        .is_small = is_small,
        .scale = (height - 1) / extent,
        .lines = {[ZONE_CAPITALS] = capitals.top, [ZONE_BASELINE] = capitals.bottom},
        .rows = {[ZONE_BASELINE] = height - 1},
        .capital_width = capitals.right * (height - 1) / extent,
        .offset = capital.of[OFFSET] * (height - 1) / extent,
        .is_joined = small.count > 0 && small.of[MARGINS] <= TOUCHING_SHARE * extent,
        .is_monospaced = is_monospaced(face),
    };
    place_small_letters(&metrics, &small);
    return metrics;
}

double metrics_row(const struct metrics *metrics, double y)
{
    const double *lines = metrics->lines, *rows = metrics->rows;
    if (y <= lines[ZONE_CAPITALS])
        return (y - lines[ZONE_CAPITALS]) * metrics->scale;
    if (y >= lines[ZONE_BASELINE])
        return rows[ZONE_BASELINE] + (y - lines[ZONE_BASELINE]) * metrics->scale;
    int above = y < lines[ZONE_SMALL_LETTERS] ? ZONE_CAPITALS : ZONE_SMALL_LETTERS;
    double share = (y - lines[above]) / (lines[above + 1] - lines[above]);
    return rows[above] + share * (rows[above + 1] - rows[above]);
}

struct box metrics_box(const struct metrics *metrics, const struct source_glyph *source)
{
    if (source->points.count == 0)
        return (struct box){0};
    struct box box = glyph_box(source);
    return (struct box){box.left * metrics->scale, metrics_row(metrics, box.top),
                        box.right * metrics->scale, metrics_row(metrics, box.bottom)};
}
