// The colours of a finished mesh, at a point or for a whole face.
#include "base/color.h"
#include "mesh/mesh.h"
#include "mesh/read/texture.h"

uint32_t mesh_color_at(const struct mesh *mesh, const struct mesh_face *face,
                       const uint32_t corners[3], const double weights[3])
{
    const struct mesh_material *material = &mesh->materials[face->material];
    if (!mesh->paint)
        return material->color;
    const struct corner_paint *a = &mesh->paint[corners[0]], *b = &mesh->paint[corners[1]],
                              *c = &mesh->paint[corners[2]];
    uint32_t color = a->color;
    if (b->color != color || c->color != color) {
        double channels[3];
        for (int i = 0; i < 3; i++)
            channels[i] =
                (weights[0] * color_channel(a->color, i) + weights[1] * color_channel(b->color, i) +
                 weights[2] * color_channel(c->color, i)) *
                (1.0 / UINT8_MAX);
        color = color_from_channels(channels, false);
    }
    if (!material->texture)
        return color;
    // From differences, so that corners on one spot of a palette give exactly that spot.
    const uint32_t texel = texture_sample(
        material->texture, a->u + weights[1] * (b->u - a->u) + weights[2] * (c->u - a->u),
        a->v + weights[1] * (b->v - a->v) + weights[2] * (c->v - a->v));
    return color == COLOR_WHITE ? texel : color_multiply(color, texel);
}

uint32_t mesh_face_color(const struct mesh *mesh, const struct mesh_face *face)
{
    return mesh->materials[face->material].color;
}
