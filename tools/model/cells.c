// The eyes on and within a cell's border vote on each part of each line. A line that turns away
// within the cell is left to its guard, which acts at the exact moment, so that silhouettes do
// not wait for the next cell.
#include "model/cells.h"

#include "asset/model_segments.h"
#include "base/parallel.h"

// A gap that opens in the outline catches the eye more than a stroke too many inside it, so a
// silhouette's visible parts get more votes. Coarse cells, which err enough already, get fewer.
#define MOST_FAVOR 3
#define CELLS_TO_A_FAVOR 3
#define MAX_STEPS 24
#define MAX_VOTERS ((MAX_STEPS + 1) * (MAX_STEPS + 1))
#define ALL_PARTS ((1U << WB_SPAN_PARTS) - 1)
#define VOTES_TO_A_PART (SIGHT_PARTS / WB_SPAN_PARTS)

struct gathering {
    struct evidence evidence;
    wb_model all_guarded;
};

static void find_passing(uint32_t *masks, const wb_model *all_guarded, struct vec3 eye)
{
    wb_selection selection;
    begin_selection(&selection, all_guarded, eye, WB_HIDE_FACES, all_guarded->count.lines);
    for (uint32_t first = 0; first < all_guarded->count.lines; first += WB_GROUP_SIZE)
        *masks++ = wb_select_lines(&selection, first);
}

static void gather_from(void *context, size_t eye, unsigned)
{
    const struct gathering *const work = context;
    const struct evidence *const evidence = &work->evidence;
    const wb_model *const model = &work->all_guarded;
    const size_t row = eye * model->count.line_groups;
    const struct vec3 place = evidence->survey->eyes[eye];
    find_passing(evidence->passing + row, model, place);
    find_passing(evidence->passing_behind + row, model, vec3_scale(place, -1));
    find_passing(evidence->may_pass + row, model,
                 vec3_scale(vec3_normalize(place), 2 * SURVEY_FURTHEST * model->info->radius));
}

struct evidence gather_evidence(const struct survey *lattice, uint32_t steps, const wb_model *model,
                                const double *lengths, unsigned threads, struct arena *arena)
{
    const size_t groups = model->count.line_groups, masks = lattice->eye_count * groups;
    wb_line_group *const closed = arena_copy(arena, model->line_groups, groups, sizeof *closed);
    for (size_t i = 0; i < groups; i++)
        closed[i].open = 0;
    struct gathering work = {{lattice, lengths, steps, ARENA_NEW(arena, uint32_t, masks),
                              ARENA_NEW(arena, uint32_t, masks), ARENA_NEW(arena, uint32_t, masks)},
                             *model};
    work.all_guarded.line_groups = closed;
    parallel_for(threads, lattice->eye_count, gather_from, &work);
    return work.evidence;
}

struct voter {
    const uint32_t *sights, *passing, *passing_behind, *may_pass;
    int32_t weight;
};

struct electorate {
    struct voter voters[MAX_VOTERS];
    uint32_t count;
    int32_t weight, favor;
};

// The eyes of a cell, and of `margin` steps around it. Those on its border count for less.
static void find_voters(struct electorate *electorate, const struct evidence *evidence,
                        uint32_t across, uint32_t cell, uint32_t margin)
{
    const uint32_t steps = evidence->steps, size = steps / across;
    const uint32_t side = cell / across / across;
    const uint32_t top = cell / across % across * size, left = cell % across * size;
    const size_t groups = WB_GROUPS(evidence->survey->line_count);
    electorate->count = 0;
    electorate->weight = 0;
    electorate->favor =
        (int32_t)greater(1, lesser(floor((double)across / CELLS_TO_A_FAVOR), MOST_FAVOR));
    for (uint32_t row = top > margin ? top - margin : 0; row <= top + size + margin && row <= steps;
         row++) {
        for (uint32_t column = left > margin ? left - margin : 0;
             column <= left + size + margin && column <= steps; column++) {
            const size_t eye = (side * (steps + 1) + row) * (steps + 1) + column;
            const int32_t weight = (row > top && row < top + size ? 2 : 1) *
                                   (column > left && column < left + size ? 2 : 1);
            electorate->voters[electorate->count++] = (struct voter){
                survey_row(evidence->survey, eye), evidence->passing + eye * groups,
                evidence->passing_behind + eye * groups, evidence->may_pass + eye * groups, weight};
            electorate->weight += weight;
        }
    }
}

// The votes for drawing a part are its entry in `parts`, less `against`.
struct tally {
    uint16_t parts[WB_SPAN_PARTS];
    int32_t against;
};

static_assert(MAX_VOTERS * 4 * (MOST_FAVOR + 1) * VOTES_TO_A_PART <= UINT16_MAX, "a tally fits");

// A part that is seen counts `favor` times as much as one that is not.
static inline void add_vote(struct tally *tally, uint32_t sight, int32_t weight, int32_t favor)
{
    enum { HALF = WB_SPAN_PARTS / 2 };
    // Shifts each part's two bits to the top of a 16-bit lane, as one vector multiplication.
    static const uint16_t lifts[HALF] = {1 << 14, 1 << 12, 1 << 10, 1 << 8, 1 << 6, 1 << 4, 4, 1};
    const uint32_t counts = sight - (sight >> 1 & 0x55555555);
    const uint16_t low = (uint16_t)counts, high = (uint16_t)(counts >> 16);
    const uint16_t worth = (uint16_t)((favor + 1) * weight);
    for (unsigned part = 0; part < HALF; part++) {
        tally->parts[part] += (uint16_t)(((uint16_t)(low * lifts[part]) >> 14) * worth);
        tally->parts[HALF + part] += (uint16_t)(((uint16_t)(high * lifts[part]) >> 14) * worth);
    }
    tally->against += VOTES_TO_A_PART * weight;
}

struct choice {
    uint32_t parts;
    int32_t votes;
};

static struct choice better(struct choice one, struct choice other)
{
    return other.votes > one.votes ? other : one;
}

// Nothing, the whole line, or the best spans at `price` votes each, by dynamic programming.
static struct choice choose_parts(const struct tally *tally, int32_t price)
{
    struct choice off = {0, 0}, on = {0, INT32_MIN / 2};
    int32_t total = 0, ayes = 0;
    for (unsigned part = 0; part < WB_SPAN_PARTS; part++) {
        total += tally->parts[part] - tally->against;
        ayes += tally->parts[part] > tally->against;
    }
    const struct choice plain = better(off, (struct choice){ALL_PARTS, total});
    if (ayes == 0 || ayes == WB_SPAN_PARTS)
        return plain;
    for (unsigned part = 0; part < WB_SPAN_PARTS; part++) {
        const int32_t votes = tally->parts[part] - tally->against;
        const struct choice before = better(on, (struct choice){off.parts, off.votes - price});
        off = better(off, on);
        on = (struct choice){before.parts | 1U << part, before.votes + votes};
    }
    return better(plain, better(off, on));
}

struct verdict {
    uint32_t parts;
    bool is_guarded;
};

static struct verdict judge(const struct electorate *electorate, uint32_t line, int32_t price)
{
    uint32_t seen = 0;
    for (uint32_t i = 0; i < electorate->count; i++)
        seen |= electorate->voters[i].sights[line];
    if (!seen)
        return (struct verdict){0, false};

    struct tally passing = {0}, all = {0};
    for (const struct voter *voter = electorate->voters;
         voter < electorate->voters + electorate->count; voter++) {
        const uint32_t group = line / WB_GROUP_SIZE, place = line % WB_GROUP_SIZE;
        const int32_t passes = (int32_t)(voter->passing[group] >> place & 1);
        const int32_t is_silhouette = passes & (int32_t)(voter->passing_behind[group] >> place);
        const int32_t favor = 1 + is_silhouette * (electorate->favor - 1);
        add_vote(&passing, voter->sights[line], voter->weight * passes, favor);
        add_vote(&all, voter->sights[line], voter->weight, favor);
    }
    const struct choice guarded = choose_parts(&passing, price);
    if (passing.against == all.against)
        return (struct verdict){guarded.parts, false};
    const struct choice unguarded = choose_parts(&all, price);
    return guarded.votes >= unguarded.votes ? (struct verdict){guarded.parts, true}
                                            : (struct verdict){unguarded.parts, false};
}

typedef LIST(uint16_t) span_list;

struct fitting {
    const wb_model *model;
    const struct evidence *evidence;
    uint32_t across;
    double span_price;
    uint32_t *masks;
    span_list *spans; // Of each cell.
    struct arena arenas[PARALLEL_MAX_THREADS];
};

static void add_spans(span_list *spans, uint32_t skip, uint32_t parts, struct arena *arena)
{
    for (; skip > WB_SPAN_MAX_SKIP; skip -= WB_SPAN_MAX_SKIP)
        LIST_PUSH(arena, spans, WB_SPAN(WB_SPAN_MAX_SKIP, 1U, 0U));
    for (; parts; skip = 0) {
        const uint32_t first = (uint32_t)__builtin_ctz(parts);
        const uint32_t end = (uint32_t)__builtin_ctz(parts + (1U << first));
        LIST_PUSH(arena, spans, WB_SPAN(skip, first, end - 1));
        parts &= UINT32_MAX << end;
    }
}

// Lines that none of a cell's eyes happen to face, though a more distant one would.
static uint32_t find_unsampled(const struct electorate *electorate, uint32_t group)
{
    uint32_t passing = 0, may_pass = 0;
    for (uint32_t i = 0; i < electorate->count; i++) {
        passing |= electorate->voters[i].passing[group];
        may_pass |= electorate->voters[i].may_pass[group];
    }
    return may_pass & ~passing;
}

static void fit_cell(void *context, size_t cell, unsigned worker)
{
    struct fitting *const fitting = context;
    const wb_model *const model = fitting->model;
    uint32_t *const vertex_masks = fitting->masks + cell * model->info->cell_words;
    uint32_t *const line_masks = vertex_masks + WB_GROUPS(model->info->line_vertices);
    struct electorate own, wider;
    find_voters(&own, fitting->evidence, fitting->across, (uint32_t)cell, 0);
    find_voters(&wider, fitting->evidence, fitting->across, (uint32_t)cell, 1);
    const double price = fitting->span_price * own.weight * SIGHT_PARTS;

    uint32_t unsampled = 0, last_span = 0;
    for (uint32_t line = 0; line < model->count.lines; line++) {
        const uint32_t group = line / WB_GROUP_SIZE, bit = 1U << line % WB_GROUP_SIZE;
        if (bit == 1)
            unsampled = find_unsampled(&own, group);
        const double votes = price / fitting->evidence->lengths[line];
        struct verdict verdict = judge(&own, line, votes < 1e6 ? (int32_t)votes + 1 : 1000000);
        if (!verdict.parts && unsampled & bit)
            verdict = (struct verdict){judge(&wider, line, 1000000).parts, true};
        if (!verdict.parts)
            continue;
        if (verdict.is_guarded || model->line_groups[group].smooth & bit)
            line_masks[2 * group + 1] |= bit;
        if (verdict.parts == ALL_PARTS) {
            line_masks[2 * group] |= bit;
        } else {
            add_spans(&fitting->spans[cell], line - last_span, verdict.parts,
                      &fitting->arenas[worker]);
            last_span = line;
        }
        for (unsigned end = 0; end < 2; end++) {
            const uint32_t vertex = model->lines[line].ends[end];
            vertex_masks[vertex / WB_GROUP_SIZE] |= 1U << vertex % WB_GROUP_SIZE;
        }
    }
}

static uint32_t words_to_a_cell(const wb_model *model)
{
    return WB_GROUPS(model->info->line_vertices) + 2 * WB_GROUPS(model->count.lines);
}

void fit_cells(wb_model *model, wb_model_info *info, const struct evidence *evidence,
               uint32_t across, double span_price, unsigned threads, struct arena *arena)
{
    const uint32_t cells = 6 * across * across;
    info->cells_across = (uint16_t)across;
    info->cell_words = (uint16_t)words_to_a_cell(model);
    model->count.cell_masks = cells * info->cell_words;
    struct fitting fitting = {model,
                              evidence,
                              across,
                              span_price,
                              ARENA_NEW(arena, uint32_t, model->count.cell_masks),
                              ARENA_NEW(arena, span_list, cells)};
    parallel_for(threads, cells, fit_cell, &fitting);

    uint32_t *const starts = ARENA_NEW(arena, uint32_t, cells + 1);
    span_list spans = {0};
    for (uint32_t cell = 0; cell < cells; cell++) {
        for (size_t i = 0; i < fitting.spans[cell].count; i++)
            LIST_PUSH(arena, &spans, fitting.spans[cell].items[i]);
        starts[cell + 1] = (uint32_t)spans.count;
    }
    for (unsigned i = 0; i < PARALLEL_MAX_THREADS; i++)
        arena_free(&fitting.arenas[i]);
    model->cell_masks = fitting.masks;
    model->cell_starts = starts;
    model->count.cell_starts = cells + 1;
    model->cell_spans = spans.items;
    model->count.cell_spans = (uint32_t)spans.count;
}

size_t least_cell_bytes(const wb_model *model, uint32_t across)
{
    return sizeof(uint32_t) * ((size_t)6 * across * across * (words_to_a_cell(model) + 1) + 1);
}
