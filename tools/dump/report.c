#include "dump/report.h"

#include <string.h>

#include "base/text.h"

#define BAR "########################################"
#define COLUMN_WIDTH 6

static struct shares share_by_table(const struct asset *asset, struct arena *arena)
{
    struct shares shares = {.title = "Bytes by table"};
    const struct table_order order = asset_table_order(asset);
    size_t padding = asset_rom_bytes(asset);
    for (size_t i = 0; i < order.count; i++) {
        const struct table *table = order.tables[i];
        const char *label = arena_printf(arena, "%s (%u x %u)", table->schema->name, table->count,
                                         table->type->size);
        LIST_PUSH(arena, &shares.parts, (struct share){label, table_bytes(table)});
        padding -= table_bytes(table);
    }
    if (padding)
        LIST_PUSH(arena, &shares.parts, (struct share){"padding", padding});
    return shares;
}

static struct shares share_by_bank(const struct asset *asset, struct arena *arena)
{
    struct shares shares = {.title = "Bytes by bank"};
    const struct extent extent = asset_extent(asset);
    for (size_t i = 0; asset->bank && i < asset_bank_count(asset); i++) {
        const size_t start = i ? i * WB_BANK_SIZE : extent.start, limit = (i + 1) * WB_BANK_SIZE;
        LIST_PUSH(arena, &shares.parts,
                  (struct share){arena_printf(arena, "bank %zu", asset->bank + i),
                                 (extent.end < limit ? extent.end : limit) - start});
    }
    return shares;
}

struct breakdowns report_breakdowns(const struct asset *asset, struct arena *arena)
{
    struct breakdowns breakdowns = {
        {share_by_table(asset, arena), {0}, share_by_bank(asset, arena)}};
    if (dump_kind_of(asset)->share_out)
        dump_kind_of(asset)->share_out(asset, arena, &breakdowns.of[1]);
    return breakdowns;
}

size_t largest_share(const struct shares *shares)
{
    size_t largest = 1;
    for (size_t i = 0; i < shares->parts.count; i++)
        largest = shares->parts.items[i].bytes > largest ? shares->parts.items[i].bytes : largest;
    return largest;
}

static int wider(int width, const char *text)
{
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

void report_summary(const struct asset *asset, struct buffer *out)
{
    const struct summary summary = dump_summarize(asset, out->arena);
    buffer_printf(out, "%s: %s for %s\n", text_printable(out->arena, asset->source),
                  asset->kind->name, target_names[asset->target]);
    int width = 0;
    for (size_t i = 0; i < summary.facts.count; i++)
        width = wider(width, summary.facts.items[i].label);
    for (size_t i = 0; i < summary.facts.count; i++)
        buffer_printf(out, "  %-*s  %s\n", width, summary.facts.items[i].label,
                      text_printable(out->arena, summary.facts.items[i].value));
}

static void add_bars(const struct shares *shares, size_t total, struct buffer *out)
{
    const size_t largest = largest_share(shares);
    int width = 0;
    for (size_t i = 0; i < shares->parts.count; i++)
        width = wider(width, shares->parts.items[i].label);
    buffer_printf(out, "\n%s\n", shares->title);
    for (size_t i = 0; i < shares->parts.count; i++) {
        const struct share *share = &shares->parts.items[i];
        const size_t length = (share->bytes * strlen(BAR) + largest - 1) / largest;
        buffer_printf(out, "  %-*s %8zu %5.1f%%  %.*s\n", width, share->label, share->bytes,
                      100.0 * (double)share->bytes / (double)total, (int)length, BAR);
    }
}

void report_bars(const struct asset *asset, struct buffer *out)
{
    const struct breakdowns breakdowns = report_breakdowns(asset, out->arena);
    for (size_t i = 0; i < BREAKDOWN_COUNT; i++) {
        if (breakdowns.of[i].parts.count)
            add_bars(&breakdowns.of[i], asset_rom_bytes(asset), out);
    }
}

// With no record, the field's headings.
static void add_columns(const struct record_field *field, const uint8_t *record, struct buffer *out)
{
    const int width = wider(field->type->size == 4 ? 2 * COLUMN_WIDTH : COLUMN_WIDTH, field->name) +
                      (field->length ? 3 : 0);
    for (size_t i = 0; i * field->type->size < field_bytes(field); i++) {
        if (record)
            buffer_printf(out, " %*lld", width,
                          (long long)integer_read(field->type, record + i * field->type->size));
        else
            buffer_printf(out, " %*s", width,
                          field->length ? arena_printf(out->arena, "%s[%zu]", field->name, i)
                                        : field->name);
    }
}

static void add_row(const struct record_type *type, const uint8_t *record, struct buffer *out)
{
    if (type->field_count == 0)
        add_columns(&(struct record_field){.type = type, .name = "value"}, record, out);
    for (size_t i = 0, offset = 0; i < type->field_count; offset += field_bytes(&type->fields[i++]))
        add_columns(&type->fields[i], record ? record + offset : nullptr, out);
    buffer_add_text(out, "\n");
}

bool report_records(const struct asset *asset, const char *table_name, struct buffer *out,
                    struct job *job)
{
    struct buffer names = {.arena = &job->arena};
    for (const struct table *table = asset->tables;
         table < asset->tables + asset->kind->table_count; table++) {
        buffer_printf(&names, "%s%s", names.size ? ", " : "", table->schema->name);
        if (strcmp(table->schema->name, table_name) != 0)
            continue;
        buffer_printf(out, "%*s", COLUMN_WIDTH, "index");
        add_row(table->type, nullptr, out);
        for (size_t i = 0; i < table->count; i++) {
            buffer_printf(out, "%*zu", COLUMN_WIDTH, i);
            add_row(table->type, table->data + i * table->type->size, out);
        }
        return true;
    }
    return job_fail_usage(job, "this %s has no table '%s'; choose from %s", asset->kind->name,
                          table_name, buffer_text(&names));
}
