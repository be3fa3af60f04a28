// meshoptimizer takes off the bulk. It counts triangles and knows nothing of mirrors or of what is
// hidden, so the last moves are made on a sketch, checked against the real count of lines. A
// symmetric model is cut in half, simplified, and mirrored back. mesh_symmetry() says which models
// are; the pictures say how nearly the others are, and those that come close are tried both ways.
#include "model/simplify.h"

#include "base/color.h"
#include "mesh/faces.h"
#include "mesh/repair/repair.h"
#include "mesh/simplify/buried.h"
#include "mesh/simplify/collapse.h"
#include "mesh/simplify/decimate.h"
#include "mesh/simplify/halves.h"
#include "mesh/simplify/polish.h"
#include "mesh/simplify/reference.h"
#include "mesh/simplify/thinning.h"
#include "mesh/surface.h"
#include "mesh/symmetry.h"
#include "model/facets.h"

constexpr int POLISHED_LINES = 1000; // Beyond this, faces are too small for the pictures to judge.
constexpr int LARGE_POLYGON = 64;    // Corners.
constexpr int COARSE_LINES = 150;    // A model of this many lines has lost all small detail.
constexpr int FOLD_SEARCH_STEPS = 6;
constexpr int SHADES_OF_ONE_COLOR = 20;
// Two triangles of one colour that meet more gently than this cosine can be one bent quad.
#define GENTLE_FOLD 0.94
// What a mirror image may cost in likeness: the more, the more of the lines must go.
#define LEAST_ASYMMETRY 0.003
#define MOST_ASYMMETRY 0.06
// A model that is only nearly symmetric is made so if that is no more than this much worse.
#define LIKENESS_ALLOWANCE 1.03
#define DEVIATION_ALLOWANCE 1.2
// As shares of the radius.
#define SEAM_TOLERANCE 2e-3
#define FLATNESS 1e-3

// How much is left to the sketch.
struct method {
    size_t triangles; // And this many for each line:
    double triangles_per_line;
    double most_error; // That meshoptimizer may make in getting there.
    unsigned polish_rounds;
    bool careful; // The vertices mark features, so the last merges try to keep them.
};

// Quadrics alone do well on a dense mesh, in which no vertex or edge was placed by hand.
static const struct method for_low_poly = {250, 1.5, 0.004, 4, true};
static const struct method for_dense = {240, 0.85, 0.015, 2, false};

struct simplifier {
    const struct method *method;
    const struct shape_options *options;
    struct mat3 axes; // From the model's to the sketch's, in which any mirror is x = 0.
    struct sphere sphere;
    bool mirrored, is_symmetric;
    struct sketch sketch;
};

// Facets are numbered from the largest, so the shades of a gradient gather on its main ones.
static void merge_shades(struct mesh *mesh, struct arena *arena)
{
    LIST(uint32_t) colors = {0};
    for (uint32_t m = 0; m < mesh->material_count; m++) {
        size_t i = 0;
        while (i < colors.count &&
               color_difference(colors.items[i], mesh->materials[m].color) > SHADES_OF_ONE_COLOR)
            i++;
        if (i == colors.count)
            LIST_PUSH(arena, &colors, mesh->materials[m].color);
        mesh->materials[m].color = colors.items[i];
    }
}

static void tidy(struct mesh *mesh, double flatness, bool keep_edges, struct arena *arena)
{
    find_facets(mesh, flatness, keep_edges, arena);
    dissolve_facets(mesh, flatness, arena);
}

static struct mesh in_sketch_space(const struct simplifier *simplifier, const struct mesh *source,
                                   struct arena *arena)
{
    struct mesh mesh = mesh_copy(source, arena);
    for (uint32_t v = 0; v < mesh.position_count; v++)
        mesh.positions[v] = vec3_scale(
            mat3_apply(&simplifier->axes, vec3_sub(mesh.positions[v], simplifier->sphere.center)),
            1 / simplifier->sphere.radius);
    return mesh;
}

// A model is symmetric enough when its mirror image is much more like it than the result will be.
// A lopsided detail can pull the bounding sphere off the mirror, so the box's middle is tried too.
static void find_mirror(struct simplifier *simplifier, const struct mesh *source, double tolerance)
{
    static const struct vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    const struct box box = box_around(source->positions, source->position_count);
    const struct vec3 center = simplifier->sphere.center;
    for (unsigned i = 0; i < 6 && !simplifier->mirrored; i++) {
        const struct vec3 *const axis = &axes[i / 2];
        const double shift = i % 2 ? vec3_dot(*axis, vec3_sub(box_center(&box), center)) : 0;
        if (i % 2 && fabs(shift) < SEAM_TOLERANCE * simplifier->sphere.radius)
            continue;
        simplifier->axes = (struct mat3){{axis[0], axis[1], axis[2]}};
        simplifier->sphere.center = vec3_add(center, vec3_scale(*axis, shift));
        struct arena scratch = {0};
        const struct mesh mesh = in_sketch_space(simplifier, source, &scratch);
        simplifier->mirrored = looks_like_its_image(&mesh, tolerance);
        // Thinning is not symmetric, so it leaves no better evidence than the pictures.
        simplifier->is_symmetric =
            simplifier->mirrored && (simplifier->method == &for_dense ||
                                     mesh_symmetry(&mesh, (struct sphere){.radius = 1}).mirror);
        arena_free(&scratch);
    }
}

static size_t planned_triangles(const struct simplifier *simplifier)
{
    const struct method *const method = simplifier->method;
    const double for_lines = method->triangles_per_line * simplifier->options->max_lines;
    return (method->triangles + (size_t)for_lines) / (simplifier->mirrored ? 2 : 1);
}

static void start_sketch(struct simplifier *simplifier, const struct mesh *source,
                         struct arena *arena)
{
    const uint32_t max_lines = (uint32_t)simplifier->options->max_lines;
    const struct mesh whole = in_sketch_space(simplifier, source, arena);
    struct mesh mesh = mesh_copy(&whole, arena);
    if (simplifier->mirrored) {
        mesh_keep_half(&mesh, SEAM_TOLERANCE, arena);
        tidy(&mesh, WELD_TOLERANCE, false, arena);
    }
    decimate_by_edges(&mesh, planned_triangles(simplifier), simplifier->method->most_error, arena);
    thin_leftovers(&mesh, max_lines, arena);
    drop_collapsed_corners(&mesh);
    simplifier->sketch = sketch_new(&mesh, &whole, simplifier->mirrored, arena);
}

// Pairs the triangles that are whole facets, which saves the line between each two.
static void make_bent_quads(struct mesh *mesh, double least_cosine, struct arena *arena)
{
    tidy(mesh, FLATNESS, false, arena);
    uint32_t *const sizes = ARENA_NEW(arena, uint32_t, mesh->material_count);
    struct key_map first_of_color = key_map_new(arena, mesh->face_count);
    for (uint32_t f = 0; f < mesh->face_count; f++)
        sizes[mesh->faces[f].material] += mesh->faces[f].corner_count - 2;
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        uint32_t *const facet = &mesh->faces[f].material;
        if (sizes[*facet] == 1)
            *facet = key_map_intern(&first_of_color, mesh->materials[*facet].color, *facet);
    }
    pair_triangles(mesh, least_cosine, arena);
}

// The sketch as a whole model, in the source's place.
static struct mesh finish(const struct simplifier *simplifier, double least_cosine,
                          struct arena *arena)
{
    struct mesh mesh = sketch_to_mesh(&simplifier->sketch, arena);
    make_bent_quads(&mesh, least_cosine, arena);
    if (simplifier->mirrored)
        mesh_add_mirror_image(&mesh, arena);
    tidy(&mesh, FLATNESS, false, arena);
    const struct mat3 back = mat3_transpose(&simplifier->axes);
    for (uint32_t v = 0; v < mesh.position_count; v++)
        mesh.positions[v] =
            vec3_add(simplifier->sphere.center,
                     mat3_apply(&back, vec3_scale(mesh.positions[v], simplifier->sphere.radius)));
    return mesh;
}

// Over the limit when positive. A model that has vanished counts as far over.
static double excess_lines(const struct simplifier *simplifier, double least_cosine)
{
    struct arena scratch = {0};
    const struct mesh mesh = finish(simplifier, least_cosine, &scratch);
    const uint32_t lines = count_stored_lines(&mesh, simplifier->options);
    arena_free(&scratch);
    return lines == 0 ? INFINITY : (double)lines - simplifier->options->max_lines;
}

static bool collapse_to_limit(struct simplifier *simplifier)
{
    struct collapser collapser = {&simplifier->sketch, simplifier->method->careful
                                                           ? (uint32_t)planned_triangles(simplifier)
                                                           : 0};
    for (double excess; (excess = excess_lines(simplifier, GENTLE_FOLD)) > 0;)
        if (!collapse_lines(&collapser, excess))
            return false;
    return true;
}

// Lines that are left over go to the sharpest of the folds that bent quads hide.
static double spend_spare_lines(const struct simplifier *simplifier)
{
    double enough = GENTLE_FOLD, too_strict = 1;
    for (unsigned i = 0; i < FOLD_SEARCH_STEPS; i++) {
        const double cosine = (enough + too_strict) / 2;
        *(excess_lines(simplifier, cosine) > 0 ? &too_strict : &enough) = cosine;
    }
    return enough;
}

static bool simplify_sketch(struct simplifier *simplifier, const struct mesh *source,
                            struct arena *arena)
{
    start_sketch(simplifier, source, arena);
    if (!collapse_to_limit(simplifier))
        return false;
    if (simplifier->options->max_lines > POLISHED_LINES)
        return true;
    polish_sketch(&simplifier->sketch, simplifier->method->polish_rounds);
    return collapse_to_limit(simplifier);
}

static double asymmetry_allowed(struct mesh_history history, double max_lines)
{
    if (history.thinned) // The grid is not symmetric.
        return MOST_ASYMMETRY;
    const double share_cut = 1 - max_lines / history.lines;
    return greater(LEAST_ASYMMETRY, MOST_ASYMMETRY * lesser(share_cut, COARSE_LINES / max_lines));
}

// These are split once, and not again for each picture.
static bool is_large_polygon(const struct mesh *, const struct mesh_face *face, const void *)
{
    return face->corner_count > LARGE_POLYGON;
}

struct attempt {
    struct mesh mesh;
    bool fits;
    double deviation;
};

static struct attempt make_attempt(struct simplifier *simplifier, const struct mesh *source,
                                   const struct surface *surface, struct arena *arena)
{
    struct arena scratch = {0};
    struct attempt attempt = {.fits = simplify_sketch(simplifier, source, &scratch)};
    attempt.mesh = finish(simplifier, spend_spare_lines(simplifier), arena);
    attempt.mesh.source = source->source;
    const struct surface after = surface_build(&attempt.mesh, &scratch);
    attempt.deviation = surface_deviation(surface, &after);
    arena_free(&scratch);
    return attempt;
}

static bool does_as_well(const struct simplifier *simplifier, const struct mesh *source,
                         const struct attempt *halves, const struct attempt *whole)
{
    if (!halves->fits || halves->deviation > DEVIATION_ALLOWANCE * whole->deviation)
        return halves->fits && !whole->fits;
    struct arena scratch = {0};
    const struct mesh reference = in_sketch_space(simplifier, source, &scratch);
    const struct mesh meshes[2] = {in_sketch_space(simplifier, &halves->mesh, &scratch),
                                   in_sketch_space(simplifier, &whole->mesh, &scratch)};
    const bool as_well = likeness_between(&reference, &meshes[0]) <=
                         LIKENESS_ALLOWANCE * likeness_between(&reference, &meshes[1]);
    arena_free(&scratch);
    return as_well || !whole->fits;
}

double simplify_mesh(struct mesh *mesh, const struct shape_options *options,
                     struct mesh_history history, struct arena *arena)
{
    struct arena scratch = {0};
    mesh_split_faces(mesh, is_large_polygon, nullptr, &scratch);
    const struct surface surface = surface_build(mesh, &scratch);
    drop_buried_parts(mesh, &surface);
    if (history.painted)
        merge_shades(mesh, &scratch);
    struct simplifier simplifier = {history.thinned ? &for_dense : &for_low_poly, options,
                                    .sphere = mesh_bounding_sphere(mesh, false)};
    find_mirror(&simplifier, mesh, asymmetry_allowed(history, options->max_lines));
    struct attempt best = make_attempt(&simplifier, mesh, &surface, arena);
    if (simplifier.mirrored && !(best.fits && simplifier.is_symmetric)) {
        simplifier.mirrored = false;
        const struct attempt whole = make_attempt(&simplifier, mesh, &surface, arena);
        if (!does_as_well(&simplifier, mesh, &best, &whole))
            best = whole;
    }
    *mesh = best.mesh;
    arena_free(&scratch);
    return best.deviation;
}
