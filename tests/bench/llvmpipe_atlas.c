// llvmpipe_atlas MODEL VIEWS OUTPUT: the baseline for the atlas's build speed, on Mesa's software
// rasteriser. It takes every shortcut that we do: one 128 px master a view, many views to a draw
// call, back faces culled, all 31 sizes from a summed-area table of what was drawn, and tiles
// shared by hash. It does less: no repair, symmetry, palette, sprite placement, selector or
// validation.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mesh/faces.h"
#include "mesh/key_map.h"
#include "mesh/mesh.h"

enum { MASTER = 128, GRID = 4, BATCH = GRID * GRID, SHEET = MASTER * GRID };
enum { SMALLEST = 2, LARGEST = 32, MOST_TILES_A_VIEW = 240, YAWS = 16 };

static const char *const vertex_shader =
    "#version 330\n"
    "layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;\n"
    "uniform mat3 poses[16]; flat out float ink;\n"
    "void main() {\n"
    "  vec3 p = poses[gl_InstanceID] * position;\n"
    "  float light = (poses[gl_InstanceID] * normal).z;\n"
    "  ink = (light > 0.82 ? 3.0 : light > 0.58 ? 2.0 : 1.0) / 255.0;\n"
    "  vec2 cell = vec2(gl_InstanceID % 4, gl_InstanceID / 4);\n"
    "  gl_Position = vec4((p.xy + 2.0 * cell - 3.0) / 4.0, -0.99 * p.z, 1.0); }\n";
static const char *const fragment_shader = "#version 330\n"
                                           "flat in float ink; out vec4 color;\n"
                                           "void main() { color = vec4(ink); }\n";

struct tile_set {
    struct key_map numbers;
    uint8_t (*tiles)[16];
    uint32_t *map;
    uint32_t count, map_size;
};

static GLuint link_program(void)
{
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, i ? &fragment_shader : &vertex_shader, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

// Returns how many vertices there are to draw.
static GLsizei upload(const struct mesh *mesh, struct arena *arena)
{
    const struct sphere sphere = mesh_bounding_sphere(mesh, false);
    struct mesh_triangle *triangles;
    const size_t count = mesh_triangulate(mesh, arena, &triangles);
    float (*vertices)[6] = arena_alloc(arena, 3 * count, sizeof *vertices);
    for (size_t i = 0; i < count; i++) {
        struct vec3 p[3];
        for (size_t j = 0; j < 3; j++)
            p[j] = vec3_scale(
                vec3_sub(mesh->positions[mesh->corners[triangles[i].corners[j]]], sphere.center),
                1 / sphere.radius);
        const struct vec3 n = vec3_normalize(triangle_area_vector(p[0], p[1], p[2]));
        for (size_t j = 0; j < 3; j++)
            memcpy(vertices[3 * i + j],
                   (float[]){(float)p[j].x, (float)p[j].y, (float)p[j].z, (float)n.x, (float)n.y,
                             (float)n.z},
                   sizeof *vertices);
    }
    GLuint array, buffer;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(3 * count * sizeof *vertices), vertices,
                 GL_STATIC_DRAW);
    for (GLuint i = 0; i < 2; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribFormat(i, 3, GL_FLOAT, GL_FALSE, i * 3 * (GLuint)sizeof(float));
        glVertexAttribBinding(i, 0);
    }
    glBindVertexBuffer(0, buffer, 0, sizeof *vertices);
    return (GLsizei)(3 * count);
}

static void draw_batch(GLuint program, GLsizei vertices, int first, int views)
{
    float poses[BATCH][9];
    const int pitches = (views + YAWS - 1) / YAWS;
    for (int i = 0; i < BATCH; i++) {
        const int ring = (first + i) / YAWS;
        const struct mat3 pose = mat3_from_pose(180.0 * ((first + i) % YAWS) / (YAWS - 1),
                                                180 * (ring + 0.5) / pitches - 90, 0);
        for (size_t row = 0; row < 3; row++)
            memcpy(&poses[i][3 * row],
                   (float[]){(float)pose.rows[row].x, (float)pose.rows[row].y,
                             (float)pose.rows[row].z},
                   3 * sizeof(float));
    }
    glUniformMatrix3fv(glGetUniformLocation(program, "poses"), BATCH, GL_TRUE, poses[0]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawArraysInstanced(GL_TRIANGLES, 0, vertices, BATCH);
    glFinish();
}

static void add_tile(struct tile_set *set, const uint8_t *tile)
{
    uint64_t halves[2];
    memcpy(halves, tile, sizeof halves);
    if (!(halves[0] | halves[1]))
        return;
    const uint32_t number =
        key_map_intern(&set->numbers, hash_mix(halves[0]) ^ halves[1], set->count);
    if (number == set->count)
        memcpy(set->tiles[set->count++], tile, sizeof *set->tiles);
    set->map[set->map_size++] = number;
}

static void add_size(struct tile_set *set, uint64_t (*sums)[MASTER + 1], int size)
{
    uint8_t tiles[LARGEST / 8][LARGEST / 8][16] = {{{0}}};
    int edges[LARGEST + 1];
    for (int i = 0; i <= size; i++)
        edges[i] = (i * MASTER + size / 2) / size;
    for (int y = 0; y < size; y++) {
        const uint64_t *above = sums[edges[y]], *below = sums[edges[y + 1]];
        for (int x = 0; below[MASTER] != above[MASTER] && x < size; x++) {
            const uint64_t box =
                below[edges[x + 1]] - below[edges[x]] - above[edges[x + 1]] + above[edges[x]];
            const int a = (uint16_t)box, b = (uint16_t)(box >> 16), c = (uint16_t)(box >> 32);
            if (10 * (a + b + c) < 3 * (edges[x + 1] - edges[x]) * (edges[y + 1] - edges[y]))
                continue;
            const int ink = c >= a && c >= b ? 3 : b >= a ? 2 : 1;
            uint8_t *row = &tiles[y / 8][x / 8][y % 8 * 2];
            row[0] |= (uint8_t)((ink & 1) << (7 - x % 8));
            row[1] |= (uint8_t)((ink >> 1) << (7 - x % 8));
        }
    }
    for (int y = 0; y < size; y += 8)
        for (int x = 0; x < size; x += 8)
            add_tile(set, tiles[y / 8][x / 8]);
}

static void add_view(struct tile_set *set, const uint32_t *master)
{
    static const uint64_t votes[] = {0, 1, (uint64_t)1 << 16, (uint64_t)1 << 32};
    static uint64_t sums[MASTER + 1][MASTER + 1];
    for (int y = 0; y < MASTER; y++) {
        uint64_t row = 0;
        for (int x = 0; x < MASTER; x++) {
            row += votes[master[y * SHEET + x] & 3];
            sums[y + 1][x + 1] = sums[y][x + 1] + row;
        }
    }
    for (int size = SMALLEST; size <= LARGEST; size++)
        add_size(set, sums, size);
}

int main(int argc, char **argv)
{
    static const int attributes[] = {OSMESA_FORMAT,
                                     OSMESA_RGBA,
                                     OSMESA_DEPTH_BITS,
                                     24,
                                     OSMESA_PROFILE,
                                     OSMESA_CORE_PROFILE,
                                     OSMESA_CONTEXT_MAJOR_VERSION,
                                     4,
                                     OSMESA_CONTEXT_MINOR_VERSION,
                                     3,
                                     0};
    static uint32_t sheet[SHEET * SHEET];
    static struct job job;
    struct mesh mesh;
    if (argc != 4 || !mesh_read(&mesh, argv[1], &(struct mesh_options){0}, &job))
        return 2;
    const int views = (int)strtol(argv[2], nullptr, 10);
    OSMesaContext context = OSMesaCreateContextAttribs(attributes, nullptr);
    if (!context || !OSMesaMakeCurrent(context, sheet, GL_UNSIGNED_BYTE, SHEET, SHEET))
        return 1;
    const GLuint program = link_program();
    const GLsizei vertices = upload(&mesh, &job.arena);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    const size_t most = (size_t)views * MOST_TILES_A_VIEW;
    struct tile_set set = {key_map_new(&job.arena, most), arena_alloc(&job.arena, most, 16),
                           ARENA_NEW(&job.arena, uint32_t, most)};
    for (int view = 0; view < views; view++) {
        const int cell = view % BATCH;
        if (cell == 0)
            draw_batch(program, vertices, view, views);
        add_view(&set, &sheet[(cell / GRID * SHEET + cell % GRID) * MASTER]);
    }
    FILE *out = fopen(argv[3], "wb");
    if (!out)
        return 1;
    fwrite(set.tiles, sizeof *set.tiles, set.count, out);
    fwrite(set.map, sizeof *set.map, set.map_size, out);
    return fclose(out) != 0 || glGetError() != GL_NO_ERROR || set.count < (uint32_t)views;
}
