// How flat is flat. A file's numbers were rounded when they were written, to some decimal place or
// to some count of significant digits, and that bends faces which were flat in the modeller.
#include "mesh/faces.h"
#include "model/facets.h"

// The bounds of the tolerance, as shares of the model's diagonal. Round numbers that a person typed
// mean what they say, so they get less than those whose last digits are all over the place.
#define FINEST_FLATNESS WELD_TOLERANCE
#define COARSEST_WHEN_TYPED 1e-3
#define COARSEST_WHEN_ROUNDED 4e-3
// Or, in a model of a few wide faces, this share of their width: a fold of about two degrees.
#define SLIGHT_FOLD 0.04
#define SINGLE_PRECISION 2e-7
#define GRID_SLACK 0.004
#define BUSY_DIGITS 0.4 // Of the coordinates. Rounding leaves nine in ten with a last digit.

enum { MOST_DIGITS = 7 };

static double coordinate(const struct mesh *mesh, size_t index)
{
    const struct vec3 point = mesh->positions[index / 3];
    return fabs(index % 3 == 0 ? point.x : index % 3 == 1 ? point.y : point.z);
}

static bool is_whole(double number)
{
    return fabs(number - round(number)) <= GRID_SLACK;
}

// Whether every coordinate is a whole number of steps, or of steps that are ten times finer for
// each digit that it is shorter than the largest. That one's first digit is worth `decade`.
static bool is_on_grid(const struct mesh *mesh, double step, double decade)
{
    for (size_t i = 0; i < 3 * (size_t)mesh->position_count; i++) {
        double value = coordinate(mesh, i);
        while (!is_whole(value / step)) {
            if (value >= decade)
                return false;
            value *= 10;
        }
    }
    return true;
}

static bool digits_are_busy(const struct mesh *mesh, double step)
{
    const size_t count = 3 * (size_t)mesh->position_count;
    size_t busy = 0;
    for (size_t i = 0; i < count; i++)
        busy += !is_whole(coordinate(mesh, i) / (10 * step));
    return (double)busy > BUSY_DIGITS * (double)count;
}

static double mean_face_width(const struct mesh *mesh)
{
    double sum = 0;
    for (uint32_t f = 0; f < mesh->face_count; f++)
        sum += face_width(mesh, &mesh->faces[f]) / mesh->face_count;
    return sum;
}

// Two or three times the last decimal place of the largest coordinates, or their last bit.
double flatness_tolerance(const struct mesh *mesh)
{
    const double size = mesh_diagonal(mesh);
    double largest = 0, decade = 1;
    for (size_t i = 0; i < 3 * (size_t)mesh->position_count; i++)
        largest = greater(largest, coordinate(mesh, i));
    while (decade * 10 <= largest)
        decade *= 10;
    while (decade > largest)
        decade /= 10;
    double tolerance =
        greater(FINEST_FLATNESS * size, SINGLE_PRECISION * vec3_length(mesh->positions[0]));
    const double coarsest =
        greater(COARSEST_WHEN_ROUNDED * size, SLIGHT_FOLD * mean_face_width(mesh));
    double step = decade;
    for (int digits = 1; digits <= MOST_DIGITS && 2 * step > tolerance; digits++) {
        if (is_on_grid(mesh, step, decade)) {
            if (step <= coarsest && digits_are_busy(mesh, step))
                return lesser(3 * step, coarsest);
            tolerance = 2 * step;
        }
        step /= 10;
    }
    return lesser(tolerance, COARSEST_WHEN_TYPED * size);
}
