#include "model/survey.h"

#include <string.h>

#include "asset/model_segments.h"
#include "base/parallel.h"
#include "base/portable_math.h"

static struct survey survey_new(uint32_t eye_count, uint32_t line_count, struct arena *arena)
{
    return (struct survey){ARENA_NEW(arena, struct vec3, eye_count),
                           ARENA_NEW(arena, uint32_t, (size_t)eye_count *line_count), eye_count,
                           line_count};
}

// `place` is any positive number; its fraction picks a distance.
static struct vec3 eye_towards(struct vec3 direction, double radius, double place)
{
    const double radii =
        SURVEY_NEAREST * portable_pow(SURVEY_FURTHEST / SURVEY_NEAREST, place - floor(place));
    return vec3_scale(vec3_normalize(direction), radii * radius);
}

struct survey survey_around(uint32_t eye_count, double radius, uint32_t line_count,
                            struct arena *arena)
{
    const struct survey survey = survey_new(eye_count, line_count, arena);
    for (uint32_t i = 0; i < eye_count; i++) {
        const double y = 1 - (2.0 * i + 1) / eye_count, ring = sqrt(1 - y * y);
        const double angle = GOLDEN_ANGLE * (i + 0.5);
        survey.eyes[i] =
            eye_towards((struct vec3){ring * cos_degrees(angle), y, ring * sin_degrees(angle)},
                        radius, (i + 0.5) * sqrt(2));
    }
    return survey;
}

// Undoes the curve in wb_select.h.
static double slope_at(uint32_t step, uint32_t steps)
{
    const double place = ((double)step / steps - 0.5) * WB_CELL_RANGE;
    const double slope =
        (WB_CELL_CURVE - sqrt(WB_CELL_CURVE * WB_CELL_CURVE - 4 * fabs(place))) / 2 / WB_EYE_ONE;
    return place < 0 ? -slope : slope;
}

static struct vec3 lattice_direction(uint32_t steps, uint32_t eye)
{
    const uint32_t across = steps + 1, side = eye / across / across, axis = side / 2;
    // A little askew, since edges line up exactly in a model's planes of symmetry.
    double parts[3] = {0.0013, 0.0007, -0.0011};
    parts[axis] += side % 2 ? -1 : 1;
    parts[(axis + 1) % 3] += slope_at(eye / across % across, steps);
    parts[(axis + 2) % 3] += slope_at(eye % across, steps);
    return vec3_normalize((struct vec3){parts[0], parts[1], parts[2]});
}

static uint32_t mirrored_eye(uint32_t steps, uint32_t eye)
{
    const uint32_t across = steps + 1;
    uint32_t side = eye / across / across, row = eye / across % across, column = eye % across;
    if (side / 2 == 0)
        side ^= 1;
    else if (side / 2 == 1)
        column = steps - column;
    else
        row = steps - row;
    return (side * across + row) * across + column;
}

static uint32_t reversed(uint32_t sight)
{
    sight = (sight >> 1 & 0x55555555) | (sight & 0x55555555) << 1;
    sight = (sight >> 2 & 0x33333333) | (sight & 0x33333333) << 2;
    return __builtin_bswap32((sight >> 4 & 0x0F0F0F0F) | (sight & 0x0F0F0F0F) << 4);
}

struct observation {
    struct survey *survey;
    const struct occluders *occluders;
    const struct line_twin *twins; // With these, the survey is a lattice of so many steps.
    uint32_t steps;
    struct arena arenas[PARALLEL_MAX_THREADS];
    struct observer *observers[PARALLEL_MAX_THREADS];
};

static void observe_from(void *context, size_t eye, unsigned worker)
{
    struct observation *const work = context;
    const struct survey *const survey = work->survey;
    const size_t mirrored = work->twins ? mirrored_eye(work->steps, (uint32_t)eye) : eye;
    if (mirrored < eye)
        return;
    if (!work->observers[worker])
        work->observers[worker] = observer_new(work->occluders, &work->arenas[worker]);
    const struct vec3 place = survey->eyes[eye];
    uint32_t *const sights = survey_row(survey, eye);
    observe(work->observers[worker], place, 1, sights);
    if (mirrored == eye)
        return;
    survey->eyes[mirrored] = (struct vec3){-place.x, place.y, place.z};
    uint32_t *const images = survey_row(survey, mirrored);
    for (uint32_t i = 0; i < survey->line_count; i++)
        images[work->twins[i].line] = work->twins[i].is_reversed ? reversed(sights[i]) : sights[i];
}

static void observe_from_all(struct observation *work, unsigned threads)
{
    parallel_for(threads, work->survey->eye_count, observe_from, work);
    for (unsigned i = 0; i < PARALLEL_MAX_THREADS; i++)
        arena_free(&work->arenas[i]);
}

void survey_observe(struct survey *survey, const struct occluders *occluders, unsigned threads)
{
    observe_from_all(&(struct observation){survey, occluders}, threads);
}

struct survey survey_lattice(uint32_t steps, const struct occluders *occluders,
                             const struct line_twin *twins, unsigned threads, struct arena *arena)
{
    const uint32_t across = steps + 1;
    struct survey survey = survey_new(6 * across * across, occluders->line_count, arena);
    for (uint32_t i = 0; i < survey.eye_count; i++) {
        // Five distances, a knight's move apart, so that even a small cell has them all.
        const uint32_t row = i / across, column = i % across;
        survey.eyes[i] = eye_towards(lattice_direction(steps, i), occluders->radius,
                                     ((row + 2 * column) % 5 + 0.5) / 5);
    }
    observe_from_all(&(struct observation){&survey, occluders, twins, steps}, threads);
    return survey;
}

static void hide_unselected(struct survey *survey, const wb_model *model, enum wb_hiding hiding)
{
    for (uint32_t eye = 0; eye < survey->eye_count; eye++) {
        uint32_t *const sights = survey_row(survey, eye);
        wb_selection selection;
        begin_selection(&selection, model, survey->eyes[eye], hiding, survey->line_count);
        for (uint32_t first = 0; first < survey->line_count; first += WB_GROUP_SIZE) {
            wb_select_lines(&selection, first);
            for (uint32_t failed = wb_choice_for(&selection, first)->failed; failed;
                 failed &= failed - 1)
                sights[first + (uint32_t)__builtin_ctz(failed)] = 0;
        }
    }
}

void survey_select(struct survey *survey, const wb_model *model)
{
    memset(survey->sights, 0xFF, sizeof(uint32_t) * survey->eye_count * survey->line_count);
    hide_unselected(survey, model, WB_HIDE_FACES);
}

void survey_hide_smooth(struct survey *survey, const wb_model *model)
{
    hide_unselected(survey, model, WB_HIDE_NONE);
}

void survey_reorder(struct survey *survey, const uint32_t *order, uint32_t count,
                    struct arena *arena)
{
    uint32_t *const old = ARENA_NEW(arena, uint32_t, survey->line_count);
    for (size_t eye = 0; eye < survey->eye_count; eye++) {
        memcpy(old, survey_row(survey, eye), survey->line_count * sizeof(uint32_t));
        for (uint32_t i = 0; i < count; i++)
            survey->sights[eye * count + i] = old[order[i]];
    }
    survey->line_count = count;
}

static int part_count(uint32_t sight)
{
    return sight == 0 ? 0 : sight == UINT32_MAX ? SIGHT_PARTS : __builtin_popcount(sight);
}

double survey_error(const struct survey *survey, const wb_model *model, const double *lengths)
{
    const unsigned fineness = SIGHT_PARTS / WB_SPAN_PARTS;
    struct arena scratch = {0};
    struct segments segments = {&scratch};
    uint32_t *const drawn = ARENA_NEW(&scratch, uint32_t, survey->line_count);
    double wrong = 0, visible = 0;
    for (uint32_t eye = 0; eye < survey->eye_count; eye++) {
        select_segments(&segments, model, survey->eyes[eye], WB_HIDE_ALL,
                        (wb_level){(uint16_t)survey->line_count, 0});
        for (size_t i = 0; i < segments.spans.count; i++) {
            const wb_span *const span = &segments.spans.items[i];
            drawn[span->line] |=
                wb_first_bits(span->end * fineness) & ~wb_first_bits(span->start * fineness);
        }
        const uint32_t *const sights = survey_row(survey, eye);
        for (uint32_t line = 0; line < survey->line_count; line++) {
            wrong += lengths[line] * part_count(drawn[line] ^ sights[line]);
            visible += lengths[line] * part_count(sights[line]);
            drawn[line] = 0;
        }
    }
    arena_free(&scratch);
    return visible > 0 ? wrong / visible : 0;
}
