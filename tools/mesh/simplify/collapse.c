#include "mesh/simplify/collapse.h"

#include "mesh/sets.h"

// Prices go stale as other parts change, so all are renewed when this share of elements is left.
#define REQUEUE_SHARE 0.6
#define MARGIN 0.3     // Of the excess, left until the lines have been counted properly again.
#define FAR_DEARER 2.0 // Than the going rate. Such a move needs no exact price yet.
// Among moves that show equally little, short ones go first.
#define LENGTH_COST 1e-5
// A move that saves no line still clears the way for others.
#define PROGRESS 1.2
enum { MOST_PLACES = 3 };

// Either end, or where the faces round both would meet. The one nearest to that comes last.
static unsigned list_merges(const struct sketch *sketch, const uint32_t ends[2],
                            struct merge merges[MOST_PLACES])
{
    const struct sketch_vertex *const a = &sketch->vertices[ends[0]];
    const struct sketch_vertex *const b = &sketch->vertices[ends[1]];
    const bool on_seam = sketch_on_seam(sketch, a->point) || sketch_on_seam(sketch, b->point);
    struct quadric both = a->quadric;
    quadric_add(&both, &b->quadric);
    struct vec3 middle = vec3_mix(a->point, b->point, 0.5);
    if (on_seam) {
        middle.x = both.linear.x = 0;
        both.square.rows[0] = (struct vec3){0};
        both.square.rows[1].x = both.square.rows[2].x = 0;
    }
    const struct vec3 best = sketch_keep_in_bounds(sketch, quadric_minimum(&both, middle), on_seam);
    const double gaps[2] = {vec3_length(vec3_sub(a->point, best)),
                            vec3_length(vec3_sub(b->point, best))};
    bool is_new = true;
    unsigned count = 0;
    for (unsigned i = 0; i < 2; i++) {
        const unsigned end = i ^ (gaps[0] < gaps[1]);
        const struct vec3 point = sketch->vertices[ends[end]].point;
        if (sketch_on_seam(sketch, point) != on_seam)
            continue;
        merges[count++] = (struct merge){ends[end], ends[!end], point};
        is_new &= gaps[end] > SAME_PLACE;
    }
    if (is_new)
        merges[count++] = (struct merge){ends[0], ends[1], best};
    return count;
}

static double gain_of(const struct collapser *collapser, double lines_saved)
{
    const double lines =
        lesser(lines_saved, collapser->excess) / (collapser->sketch->mirrored ? 2 : 1);
    return lines > 0 ? lines + PROGRESS : PROGRESS / (1 - lines);
}

// Keeps the move as the candidate's if it costs less for each line than the one that it has.
static void offer_move(struct collapser *collapser, struct candidate *candidate, struct move move)
{
    struct sketch *const sketch = collapser->sketch;
    const struct vec3 step = vec3_sub(sketch->vertices[candidate->ends[0]].point,
                                      sketch->vertices[candidate->ends[1]].point);
    double loss = sketch_plan(sketch, &move) + LENGTH_COST * vec3_length(step);
    if (loss == INFINITY)
        return;
    const double lines_saved = sketch_lines_saved(sketch, &move);
    const double gain = gain_of(collapser, lines_saved);
    const double ceiling =
        gain * greater(0, lesser(candidate->cost, FAR_DEARER * collapser->going_rate));
    bool guessed;
    loss += sketch_pictures_cost(sketch, ceiling - loss, &guessed);
    const double cost = loss > 0 ? loss / gain : loss * gain;
    if (cost < candidate->cost) {
        candidate->cost = cost;
        candidate->move = move;
        candidate->lines_saved = lines_saved;
        candidate->guessed = guessed;
    }
}

static void offer_merges(struct collapser *collapser, struct candidate *candidate)
{
    const struct sketch *const sketch = collapser->sketch;
    struct merge merges[MOST_PLACES];
    const unsigned count = list_merges(sketch, candidate->ends, merges);
    const bool hasty = sketch->live_count > collapser->careful_below;
    for (unsigned i = hasty ? count - 1 : 0; i < count; i++) {
        struct move move = sketch_merge_move(sketch, merges[i]);
        offer_move(collapser, candidate, move);
        move.leaves_line = true;
        offer_move(collapser, candidate, move);
    }
}

// Finds the candidate's best move, and queues it.
static void price_candidate(struct collapser *collapser, uint32_t index)
{
    struct candidate *const candidate = &collapser->candidates.items[index];
    candidate->cost = INFINITY;
    if (candidate->ends[0] == candidate->ends[1])
        offer_move(collapser, candidate, (struct move){{{candidate->ends[0]}}, .drops_part = true});
    else
        offer_merges(collapser, candidate);
    candidate->priced_at = collapser->moves_made;
    if (candidate->cost < INFINITY)
        ranking_push(&collapser->queue, (struct ranked){candidate->cost, index});
}

static void add_candidate(struct collapser *collapser, uint32_t a, uint32_t b)
{
    LIST_PUSH(collapser->sketch->arena, &collapser->candidates, (struct candidate){{a, b}});
    price_candidate(collapser, (uint32_t)collapser->candidates.count - 1);
}

static void queue_everything(struct collapser *collapser)
{
    const struct sketch *const sketch = collapser->sketch;
    struct arena scratch = {0};
    struct key_map seen = key_map_new(&scratch, 3 * (size_t)sketch->live_count);
    uint32_t *const parts = sets_new(&scratch, sketch->vertex_count);
    collapser->candidates.count = collapser->queue.heap.count = 0;
    for (uint32_t side = 0; side < 3 * sketch->element_count; side++) {
        const struct element *const element = &sketch->elements[side / 3];
        const uint32_t a = element->vertices[side % 3], b = element->vertices[(side + 1) % 3];
        if (!element->removed && a != b && key_map_intern(&seen, edge_key(a, b), side) == side) {
            sets_join(parts, a, b);
            add_candidate(collapser, a, b);
        }
    }
    for (uint32_t v = 0; v < sketch->vertex_count; v++)
        if (parts[v] == v && sketch->vertices[v].elements.count > 0)
            add_candidate(collapser, v, v);
    collapser->requeue_below = (uint32_t)(REQUEUE_SHARE * sketch->live_count);
    arena_free(&scratch);
}

// The edges of a vertex that has changed were queued anew at the time.
static bool is_superseded(const struct collapser *collapser, const struct candidate *candidate)
{
    for (unsigned end = 0; end < 2; end++)
        if (collapser->sketch->vertices[candidate->ends[end]].elements.count == 0 ||
            (candidate->ends[0] != candidate->ends[1] &&
             collapser->changed_at[candidate->ends[end]] > candidate->priced_at))
            return true;
    return false;
}

static void make_move(struct collapser *collapser, struct move move)
{
    sketch_apply(collapser->sketch, &move);
    collapser->moves_made++;
    for (unsigned m = 0; m < move.merge_count; m++) {
        const uint32_t kept = move.merges[m].kept;
        const struct neighbors neighbors = sketch_neighbors(collapser->sketch, kept);
        collapser->changed_at[kept] = collapser->moves_made;
        for (unsigned i = 0; i < neighbors.count; i++)
            if (collapser->changed_at[neighbors.items[i]] < collapser->moves_made)
                add_candidate(collapser, kept, neighbors.items[i]);
    }
}

bool collapse_lines(struct collapser *collapser, double excess)
{
    struct sketch *const sketch = collapser->sketch;
    const uint32_t moves_before = collapser->moves_made;
    if (!collapser->changed_at) {
        collapser->changed_at = ARENA_NEW(sketch->arena, uint32_t, sketch->vertex_count);
        collapser->queue.arena = sketch->arena;
    }
    collapser->excess = excess;
    while (collapser->excess > excess * MARGIN) {
        if (collapser->queue.heap.count == 0 || sketch->live_count < collapser->requeue_below)
            queue_everything(collapser);
        if (collapser->queue.heap.count == 0) {
            if (sketch->largest_merge > sketch->live_count)
                break;
            sketch->largest_merge *= 2;
            continue;
        }
        const uint32_t index = ranking_pop(&collapser->queue).index;
        const struct candidate *const candidate = &collapser->candidates.items[index];
        if (is_superseded(collapser, candidate))
            continue;
        collapser->going_rate = greater(candidate->cost, 0);
        if (candidate->guessed || candidate->priced_at < collapser->moves_made) {
            price_candidate(collapser, index);
            continue;
        }
        collapser->excess -= candidate->lines_saved;
        make_move(collapser, candidate->move);
    }
    return collapser->moves_made > moves_before;
}
