// A mesh under simplification: triangles and loose lines that can be changed a few at a time, with
// the price of each change in looks and in lines. Any number of faces may share an edge, so a thin
// wing can become a sheet, and a mast a line. Everything lies within about one unit of the origin.
#ifndef MESH_SIMPLIFY_SKETCH_H
#define MESH_SIMPLIFY_SKETCH_H

#include "mesh/box_tree.h"
#include "mesh/key_map.h"
#include "mesh/simplify/likeness.h"
#include "mesh/simplify/quadric.h"

#define SAME_PLACE 2e-3
enum { LISTED_NEIGHBORS = 24 };

// A triangle, or a loose line with its second end repeated.
struct element {
    uint32_t vertices[3];
    struct vec3 normal;
    double area;
    uint32_t material;
    bool two_sided, is_line, removed;
    uint32_t visit;
};

struct sketch_vertex {
    struct vec3 point;
    struct quadric quadric;
    LIST(uint32_t) elements;
    uint32_t visit;
};

// `gone` becomes `kept`, which moves to `point`. They may be the same vertex.
struct merge {
    uint32_t kept, gone;
    struct vec3 point;
};

struct move {
    struct merge merges[2];
    unsigned merge_count;
    bool leaves_line; // In the place of a face that goes flat.
    bool drops_part;  // All that hangs together with the first `kept`, instead of merging.
};

struct line_side {
    uint64_t key;
    const struct element *element;
    bool forward, stays;
};

struct sketch {
    struct arena *arena;
    const struct mesh_material *materials;
    uint32_t material_count;
    // The sketch is the half at x >= 0. Its vertices at x = 0, the seam, must stay there.
    bool mirrored;
    struct box bounds;
    struct likeness *likeness;
    struct sketch_vertex *vertices;
    struct element *elements;
    uint32_t vertex_count, element_count, live_count;
    double area, least_area; // Of all the faces. No move may go below the least.
    // Merges that change more elements than this wait until their surroundings are simpler.
    uint32_t largest_merge;
    uint32_t visit; // Marks what the current walk has been to.
    // The move last planned: the elements that it takes away, and what it puts in their place.
    LIST(uint32_t) removed;
    LIST(struct element) added;
    LIST(struct drawn_triangle) drawn; // Beside `added`.
    LIST(struct line_side) sides;
};

// `mesh` has triangles only, and `reference` is the whole model that it should look like.
struct sketch sketch_new(const struct mesh *mesh, const struct mesh *reference, bool mirrored,
                         struct arena *arena);
struct mesh sketch_to_mesh(const struct sketch *sketch, struct arena *arena);
void sketch_apply(struct sketch *sketch, const struct move *move);

static inline bool sketch_on_seam(const struct sketch *sketch, struct vec3 point)
{
    return sketch->mirrored && point.x == 0;
}

struct neighbors {
    uint32_t items[LISTED_NEIGHBORS];
    unsigned count;
};

// A hub's further edges are found from their other ends.
struct neighbors sketch_neighbors(const struct sketch *sketch, uint32_t index);
// The vertices' feet on the seam follow them, so that faces across it stay flat.
struct move sketch_merge_move(const struct sketch *sketch, struct merge merge);
struct vec3 sketch_keep_in_bounds(const struct sketch *sketch, struct vec3 point, bool on_seam);
// Whether the edge meets the seam square on, and so is one line with its image.
bool sketch_crosses_seam(const struct sketch *sketch, struct vec3 a, struct vec3 b);
// Where the vertex is once the move is made.
struct vec3 sketch_point_after(const struct sketch *sketch, const struct move *move,
                               uint32_t vertex);
// Sets `removed` and `added`. Returns the part of the price that the pictures do not show.
double sketch_plan(struct sketch *sketch, const struct move *move);
// Adds an element in the place of `id`. Returns what it costs for turning over or going flat.
double sketch_plan_element(struct sketch *sketch, const struct move *move, struct element element,
                           uint32_t id);
// These two are for the move last planned. The first is an estimate.
double sketch_lines_saved(struct sketch *sketch, const struct move *move);
double sketch_pictures_cost(struct sketch *sketch, double ceiling, bool *guessed);

#endif
