// Ear clipping, shortest diagonal first, with the corners that can block an ear held in a tree.
// It accepts polygons that touch themselves, and gives something closed for those that cross.
#include "mesh/box_tree.h"
#include "mesh/faces.h"
#include "mesh/ranking.h"

// A corner that stands out by less than this share of its diagonal is nearly straight.
#define NEARLY_STRAIGHT 1e-3
#define EQUAL_DIAGONALS 1e-4

// Each standard is tried only on what the one before could not finish.
enum standard { WELL_SHAPED, VALID, CONVEX, ANY };

struct ring_corner {
    struct vec3 point; // In the polygon's plane, with z = 0.
    uint32_t previous, next;
    uint32_t stamp;
    bool clipped;
};

struct clipper {
    struct ring_corner *ring;
    uint32_t remaining;
    enum standard standard;
    uint32_t *blockers;
    struct box_tree blocker_tree;
    struct ranking ears;
    struct mesh_triangle *out;
    uint32_t face, first_corner;
};

struct ear {
    const struct clipper *clipper;
    struct vec3 points[3];
    struct box box;
    double slack; // How far beyond the diagonal a corner still blocks, as a turn().
};

static double turn(struct vec3 a, struct vec3 b, struct vec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double diagonal_at(const struct ring_corner *ring, uint32_t tip)
{
    return squared_distance(ring[ring[tip].previous].point, ring[ring[tip].next].point);
}

static bool stands_out(const struct ring_corner *ring, uint32_t tip, double share)
{
    return turn(ring[ring[tip].previous].point, ring[tip].point, ring[ring[tip].next].point) >
           share * diagonal_at(ring, tip);
}

static bool ear_meets_box(void *context, const struct box *box)
{
    const struct ear *const ear = context;
    if (!boxes_meet(box, &ear->box))
        return false;
    for (unsigned i = 0; i < 3; i++) {
        const struct vec3 a = ear->points[i], b = ear->points[(i + 1) % 3];
        const struct vec3 innermost = {b.y > a.y ? box->low.x : box->high.x,
                                       b.x > a.x ? box->high.y : box->low.y, 0};
        if (turn(a, b, innermost) < (i == 2 ? -ear->slack : 0))
            return false;
    }
    return true;
}

static bool blocks_ear(void *context, uint32_t blocker)
{
    const struct ear *const ear = context;
    const struct ring_corner *const corner = &ear->clipper->ring[ear->clipper->blockers[blocker]];
    if (corner->clipped || !ear_meets_box(context, &(struct box){corner->point, corner->point}))
        return false;
    for (unsigned i = 0; i < 3; i++)
        if (squared_distance(corner->point, ear->points[i]) == 0)
            return false;
    return true;
}

static bool is_ear(const struct clipper *clipper, uint32_t tip)
{
    const struct ring_corner *const ring = clipper->ring;
    const double share = clipper->standard == WELL_SHAPED ? NEARLY_STRAIGHT : 0;
    if (clipper->standard != ANY && !stands_out(ring, tip, share))
        return false;
    if (clipper->standard >= CONVEX)
        return true;
    struct ear ear = {clipper,
                      {ring[ring[tip].previous].point, ring[tip].point, ring[ring[tip].next].point},
                      .slack = share * diagonal_at(ring, tip)};
    ear.box = box_widened(box_around(ear.points, 3), share * sqrt(diagonal_at(ring, tip)));
    return !box_tree_search(&clipper->blocker_tree, ear_meets_box, blocks_ear, &ear);
}

static void queue_corner(struct clipper *clipper, uint32_t tip)
{
    const uint32_t stamp = ++clipper->ring[tip].stamp;
    ranking_push(&clipper->ears, (struct ranked){diagonal_at(clipper->ring, tip), tip, stamp});
}

static void clip(struct clipper *clipper, uint32_t tip)
{
    struct ring_corner *const ring = clipper->ring;
    const uint32_t before = ring[tip].previous, after = ring[tip].next;
    const uint32_t first = clipper->first_corner;
    *clipper->out++ =
        (struct mesh_triangle){{first + before, first + tip, first + after}, clipper->face};
    ring[tip].clipped = true;
    ring[before].next = after;
    ring[after].previous = before;
    clipper->remaining--;
    queue_corner(clipper, before);
    queue_corner(clipper, after);
}

// Follows an ear with a neighbour that makes a convex quad with it, for callers that want quads.
static void clip_partner(struct clipper *clipper, uint32_t clipped)
{
    const struct ring_corner *const ring = clipper->ring;
    const uint32_t before = ring[clipped].previous, after = ring[clipped].next;
    const uint32_t tips[2] = {before, after}, far[2] = {ring[before].previous, ring[after].next};
    const unsigned shorter = diagonal_at(ring, after) < diagonal_at(ring, before);
    for (unsigned i = 0; i < 2; i++) {
        const unsigned side = i ^ shorter;
        if (quad_is_convex(ring[before].point, ring[clipped].point, ring[after].point,
                           ring[far[side]].point) &&
            is_ear(clipper, tips[side])) {
            clip(clipper, tips[side]);
            return;
        }
    }
}

static void clip_ears(struct clipper *clipper, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!clipper->ring[i].clipped)
            queue_corner(clipper, i);
    while (clipper->remaining > 2 && clipper->ears.heap.count > 0) {
        const struct ranked ear = ranking_pop(&clipper->ears);
        const struct ring_corner *const tip = &clipper->ring[ear.index];
        if (tip->clipped || tip->stamp != ear.stamp || !is_ear(clipper, ear.index))
            continue;
        clip(clipper, ear.index);
        if (clipper->remaining > 2)
            clip_partner(clipper, ear.index);
    }
}

// Drops the normal's largest axis, which keeps whole-number coordinates exact.
static struct vec3 flatten(struct vec3 point, struct vec3 normal)
{
    if (fabs(normal.x) > fabs(normal.y) && fabs(normal.x) > fabs(normal.z))
        return (struct vec3){normal.x > 0 ? point.y : -point.y, point.z, 0};
    if (fabs(normal.y) > fabs(normal.z))
        return (struct vec3){normal.y > 0 ? point.z : -point.z, point.x, 0};
    return (struct vec3){normal.z > 0 ? point.x : -point.x, point.y, 0};
}

static void triangulate_polygon(const struct mesh *mesh, uint32_t index, struct mesh_triangle *out)
{
    const struct mesh_face *const face = &mesh->faces[index];
    const uint32_t count = face->corner_count;
    const struct vec3 normal = face_area_vector(mesh, face);
    struct arena scratch = {0};
    struct clipper clipper = {.ring = ARENA_NEW(&scratch, struct ring_corner, count),
                              .remaining = count,
                              .blockers = ARENA_NEW(&scratch, uint32_t, count),
                              .ears = {.arena = &scratch},
                              .out = out,
                              .face = index,
                              .first_corner = face->first_corner};
    for (uint32_t i = 0; i < count; i++)
        clipper.ring[i] = (struct ring_corner){flatten(face_point(mesh, face, i), normal),
                                               (i + count - 1) % count, (i + 1) % count};
    struct box *const boxes = ARENA_NEW(&scratch, struct box, count);
    uint32_t blocker_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!stands_out(clipper.ring, i, NEARLY_STRAIGHT)) {
            boxes[blocker_count] = (struct box){clipper.ring[i].point, clipper.ring[i].point};
            clipper.blockers[blocker_count++] = i;
        }
    }
    clipper.blocker_tree = box_tree_build(boxes, blocker_count, &scratch);
    for (; clipper.remaining > 2; clipper.standard++)
        clip_ears(&clipper, count);
    arena_free(&scratch);
}

// The shorter diagonal, or else the ridge, so that mirror images of a bent quad fold alike.
static uint32_t quad_diagonal_start(const struct vec3 p[4])
{
    const double even = squared_distance(p[0], p[2]), odd = squared_distance(p[1], p[3]);
    if (fabs(even - odd) > EQUAL_DIAGONALS * even)
        return odd < even;
    return vec3_dot(triangle_area_vector(p[0], p[1], p[2]), vec3_sub(p[3], p[0])) > 0;
}

void face_triangulate(const struct mesh *mesh, uint32_t index, struct mesh_triangle *triangles)
{
    const struct mesh_face *const face = &mesh->faces[index];
    const uint32_t first = face->first_corner;
    if (face->corner_count == 3) {
        triangles[0] = (struct mesh_triangle){{first, first + 1, first + 2}, index};
        return;
    }
    const struct vec3 p[4] = {face_point(mesh, face, 0), face_point(mesh, face, 1),
                              face_point(mesh, face, 2), face_point(mesh, face, 3)};
    if (face->corner_count > 4 || !quad_is_convex(p[0], p[1], p[2], p[3])) {
        triangulate_polygon(mesh, index, triangles);
        return;
    }
    const uint32_t odd = quad_diagonal_start(p), start = first + odd;
    triangles[0] = (struct mesh_triangle){{start, start + 1, start + 2}, index};
    triangles[1] = (struct mesh_triangle){{start, start + 2, odd ? first : first + 3}, index};
}

size_t mesh_triangulate(const struct mesh *mesh, struct arena *arena,
                        struct mesh_triangle **triangles)
{
    const size_t count = mesh_triangle_count(mesh);
    struct mesh_triangle *out = *triangles = ARENA_NEW(arena, struct mesh_triangle, count);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        face_triangulate(mesh, f, out);
        out += mesh->faces[f].corner_count - 2;
    }
    return count;
}
