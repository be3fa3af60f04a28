#include "mesh/read/texture.h"

#include <errno.h>
#include <stb/stb_image.h>
#include <string.h>

#include "base/color.h"
#include "base/file.h"
#include "base/png_reader.h"
#include "mesh/read/side_file.h"

#define FULLY_AVERAGED 65536 // Texels. Of more, a sample gives the mean.
#define AVERAGING_STEP 61    // A prime, so that it falls in with no pattern.

static void warn_unreadable(struct job *job, const char *referrer, uint32_t line, const char *name)
{
    job_warn(job, referrer, line,
             "cannot decode the texture '%s', so its faces are plain; save it as PNG or JPEG",
             name);
}

static bool read_size(struct bitmap *bitmap, struct arena *arena)
{
    const struct bytes file = bitmap->file;
    if (is_png(file)) {
        struct png_picture picture = {0};
        const char *fault = png_decode(file, PNG_SIZE_ONLY, &picture, arena);
        bitmap->width = picture.width;
        bitmap->height = picture.height;
        return !fault;
    }
    int width, height;
    errno = 0;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, nullptr)) {
        arena_check_errno();
        return false;
    }
    bitmap->width = (uint32_t)width;
    bitmap->height = height < 0 ? 0 - (uint32_t)height : (uint32_t)height; // A top-down BMP.
    return true;
}

static bool check_size(struct texture_set *set, const char *referrer, uint32_t line,
                       struct bitmap *bitmap)
{
    struct job *job = set->job;
    if (!read_size(bitmap, &job->arena)) {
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
    *bitmap = set->bitmaps[index].file.data ? &set->bitmaps[index] : nullptr;
    return true;
}

// COLOR_NONE if it is unpainted: paint programs leave black or white under what is transparent.
static inline uint32_t painted_color(const struct bitmap *bitmap, size_t index)
{
    const uint8_t *texel = bitmap->texels + index * bitmap->channels;
    const uint32_t color =
        bitmap->channels < STBI_rgb ? color_rgb(*texel, *texel, *texel) : color_from_bytes(texel);
    const bool is_clear = bitmap->channels % 2 == 0 && texel[bitmap->channels - 1] == 0;
    return is_clear && (color == COLOR_BLACK || color == COLOR_WHITE) ? COLOR_NONE : color;
}

static uint32_t mean_color(const struct bitmap *bitmap, size_t count)
{
    const size_t step = count > FULLY_AVERAGED ? AVERAGING_STEP : 1;
    uint64_t sums[3] = {0}, painted = 0;
    for (size_t i = 0; i < count; i += step) {
        const uint32_t color = painted_color(bitmap, i);
        painted += color != COLOR_NONE;
        for (int channel = 0; channel < 3 && color != COLOR_NONE; channel++)
            sums[channel] += color_channel(color, channel);
    }
    return painted ? color_rgb((uint8_t)(sums[0] / painted), (uint8_t)(sums[1] / painted),
                               (uint8_t)(sums[2] / painted))
                   : COLOR_DEFAULT;
}

// Nothing is drawn transparent, so unpainted texels take the mean of the others.
static inline uint32_t texel_color(const struct bitmap *bitmap, size_t index)
{
    const uint32_t color = painted_color(bitmap, index);
    return color == COLOR_NONE ? bitmap->mean : color;
}

// libpng takes two thirds of stb_image's time, and half of its memory.
static void decode_png(struct bitmap *bitmap, struct arena *arena)
{
    struct png_picture picture;
    if (png_decode(bitmap->file, PNG_OWN_CHANNELS, &picture, arena))
        return;
    bitmap->texels = picture.pixels;
    bitmap->channels = picture.channels;
}

static void decode_other(struct bitmap *bitmap, struct arena *arena)
{
    int width, height, channels;
    errno = 0;
    uint8_t *texels = stbi_load_from_memory(bitmap->file.data, (int)bitmap->file.size, &width,
                                            &height, &channels, STBI_default);
    if (!texels)
        arena_check_errno();
    if (texels && width > 0 && height > 0) {
        bitmap->width = (uint32_t)width;
        bitmap->height = (uint32_t)height;
        bitmap->channels = (uint32_t)channels;
        bitmap->texels =
            arena_copy(arena, texels, (size_t)width * bitmap->height, bitmap->channels);
    }
    stbi_image_free(texels);
}

static bool decode(struct bitmap *bitmap, struct arena *arena)
{
    (is_png(bitmap->file) ? decode_png : decode_other)(bitmap, arena);
    arena_release(arena, (void *)bitmap->file.data);
    bitmap->file = (struct bytes){0};
    if (!bitmap->texels)
        return false;
    const size_t count = (size_t)bitmap->width * bitmap->height;
    bitmap->mean = mean_color(bitmap, count);
    size_t greys = 0;
    while (greys < count && color_is_grey(texel_color(bitmap, greys)))
        greys++;
    bitmap->is_grey = greys == count;
    return true;
}

void texture_set_decode(struct texture_set *set, const char *referrer)
{
    for (size_t i = 0; i < set->count; i++) {
        struct bitmap *bitmap = &set->bitmaps[i];
        if (bitmap->file.data && !decode(bitmap, &set->job->arena))
            warn_unreadable(set->job, referrer, 0, bitmap->name);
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
    return texel_color(bitmap, row * bitmap->width + column);
}
