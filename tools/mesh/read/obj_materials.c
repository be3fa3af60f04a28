// Joins an OBJ file's faces to their materials, texture coordinates and vertex colours.
#include "mesh/read/obj_reader.h"

// Vertex colours run to 255 in a file where any is above this. Overshoot stays below it.
#define BYTE_COLOR_THRESHOLD 2

struct material_use {
    bool used, mapped;
    const struct mtl_material *material;
};

static const struct obj_uv *uv_of_corner(const struct obj *obj, size_t corner)
{
    const uint32_t index = corner < obj->corner_uvs.count ? obj->corner_uvs.items[corner] : 0;
    return index > 0 && index <= obj->uvs.count ? &obj->uvs.items[index - 1] : nullptr;
}

static struct material_use *find_uses(const struct obj *obj)
{
    struct draft *draft = obj->draft;
    const size_t count = obj->material_lines.count;
    struct material_use *uses = ARENA_NEW(&draft->scratch, struct material_use, count);
    for (size_t i = 0; count > 1 && i < draft->faces.count; i++) {
        const struct mesh_face *face = &draft->faces.items[i];
        uses[face->material].used = true;
        uses[face->material].mapped |= uv_of_corner(obj, face->first_corner) != nullptr;
    }
    for (size_t i = 0; i < draft->lines.count; i++)
        uses[draft->lines.items[i].material].used = true;
    return uses;
}

static uint32_t *convert_vertex_colors(const struct obj *obj)
{
    double full = 1;
    for (size_t i = 0; i < 3 * obj->colors.count; i++) {
        if (obj->colors.items[i / 3].channels[i % 3] > BYTE_COLOR_THRESHOLD)
            full = UINT8_MAX;
    }
    // Even Blender, whose materials are linear, writes these as sRGB.
    const bool linear = draft_is_linear(obj->draft, false);
    uint32_t *colors = ARENA_NEW(&obj->draft->scratch, uint32_t, obj->colors.count);
    for (size_t i = 0; i < obj->colors.count; i++) {
        const float *given = obj->colors.items[i].channels;
        const double channels[3] = {given[0] / full, given[1] / full, given[2] / full};
        colors[i] = isnan(given[0]) ? COLOR_NONE : color_from_channels(channels, linear);
    }
    return colors;
}

static void paint_corners(const struct obj *obj, const struct material_use *uses)
{
    struct draft *draft = obj->draft;
    const uint32_t *colors = convert_vertex_colors(obj);
    draft->paint.count = draft->paint.capacity = draft->corners.count;
    draft->paint.items = ARENA_NEW(draft->arena, struct corner_paint, draft->paint.count);
    for (size_t i = 0; i < draft->faces.count; i++) {
        const struct mesh_face *face = &draft->faces.items[i];
        const struct mtl_material *material = uses[face->material].material;
        const bool textured = draft->coats.items[face->material].texture.bitmap != nullptr;
        for (size_t j = face->first_corner; j < face->first_corner + face->corner_count; j++) {
            struct corner_paint *paint = &draft->paint.items[j];
            const uint32_t vertex = draft->corners.items[j];
            paint->color = vertex < obj->colors.count ? colors[vertex] : COLOR_NONE;
            const struct obj_uv *uv = textured && material ? uv_of_corner(obj, j) : nullptr;
            paint->u = paint->v = NAN;
            if (uv) {
                paint->u = draft_uv(uv->u * material->map_scale[0] + material->map_offset[0]);
                paint->v = draft_uv(uv->v * material->map_scale[1] + material->map_offset[1]);
            }
        }
    }
}

bool obj_apply_materials(struct obj *obj)
{
    struct draft *draft = obj->draft;
    const size_t count = obj->material_lines.count;
    if (count > 1 && !mtl_library_add_default(&obj->library))
        return false;
    struct material_use *uses = find_uses(obj);
    bool painted = obj->colors.count > 0;
    for (size_t i = 0; i < count; i++) {
        struct coat coat = {COLOR_NONE};
        if (uses[i].used)
            uses[i].material = mtl_library_find(&obj->library, obj->material_names.names.items[i],
                                                obj->material_lines.items[i]);
        if (uses[i].material && !mtl_coat(draft, uses[i].material, uses[i].mapped, &coat))
            return false;
        painted |= coat.texture.bitmap != nullptr;
        LIST_PUSH(&draft->scratch, &draft->coats, coat);
    }
    if (painted)
        paint_corners(obj, uses);
    return true;
}
