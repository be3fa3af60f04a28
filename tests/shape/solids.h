// Meshes whose right answers are known, and ways to spoil them as exporters do.
#ifndef SHAPE_SOLIDS_H
#define SHAPE_SOLIDS_H

#include "base/random.h"
#include "mesh/mesh.h"

enum { GREY, RED, BLUE }; // Materials.
#define SOLID_RED 0xff0000U
#define SOLID_BLUE 0x0000ffU

// Empty, with room for any test.
struct mesh *new_mesh(void);
// Every corner gets a position of its own, for repair to weld.
void add_face(struct mesh *mesh, uint32_t material, uint32_t count, const struct vec3 *points);
#define ADD_FACE(mesh, material, ...)                                      \
    add_face((mesh), (material), COUNT_OF(((struct vec3[]){__VA_ARGS__})), \
             (struct vec3[]){__VA_ARGS__})
void add_line(struct mesh *mesh, struct vec3 a, struct vec3 b);
// Each side is `cuts` by `cuts` quads. The sides come in the order -x, +x, -y, +y, -z, +z.
void add_box(struct mesh *mesh, struct vec3 low, struct vec3 high, unsigned cuts);
// 2 * `rings` faces round. The cap at +z, down to latitude 45, is red.
void add_ball(struct mesh *mesh, unsigned rings);
void remove_faces(struct mesh *mesh, uint32_t first, uint32_t count);
void reverse_faces(struct mesh *mesh, uint32_t first, uint32_t count);

struct solid {
    struct mesh *mesh;
    uint32_t vertices, lines;
    double volume, area;
};
enum { SOLID_COUNT = 7 };
struct solid make_solid(int which);

// A copy that is shuffled, turned, scaled, moved far off and written to few digits, with some faces
// split, reversed or repeated. Returns the scale.
double spoil(struct mesh **mesh, struct random *random);

#endif
