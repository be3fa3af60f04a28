// Each face is sampled on a grid. Then flat neighbours that the paint runs smoothly across, such as
// the two halves of a quad on a gradient, are joined into patches that share one colour.
#include "mesh/read/face_colors.h"

#include <float.h>

#include "base/color.h"
#include "mesh/faces.h"
#include "mesh/key_map.h"
#include "mesh/sets.h"

#define GRID 4             // A textured triangle has the square of this many samples.
#define MAJORITY 0.55      // Of a face, for one colour to stand for all of it.
#define FLAT_COSINE 0.999  // Of the angle between neighbours' normals.
#define EDGE_INSET 0.125   // Of the way from an edge to the far corner, to sample beside it.
#define TEXEL_NOISE 4      // Levels by which a smooth picture may still step.
#define PATCH_RANGE 96     // Levels between the faces of one patch.
#define NEIGHBOURS_TRIED 8 // Of the faces on one edge.

struct blend {
    double sums[3], weight;
};

struct sample {
    uint32_t color;
    double weight;
};

// A face, and at the face that names a patch, the patch.
struct region {
    struct blend blend;
    struct vec3 normal;
    uint8_t low[3], high[3];
    bool varies; // Within the face itself.
};

// The edge from a corner to the next.
struct side {
    uint32_t face, color;
    uint32_t earlier; // Another side on the same edge, or NO_INDEX.
};

struct painter {
    const struct mesh *mesh;
    struct arena scratch;
    LIST(struct sample) samples; // Of the face in hand.
    struct region *regions;
    struct side *sides;
    uint32_t *colors, *patches;
};

static void blend_add(struct blend *blend, uint32_t color, double weight)
{
    for (int i = 0; i < 3; i++)
        blend->sums[i] += weight * color_channel(color, i);
    blend->weight += weight;
}

static uint32_t blend_color(const struct blend *blend)
{
    const double full = blend->weight * UINT8_MAX;
    return color_from_channels(
        (const double[]){blend->sums[0] / full, blend->sums[1] / full, blend->sums[2] / full},
        false);
}

// The commonest colour if there is one, since a face that spills over its palette cell is not a
// mixture. Otherwise the mean.
static uint32_t typical_color(const struct sample *samples, size_t count)
{
    struct blend all = {0};
    struct sample leader = {0}; // Boyer and Moore's majority vote.
    for (size_t i = 0; i < count; i++) {
        blend_add(&all, samples[i].color, samples[i].weight);
        leader.weight += samples[i].color == leader.color ? samples[i].weight : -samples[i].weight;
        if (leader.weight < 0)
            leader = (struct sample){samples[i].color, -leader.weight};
    }
    double share = 0;
    for (size_t i = 0; i < count; i++)
        share += samples[i].color == leader.color ? samples[i].weight : 0;
    return share >= MAJORITY * all.weight ? leader.color : blend_color(&all);
}

// At the centre of each of the small triangles that a grid cuts it into.
static void sample_triangle(struct painter *painter, const struct mesh_triangle *triangle)
{
    const struct mesh *mesh = painter->mesh;
    const struct mesh_face *face = &mesh->faces[triangle->face];
    const uint32_t *corners = triangle->corners;
    const double area = vec3_length(triangle_area_vector(
        mesh->positions[mesh->corners[corners[0]]], mesh->positions[mesh->corners[corners[1]]],
        mesh->positions[mesh->corners[corners[2]]]));
    const int grid = mesh->materials[face->material].texture ? GRID : 1;
    for (int row = 0; row < grid; row++) {
        for (int cell = 0; cell < 2 * (grid - row) - 1; cell++) {
            const int column = cell / 2, thirds = 1 + cell % 2;
            const double b = (3 * column + thirds) / (3.0 * grid);
            const double c = (3 * row + thirds) / (3.0 * grid);
            const uint32_t color = mesh_color_at(mesh, face, corners, (double[]){1 - b - c, b, c});
            LIST_PUSH(&painter->scratch, &painter->samples,
                      (struct sample){color, area + FLT_MIN}); // Even a sliver has a colour.
        }
    }
}

static uint32_t next_corner(const struct mesh_face *face, uint32_t corner)
{
    return corner + 1 < face->first_corner + face->corner_count ? corner + 1 : face->first_corner;
}

static void sample_sides(struct painter *painter, const struct mesh_triangle *triangle)
{
    const struct mesh_face *face = &painter->mesh->faces[triangle->face];
    for (int i = 0; i < 3; i++) {
        const uint32_t corner = triangle->corners[i];
        if (triangle->corners[(i + 1) % 3] != next_corner(face, corner))
            continue;
        double weights[3] = {(1 - EDGE_INSET) / 2, (1 - EDGE_INSET) / 2, (1 - EDGE_INSET) / 2};
        weights[(i + 2) % 3] = EDGE_INSET;
        painter->sides[corner] = (struct side){
            triangle->face, mesh_color_at(painter->mesh, face, triangle->corners, weights)};
    }
}

static void sample_face(struct painter *painter, uint32_t index, struct mesh_triangle *triangles)
{
    const struct mesh_face *face = &painter->mesh->faces[index];
    face_triangulate(painter->mesh, index, triangles);
    painter->samples.count = 0;
    for (uint32_t i = 0; i + 2 < face->corner_count; i++) {
        sample_triangle(painter, &triangles[i]);
        sample_sides(painter, &triangles[i]);
    }
    const uint32_t color = typical_color(painter->samples.items, painter->samples.count);
    const struct vec3 area = face_area_vector(painter->mesh, face);
    struct region *region = &painter->regions[index];
    painter->colors[index] = color;
    region->normal = vec3_normalize(area);
    blend_add(&region->blend, color, vec3_length(area) + FLT_MIN);
    for (int i = 0; i < 3; i++)
        region->low[i] = region->high[i] = color_channel(color, i);
    for (uint32_t i = 0; i < face->corner_count; i++)
        region->varies |= painter->sides[face->first_corner + i].color != color;
}

// Across a border the whole difference between two faces comes at once; on a gradient, little.
static bool runs_smoothly(const struct painter *painter, const struct side *a, const struct side *b)
{
    const struct region *first = &painter->regions[a->face], *second = &painter->regions[b->face];
    if (fabs(vec3_dot(first->normal, second->normal)) < FLAT_COSINE)
        return false;
    const uint32_t difference =
        color_difference(painter->colors[a->face], painter->colors[b->face]);
    const uint32_t noise = first->varies || second->varies ? TEXEL_NOISE : 0;
    return color_difference(a->color, b->color) <= difference / 2 + noise;
}

static void join_patches(struct painter *painter, uint32_t a, uint32_t b)
{
    a = sets_find(painter->patches, a);
    b = sets_find(painter->patches, b);
    struct region both = painter->regions[a < b ? a : b];
    const struct region *other = &painter->regions[a < b ? b : a];
    for (int i = 0; i < 3; i++) {
        both.low[i] = other->low[i] < both.low[i] ? other->low[i] : both.low[i];
        both.high[i] = other->high[i] > both.high[i] ? other->high[i] : both.high[i];
        both.blend.sums[i] += other->blend.sums[i];
        if (both.high[i] - both.low[i] > PATCH_RANGE)
            return;
    }
    both.blend.weight += other->blend.weight;
    if (sets_join(painter->patches, a, b))
        painter->regions[a < b ? a : b] = both;
}

// Nothing is welded yet, so vertices are told apart by where they are.
static uint64_t position_key(const struct mesh *mesh, uint32_t corner)
{
    const struct vec3 point = mesh->positions[mesh->corners[corner]];
    const float rounded[3] = {(float)point.x + 0.0F, (float)point.y + 0.0F, (float)point.z + 0.0F};
    uint32_t bits[3];
    memcpy(bits, rounded, sizeof bits);
    return hash_mix(hash_mix((uint64_t)bits[0] << 32 | bits[1]) + bits[2]);
}

static void find_patches(struct painter *painter)
{
    const struct mesh *mesh = painter->mesh;
    struct key_map edges = key_map_new(&painter->scratch, mesh->corner_count);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        struct side *side = &painter->sides[corner];
        uint32_t *latest = key_map_at(
            &edges, position_key(mesh, corner) +
                        position_key(mesh, next_corner(&mesh->faces[side->face], corner)));
        side->earlier = *latest;
        *latest = corner;
        uint32_t other = side->earlier;
        for (int tried = 0; other != NO_INDEX && tried < NEIGHBOURS_TRIED; tried++) {
            if (runs_smoothly(painter, side, &painter->sides[other]))
                join_patches(painter, side->face, painter->sides[other].face);
            other = painter->sides[other].earlier;
        }
    }
}

void find_face_colors(const struct mesh *mesh, uint32_t *colors)
{
    struct painter painter = {mesh, .colors = colors};
    struct arena *scratch = &painter.scratch;
    painter.regions = ARENA_NEW(scratch, struct region, mesh->face_count);
    painter.sides = ARENA_NEW(scratch, struct side, mesh->corner_count);
    painter.patches = sets_new(scratch, mesh->face_count);
    uint32_t most_corners = 0;
    for (uint32_t i = 0; i < mesh->face_count; i++)
        if (mesh->faces[i].corner_count > most_corners)
            most_corners = mesh->faces[i].corner_count;
    struct mesh_triangle *triangles = ARENA_NEW(scratch, struct mesh_triangle, most_corners);
    for (uint32_t i = 0; i < mesh->face_count; i++)
        sample_face(&painter, i, triangles);
    find_patches(&painter);
    for (uint32_t i = 0; i < mesh->face_count; i++)
        colors[i] = blend_color(&painter.regions[sets_find(painter.patches, i)].blend);
    arena_free(scratch);
}
