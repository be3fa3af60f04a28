// Makes a mesh ready to draw. A dense or layered one has its vertices clustered, a sample to a
// cell; each triangle that is left keeps its own plane and paint.
#include "base/portable_math.h"
#include "mesh/faces.h"
#include "mesh/key_map.h"
#include "raster/raster.h"

#define DENSE_MESH 16384 // Triangles.
#define MANY_LAYERS 4    // A ball has one.

static struct vec3 in_sphere(struct vec3 position, struct sphere sphere)
{
    return vec3_scale(vec3_sub(position, sphere.center), 1 / sphere.radius);
}

// When `cells` is not 0, the positions in each cell of a grid that many across become the first.
static void place_points(struct raster_scene *scene, struct sphere sphere, int cells)
{
    const struct mesh *mesh = scene->mesh;
    struct arena scratch = {0};
    struct key_map firsts = key_map_new(&scratch, cells ? mesh->position_count : 0);
    scene->point_count = 0;
    for (uint32_t i = 0; i < mesh->position_count; i++) {
        const struct vec3 point = in_sphere(mesh->positions[i], sphere);
        const struct vec3 cell = vec3_scale(vec3_add(point, (struct vec3){2, 2, 2}), cells / 2.0);
        const uint64_t key = (uint64_t)cell.x << 32 | (uint64_t)cell.y << 16 | (uint64_t)cell.z;
        scene->point_of[i] = cells ? key_map_intern(&firsts, key, scene->point_count) : i;
        if (scene->point_of[i] == scene->point_count)
            scene->points[scene->point_count++] = float3_of(point);
    }
    arena_free(&scratch);
}

static struct vec3 corner_of(const struct mesh *mesh, const struct mesh_triangle *triangle, int i)
{
    return mesh->positions[mesh->corners[triangle->corners[i]]];
}

static struct vec3 area_of(const struct mesh *mesh, const struct mesh_triangle *triangle)
{
    return triangle_area_vector(corner_of(mesh, triangle, 0), corner_of(mesh, triangle, 1),
                                corner_of(mesh, triangle, 2));
}

// How many times over the sides that show would cover the sphere.
static double count_layers(const struct raster_scene *scene, struct sphere sphere)
{
    double layers = 0;
    for (size_t i = 0; i < scene->triangle_count; i++)
        layers += vec3_length(area_of(scene->mesh, &scene->sources[i])) *
                  (1 + scene->mesh->faces[scene->sources[i].face].two_sided);
    return layers / (8 * PI * sphere.radius * sphere.radius);
}

static bool lies_over(const struct mesh *mesh, const struct mesh_triangle *a,
                      const struct mesh_triangle *b)
{
    return vec3_dot(area_of(mesh, b), vec3_sub(corner_of(mesh, a, 0), corner_of(mesh, b, 0))) > 0;
}

// Drops the triangles that merging has flattened, unless that would be all of them. Of those that
// it has made alike, the outermost stays.
static void drop_merged(struct raster_scene *scene)
{
    struct arena scratch = {0};
    struct key_map seen = key_map_new(&scratch, scene->triangle_count);
    uint32_t kept = 0;
    for (size_t i = 0; i < scene->triangle_count; i++) {
        const struct mesh_triangle source = scene->sources[i];
        const struct mesh_face *face = &scene->mesh->faces[source.face];
        uint64_t points[3], key = 2 * (uint64_t)face->material + face->two_sided;
        for (int j = 0; j < 3; j++)
            points[j] = scene->point_of[scene->mesh->corners[source.corners[j]]];
        if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0])
            continue;
        for (int j = 0; j < 3; j++)
            key += hash_mix(points[j] << 32 | points[(j + 1) % 3]);
        const uint32_t place = key_map_intern(&seen, key, kept);
        if (place == kept || lies_over(scene->mesh, &source, &scene->sources[place]))
            scene->sources[place] = source;
        kept += place == kept;
    }
    arena_free(&scratch);
    scene->triangle_count = kept ? kept : scene->triangle_count;
}

struct raster_scene raster_scene_new(const struct mesh *mesh, struct sphere sphere, int side,
                                     struct arena *arena)
{
    struct raster_scene scene = {.mesh = mesh,
                                 .points = ARENA_NEW(arena, struct float3, mesh->position_count),
                                 .point_of = ARENA_NEW(arena, uint32_t, mesh->position_count)};
    scene.triangle_count = mesh_triangulate(mesh, arena, &scene.sources);
    const bool is_dense =
        scene.triangle_count > DENSE_MESH || count_layers(&scene, sphere) > MANY_LAYERS;
    place_points(&scene, sphere, is_dense ? side : 0);
    if (is_dense)
        drop_merged(&scene);
    scene.triangles = ARENA_NEW(arena, struct raster_triangle, scene.triangle_count);
    scene.normals = ARENA_NEW(arena, struct normal_batch, scene.triangle_count / LANES + 1);
    for (size_t i = 0; i < scene.triangle_count; i++) {
        struct raster_triangle *triangle = &scene.triangles[i];
        struct vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            const uint32_t position = mesh->corners[scene.sources[i].corners[j]];
            triangle->points[j] = scene.point_of[position];
            corners[j] = in_sphere(mesh->positions[position], sphere);
        }
        const struct vec3 normal =
            vec3_normalize(triangle_area_vector(corners[0], corners[1], corners[2]));
        const struct mesh_face *face = &mesh->faces[scene.sources[i].face];
        triangle->normal = float3_of(normal);
        triangle->offset = (float)vec3_dot(normal, corners[0]);
        triangle->material = face->material;
        struct normal_batch *batch = &scene.normals[i / LANES];
        batch->x[i % LANES] = triangle->normal.x;
        batch->y[i % LANES] = triangle->normal.y;
        batch->z[i % LANES] = triangle->normal.z;
        batch->two_sided[i % LANES] = face->two_sided ? -1 : 0;
    }
    return scene;
}
