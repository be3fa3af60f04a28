// An atlas's summary and JSON.
#include "dump/atlas_dump.h"

#include "base/color.h"

// As --sizes takes them.
static const char *list_sizes(const wb_atlas *atlas, struct arena *arena)
{
    struct buffer text = {.arena = arena};
    const wb_atlas_size *sizes = atlas->sizes;
    for (uint32_t first = 0, last; first < atlas->count.sizes; first = last + 1) {
        for (last = first;
             last + 1 < atlas->count.sizes && sizes[last + 1].pixels == sizes[last].pixels + 1;)
            last++;
        buffer_printf(&text, "%s%u", first ? "," : "", sizes[first].pixels);
        if (last > first)
            buffer_printf(&text, "-%u", sizes[last].pixels);
    }
    return buffer_text(&text);
}

bool atlas_find_size(const struct asset *asset, const struct dump_request *request, uint8_t *size,
                     struct job *job)
{
    const wb_atlas atlas = atlas_open(asset);
    *size =
        wb_atlas_nearest_size(&atlas, request->size ? (unsigned)request->size : WB_ATLAS_MAX_SIZE);
    if (request->size && atlas.sizes[*size].pixels != request->size)
        return job_fail(job, asset->source, 0, "the atlas has no size %d; give a --size from %s",
                        request->size, list_sizes(&atlas, &job->arena));
    return true;
}

struct demands {
    unsigned on_a_line, runs;
};

// The most sprites on a scanline are on the top line of one of them.
static struct demands find_demands(const wb_atlas *atlas)
{
    struct demands most = {0};
    for (uint8_t size = atlas->info->size_count; size-- > 0;) {
        for (uint16_t view = 0; view < atlas->info->view_count; view++) {
            wb_atlas_picture picture;
            wb_atlas_find(atlas, size, view, &picture);
            most.runs = picture.run_count > most.runs ? picture.run_count : most.runs;
            for (unsigned i = 0; picture.sprite_count > most.on_a_line && i < picture.sprite_count;
                 i++) {
                unsigned count = 0;
                for (unsigned j = 0; j < picture.sprite_count; j++)
                    count += (unsigned)(picture.sprites[i].y - picture.sprites[j].y) <
                             atlas->info->sprite_height;
                most.on_a_line = count > most.on_a_line ? count : most.on_a_line;
            }
        }
    }
    return most;
}

static uint32_t tile_count(const wb_atlas *atlas)
{
    return atlas->count.tiles / atlas->info->tile_size;
}

static const char *ink_text(const wb_atlas *atlas, uint32_t ink, struct arena *arena)
{
    return color_text(color_from_bgr555(atlas->palette[ink]), arena);
}

static const char *plural(unsigned count)
{
    return count == 1 ? "" : "s";
}

static void summarize(const struct asset *asset, struct summary *summary)
{
    const wb_atlas atlas = atlas_open(asset);
    const wb_atlas_info *info = atlas.info;
    const struct demands demands = find_demands(&atlas);
    const char *symmetry = asset_note(asset, ATLAS_NOTE_SYMMETRY);
    summary_add_headline(summary, "motion", "%s", motion_names[info->motion]);
    if (info->motion == WB_MOTION_TURNTABLE)
        summary_add(summary, "pitch", "%g degrees", asset_number(asset, ATLAS_NOTE_PITCH));
    summary_add(summary, "symmetry", "%s", symmetry ? symmetry : "not recorded");
    summary_add_headline(summary, "views", "%u", info->view_count);
    summary_add_headline(summary, "sizes", "%u", info->size_count);
    summary_add(summary, "pixels across", "%s", list_sizes(&atlas, summary->arena));
    if (asset_note(asset, ATLAS_NOTE_TAPER))
        summary_add(summary, "taper", "%g: smaller sizes have fewer pictures",
                    asset_number(asset, ATLAS_NOTE_TAPER));
    summary_add_headline(summary, "pose error", "%.1f degrees, at most %.0f",
                         asset_number(asset, ATLAS_NOTE_MEAN_ERROR),
                         asset_number(asset, ATLAS_NOTE_MAX_ERROR));
    summary_add(summary, "frames", "%u", atlas.count.frames);
    summary_add(summary, "tiles", "%u", tile_count(&atlas));
    summary_add(summary, "most in a view", "%u tile%s, %u sprite%s of %ux%u, %u DMA run%s",
                info->most_tiles, plural(info->most_tiles), info->most_sprites,
                plural(info->most_sprites), info->sprite_width, info->sprite_height, demands.runs,
                plural(demands.runs));
    summary_add(summary, "most on a scanline", "%u sprite%s", demands.on_a_line,
                plural(demands.on_a_line));
    struct buffer colors = {.arena = summary->arena};
    for (uint32_t ink = 1; ink < atlas.count.palette; ink++)
        buffer_printf(&colors, "%s%s", ink > 1 ? "," : "", ink_text(&atlas, ink, summary->arena));
    summary_add(summary, "palette", "%s", buffer_text(&colors));
    if (asset_note(asset, ATLAS_NOTE_BUDGET))
        summary_add(summary, "budget", "%.0f bytes, of which the .bin takes %zu",
                    asset_number(asset, ATLAS_NOTE_BUDGET), asset->image.size);
}

static void add_frame(const struct asset *asset, struct vec3 angles, uint8_t size, cJSON *object)
{
    const wb_atlas atlas = atlas_open(asset);
    const struct mat3 pose = atlas_pose(asset, angles);
    const uint16_t view = atlas_select(&atlas, &pose);
    struct shown_frame shown;
    atlas_show(&atlas, size, view, &shown);
    cJSON *frame = cJSON_AddObjectToObject(object, "frame");
    cJSON_AddNumberToObject(frame, "size", atlas.sizes[size].pixels);
    cJSON_AddNumberToObject(frame, "view", view & WB_VIEW_NUMBER);
    cJSON_AddBoolToObject(frame, "flip_x", (view & WB_VIEW_FLIP_X) != 0);
    cJSON_AddBoolToObject(frame, "flip_y", (view & WB_VIEW_FLIP_Y) != 0);
    cJSON_AddNumberToObject(frame, "sprites", shown.picture.sprite_count);
    cJSON *rows = cJSON_AddArrayToObject(frame, "pixels");
    for (int y = 0; y < shown.side; y++) {
        char row[2 * WB_ATLAS_MAX_SIZE + 1] = {0};
        for (int x = 0; x < shown.side; x++)
            row[x] = "0123456789abcdef"[shown.inks[y][x]];
        cJSON_AddItemToArray(rows, cJSON_CreateString(row));
    }
}

static bool add_json(const struct asset *asset, const struct dump_request *request, cJSON *object,
                     struct job *job)
{
    const wb_atlas atlas = atlas_open(asset);
    const wb_atlas_info *info = atlas.info;
    uint8_t size;
    if (!atlas_find_size(asset, request, &size, job))
        return false;
    const double origin[] = {asset_number(asset, ATLAS_NOTE_ORIGIN_X),
                             asset_number(asset, ATLAS_NOTE_ORIGIN_Y),
                             asset_number(asset, ATLAS_NOTE_ORIGIN_Z)};
    cJSON_AddStringToObject(object, "motion", motion_names[info->motion]);
    cJSON_AddItemToObject(object, "origin", cJSON_CreateDoubleArray(origin, COUNT_OF(origin)));
    cJSON_AddNumberToObject(object, "radius", asset_number(asset, ATLAS_NOTE_RADIUS));
    if (asset_note(asset, ATLAS_NOTE_SYMMETRY))
        cJSON_AddStringToObject(object, "symmetry", asset_note(asset, ATLAS_NOTE_SYMMETRY));
    if (info->motion == WB_MOTION_TURNTABLE)
        cJSON_AddNumberToObject(object, "pitch", asset_number(asset, ATLAS_NOTE_PITCH));
    cJSON *sizes = cJSON_AddArrayToObject(object, "sizes");
    for (uint32_t i = 0; i < atlas.count.sizes; i++)
        cJSON_AddItemToArray(sizes, cJSON_CreateNumber(atlas.sizes[i].pixels));
    cJSON_AddNumberToObject(object, "views", info->view_count);
    cJSON_AddNumberToObject(object, "taper", asset_number(asset, ATLAS_NOTE_TAPER));
    cJSON_AddNumberToObject(object, "frames", atlas.count.frames);
    cJSON_AddNumberToObject(object, "tiles", tile_count(&atlas));
    cJSON_AddNumberToObject(object, "banks", asset_bank_count(asset));
    cJSON_AddNumberToObject(object, "most_tiles", info->most_tiles);
    cJSON_AddNumberToObject(object, "most_sprites", info->most_sprites);
    cJSON_AddNumberToObject(object, "most_on_a_scanline", find_demands(&atlas).on_a_line);
    cJSON *palette = cJSON_AddArrayToObject(object, "palette");
    for (uint32_t ink = 0; ink < atlas.count.palette; ink++)
        cJSON_AddItemToArray(palette, cJSON_CreateString(ink_text(&atlas, ink, &job->arena)));
    cJSON *error = cJSON_AddObjectToObject(object, "pose_error");
    cJSON_AddNumberToObject(error, "mean", asset_number(asset, ATLAS_NOTE_MEAN_ERROR));
    cJSON_AddNumberToObject(error, "max", asset_number(asset, ATLAS_NOTE_MAX_ERROR));
    if (request->pose || request->size)
        add_frame(asset, request->pose ? *request->pose : (struct vec3){0}, size, object);
    return true;
}

// Sizes are stored in order, so each has the tiles up to the last that it uses, and its frames.
static void share_out(const struct asset *asset, struct arena *arena, struct shares *shares)
{
    const wb_atlas atlas = atlas_open(asset);
    const uint8_t *start = atlas.tiles, *end = start;
    shares->title = "Bytes of tiles and frames by size";
    for (uint8_t size = 0; size < atlas.info->size_count; size++, start = end) {
        for (uint16_t view = 0; view < atlas.info->view_count; view++) {
            wb_atlas_picture picture;
            wb_atlas_find(&atlas, size, view, &picture);
            for (uint8_t run = 0; run < picture.run_count; run++) {
                const uint8_t *tiles;
                const size_t bytes =
                    (size_t)wb_atlas_run(&atlas, &picture, run, &tiles) * atlas.info->tile_size;
                end = tiles + bytes > end ? tiles + bytes : end;
            }
        }
        LIST_PUSH(arena, &shares->parts,
                  (struct share){arena_printf(arena, "%u px", atlas.sizes[size].pixels),
                                 (size_t)(end - start) +
                                     atlas.info->view_count * sizeof(wb_atlas_frame)});
    }
}

const struct dump_kind atlas_dump = {summarize, add_json, atlas_preview, share_out,
                                     atlas_draw_still};
