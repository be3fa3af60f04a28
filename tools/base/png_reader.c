#include "base/png_reader.h"

#include <errno.h>
#include <png.h>
#include <string.h>

#define SIGNATURE_SIZE 8

struct reading {
    struct bytes rest;
    const char *fault;
    struct arena *arena;
};

bool is_png(struct bytes file)
{
    return file.size >= SIGNATURE_SIZE && png_sig_cmp(file.data, 0, SIGNATURE_SIZE) == 0;
}

static void on_read(png_structp png, png_bytep data, size_t size)
{
    struct reading *reading = png_get_io_ptr(png);
    if (size > reading->rest.size)
        png_error(png, "the file is cut short");
    memcpy(data, reading->rest.data, size);
    reading->rest = (struct bytes){reading->rest.data + size, reading->rest.size - size};
}

static void on_error(png_structp png, png_const_charp message)
{
    struct reading *reading = png_get_error_ptr(png);
    reading->fault = arena_printf(reading->arena, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp, png_const_charp)
{
}

static void read_palette(png_structp png, png_infop info, struct png_picture *picture)
{
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, nullptr);
    for (int i = 0; i < count; i++) {
        const uint8_t alpha = i < alpha_count ? alphas[i] : UINT8_MAX;
        memcpy(picture->palette[i],
               (uint8_t[]){colors[i].red, colors[i].green, colors[i].blue, alpha},
               sizeof picture->palette[i]);
    }
    picture->palette_size = (unsigned)count;
}

static void read_picture(png_structp png, png_infop info, enum png_form form,
                         struct png_picture *picture, struct arena *arena)
{
    png_read_info(png, info);
    *picture =
        (struct png_picture){png_get_image_width(png, info), png_get_image_height(png, info)};
    if (form == PNG_SIZE_ONLY)
        return;
    png_set_strip_16(png);
    png_set_packing(png);
    if (form == PNG_OWN_CHANNELS) {
        png_set_expand(png);
    } else if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        read_palette(png, info, picture);
    } else {
        png_set_expand(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    }
    const size_t passes = (size_t)png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t stride = png_get_rowbytes(png, info), rows = picture->height;
    picture->channels = png_get_channels(png, info);
    picture->pixels = arena_alloc(arena, rows, stride);
    for (size_t row = 0; row < rows * passes; row++)
        png_read_row(png, picture->pixels + row % rows * stride, nullptr);
}

const char *png_decode(struct bytes file, enum png_form form, struct png_picture *picture,
                       struct arena *arena)
{
    struct reading *reading = ARENA_NEW(arena, struct reading, 1); // Not local, for longjmp().
    *reading = (struct reading){file, .arena = arena};
    errno = 0;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reading, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        arena_out_of_memory();
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_read_fn(png, reading, on_read);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        read_picture(png, info, form, picture, arena);
    }
    png_destroy_read_struct(&png, &info, nullptr);
    if (reading->fault)
        arena_check_errno();
    return reading->fault;
}
