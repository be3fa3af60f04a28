#include "emit/source.h"

#include <ctype.h>
#include <string.h>

#include "asset/place.h"
#include "base/text.h"

const char *emit_name(struct arena *arena, const char *text)
{
    struct buffer name = {.arena = arena};
    // "wb" would give the asset the name of its own type.
    if (!isalpha((uint8_t)*text) || strcmp(text, "wb") == 0)
        buffer_add_text(&name, "asset_");
    for (const uint8_t *byte = (const uint8_t *)text; *byte; byte++) {
        if (*byte >= 0x80)
            buffer_printf(&name, "%02x", *byte);
        else
            buffer_add(&name, isalnum(*byte) ? (const char *)byte : "_", 1);
    }
    return buffer_text(&name);
}

const char *asset_symbol(const struct source *source)
{
    return arena_printf(source->out->arena, "%s_%s", source->name, source->asset->kind->name);
}

const char *table_symbol(const struct source *source, const struct table *table)
{
    const bool is_info = table == &source->asset->tables[0];
    return arena_printf(source->out->arena, "%s_%s", is_info ? asset_symbol(source) : source->name,
                        table->schema->name);
}

static void add_comment_line(const struct source *source, const char *text, size_t length)
{
    while (length && text[length - 1] == ' ')
        length--;
    buffer_printf(source->out, "%s%s", source->comment, length ? " " : "");
    for (size_t i = 0; i < length; i++) {
        buffer_add(source->out, text + i, 1);
        // Parts block-comment marks and trigraphs, which a preprocessor would act on.
        if (i + 1 < length && (!strncmp(text + i, "/*", 2) || !strncmp(text + i, "*/", 2) ||
                               !strncmp(text + i, "??", 2)))
            buffer_add_text(source->out, " ");
    }
    // A backslash at the end would pull the next line into the comment.
    buffer_add_text(source->out, length && text[length - 1] == '\\' ? ".\n" : "\n");
}

// Up to the last space that fits, or failing that the last whole character.
static size_t wrapped_length(const char *text)
{
    const size_t room = SOURCE_COLUMNS - 4;
    if (strnlen(text, room + 1) <= room)
        return strlen(text);
    size_t length = room;
    while (length && text[length] != ' ')
        length--;
    if (length)
        return length;
    for (length = room; (text[length] & 0xc0) == 0x80;)
        length--;
    return length;
}

void add_comment(const struct source *source, const char *text)
{
    struct arena scratch = {0};
    do {
        const size_t length = strcspn(text, "\n");
        const char *rest =
            text_printable(&scratch, arena_printf(&scratch, "%.*s", (int)length, text));
        do {
            const size_t part = wrapped_length(rest);
            add_comment_line(source, rest, part);
            rest += part + strspn(rest + part, " ");
        } while (*rest);
        text += length + (text[length] == '\n');
        arena_free(&scratch);
    } while (*text);
}

void add_banner(const struct source *source)
{
    const struct asset *asset = source->asset;
    struct arena *arena = source->out->arena;
    add_comment(source, arena_printf(arena, EMIT_BANNER " %s for --target %s; do not edit.",
                                     asset->kind->name, target_names[asset->target]));
    add_comment(source, arena_printf(arena, "%zu bytes of ROM. See wirebake-%s(5).",
                                     asset_rom_bytes(asset), asset->kind->name));
    if (asset->notes.count)
        add_comment(source, "");
    for (size_t i = 0; i < asset->notes.count; i++) {
        const struct note *note = &asset->notes.items[i];
        add_comment(source, arena_printf(arena, "%s: %s", note->key, note->value));
    }
    buffer_add_text(source->out, "\n");
}

struct constant_style {
    const struct source *source;
    const char *before, *between;
};

static void add_constant(const struct constant_style *style, const char *owner, const char *name,
                         int64_t value)
{
    struct buffer *out = style->source->out;
    buffer_printf(out, value < 0 ? "%s%s%s(%lld)\n" : "%s%s%s%lld\n", style->before,
                  text_upper_case(out->arena, arena_printf(out->arena, "%s_%s", owner, name)),
                  style->between, (long long)value);
}

void add_constants(const struct source *source, const char *before, const char *between)
{
    const struct asset *asset = source->asset;
    const struct constant_style style = {source, before, between};
    const char *symbol = asset_symbol(source);
    const uint8_t *value = asset->tables[0].data;
    const struct record_type *info = asset->tables[0].type;
    for (const struct record_field *field = info->fields; field < info->fields + info->field_count;
         field++) {
        if (field->length == 0)
            add_constant(&style, symbol, field->name, integer_read(field->type, value));
        value += field_bytes(field);
    }
    for (size_t i = 1; i < asset->kind->table_count; i++)
        add_constant(&style, table_symbol(source, &asset->tables[i]), "count",
                     asset->tables[i].count);
    if (asset_next_bank(asset)) {
        add_constant(&style, symbol, "first_bank", asset->bank);
        add_constant(&style, symbol, "next_bank", asset_next_bank(asset));
        for (const struct table *table = asset->tables;
             table < asset->tables + asset->kind->table_count; table++) {
            if (table->spans_banks)
                add_constant(&style, table_symbol(source, table), "bank",
                             asset->bank + table->offset / WB_BANK_SIZE);
        }
    }
    buffer_add_text(source->out, "\n");
}

#define LONGEST_NUMERAL (sizeof "255," - 1)
#define TEN(tens)                                                                       \
    #tens "0,", #tens "1,", #tens "2,", #tens "3,", #tens "4,", #tens "5,", #tens "6,", \
        #tens "7,", #tens "8,", #tens "9,"

// An atlas has millions of these, so each is one copy from a table.
void add_byte_row(struct buffer *out, const uint8_t *bytes, size_t count)
{
    static const char numerals[][LONGEST_NUMERAL + 1] = {
        TEN(),   TEN(1),  TEN(2),  TEN(3),  TEN(4),  TEN(5),  TEN(6),  TEN(7),  TEN(8),
        TEN(9),  TEN(10), TEN(11), TEN(12), TEN(13), TEN(14), TEN(15), TEN(16), TEN(17),
        TEN(18), TEN(19), TEN(20), TEN(21), TEN(22), TEN(23), TEN(24), TEN(25)};
    char row[LONGEST_NUMERAL * BYTES_A_ROW], *end = row;
    for (size_t i = 0; i < count; i++) {
        memcpy(end, numerals[bytes[i]], LONGEST_NUMERAL);
        end += 2 + (bytes[i] >= 10) + (bytes[i] >= 100);
    }
    buffer_add(out, row, (size_t)(end - row) - 1);
}

// Several times as fast as printf, which a large table feels.
void add_integer(struct buffer *out, int64_t value)
{
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t rest = (uint64_t)(value < 0 ? -value : value);
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        *--first = '-';
    buffer_add(out, first, (size_t)(digits + sizeof digits - first));
}

uint32_t records_in_bank(const struct asset *asset, const struct table *table, uint32_t first)
{
    const size_t offset = table->offset + (size_t)first * table->type->size;
    const size_t room = (WB_BANK_SIZE - offset % WB_BANK_SIZE) / table->type->size;
    const uint32_t rest = table->count - first;
    return asset->target != TARGET_GBA && table->spans_banks && room < rest ? (uint32_t)room : rest;
}
