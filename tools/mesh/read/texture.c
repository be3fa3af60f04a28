#include "mesh/read/texture.h"

#include <stb/stb_image.h>
#include <string.h>

#include "base/color.h"
#include "base/file.h"
#include "mesh/read/side_file.h"

#define PNG_SIZE_OFFSET 16

static void warn_unreadable(struct job *job, const char *referrer, uint32_t line, const char *name)
{
    job_warn(job, referrer, line,
             "cannot decode the texture '%s', so its faces are plain; save it as PNG or JPEG",
             name);
}

// stb_image reports an enormous PNG as it does a damaged one, so its size is read here.
static bool read_size(struct bitmap *bitmap)
{
    const struct bytes file = bitmap->file;
    if (file.size >= PNG_SIZE_OFFSET + 8 && memcmp(file.data, "\x89PNG", 4) == 0 &&
        memcmp(file.data + PNG_SIZE_OFFSET - 4, "IHDR", 4) == 0) {
        for (int i = 0; i < 4; i++) {
            bitmap->width = bitmap->width << 8 | file.data[PNG_SIZE_OFFSET + i];
            bitmap->height = bitmap->height << 8 | file.data[PNG_SIZE_OFFSET + 4 + i];
        }
        return true;
    }
    int width, height;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, NULL))
        return false;
    bitmap->width = (uint32_t)width;
    bitmap->height = height < 0 ? 0 - (uint32_t)height : (uint32_t)height; // A top-down BMP.
    return true;
}

static bool check_size(struct texture_set *set, const char *referrer, uint32_t line,
                       struct bitmap *bitmap)
{
    struct job *job = set->job;
    if (!read_size(bitmap)) {
        warn_unreadable(job, referrer, line, bitmap->name);
        bitmap->file = (struct bytes){0};
        return true;
    }
    if (bitmap->width > TEXTURE_SIDE_LIMIT || bitmap->height > TEXTURE_SIDE_LIMIT)
        return job_fail(job, referrer, line,
                        "the texture '%s' is %u x %u, over the limit of %d a side; scale it down",
                        bitmap->name, bitmap->width, bitmap->height, TEXTURE_SIDE_LIMIT);
    set->texel_count += (size_t)bitmap->width * bitmap->height;
    return set->texel_count <= TEXEL_LIMIT ||
           job_fail(job, referrer, line,
                    "the textures have more than %zu pixels in all; scale them down", TEXEL_LIMIT);
}

static bool open_bitmap(struct texture_set *set, const char *referrer, uint32_t line,
                        const char *name, struct bytes embedded)
{
    struct job *job = set->job;
    if (set->count == TEXTURE_COUNT_LIMIT)
        return job_fail(job, referrer, line, "more than %d textures; bake them into fewer",
                        TEXTURE_COUNT_LIMIT);
    struct bitmap *bitmap = &set->bitmaps[set->count++];
    bitmap->name = arena_printf(&job->arena, "%s", name);
    if (embedded.data) {
        bitmap->file =
            (struct bytes){arena_copy(&job->arena, embedded.data, embedded.size, 1), embedded.size};
        return check_size(set, referrer, line, bitmap);
    }
    const char *path = side_file_find(&job->arena, referrer, name);
    if (path)
        return file_read(job, path, FILE_SIZE_LIMIT, &bitmap->file) &&
               check_size(set, referrer, line, bitmap);
    job_warn(job, referrer, line,
             "cannot find the texture '%s', so its faces are plain; put it beside the model", name);
    return true;
}

struct texture_set texture_set_new(struct job *job, struct arena *scratch)
{
    return (struct texture_set){
        job, {scratch}, ARENA_NEW(&job->arena, struct bitmap, TEXTURE_COUNT_LIMIT)};
}

bool texture_set_open(struct texture_set *set, const char *referrer, uint32_t line,
                      const char *name, struct bytes embedded, const struct bitmap **bitmap)
{
    struct arena *scratch = set->names.arena;
    const uint32_t index = name_table_add(
        &set->names, arena_printf(scratch, "%s%s", path_folder(scratch, referrer), name));
    if (index == set->count && !open_bitmap(set, referrer, line, name, embedded))
        return false;
    *bitmap = set->bitmaps[index].file.data ? &set->bitmaps[index] : NULL;
    return true;
}

// Paint programs leave black or white under what is wholly transparent.
static bool is_unpainted(const uint8_t *rgba)
{
    return rgba[3] == 0 &&
           (color_from_bytes(rgba) == COLOR_BLACK || color_from_bytes(rgba) == COLOR_WHITE);
}

// Nothing is drawn transparent, so unpainted texels take the mean of the others.
static void copy_opaque(uint8_t *rgb, const uint8_t *rgba, size_t count)
{
    uint64_t sums[3] = {0}, painted = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(rgb + 3 * i, rgba + 4 * i, 3);
        if (is_unpainted(rgba + 4 * i))
            continue;
        painted++;
        for (size_t channel = 0; channel < 3; channel++)
            sums[channel] += rgba[4 * i + channel];
    }
    if (painted == 0 || painted == count)
        return;
    const uint8_t mean[3] = {(uint8_t)(sums[0] / painted), (uint8_t)(sums[1] / painted),
                             (uint8_t)(sums[2] / painted)};
    for (size_t i = 0; i < count; i++) {
        if (is_unpainted(rgba + 4 * i))
            memcpy(rgb + 3 * i, mean, 3);
    }
}

static bool decode(struct bitmap *bitmap, struct arena *arena)
{
    int width, height;
    uint8_t *rgba = stbi_load_from_memory(bitmap->file.data, (int)bitmap->file.size, &width,
                                          &height, NULL, STBI_rgb_alpha);
    if (!rgba && stbi_failure_reason() && strcmp(stbi_failure_reason(), "outofmem") == 0)
        arena_out_of_memory();
    const size_t count = rgba ? (size_t)width * (size_t)height : 0;
    if (count > 0) {
        uint8_t *rgb = ARENA_NEW(arena, uint8_t, 3 * count);
        copy_opaque(rgb, rgba, count);
        size_t greys = 0;
        while (greys < count && color_is_grey(color_from_bytes(rgb + 3 * greys)))
            greys++;
        bitmap->width = (uint32_t)width;
        bitmap->height = (uint32_t)height;
        bitmap->rgb = rgb;
        bitmap->is_grey = greys == count;
    }
    stbi_image_free(rgba);
    return count > 0;
}

void texture_set_decode(struct texture_set *set, const char *referrer)
{
    for (size_t i = 0; i < set->count; i++) {
        struct bitmap *bitmap = &set->bitmaps[i];
        if (!bitmap->file.data)
            continue;
        if (!decode(bitmap, &set->job->arena))
            warn_unreadable(set->job, referrer, 0, bitmap->name);
        arena_release(&set->job->arena, (void *)bitmap->file.data);
        bitmap->file = (struct bytes){0};
    }
}

// 1 itself stays on the far edge, where people who snap to a corner of a palette mean it.
static uint32_t texel_index(double place, enum wrap wrap, uint32_t size)
{
    if (place < 0 || place > 1) {
        if (wrap == WRAP_REPEAT)
            place -= floor(place);
        else if (wrap == WRAP_MIRROR)
            place = fabs(place - 2 * round(place / 2));
    }
    if (place >= 1)
        return size - 1;
    return place > 0 ? (uint32_t)(place * size) : 0;
}

uint32_t texture_sample(const struct texture *texture, double u, double v)
{
    const struct bitmap *bitmap = texture->bitmap;
    const size_t column = texel_index(u, texture->wrap_u, bitmap->width);
    const size_t row = texel_index(1 - v, texture->wrap_v, bitmap->height);
    return color_from_bytes(bitmap->rgb + 3 * (row * bitmap->width + column));
}
