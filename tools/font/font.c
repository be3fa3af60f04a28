#include "font/font.h"

#include <stdlib.h>
#include <string.h>

#include "asset/kinds.h"
#include "base/file.h"
#include "base/text.h"
#include "font/draft.h"
#include "font/typeface.h"

#define CELL_SIDE_LIMIT 128
#define NAMED_CHARACTERS 8 // In the message about missing ones.
#define DEFAULT_INK 3
#define WHITE 0x7FFF

static int compare_codes(const void *code, const void *glyph)
{
    return (int)*(const uint32_t *)code - (int)((const struct glyph *)glyph)->code;
}

static bool mark_wanted(const struct font_draft *draft, bool *is_wanted, struct job *job)
{
    struct buffer missing = {.arena = &job->arena};
    unsigned missing_count = 0;
    uint32_t code;
    for (const char *text = draft->options->chars; *text;) {
        if (!text_next_character(&text, &code))
            return job_fail_usage(job, "--chars is not UTF-8");
        const struct glyph *glyph =
            bsearch(&code, draft->glyphs.items, draft->glyphs.count, sizeof *glyph, compare_codes);
        if (glyph)
            is_wanted[glyph - draft->glyphs.items] = true;
        if (glyph || code < ' ' || missing_count > NAMED_CHARACTERS)
            continue;
        const char *name = character_name(code, &job->arena);
        if (!strstr(buffer_text(&missing), name))
            buffer_printf(&missing, "%s%s", missing.size ? ", " : "",
                          missing_count++ < NAMED_CHARACTERS ? name : "and more");
    }
    return missing_count == 0 ||
           job_fail(job, draft->path, 0, "the font has no glyph for %s; take %s out of --chars",
                    buffer_text(&missing), missing_count == 1 ? "it" : "them");
}

bool draft_choose_glyphs(struct font_draft *draft, struct job *job)
{
    if (draft->options->chars) {
        bool *is_wanted = ARENA_NEW(&job->arena, bool, draft->glyphs.count);
        if (!mark_wanted(draft, is_wanted, job))
            return false;
        size_t kept = 0;
        for (size_t i = 0; i < draft->glyphs.count; i++)
            if (is_wanted[i])
                draft->glyphs.items[kept++] = draft->glyphs.items[i];
        draft->glyphs.count = kept;
        if (kept == 0)
            return job_fail_usage(job, "--chars names no printable character");
    }
    return draft->glyphs.count <= WB_FONT_MAX_GLYPHS ||
           job_fail(job, draft->path, 0,
                    "%zu glyphs are over the limit of %u; pick some with --chars",
                    draft->glyphs.count, WB_FONT_MAX_GLYPHS);
}

static bool read_cell_size(const char *text, struct font_draft *draft, struct job *job)
{
    char *end;
    long width = strtol(text, &end, 10), height = width;
    if (*end == 'x' || *end == 'X')
        height = strtol(end + 1, &end, 10);
    if (*end || width < 1 || width > CELL_SIDE_LIMIT || height < 1 || height > CELL_SIDE_LIMIT)
        return job_fail_usage(job, "--cell takes a size such as 8x8, with sides from 1 to %d",
                              CELL_SIDE_LIMIT);
    draft->cell_width = (int)width;
    draft->cell_height = (int)height;
    return true;
}

static bool start_png(struct font_draft *draft, struct job *job)
{
    const struct font_options *options = draft->options;
    if (options->height || options->map || options->ink != FONT_COLOR_UNSET ||
        options->paper != FONT_COLOR_UNSET || options->only == FORM_STROKES)
        return job_fail_usage(job, "a PNG has no strokes, so --height, --map, --ink, --paper and "
                                   "--only strokes do not apply");
    if (!options->cell && (options->chars || options->layout || options->only == FORM_BITMAPS))
        return job_fail_usage(job, "to read a PNG as a font, give the size of its glyphs, such as "
                                   "--cell 8x8");
    draft->has_strokes = false;
    draft->has_bitmaps &= options->cell != nullptr;
    draft->has_tiles |= options->only == FORM_DEFAULT;
    return draft_from_png(draft, job);
}

static bool start_typeface(struct font_draft *draft, struct job *job)
{
    const struct font_options *options = draft->options;
    if (options->layout)
        return job_fail_usage(job, "--layout is for PNG sheets");
    if (!draft->has_tiles &&
        (options->cell || options->ink != FONT_COLOR_UNSET || options->paper != FONT_COLOR_UNSET))
        return job_fail_usage(job, "--cell, --ink and --paper are for tiles; add --target gbc or "
                                   "--only tiles");
    draft->paper = (uint8_t)(options->paper != FONT_COLOR_UNSET ? options->paper
                             : options->ink == 0                ? DEFAULT_INK
                                                                : 0);
    draft->ink = (uint8_t)(options->ink != FONT_COLOR_UNSET ? options->ink
                           : draft->paper == DEFAULT_INK    ? 0
                                                            : DEFAULT_INK);
    if (draft->ink == draft->paper)
        return job_fail_usage(job, "--ink and --paper are the same colour; change one");
    draft->colors[draft->ink] = WHITE;
    draft->color_count = DEFAULT_INK + 1;
    return draft_from_typeface(draft, job);
}

// The Game Boy Color's runtime draws only tiles, so strokes give way to them.
static bool fit_in_a_bank(wb_font *font, struct asset *asset, struct job *job)
{
    asset_lay_out(asset, font);
    bool drops_strokes = asset_bank_count(asset) > 1 && font->cell_map && font->stroke_starts;
    if (drops_strokes) {
        font->count.stroke_starts = font->count.stroke_points = 0;
        asset_lay_out(asset, font);
    }
    if (asset_bank_count(asset) > 1)
        return job_fail(job, asset->source, 0,
                        "this takes %zu bytes, over the 16 KiB of a bank; %s",
                        asset_rom_bytes(asset),
                        font->info->glyphs ? "keep fewer --chars" : "split the picture");
    if (drops_strokes)
        job_note(job, asset->source, 0,
                 "only the tiles are kept, as the strokes would overflow the bank");
    return true;
}

static bool pack(struct font_draft *draft, struct asset *asset, struct job *job)
{
    wb_font font = {.info = &draft->info, .count.info = 1};
    font_add_lookup(draft, &font, &job->arena);
    if (draft->has_bitmaps)
        font_add_bitmaps(draft, &font, &job->arena);
    if (draft->has_strokes)
        font_add_strokes(draft, &font, &job->arena);
    if (draft->has_tiles && !font_add_tiles(draft, &font, job))
        return false;

    bool is_gba = draft->target == TARGET_GBA;
    asset->tables[TABLE_INDEX(wb_font, cell_map)].type = integer_type(is_gba ? 2 : 1, false);
    if (!is_gba && !fit_in_a_bank(&font, asset, job))
        return false;
    for (size_t i = 0; i < draft->credits.count; i++)
        asset_add_note(asset, &job->arena, FONT_NOTE_CREDIT, draft->credits.items[i]);
    return asset_pack(asset, &font, job);
}

bool font_compile(const struct font_options *options, const char *path, enum target target,
                  struct asset *asset, struct job *job)
{
    asset_begin(asset, &font_kind, target, path);
    bool wants_all = options->only == FORM_DEFAULT;
    struct font_draft draft = {
        .options = options,
        .path = path,
        .target = target,
        .has_strokes = wants_all || options->only == FORM_STROKES,
        .has_bitmaps = (wants_all && target == TARGET_GBA) || options->only == FORM_BITMAPS,
        .has_tiles = (wants_all && target != TARGET_GBA) || options->only == FORM_TILES,
    };
    for (const char *const *credit = options->credits; credit && *credit; credit++)
        credits_add(&draft.credits, *credit, &job->arena);
    if (options->cell && !read_cell_size(options->cell, &draft, job))
        return false;
    bool is_started =
        path_has_extension(path, "png") ? start_png(&draft, job) : start_typeface(&draft, job);
    return is_started && pack(&draft, asset, job);
}
