#include "model/shape.h"

#include "mesh/repair/repair.h"
#include "mesh/simplify/thinning.h"
#include "model/facets.h"
#include "model/simplify.h"

// Rounded down, a number still fits once it is printed to three digits.
#define THREE_DIGITS_LESS 0.995

static bool check_shape(const struct shape *shape, const char *source, double radius,
                        const struct shape_options *options, struct job *job)
{
    if (options->scale > 0 && shape->scale != options->scale)
        return job_fail(job, source, 0,
                        "at --scale %g the model's radius is %.6g units, over the limit of %d; "
                        "use --scale %.3g or less",
                        options->scale, options->scale * radius, options->max_radius,
                        shape->scale * THREE_DIGITS_LESS);
    if (shape->line_count == 0)
        return job_fail(job, source, 0,
                        "every face is too small or too thin to survive rounding; use a larger %s",
                        options->scale > 0 ? "--scale" : "--radius");
    if (options->max_lines > 0 && shape->line_count > (uint32_t)options->max_lines)
        return job_fail(job, source, 0,
                        "no face of the model would be left at --max-lines %d; allow %u or more",
                        options->max_lines, shape->line_count);
    return true;
}

static void merge_faces(struct mesh *mesh, double tolerance, bool keep_edges, struct arena *arena)
{
    find_facets(mesh, tolerance, keep_edges, arena);
    drop_repeated_facets(mesh);
    dissolve_facets(mesh, tolerance, arena);
    if (!keep_edges && drop_inner_walls(mesh, tolerance, arena)) {
        find_facets(mesh, tolerance, false, arena);
        dissolve_facets(mesh, tolerance, arena);
    }
}

bool shape_from_mesh(struct shape *shape, struct mesh *mesh, const struct shape_options *options,
                     struct job *job)
{
    struct arena *const arena = &job->arena;
    const uint32_t max_lines = (uint32_t)options->max_lines;
    if (max_lines == 0 && !check_source_limit(mesh, options->keep_edges, job))
        return false;
    struct mesh_history history = {mesh->paint != nullptr, needs_thinning(mesh, max_lines)};
    double deviation = history.thinned ? thin_mesh(mesh, max_lines, arena) : 0;
    // What thinning has just done to the mesh is no fault of the file's.
    if (!(history.thinned ? mesh_repair_quietly(mesh, job) : mesh_repair(mesh, job)))
        return false;
    const double tolerance = flatness_tolerance(mesh);
    merge_faces(mesh, tolerance, options->keep_edges, arena);
    if (options->keep_edges && max_lines > 0 && count_stored_lines(mesh, options) > max_lines)
        merge_faces(mesh, tolerance, false, arena);
    const double source_radius = mesh_bounding_sphere(mesh, options->keep_origin).radius;
    history.lines = max_lines > 0 ? count_stored_lines(mesh, options) : 0;
    if (history.lines > max_lines)
        deviation += simplify_mesh(mesh, options, history, arena);
    const double radius = mesh_bounding_sphere(mesh, options->keep_origin).radius;
    *shape = (struct shape){.simplification_error = deviation / source_radius};
    round_mesh(shape, mesh, options, arena);
    tabulate_shape(shape, mesh, arena);
    return check_shape(shape, mesh->source, radius, options, job);
}
