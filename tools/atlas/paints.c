// Looks at the model from all round, so that what is hidden or tiny has little say.
#include "atlas/paints.h"

#include "base/color.h"
#include "base/portable_math.h"
#include "mesh/key_map.h"
#include "mesh/ranking.h"

#define SURVEY_VIEWS 20
#define SURVEY_SIDE 48
#define SURVEY_LINE_WIDTH 1.5F
#define FIRST_REACH 0.05 // Tones this close are one paint, and more if that leaves too many.

struct sighting {
    uint32_t color, samples;
};

struct survey {
    struct arena arena;
    struct key_map places; // From a BGR555 colour to its sighting.
    LIST(struct sighting) sightings;
    uint32_t light_samples[LIGHT_LEVELS];
    uint32_t total;
};

static void add_sighting(struct survey *survey, uint32_t color, uint32_t samples)
{
    const uint32_t count = (uint32_t)survey->sightings.count;
    const uint32_t place = key_map_intern(&survey->places, color_to_bgr555(color), count);
    if (place == count)
        LIST_PUSH(&survey->arena, &survey->sightings, (struct sighting){color, 0});
    survey->sightings.items[place].samples += samples;
    survey->total += samples;
}

static void look(struct survey *survey, const struct raster *raster, const struct palette *palette)
{
    for (int y = raster->top; y < raster->bottom; y++) {
        for (int x = raster->left; x < raster->right; x++) {
            const int32_t patch = zbuffer_row(&raster->zbuffer, y)[x];
            if (patch) {
                add_sighting(survey, raster_color_at(raster, x, y), 1);
                survey->light_samples[palette_light(palette, &raster->patches[patch])]++;
            }
        }
    }
}

static unsigned nearest_paint(const struct paints *paints, struct vec3 tone, double *distance)
{
    unsigned best = 0;
    double least = INFINITY;
    for (unsigned i = 0; i < paints->count; i++) {
        const struct vec3 apart = vec3_sub(tone, paints->tones[i]);
        if (vec3_dot(apart, apart) < least) {
            least = vec3_dot(apart, apart);
            best = i;
        }
    }
    *distance = sqrt(least);
    return best;
}

// The commonest colours lead, and the others join the nearest within reach.
static bool gather(const struct survey *survey, const struct ranked *order, double reach,
                   struct paints *paints)
{
    paints->count = 0;
    for (size_t i = 0; i < survey->sightings.count; i++) {
        const struct sighting *sighting = &survey->sightings.items[order[i].index];
        double distance;
        unsigned paint = nearest_paint(paints, color_tone(sighting->color), &distance);
        if (distance > reach) {
            if (paints->count == MAX_PAINTS)
                return false;
            paint = paints->count++;
            paints->tones[paint] = color_tone(sighting->color);
            paints->areas[paint] = 0;
        }
        paints->areas[paint] += (double)sighting->samples / survey->total;
    }
    return true;
}

static void map_colors(const struct mesh *mesh, const struct paints *paints,
                       struct palette *palette, struct arena *arena)
{
    double distance;
    palette->material_paints = ARENA_NEW(arena, uint8_t, mesh->material_count);
    for (uint32_t i = 0; i < mesh->material_count; i++)
        palette->material_paints[i] =
            (uint8_t)nearest_paint(paints, color_tone(mesh->materials[i].color), &distance);
    if (!mesh->paint)
        return;
    palette->color_paints = ARENA_NEW(arena, uint8_t, BGR555_COUNT);
    for (uint16_t bin = 0; bin < BGR555_COUNT; bin++)
        palette->color_paints[bin] =
            (uint8_t)nearest_paint(paints, color_tone(color_from_bgr555(bin)), &distance);
}

struct paints paints_survey(const struct raster_scene *scene, const struct motion *motion,
                            struct palette *palette, struct arena *arena)
{
    const struct mesh *mesh = scene->mesh;
    struct survey survey = {0};
    survey.places = key_map_new(&survey.arena, mesh->paint || mesh->material_count > BGR555_COUNT
                                                   ? BGR555_COUNT
                                                   : mesh->material_count);
    struct raster raster = raster_new(scene, SURVEY_SIDE, &survey.arena);
    struct random random = {2};
    for (int i = 0; i < SURVEY_VIEWS; i++) {
        const struct mat3 pose = motion_random_pose(motion, &random);
        raster_draw(&raster, &pose, SURVEY_LINE_WIDTH);
        look(&survey, &raster, palette);
    }
    palette->fullness = survey.total / (SURVEY_VIEWS * PI / 4 * SURVEY_SIDE * SURVEY_SIDE);
    if (survey.total == 0) // Too thin to see from here.
        add_sighting(&survey, mesh->materials[0].color, 1);

    struct ranked *order = ARENA_NEW(&survey.arena, struct ranked, survey.sightings.count);
    for (uint32_t i = 0; i < survey.sightings.count; i++)
        order[i] = (struct ranked){-(double)survey.sightings.items[i].samples, i};
    ranked_sort(order, survey.sightings.count);
    struct paints paints;
    double reach = FIRST_REACH;
    while (!gather(&survey, order, reach, &paints))
        reach *= 1.25;
    for (int i = 0; i < LIGHT_LEVELS; i++)
        paints.light_areas[i] = (double)survey.light_samples[i] / survey.total;
    map_colors(mesh, &paints, palette, arena);
    arena_free(&survey.arena);
    return paints;
}
