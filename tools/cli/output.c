#include "cli/output.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "asset/place.h"
#include "base/file.h"
#include "base/text.h"
#include "dump/report.h"
#include "emit/emit.h"

#define LONGEST_NAME 100 // sdcc's tools cut symbols at 255 characters.

static const char *const extensions[] = {"h",   "c",    "s",    "asm", "bin",
                                         "png", "html", "json", "obj", nullptr};

const char *fill_pattern(struct arena *arena, const char *pattern, const char *input)
{
    struct buffer filled = {.arena = arena};
    for (; *pattern; pattern++) {
        if (*pattern == '%')
            buffer_add_text(&filled, path_stem(arena, input));
        else
            buffer_add(&filled, pattern, 1);
    }
    return buffer_text(&filled);
}

bool output_is_code(const struct output *output)
{
    return output->form <= FORM_RGBDS;
}

static bool choose_name(struct output *output, const char *pattern, const char *input,
                        struct job *job)
{
    struct arena *arena = &job->arena;
    output->name = emit_name(arena, pattern ? fill_pattern(arena, pattern, input)
                                            : path_stem(arena, output->path));
    if (pattern && !strchr(pattern, '%') && strcmp(pattern, output->name) != 0)
        return job_fail_usage(job, "--name '%s' cannot start a C symbol; try --name %s", pattern,
                              output->name);
    if (strlen(output->name) > LONGEST_NAME && output_is_code(output))
        return job_fail_usage(job,
                              "symbols would start with over %d characters; give a shorter --name",
                              LONGEST_NAME);
    return true;
}

static const char *with_extension(struct arena *arena, const char *path, const char *extension)
{
    return arena_printf(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

// A game may well have a ship.h of its own, and the user never asked to replace it.
static bool is_replaceable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char first_line[64] = "";
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    const bool ours = fgets(first_line, sizeof first_line, file) && strstr(first_line, EMIT_BANNER);
    fclose(file);
    return ours;
}

static bool add_companion(struct outputs *outputs, struct output owner, struct job *job)
{
    const bool is_obj = owner.form == FORM_OBJ;
    const char *path = with_extension(&job->arena, owner.path, is_obj ? "mtl" : "h");
    const char *place = path_resolve(&job->arena, path);
    for (size_t i = 0; i < outputs->count && !is_obj; i++) {
        if (strcmp(outputs->items[i].place, place) == 0) {
            outputs->items[i].form = FORM_DECLARATIONS;
            return true;
        }
    }
    if (owner.form == FORM_ASSEMBLY)
        return true;
    if (!is_replaceable(path))
        return job_fail(job, path, 0,
                        "%s would replace this file, which wirebake did not make; "
                        "choose another name, or remove it",
                        owner.path);
    LIST_PUSH(
        &job->arena, outputs,
        (struct output){path, place, is_obj ? FORM_MATERIALS : FORM_DECLARATIONS, owner.name});
    return true;
}

bool outputs_plan(struct outputs *outputs, const struct shared_options *options, const char *input,
                  struct job *job)
{
    for (const char *const *pattern = options->outputs; pattern && *pattern; pattern++) {
        struct output output = {.path = fill_pattern(&job->arena, *pattern, input)};
        output.place = path_resolve(&job->arena, output.path);
        while (extensions[output.form] && !path_has_extension(output.path, extensions[output.form]))
            output.form++;
        if (!extensions[output.form])
            return job_fail_usage(job, "cannot tell what to write to '%s'; end its name in .%s",
                                  output.path, join_words(&job->arena, extensions, " ."));
        if (options->depfile && !depfile_can_name_target(output.path))
            return job_fail_usage(
                job, "make cannot name '%s' in a rule; take the %% out of its name", output.path);
        if (!choose_name(&output, options->name, input, job))
            return false;
        LIST_PUSH(&job->arena, outputs, output);
    }
    for (size_t i = 0, named = outputs->count; i < named; i++) {
        const enum form form = outputs->items[i].form;
        if ((form == FORM_C || form == FORM_ASSEMBLY || form == FORM_OBJ) &&
            !add_companion(outputs, outputs->items[i], job))
            return false;
    }
    return true;
}

// Why the asset cannot take this form, or null.
static const char *objection(const struct output *output, const struct asset *asset)
{
    if (output->form == FORM_RGBDS && asset->target == TARGET_GBA)
        return ".asm is for RGBDS, which has no GBA; write a .s, or use --target gbc";
    if (output->form == FORM_OBJ && !dump_kind_of(asset)->write_obj)
        return "only a model can be written as OBJ; try .png";
    if (output->form == FORM_HEADER && asset->target == TARGET_GBDK && asset->bank)
        return "GBDK keeps banked data in a .c, which comes with its .h; write that";
    if (output->form == FORM_ASSEMBLY && asset->target == TARGET_GBDK &&
        asset->bank == GBDK_AUTOBANK)
        return "autobanking needs BANKREF, which is C; write a .c, or give a fixed --bank";
    return nullptr;
}

static bool render_png(const struct asset *asset, const struct dump_request *request,
                       struct buffer *out, struct job *job)
{
    struct image image;
    if (!dump_kind_of(asset)->preview(asset, request, &image, job))
        return false;
    image_write_png(&image, out);
    return true;
}

static void render_obj(const struct output *output, const struct asset *asset, struct buffer *out)
{
    struct buffer other = {.arena = out->arena};
    const char *materials_name =
        text_printable(out->arena, with_extension(out->arena, path_name(output->path), "mtl"));
    buffer_add_text(out, "# " EMIT_BANNER "\n");
    const bool is_obj = output->form == FORM_OBJ;
    dump_kind_of(asset)->write_obj(asset, materials_name, is_obj ? out : &other,
                                   is_obj ? &other : out);
}

static bool render(const struct output *output, const struct asset *asset,
                   const struct dump_request *request, struct buffer *out, struct job *job)
{
    static void (*const emitters[])(const struct asset *, const char *, struct buffer *) = {
        [FORM_HEADER] = emit_whole_header,       [FORM_C] = emit_c,
        [FORM_ASSEMBLY] = emit_assembly,         [FORM_RGBDS] = emit_rgbds,
        [FORM_DECLARATIONS] = emit_declarations,
    };
    switch (output->form) {
    case FORM_PNG:
        return render_png(asset, request, out, job);
    case FORM_HTML:
        return report_html(asset, path_name(asset->source), request, out, job);
    case FORM_JSON:
        return dump_json(asset, request, out, job);
    case FORM_OBJ:
    case FORM_MATERIALS:
        render_obj(output, asset, out);
        return true;
    default:
        emitters[output->form](asset, output->name, out);
        return true;
    }
}

bool outputs_render(struct outputs *outputs, const struct asset *asset,
                    const struct dump_request *request, struct job *job)
{
    for (size_t i = 0; i < outputs->count; i++) {
        struct output *output = &outputs->items[i];
        const char *reason = objection(output, asset);
        if (reason)
            return job_fail_usage(job, "cannot write %s: %s", output->path, reason);
        struct buffer out = {.arena = &job->arena};
        if (output->form != FORM_BIN && !render(output, asset, request, &out, job))
            return false;
        output->contents = output->form == FORM_BIN ? asset->image : buffer_bytes(&out);
    }
    return true;
}
