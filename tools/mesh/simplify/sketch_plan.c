// What each kind of move takes away and puts in.
#include "mesh/faces.h"
#include "mesh/simplify/sketch.h"

enum { LARGEST_PART = 160 }; // In elements. Larger ones are not dropped whole.
// Quadrics see what falls between the pixels. They are scaled to the pictures' costs by this.
#define QUADRIC_COST 0.6
#define FOLD_OVER_COST 1e-3
#define LEAST_AREA 1e-9

struct vec3 sketch_point_after(const struct sketch *sketch, const struct move *move,
                               uint32_t vertex)
{
    for (unsigned i = 0; i < move->merge_count; i++)
        if (vertex == move->merges[i].kept)
            return move->merges[i].point;
    return sketch->vertices[vertex].point;
}

double sketch_plan_element(struct sketch *sketch, const struct move *move, struct element element,
                           uint32_t id)
{
    struct drawn_triangle drawn = {.color = sketch->materials[element.material].color,
                                   .id = id,
                                   .two_sided = element.two_sided,
                                   .is_line = element.is_line};
    for (unsigned i = 0; i < 3; i++)
        drawn.points[i] = sketch_point_after(sketch, move, element.vertices[i]);
    const struct vec3 area =
        triangle_area_vector(drawn.points[0], drawn.points[1], drawn.points[2]);
    const bool folds = !element.is_line && vec3_dot(area, element.normal) < LEAST_AREA;
    element.area = vec3_length(area) / 2;
    drawn.normal = element.normal = vec3_normalize(area);
    LIST_PUSH(sketch->arena, &sketch->added, element);
    LIST_PUSH(sketch->arena, &sketch->drawn, drawn);
    return folds ? FOLD_OVER_COST : 0;
}

static void remove_around(struct sketch *sketch, uint32_t index, size_t limit)
{
    const struct sketch_vertex *const vertex = &sketch->vertices[index];
    for (size_t i = 0; i < vertex->elements.count && sketch->removed.count <= limit; i++) {
        struct element *const element = &sketch->elements[vertex->elements.items[i]];
        if (element->visit != sketch->visit)
            LIST_PUSH(sketch->arena, &sketch->removed, vertex->elements.items[i]);
        element->visit = sketch->visit;
    }
}

static bool has_vertex(const struct element *element, uint32_t vertex)
{
    const uint32_t *const v = element->vertices;
    return v[0] == vertex || v[1] == vertex || v[2] == vertex;
}

// Whether an element that stays, or one already planned, joins the two vertices.
static bool are_joined(const struct sketch *sketch, uint32_t a, uint32_t b, bool by_a_line)
{
    const bool from_a = sketch->vertices[a].elements.count < sketch->vertices[b].elements.count;
    const struct sketch_vertex *const vertex = &sketch->vertices[from_a ? a : b];
    for (size_t i = 0; i < vertex->elements.count + sketch->added.count; i++) {
        const bool old = i < vertex->elements.count;
        const struct element *const element =
            old ? &sketch->elements[vertex->elements.items[i]]
                : &sketch->added.items[i - vertex->elements.count];
        if (!(old && element->visit == sketch->visit) && (element->is_line || !by_a_line) &&
            has_vertex(element, a) && has_vertex(element, b))
            return true;
    }
    return false;
}

static struct element after_merges(const struct move *move, struct element element)
{
    for (unsigned i = 0; i < 3; i++)
        for (unsigned m = 0; m < move->merge_count; m++)
            if (element.vertices[i] == move->merges[m].gone)
                element.vertices[i] = move->merges[m].kept;
    return element;
}

static bool is_flat(const struct element *element)
{
    const uint32_t *const v = element->vertices;
    return v[0] == v[1] || v[1] == v[2] || v[2] == v[0];
}

// Loose lines follow their ends. With `leaves_line`, so does a part that has thinned to nothing.
static double plan_lines(struct sketch *sketch, const struct move *move)
{
    bool left_one = false;
    for (size_t r = 0; r < sketch->removed.count; r++) {
        struct element element = after_merges(move, sketch->elements[sketch->removed.items[r]]);
        uint32_t *const v = element.vertices;
        if (!is_flat(&element) || !(element.is_line || move->leaves_line))
            continue;
        v[1] = v[2] = v[0] != v[1] ? v[1] : v[2];
        if (v[0] == v[1] || are_joined(sketch, v[0], v[1], element.is_line))
            continue;
        left_one |= !element.is_line;
        element.is_line = true;
        sketch_plan_element(sketch, move, element, sketch->removed.items[r]);
    }
    return move->leaves_line && !left_one ? INFINITY : 0;
}

static double plan_merges(struct sketch *sketch, const struct move *move)
{
    double cost = 0;
    for (unsigned m = 0; m < move->merge_count; m++) {
        const struct merge *const merge = &move->merges[m];
        const struct sketch_vertex *const kept = &sketch->vertices[merge->kept];
        const struct sketch_vertex *const gone = &sketch->vertices[merge->gone];
        remove_around(sketch, merge->gone, sketch->largest_merge);
        if (vec3_length(vec3_sub(kept->point, merge->point)) > 0)
            remove_around(sketch, merge->kept, sketch->largest_merge);
        if (kept != gone)
            cost += QUADRIC_COST * (quadric_at(&kept->quadric, merge->point) +
                                    quadric_at(&gone->quadric, merge->point));
    }
    if (sketch->removed.count > sketch->largest_merge)
        return INFINITY;
    for (size_t r = 0; r < sketch->removed.count; r++) {
        const struct element element =
            after_merges(move, sketch->elements[sketch->removed.items[r]]);
        if (!is_flat(&element))
            cost += sketch_plan_element(sketch, move, element, sketch->removed.items[r]);
    }
    return cost + plan_lines(sketch, move);
}

static double plan_drop(struct sketch *sketch, uint32_t start)
{
    remove_around(sketch, start, LARGEST_PART);
    for (size_t r = 0; r < sketch->removed.count; r++) {
        const struct element *const element = &sketch->elements[sketch->removed.items[r]];
        if (r == LARGEST_PART)
            return INFINITY;
        for (unsigned i = 0; i < 3; i++)
            remove_around(sketch, element->vertices[i], LARGEST_PART);
    }
    return 0;
}

static bool leaves_too_little(const struct sketch *sketch)
{
    double area = sketch->area;
    for (size_t r = 0; r < sketch->removed.count; r++)
        area -= sketch->elements[sketch->removed.items[r]].area;
    for (size_t a = 0; a < sketch->added.count; a++)
        area += sketch->added.items[a].area;
    return area < sketch->least_area ||
           sketch->live_count + sketch->added.count == sketch->removed.count;
}

double sketch_plan(struct sketch *sketch, const struct move *move)
{
    sketch->visit++;
    sketch->removed.count = sketch->added.count = sketch->drawn.count = 0;
    const double cost =
        move->drops_part ? plan_drop(sketch, move->merges[0].kept) : plan_merges(sketch, move);
    return cost == INFINITY || leaves_too_little(sketch) ? INFINITY : cost;
}
