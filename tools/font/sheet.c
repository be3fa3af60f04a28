// PNG files: a sheet of glyphs in cells of one size, or a picture.
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "base/file.h"
#include "base/text.h"
#include "font/draft.h"

#define PNG_SIZE_LIMIT ((size_t)64 << 20)
#define SIDE_LIMIT (UINT8_MAX * TILE_SIDE)
#define OPAQUE_FROM 128
#define TRANSPARENT 0x8000U // Past every colour.

struct source {
    struct bytes rest;
    const char *fault;
    struct arena *arena;
    bool is_indexed;
    int width, height;
    uint8_t *pixels; // Indices, or four bytes of RGBA.
    uint16_t palette[PALETTE_LIMIT];
    unsigned palette_size;
};

static void on_read(png_structp png, png_bytep data, size_t size)
{
    struct source *source = png_get_io_ptr(png);
    if (size > source->rest.size)
        png_error(png, "the file is cut short");
    memcpy(data, source->rest.data, size);
    source->rest = (struct bytes){source->rest.data + size, source->rest.size - size};
}

static void on_error(png_structp png, png_const_charp message)
{
    struct source *source = png_get_error_ptr(png);
    source->fault = arena_printf(source->arena, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void read_palette(png_structp png, png_infop info, struct source *source)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < count; i++)
        source->palette[i] =
            (uint16_t)(color_to_bgr555(color_rgb(colors[i].red, colors[i].green, colors[i].blue)) |
                       (i < alpha_count && alphas[i] < OPAQUE_FROM ? TRANSPARENT : 0));
    source->palette_size = (unsigned)count;
    png_set_packing(png);
}

static void read_pixels(png_structp png, png_infop info, struct source *source)
{
    png_read_info(png, info);
    source->width = (int)png_get_image_width(png, info);
    source->height = (int)png_get_image_height(png, info);
    if (source->width > SIDE_LIMIT || source->height > SIDE_LIMIT)
        png_error(png, arena_printf(source->arena, "it is %dx%d, and the limit is %d px a side",
                                    source->width, source->height, SIDE_LIMIT));
    source->is_indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (source->is_indexed) {
        read_palette(png, info, source);
    } else {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = png_get_rowbytes(png, info), rows = (size_t)source->height;
    source->pixels = arena_alloc(source->arena, rows, stride);
    for (size_t row = 0; row < rows * (size_t)passes; row++)
        png_read_row(png, source->pixels + row % rows * stride, NULL);
}

static void decode(struct source *source)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        arena_out_of_memory();
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_read_fn(png, source, on_read);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
        read_pixels(png, info, source);
    }
    png_destroy_read_struct(&png, &info, NULL);
}

static bool take_indexed(const struct source *source, struct font_draft *draft, struct job *job)
{
    size_t size = (size_t)source->width * (size_t)source->height, uses[PALETTE_LIMIT] = {0};
    for (size_t i = 0; i < size; i++)
        uses[source->pixels[i]]++;
    size_t most = 0;
    for (unsigned i = 0; i < PALETTE_LIMIT; i++) {
        if (uses[i] == 0)
            continue;
        if (i >= source->palette_size)
            return job_fail(job, draft->path, 0,
                            "a pixel has colour %u, but the palette ends at %u", i,
                            source->palette_size - 1);
        size_t claim = source->palette[i] & TRANSPARENT ? SIZE_MAX : uses[i];
        if (claim > most) {
            most = claim;
            draft->paper = (uint8_t)i;
        }
    }
    draft->color_count = source->palette_size;
    for (unsigned i = 0; i < draft->color_count; i++)
        draft->colors[i] = source->palette[i] & (TRANSPARENT - 1);
    return true;
}

static uint16_t color_at(const struct source *source, size_t index)
{
    const uint8_t *rgba = source->pixels + 4 * index;
    return rgba[3] < OPAQUE_FROM ? TRANSPARENT : color_to_bgr555(color_from_bytes(rgba));
}

static int compare_brightness(const void *a, const void *b)
{
    const int colors[] = {*(const uint16_t *)a, *(const uint16_t *)b};
    int order[2];
    for (int i = 0; i < 2; i++)
        order[i] = (3 * (colors[i] & 31) + 6 * (colors[i] >> 5 & 31) + (colors[i] >> 10)) << 16;
    return (order[0] | colors[0]) - (order[1] | colors[1]);
}

// With no palette to keep, the background comes first, and the rest from dark to light.
static bool index_colors(struct source *source, struct font_draft *draft, struct job *job)
{
    size_t size = (size_t)source->width * (size_t)source->height;
    uint32_t *uses = ARENA_NEW(&job->arena, uint32_t, TRANSPARENT + 1);
    for (size_t i = 0; i < size; i++)
        uses[color_at(source, i)]++;
    uint16_t paper = TRANSPARENT;
    for (uint16_t color = 0; color < TRANSPARENT && uses[TRANSPARENT] == 0; color++)
        paper = uses[color] > uses[paper] ? color : paper;
    draft->color_count = 1;
    for (uint16_t color = 0; color < TRANSPARENT; color++)
        if (uses[color] && color != paper && draft->color_count++ < PALETTE_LIMIT)
            draft->colors[draft->color_count - 1] = color;
    if (draft->color_count > PALETTE_LIMIT)
        return job_fail(job, draft->path, 0,
                        "the picture has %u of the console's colours, over the limit of %d; reduce "
                        "them, and turn off anti-aliasing",
                        draft->color_count, PALETTE_LIMIT);
    qsort(draft->colors + 1, draft->color_count - 1, sizeof *draft->colors, compare_brightness);
    draft->colors[0] = paper & (TRANSPARENT - 1);

    uint8_t *numbers = ARENA_NEW(&job->arena, uint8_t, TRANSPARENT + 1);
    for (unsigned i = 1; i < draft->color_count; i++)
        numbers[draft->colors[i]] = (uint8_t)i;
    for (size_t i = 0; i < size; i++)
        source->pixels[i] = numbers[color_at(source, i)];
    return true;
}

static int compare_glyphs(const void *a, const void *b)
{
    return (int)((const struct glyph *)a)->code - (int)((const struct glyph *)b)->code;
}

// Until it is cut out, a glyph's cell only says where on the sheet it is.
static bool name_cells(struct font_draft *draft, const struct canvas *sheet, struct job *job)
{
    int columns = sheet->width / draft->cell_width;
    int count = columns * (sheet->height / draft->cell_height);
    const char *layout = draft->options->layout;
    // A sheet of 128 or 256 cells is a whole character set, control codes and all.
    uint32_t first = count == WB_FONT_ASCII_END || count == 2 * WB_FONT_ASCII_END ? 0 : ' ';
    for (int cell = 0; layout ? *layout != '\0' : cell < count; cell++) {
        uint32_t code = first + (uint32_t)cell;
        if (layout && !text_next_character(&layout, &code))
            return job_fail_usage(job, "--layout is not UTF-8");
        if (layout && code < ' ')
            cell--;
        if (cell == count)
            return job_fail(job, draft->path, 0,
                            "--layout has more characters than the sheet's %d cells", count);
        if (code >= ' ')
            LIST_PUSH(&job->arena, &draft->glyphs,
                      (struct glyph){code, .cell = {cell % columns * draft->cell_width,
                                                    cell / columns * draft->cell_height}});
    }
    return draft->glyphs.count > 0 || job_fail_usage(job, "--layout names no printable character");
}

// A character that --layout repeats, such as a space for each unused cell, takes its first cell.
static void sort_glyphs(struct font_draft *draft)
{
    struct glyph *glyphs = draft->glyphs.items;
    qsort(glyphs, draft->glyphs.count, sizeof *glyphs, compare_glyphs);
    size_t last = 0;
    for (size_t i = 1; i < draft->glyphs.count; i++) {
        const struct canvas *kept = &glyphs[last].cell, *other = &glyphs[i].cell;
        if (glyphs[i].code != glyphs[last].code)
            glyphs[++last] = glyphs[i];
        else if (other->top != kept->top ? other->top < kept->top : other->left < kept->left)
            glyphs[last] = glyphs[i];
    }
    draft->glyphs.count = last + 1;
}

static void cut_glyph(const struct font_draft *draft, const struct canvas *sheet,
                      const struct source *source, struct glyph *glyph)
{
    int left = glyph->cell.left, top = glyph->cell.top, width = draft->cell_width;
    size_t size = (size_t)width * (size_t)draft->cell_height;
    glyph->cell = glyph->ink = (struct canvas){0, 0, width, draft->cell_height};
    glyph->cell.pixels = arena_alloc(source->arena, size, 1);
    glyph->ink.pixels = arena_alloc(source->arena, size, 1);
    for (int i = 0; i < (int)size; i++) {
        uint8_t color = canvas_pixel(sheet, left + i % width, top + i / width, 0);
        glyph->cell.pixels[i] = color;
        glyph->ink.pixels[i] = color != draft->paper && !(source->palette[color] & TRANSPARENT);
    }
    glyph->advance = (uint8_t)width;
}

static bool cut_sheet(struct font_draft *draft, const struct canvas *sheet,
                      const struct source *source, struct job *job)
{
    if (sheet->width % draft->cell_width || sheet->height % draft->cell_height)
        return job_fail(job, draft->path, 0,
                        "a sheet of %dx%d px does not divide into cells of %dx%d; check --cell",
                        sheet->width, sheet->height, draft->cell_width, draft->cell_height);
    if (sheet->width / draft->cell_width * (sheet->height / draft->cell_height) >
        TYPEFACE_GLYPH_LIMIT)
        return job_fail(job, draft->path, 0, "the sheet has over %d cells; check --cell",
                        TYPEFACE_GLYPH_LIMIT);
    if (!name_cells(draft, sheet, job))
        return false;
    sort_glyphs(draft);
    if (!draft_choose_glyphs(draft, job))
        return false;
    for (size_t i = 0; i < draft->glyphs.count; i++)
        cut_glyph(draft, sheet, source, &draft->glyphs.items[i]);
    draft->info.height = draft->info.line_height = (uint8_t)draft->cell_height;
    draft->info.blank_advance = (uint8_t)draft->cell_width;
    return true;
}

bool draft_from_png(struct font_draft *draft, struct job *job)
{
    struct source source = {.arena = &job->arena};
    if (!file_read(job, draft->path, PNG_SIZE_LIMIT, &source.rest))
        return false;
    decode(&source);
    if (source.fault)
        return job_fail(job, draft->path, 0, "cannot read this PNG: %s", source.fault);
    if (!(source.is_indexed ? take_indexed(&source, draft, job)
                            : index_colors(&source, draft, job)))
        return false;

    struct canvas sheet = {0, 0, source.width, source.height, source.pixels};
    if (draft->cell_width)
        return cut_sheet(draft, &sheet, &source, job);
    draft->last_cell = sheet;
    draft->cell_width = sheet.width;
    draft->cell_height = sheet.height;
    return true;
}
