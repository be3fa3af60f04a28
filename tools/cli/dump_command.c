#include "cli/command.h"

#include "base/text.h"
#include "cli/invocation.h"
#include "dump/report.h"

struct dump_settings {
    struct dump_request request;
    const char *table;
    bool json;
};

#define SETTING(member) offsetof(struct dump_settings, member)

static const struct option options[] = {
    {"json", OPTION_FLAG, SETTING(json), .help = "Print the contents as JSON"},
    {"table", OPTION_TEXT, SETTING(table), "NAME", "Print the records of one table"},
    {"eye", OPTION_TRIPLE, SETTING(request.eye), "X,Y,Z",
     "Model: what is drawn from here, in stored units"},
    {"pose", OPTION_TRIPLE, SETTING(request.pose), "YAW,PITCH,ROLL",
     "Atlas: the frame for this pose, in degrees"},
    {"size", OPTION_INTEGER, SETTING(request.size), "PX", "Atlas: the frame's size [the largest]",
     1, 64},
    {"text", OPTION_TEXT, SETTING(request.text), "TEXT",
     "Font: what the preview says [every glyph]"},
    {0},
};

static bool load(const void *, const char *input, enum target, struct asset *asset, struct job *job)
{
    return asset_read(asset, input, job);
}

// The option that is for another kind of asset, or null.
static const char *misplaced_option(const struct dump_request *request, enum wb_kind kind)
{
    if (request->eye && kind != WB_KIND_MODEL)
        return "--eye is for a model";
    if ((request->pose || request->size) && kind != WB_KIND_ATLAS)
        return "--pose and --size are for an atlas";
    return request->text && kind != WB_KIND_FONT ? "--text is for a font" : nullptr;
}

static bool inspect(const struct invocation *invocation, const struct asset *asset,
                    struct dump_request *request, struct buffer *text, struct job *job)
{
    const struct dump_settings *settings = invocation->settings;
    *request = settings->request;
    const char *misplaced = misplaced_option(request, asset->kind->id);
    if (misplaced)
        return job_fail_usage(job, "%s, and the kind of %s is %s", misplaced, asset->source,
                              asset->kind->name);
    if (request->text && !text_is_utf8(request->text))
        return job_fail_usage(job, "--text is not UTF-8; check the terminal's encoding");
    if (settings->json && settings->table)
        return job_fail_usage(job, "--json and --table both say what to print; give one");
    if (settings->json)
        return dump_json(asset, request, text, job);
    if (settings->table)
        return report_records(asset, settings->table, text, job);
    if (invocation->shared.quiet)
        return true;
    report_summary(asset, text);
    report_bars(asset, text);
    return true;
}

const struct command dump_command = {
    .name = "dump",
    .operands = "FILE.bin...",
    .about = "Check a .bin, and show what is in it and what it costs",
    .examples = "wirebake dump ship.bin\n"
                "wirebake dump ship.bin -o sheet.png -o report.html\n"
                "wirebake dump ship.bin --table lines\n"
                "wirebake dump ship.bin --json --pose 30,-10,0 --size 16\n",
    .groups = {{options}},
    .settings_size = sizeof(struct dump_settings),
    .compile = load,
    .inspect = inspect,
};
