#include "model/hiding.h"

#include "model/cells.h"
#include "model/detail.h"
#include "model/tables.h"

#define GUARDS_SUFFICE 0.008  // A convex model measures under this, from the guards' rounding.
#define FINE_ENOUGH 0.02      // For the grid, with nearly every span kept.
#define GOOD_ENOUGH 0.0225    // Once spans have been traded for speed.
#define LEAST_ERROR_LEFT 0.45 // Of the guards' own, by one cell to a side.
#define WORTH_MORE_BYTES 0.9  // Larger tables must cut the error to this share.

#define BYTES_TO_A_LINE 240
#define LEAST_BUDGET (48 << 10)
#define MOST_BUDGET (512 << 10)

// Work is counted in triangles tried against lines. A line or a face costs some before any.
#define WORK_OF_AN_ITEM 8
#define USUAL_WORK 6.5e7
#define MOST_GROWTH 3 // Of the usual work, for the largest models.
#define MOST_WORK 5e8 // About 3 s on one core.
#define PROBED_LINES 256
#define MOST_JURORS 384

// A span is worth its bytes and cycles from this share of the radius.
#define LEAST_SPAN_PRICE 0.003
#define MOST_PRICE_RISES 12

static const uint32_t lattice_steps[] = {24, 16, 12, 8, 6, 4, 2};

static double *measure_lines(const struct shape *shape, struct arena *arena)
{
    double *const lengths = ARENA_NEW(arena, double, shape->line_count);
    for (uint32_t i = 0; i < shape->line_count; i++)
        lengths[i] = shape_line_length(shape, i);
    return lengths;
}

static double work_of_a_view(const struct shape *shape, const struct occluders *occluders)
{
    struct arena scratch = {0};
    const struct survey probe = survey_around(3, shape_radius(shape), shape->line_count, &scratch);
    struct observer *const observer = observer_new(occluders, &scratch);
    const uint32_t step = shape->line_count / PROBED_LINES + 1;
    uint64_t tries = 0;
    for (uint32_t eye = 0; eye < probe.eye_count; eye++)
        tries += observe(observer, probe.eyes[eye], step, probe.sights);
    arena_free(&scratch);
    return (double)tries * step / probe.eye_count +
           WORK_OF_AN_ITEM * ((double)shape->line_count + shape->face_count);
}

static uint32_t lattice_eyes(uint32_t steps)
{
    return 6 * (steps + 1) * (steps + 1);
}

bool hiding_survey(struct hiding *hiding, const struct shape *shape, const wb_model *guarded,
                   unsigned threads, struct arena *arena)
{
    const struct occluders *const occluders = occluders_of(shape, arena);
    const double radius = shape_radius(shape), work = work_of_a_view(shape, occluders);
    // A large model may take longer, up to the size at which the budget keeps its cells coarse.
    const double allowance =
        USUAL_WORK * lesser(sqrt(greater(1, shape->line_count / 1000.0)), MOST_GROWTH);
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(lattice_steps) &&
           lattice_eyes(lattice_steps[choice]) * work > allowance)
        choice++;
    hiding->steps = lattice_steps[choice];
    const uint32_t eyes = lattice_eyes(hiding->steps);
    if ((eyes + DETAIL_EYES) * work > MOST_WORK)
        return false;

    const uint32_t jurors = (uint32_t)greater(DETAIL_EYES, lesser(eyes / 8.0, MOST_JURORS));
    hiding->jury = survey_around(jurors, radius, shape->line_count, arena);
    survey_observe(&hiding->jury, occluders, threads);

    // Smooth lines are visible all the same, so they are taken out of a copy.
    struct survey drawn = hiding->jury;
    drawn.sights =
        arena_copy(arena, drawn.sights, (size_t)jurors * drawn.line_count, sizeof(uint32_t));
    survey_hide_smooth(&drawn, guarded);
    if (survey_error(&drawn, guarded, measure_lines(shape, arena)) > GUARDS_SUFFICE)
        hiding->lattice =
            survey_lattice(hiding->steps, occluders, find_line_twins(shape, arena), threads, arena);
    arena_release(arena, drawn.sights);
    return true;
}

static bool is_seen(const struct survey *survey, uint32_t line)
{
    for (uint32_t eye = 0; eye < survey->eye_count; eye++)
        if (survey_row(survey, eye)[line])
            return true;
    return false;
}

uint32_t hiding_list_seen(const struct hiding *hiding, uint32_t *lines)
{
    uint32_t count = 0;
    for (uint32_t line = 0; line < hiding->jury.line_count; line++)
        if (is_seen(&hiding->jury, line) || is_seen(&hiding->lattice, line))
            lines[count++] = line;
    return count;
}

size_t hiding_default_budget(uint32_t line_count)
{
    return (size_t)greater(LEAST_BUDGET, lesser((double)BYTES_TO_A_LINE * line_count, MOST_BUDGET));
}

struct search {
    struct hiding *hiding;
    wb_model *model;
    wb_model_info *info;
    struct evidence evidence;
    size_t budget;
    unsigned threads;
    struct arena *arena;
};

// Fits cells, raising the price of spans until they are within the budget, as the masks alone are
// known to be. The model takes them if their error is under `most_error`.
static bool try_cells(struct search *search, uint32_t across, double price, double most_error)
{
    wb_model trial = *search->model;
    wb_model_info info = *search->info;
    trial.info = &info;
    const double room = (double)(search->budget - least_cell_bytes(&trial, across));
    for (unsigned rises = 0; rises <= MOST_PRICE_RISES; rises++) {
        fit_cells(&trial, &info, &search->evidence, across,
                  rises < MOST_PRICE_RISES ? price * info.radius : INFINITY, search->threads,
                  search->arena);
        if (cell_bytes(&trial) <= search->budget)
            break;
        const double excess = (double)(trial.count.cell_spans * sizeof(uint16_t)) / (room + 1);
        price *= lesser(1.3 * excess * excess, 8);
    }
    const double error = survey_error(&search->hiding->jury, &trial, search->evidence.lengths);
    if (error >= most_error)
        return false;
    search->hiding->error = error;
    *search->info = info;
    *search->model = trial;
    search->model->info = search->info;
    return true;
}

// The next finer grid that the lattice and the budget allow, or 0.
static uint32_t finer_grid(const struct search *search, uint32_t across)
{
    const uint32_t steps = search->hiding->steps;
    for (across++; across <= WB_MAX_CELLS_ACROSS && across <= steps; across++)
        if (steps % across == 0)
            return least_cell_bytes(search->model, across) <= search->budget ? across : 0;
    return 0;
}

// A start from which few grids need trying. Error falls about as cells narrow.
static uint32_t first_grid(const struct search *search)
{
    uint32_t across = finer_grid(search, 0);
    for (uint32_t next = finer_grid(search, across);
         next && 2 * least_cell_bytes(search->model, next) <= search->budget &&
         search->hiding->guard_error * LEAST_ERROR_LEFT > FINE_ENOUGH * next;
         next = finer_grid(search, next))
        across = next;
    return across;
}

void hiding_tabulate(struct hiding *hiding, wb_model *model, wb_model_info *info,
                     const struct shape *shape, size_t budget, unsigned threads,
                     struct arena *arena)
{
    const double *const lengths = measure_lines(shape, arena);
    hiding->guard_error = hiding->error = survey_error(&hiding->jury, model, lengths);
    if (hiding->lattice.eye_count == 0 || hiding->error <= GUARDS_SUFFICE)
        return;
    survey_hide_smooth(&hiding->lattice, model);
    struct search search = {
        hiding, model,
        info,   gather_evidence(&hiding->lattice, hiding->steps, model, lengths, threads, arena),
        budget, threads,
        arena};
    for (uint32_t across = first_grid(&search);
         across && (hiding->error > FINE_ENOUGH || !info->cells_across);
         across = finer_grid(&search, across))
        try_cells(&search, across, LEAST_SPAN_PRICE, WORTH_MORE_BYTES * hiding->error);

    // Accuracy to spare is traded for fewer spans, which are slow to draw.
    const double most_error = lesser(GOOD_ENOUGH, hiding->error * 1.35);
    double price = 4 * LEAST_SPAN_PRICE;
    while (hiding->error < GOOD_ENOUGH && model->count.cell_spans > 0 &&
           try_cells(&search, info->cells_across, price, most_error))
        price *= 1.4;
}
