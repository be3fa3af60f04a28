// `make_mesh KIND COUNT` prints an OBJ file with about COUNT triangles, corners or parts.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/portable_math.h"
#include "base/random.h"
#include "base/vec3.h"

// Points of a surface, for u and v from 0 to 1.
typedef struct vec3 surface(double u, double v, const void *context);

static int vertex_count;

static int vertex(struct vec3 point)
{
    printf("v %.6f %.6f %.6f\n", point.x, point.y, point.z);
    return ++vertex_count;
}

// u runs round and v from pole to pole. The triangles face outwards when u turns anticlockwise as
// seen from the last pole.
static void closed_surface(surface *at, const void *context, int triangles)
{
    const int rings = (int)sqrt(triangles / 2.0), around = triangles / 2 / rings;
    const int first_pole = vertex(at(0, 0, context)), first = first_pole + 1;
    for (int ring = 1; ring <= rings; ring++)
        for (int i = 0; i < around; i++)
            vertex(at((double)i / around, ring / (rings + 1.0), context));
    const int last_pole = vertex(at(0, 1, context)), last = last_pole - around;
    for (int i = 0; i < around; i++)
        printf("f %d %d %d\n", first_pole, first + (i + 1) % around, first + i);
    for (int ring = first; ring < last; ring += around) {
        for (int i = 0; i < around; i++) {
            const int a = ring + i, b = ring + (i + 1) % around;
            printf("f %d %d %d\nf %d %d %d\n", a, b, b + around, a, b + around, a + around);
        }
    }
    for (int i = 0; i < around; i++)
        printf("f %d %d %d\n", last_pole, last + i, last + (i + 1) % around);
}

static struct vec3 on_sphere(double u, double v)
{
    const double across = sin_degrees(180 * v);
    return (struct vec3){across * cos_degrees(360 * u), across * sin_degrees(360 * u),
                         -cos_degrees(180 * v)};
}

static struct vec3 on_rock(double u, double v, const void *)
{
    const struct vec3 p = on_sphere(u, v);
    return vec3_scale(p, 1 + 0.2 * sin_degrees(200 * p.x + 40) * cos_degrees(170 * p.y + 20) +
                             0.1 * sin_degrees(330 * p.z + 250 * p.x) +
                             0.01 * sin_degrees(2000 * p.y + 900 * p.z));
}

// One lumpy shell with no symmetry, as a scan would be.
static void rock(int triangles)
{
    closed_surface(on_rock, nullptr, triangles);
}

struct part {
    struct vec3 center, size;
    double sweep, taper, share;
};

static struct vec3 on_part(double u, double v, const void *context)
{
    const struct part *const part = context;
    const struct vec3 p = on_sphere(u, v);
    const double girth = 1 - part->taper * p.z;
    return vec3_add(part->center,
                    (struct vec3){part->size.x * p.x * girth, part->size.y * p.y * girth,
                                  part->size.z * p.z - part->sweep * fabs(p.x)});
}

// Shells that run through each other: hull, wing, canopy, fin and two engines.
static void ship(int triangles)
{
    static const struct part parts[] = {
        {{0, 0, 0}, {0.45, 0.35, 2}, 0, 0.5, 0.288},
        {{0, -0.05, -0.3}, {1.8, 0.07, 0.6}, 0.8, 0.2, 0.2},
        {{0, 0.25, 0.5}, {0.18, 0.2, 0.5}, 0, 0.2, 0.128},
        {{0, 0.5, -1.4}, {0.04, 0.55, 0.35}, 0, 0.4, 0.128},
        {{0.85, -0.1, -0.8}, {0.2, 0.2, 0.8}, 0, -0.2, 0.128},
        {{-0.85, -0.1, -0.8}, {0.2, 0.2, 0.8}, 0, -0.2, 0.128},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        closed_surface(on_part, &parts[i], (int)lround(parts[i].share * triangles));
}

// One face, every other corner of which is concave.
static void polygon(int corners)
{
    for (int i = 0; i < corners; i++) {
        const double angle = 360.0 * i / corners;
        const double radius = (i % 2 ? 100 : 90) + 20 * sin_degrees(5 * angle);
        vertex((struct vec3){radius * cos_degrees(angle), radius * sin_degrees(angle), 0});
    }
    printf("f");
    for (int i = 1; i <= corners; i++)
        printf(" %d", i);
    printf("\n");
}

// A tilted square.
static void plane(int triangles)
{
    const struct mat3 tilt = mat3_from_pose(20, 30, 40);
    const int side = (int)sqrt(triangles / 2.0), row = side + 1;
    for (int y = 0; y <= side; y++)
        for (int x = 0; x <= side; x++)
            vertex(mat3_apply(&tilt, (struct vec3){(double)x / side, (double)y / side, 0}));
    for (int i = 0; i < side * side; i++) {
        const int a = 1 + i / side * row + i % side;
        printf("f %d %d %d\nf %d %d %d\n", a, a + 1, a + row + 1, a, a + row + 1, a + row);
    }
}

// Tetrahedra in a block. Every other one lacks a face.
static void shells(int count)
{
    int side = 1;
    while (side * side * side < count)
        side++;
    for (int i = 0; i < count; i++) {
        const int x = i % side, y = i / side % side, z = i / side / side;
        vertex((struct vec3){x, y, z});
        vertex((struct vec3){x + 0.6, y, z});
        vertex((struct vec3){x, y + 0.6, z});
        vertex((struct vec3){x, y, z + 0.6});
        printf("f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\n%s", i % 2 ? "" : "f -3 -2 -1\n");
    }
}

// Triangles that all share one edge.
static void book(int pages)
{
    vertex((struct vec3){0, 1, 0});
    vertex((struct vec3){0, -1, 0});
    for (int i = 0; i < pages; i++) {
        const double angle = 360.0 * i / pages;
        printf("f 1 2 %d\n", vertex((struct vec3){cos_degrees(angle), 0, sin_degrees(angle)}));
    }
}

// Triangles that each reach across a cube, and share no vertex.
static void tangle(int triangles)
{
    struct random random = {0};
    for (int i = 0; i < 3 * triangles; i++) {
        const double x = random_between(&random, 0, 1), y = random_between(&random, 0, 1);
        vertex((struct vec3){x, y, random_between(&random, 0, 1)});
        printf("%s", i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
}

int main(int argc, char **argv)
{
    enum { LEAST_COUNT = 100 };
    static const struct {
        const char *name;
        void (*print)(int count);
    } kinds[] = {{"rock", rock},     {"ship", ship}, {"polygon", polygon}, {"plane", plane},
                 {"shells", shells}, {"book", book}, {"tangle", tangle}};
    const int count = argc == 3 ? (int)strtol(argv[2], nullptr, 10) : 0;
    for (size_t i = 0; i < COUNT_OF(kinds) && count >= LEAST_COUNT; i++) {
        if (strcmp(argv[1], kinds[i].name) == 0) {
            kinds[i].print(count);
            return fflush(stdout) != 0;
        }
    }
    fprintf(stderr, "usage: make_mesh rock|ship|polygon|plane|shells|book|tangle COUNT (from %d)\n",
            LEAST_COUNT);
    return 2;
}
