// PNG files: a sheet of glyphs in cells of one size, or a picture.
#include <stdlib.h>

#include "base/color.h"
#include "base/file.h"
#include "base/png_reader.h"
#include "base/text.h"
#include "font/draft.h"

#define PNG_SIZE_LIMIT ((size_t)64 << 20)
#define SIDE_LIMIT (UINT8_MAX * TILE_SIDE)
#define OPAQUE_FROM 128
#define TRANSPARENT 0x8000U // Past every colour.

static bool is_clear(const struct png_picture *source, unsigned index)
{
    return index < source->palette_size && source->palette[index][3] < OPAQUE_FROM;
}

static bool take_indexed(const struct png_picture *source, struct font_draft *draft,
                         struct job *job)
{
    size_t size = (size_t)source->width * source->height, uses[PALETTE_LIMIT] = {0};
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
        size_t claim = is_clear(source, i) ? SIZE_MAX : uses[i];
        if (claim > most) {
            most = claim;
            draft->paper = (uint8_t)i;
        }
    }
    draft->color_count = source->palette_size;
    for (unsigned i = 0; i < draft->color_count; i++)
        draft->colors[i] = color_to_bgr555(color_from_bytes(source->palette[i]));
    return true;
}

static uint16_t color_at(const struct png_picture *source, size_t index)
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
static bool index_colors(struct png_picture *source, struct font_draft *draft, struct job *job)
{
    size_t size = (size_t)source->width * source->height;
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
                      const struct png_picture *source, struct glyph *glyph, struct arena *arena)
{
    int left = glyph->cell.left, top = glyph->cell.top, width = draft->cell_width;
    size_t size = (size_t)width * (size_t)draft->cell_height;
    glyph->cell = glyph->ink = (struct canvas){0, 0, width, draft->cell_height};
    glyph->cell.pixels = arena_alloc(arena, size, 1);
    glyph->ink.pixels = arena_alloc(arena, size, 1);
    for (int i = 0; i < (int)size; i++) {
        uint8_t color = canvas_pixel(sheet, left + i % width, top + i / width, 0);
        glyph->cell.pixels[i] = color;
        glyph->ink.pixels[i] = color != draft->paper && !is_clear(source, color);
    }
    glyph->advance = (uint8_t)width;
}

static bool cut_sheet(struct font_draft *draft, const struct canvas *sheet,
                      const struct png_picture *source, struct job *job)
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
        cut_glyph(draft, sheet, source, &draft->glyphs.items[i], &job->arena);
    draft->info.height = draft->info.line_height = (uint8_t)draft->cell_height;
    draft->info.blank_advance = (uint8_t)draft->cell_width;
    return true;
}

static bool read_source(const char *path, struct png_picture *source, struct job *job)
{
    struct bytes file;
    if (!file_read(job, path, PNG_SIZE_LIMIT, &file))
        return false;
    const char *fault = png_decode(file, PNG_SIZE_ONLY, source, &job->arena);
    if (!fault && (source->width > SIDE_LIMIT || source->height > SIDE_LIMIT))
        return job_fail(job, path, 0, "it is %ux%u, and the limit is %d px a side; split it",
                        source->width, source->height, SIDE_LIMIT);
    fault = fault ? fault : png_decode(file, PNG_INDICES_OR_RGBA, source, &job->arena);
    return !fault || job_fail(job, path, 0, "cannot read this PNG: %s", fault);
}

bool draft_from_png(struct font_draft *draft, struct job *job)
{
    struct png_picture source;
    if (!read_source(draft->path, &source, job) ||
        !(source.palette_size ? take_indexed(&source, draft, job)
                              : index_colors(&source, draft, job)))
        return false;

    struct canvas sheet = {0, 0, (int)source.width, (int)source.height, source.pixels};
    if (draft->cell_width)
        return cut_sheet(draft, &sheet, &source, job);
    draft->last_cell = sheet;
    draft->cell_width = sheet.width;
    draft->cell_height = sheet.height;
    return true;
}
