// Settles what colour everything is. A file may give a material's colour, a texture and vertex
// colours at once, with placeholders among them; a mesh has paint that needs no more rules, and
// for each face a material with the one colour that stands for it.
#include "mesh/key_map.h"
#include "mesh/read/draft.h"
#include "mesh/read/face_colors.h"

// The mesh's materials, each only once.
struct material_set {
    struct arena *arena;
    LIST(struct mesh_material) materials;
    struct key_map numbers;
};

// `texture_number` tells textures apart, and is 0 for none.
static uint32_t add_material(struct material_set *set, struct mesh_material material,
                             uint32_t texture_number)
{
    const uint32_t number =
        key_map_intern(&set->numbers, (uint64_t)texture_number << 32 | material.color,
                       (uint32_t)set->materials.count);
    if (number == set->materials.count)
        LIST_PUSH(set->arena, &set->materials, material);
    return number;
}

// Colours that are all black, or all white under a material, are a layer that nobody painted.
static bool *find_vertex_colored(struct draft *draft)
{
    const size_t count = draft->coats.count;
    bool *colored = ARENA_NEW(&draft->scratch, bool, count);
    bool any_lit = false;
    for (size_t i = 0; i < draft->faces.count; i++) {
        const struct mesh_face *face = &draft->faces.items[i];
        for (uint32_t j = 0; j < face->corner_count; j++) {
            const uint32_t color = draft->paint.items[face->first_corner + j].color;
            any_lit |= color != COLOR_NONE && color != COLOR_BLACK;
            colored[face->material] |= color != COLOR_NONE && color != COLOR_WHITE;
        }
    }
    for (size_t i = 0; i < count; i++)
        colored[i] = any_lit && (colored[i] || draft->coats.items[i].color == COLOR_NONE);
    return colored;
}

static uint32_t plain_color(const struct coat *coat)
{
    return coat->color == COLOR_NONE ? COLOR_DEFAULT : coat->color;
}

// What multiplies the texel at a corner, or is the corner's whole colour if it has no texture.
static uint32_t corner_color(const struct coat *coat, bool textured, uint32_t vertex_color)
{
    if (!textured && vertex_color == COLOR_NONE)
        return plain_color(coat);
    // A grey picture under a colour is shading or detail, whatever the format.
    const bool tints =
        coat->color != COLOR_NONE &&
        (coat->tints || (textured && coat->texture.bitmap->is_grey && !color_is_grey(coat->color)));
    return color_multiply(tints ? coat->color : COLOR_WHITE,
                          vertex_color == COLOR_NONE ? COLOR_WHITE : vertex_color);
}

// Returns whether the face is textured. Corners with no place on the texture borrow one.
static bool settle_corners(struct corner_paint *paint, uint32_t count, const struct coat *coat,
                           bool vertex_colored)
{
    uint32_t mapped = 0;
    while (mapped < count && isnan(paint[mapped].u + paint[mapped].v))
        mapped++;
    const bool textured = mapped < count && coat->texture.bitmap && coat->texture.bitmap->texels;
    for (uint32_t i = 0; i < count; i++) {
        if (!textured || isnan(paint[i].u + paint[i].v)) {
            paint[i].u = textured ? paint[mapped].u : 0;
            paint[i].v = textured ? paint[mapped].v : 0;
        }
        paint[i].color = corner_color(coat, textured, vertex_colored ? paint[i].color : COLOR_NONE);
    }
    return textured;
}

// Gives the mesh its paint, and two materials for each coat: plain, then textured. Returns
// whether the colour varies within any face.
static bool settle_paint(struct draft *draft, struct mesh *mesh)
{
    const bool *vertex_colored = find_vertex_colored(draft);
    const struct coat *coats =
        arena_copy(draft->arena, draft->coats.items, draft->coats.count, sizeof *coats);
    mesh->paint = draft->paint.items;
    mesh->materials = ARENA_NEW(&draft->scratch, struct mesh_material, 2 * draft->coats.count);
    for (size_t i = 0; i < draft->coats.count; i++)
        mesh->materials[2 * i + 1].texture = &coats[i].texture;
    bool varies = false;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        struct mesh_face *face = &mesh->faces[i];
        struct corner_paint *paint = &mesh->paint[face->first_corner];
        const bool textured = settle_corners(paint, face->corner_count, &coats[face->material],
                                             vertex_colored[face->material]);
        face->material = 2 * face->material + textured;
        for (uint32_t j = 1; j < face->corner_count; j++)
            varies |= textured || paint[j].color != paint[0].color;
    }
    return varies;
}

static void paint_faces(struct draft *draft, struct mesh *mesh, struct material_set *set)
{
    texture_set_decode(&draft->textures, draft->path);
    const bool varies = settle_paint(draft, mesh);
    uint32_t *colors = ARENA_NEW(&draft->scratch, uint32_t, mesh->face_count);
    for (uint32_t i = 0; i < mesh->face_count; i++)
        colors[i] = mesh->paint[mesh->faces[i].first_corner].color;
    if (varies)
        find_face_colors(mesh, colors);
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        struct mesh_face *face = &mesh->faces[i];
        const struct texture *texture = mesh->materials[face->material].texture;
        face->material = add_material(set, (struct mesh_material){colors[i], texture},
                                      texture ? face->material : 0);
    }
    if (!varies) {
        arena_release(draft->arena, mesh->paint);
        mesh->paint = nullptr;
    }
}

// Coats become materials as they are first used, so that a mesh has no unused ones.
static inline uint32_t plain_material(const struct draft *draft, struct material_set *set,
                                      uint32_t *known, uint32_t coat)
{
    if (!known[coat])
        known[coat] =
            1 +
            add_material(set, (struct mesh_material){plain_color(&draft->coats.items[coat])}, 0);
    return known[coat] - 1;
}

static void replace_all_black(struct mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        if (mesh->materials[i].color != COLOR_BLACK)
            return;
    }
    for (uint32_t i = 0; i < mesh->material_count; i++)
        mesh->materials[i] = (struct mesh_material){COLOR_DEFAULT};
    mesh->paint = nullptr;
}

void draft_paint(struct draft *draft, struct mesh *mesh)
{
    const bool painted = draft->paint.count > 0;
    struct material_set set = {
        draft->arena, .numbers = key_map_new(
                          &draft->scratch, draft->coats.count + (painted ? mesh->face_count : 0))};
    uint32_t *known = ARENA_NEW(&draft->scratch, uint32_t, draft->coats.count);
    if (painted)
        paint_faces(draft, mesh, &set);
    for (uint32_t i = 0; !painted && i < mesh->face_count; i++)
        mesh->faces[i].material = plain_material(draft, &set, known, mesh->faces[i].material);
    for (uint32_t i = 0; i < mesh->line_count; i++)
        mesh->lines[i].material = plain_material(draft, &set, known, mesh->lines[i].material);
    mesh->materials = set.materials.items;
    mesh->material_count = (uint32_t)set.materials.count;
    if (!draft->black_is_meant)
        replace_all_black(mesh);
}
