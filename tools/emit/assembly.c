// Assembly for GNU as, sdasgb and RGBDS. Tables are plain bytes, which all three lay out alike.
#include "emit/assembly.h"

#include "asset/place.h"
#include "base/text.h"

static void add_bytes(const struct source *source, const char *directive, const struct table *table,
                      uint32_t first, uint32_t count)
{
    const size_t size = (size_t)count * table->type->size;
    const uint8_t *bytes = table->data + (size_t)first * table->type->size;
    for (size_t i = 0; i < size; i += BYTES_A_ROW) {
        buffer_add_text(source->out, directive);
        add_byte_row(source->out, bytes + i, size - i < BYTES_A_ROW ? size - i : BYTES_A_ROW);
        buffer_add_text(source->out, "\n");
    }
}

static const char *pointer_to(const struct source *source, const char *prefix, size_t index)
{
    const struct table *table = &source->asset->tables[index];
    return table->count
               ? arena_printf(source->out->arena, "%s%s", prefix, table_symbol(source, table))
               : "0";
}

// A section each, so that the linker can drop what a game does not use.
static void begin_gnu_object(const struct source *source, const char *symbol, unsigned alignment,
                             size_t size)
{
    buffer_printf(source->out, "    .section .rodata.%s, \"a\"\n    .balign %u\n    .global %s\n",
                  symbol, alignment, symbol);
    buffer_printf(source->out, "    .type %s, %%object\n    .size %s, %zu\n%s:\n", symbol, symbol,
                  size, symbol);
}

static void emit_gnu(const struct source *source)
{
    const struct asset *asset = source->asset;
    const size_t count = asset->kind->table_count;
    add_banner(source);
    for (const struct table *table = asset->tables; table < asset->tables + count; table++) {
        if (table->count == 0)
            continue;
        add_comment(source, table->schema->about);
        begin_gnu_object(source, table_symbol(source, table), table->alignment, table_bytes(table));
        add_bytes(source, "    .byte ", table, 0, table->count);
        buffer_add_text(source->out, "\n");
    }
    begin_gnu_object(source, asset_symbol(source), 4, (2 * count + 1) * 4);
    for (size_t i = 0; i < count; i++)
        buffer_printf(source->out, "    .4byte %s\n", pointer_to(source, "", i));
    for (size_t i = 0; i < count; i++)
        buffer_printf(source->out, "    .4byte %u\n", asset->tables[i].count);
    buffer_add_text(source->out, "    .4byte 0\n");
}

// How a Game Boy assembler starts a run of bytes at an offset in the asset's image.
typedef void begin_run(const struct source *source, size_t offset, bool is_first);

static void add_banked_tables(const struct source *source, const char *prefix,
                              const char *directive, begin_run *begin)
{
    const struct table_order order = asset_table_order(source->asset);
    for (size_t i = 0; i < order.count; i++) {
        const struct table *table = order.tables[i];
        add_comment(source, table->schema->about);
        for (uint32_t first = 0; first < table->count;) {
            begin(source, table->offset + (size_t)first * table->type->size, i == 0 && first == 0);
            if (first == 0)
                buffer_printf(source->out, "%s%s::\n", prefix, table_symbol(source, table));
            const uint32_t count = records_in_bank(source->asset, table, first);
            add_bytes(source, directive, table, first, count);
            first += count;
        }
        buffer_add_text(source->out, "\n");
    }
}

static void begin_sdas_run(const struct source *source, size_t offset, bool is_first)
{
    const struct asset *asset = source->asset;
    if (is_first && asset->address)
        buffer_printf(source->out, "    .area _%s_in_rom_ (ABS)\n", asset_symbol(source));
    else if (is_first)
        buffer_printf(source->out, asset->bank ? "    .area _CODE_%u\n" : "    .area _CODE\n",
                      asset->bank);
    if (asset->address)
        buffer_printf(source->out, "    .org 0x%x\n", asset_banked_address(asset, offset));
}

// A symbol for each bank, with a value of the asset's own, so that the linker refuses two assets
// in one place instead of overlapping them.
static void add_claims(const struct source *source)
{
    const struct asset *asset = source->asset;
    const bool at_start = asset->address == WB_BANK_START + asset_extent(asset).start;
    const char *place = at_start ? "" : arena_printf(source->out->arena, "_at_%x", asset->address);
    const unsigned value = ((const wb_bin_header *)asset->image.data)->checksum % UINT16_MAX + 1;
    for (unsigned i = 0; i < asset_bank_count(asset); i++)
        buffer_printf(source->out, "two_assets_in_bank_%u%s_need_the_bank_or_after_option == %u\n",
                      asset->bank + i, place, value);
}

// GBDK's autobanking sees only areas of these names, and keeps out of a bank that one fills.
static void add_bank_reservations(const struct source *source)
{
    for (int32_t bank = source->asset->bank; bank < asset_next_bank(source->asset); bank++)
        buffer_printf(source->out, "    .area _CODE_%d\n    .ds %u\n", bank, WB_BANK_SIZE);
}

void add_sdas_definitions(const struct source *source)
{
    const struct asset *asset = source->asset;
    struct buffer *out = source->out;
    add_banked_tables(source, "_", "    .db ", begin_sdas_run);
    if (asset->address)
        add_claims(source);
    if (asset->address && asset->target == TARGET_GBDK)
        add_bank_reservations(source);
    buffer_printf(out, "    .area _CODE\n_%s::\n", asset_symbol(source));
    for (size_t i = 0; i < asset->kind->table_count; i++)
        buffer_printf(out, "    .dw %s\n", pointer_to(source, "_", i));
    for (size_t i = 0; i < asset->kind->table_count; i++)
        buffer_printf(out, "    .dw %u, %u\n", asset->tables[i].count & UINT16_MAX,
                      asset->tables[i].count >> 16);
    buffer_printf(out, "    .db %u\n", asset->bank);
}

static void emit_sdas(const struct source *source)
{
    add_banner(source);
    buffer_printf(source->out, "    .module %s\n\n", asset_symbol(source));
    if (source->asset->target == TARGET_GBDK)
        buffer_printf(source->out, "___bank_%s == %u ; For BANK().\n\n", asset_symbol(source),
                      source->asset->bank);
    add_sdas_definitions(source);
}

void emit_assembly(const struct asset *asset, const char *name, struct buffer *out)
{
    if (asset->target == TARGET_GBA)
        emit_gnu(&(struct source){asset, name, out, "//"});
    else
        emit_sdas(&(struct source){asset, name, out, ";"});
}

static void begin_rgbds_run(const struct source *source, size_t offset, bool is_first)
{
    const struct asset *asset = source->asset;
    if (!asset->address) {
        if (is_first)
            buffer_printf(source->out, "SECTION \"%s\", ROMX\n", asset_symbol(source));
        return;
    }
    const uint32_t place = asset_banked_address(asset, offset);
    buffer_printf(source->out, "SECTION \"%s %zu\", ", asset_symbol(source), offset);
    buffer_printf(source->out, asset->bank ? "ROMX[$%04x], BANK[%u]\n" : "ROM0[$%04x]\n",
                  place & UINT16_MAX, place >> 16);
}

static void add_field_offsets(const struct source *source, const struct table *table)
{
    struct buffer *out = source->out;
    const char *owner = text_upper_case(out->arena, table_symbol(source, table));
    const struct record_type *type = table->type;
    size_t offset = 0;
    for (const struct record_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        buffer_printf(out, "DEF %s_AT_%s EQU %zu ; %s\n", owner,
                      text_upper_case(out->arena, field->name), offset, field->about);
        offset += field_bytes(field);
    }
    buffer_printf(out, "DEF %s_STRIDE EQU %u\n\n", owner, type->size);
}

void emit_rgbds(const struct asset *asset, const char *name, struct buffer *out)
{
    const struct source source = {asset, name, out, ";"};
    add_banner(&source);
    add_constants(&source, "DEF ", " EQU ");
    for (size_t i = 1; i < asset->kind->table_count; i++) {
        if (asset->tables[i].count && asset->tables[i].type->field_count)
            add_field_offsets(&source, &asset->tables[i]);
    }
    // So that INCLUDE leaves the including file in its own section.
    buffer_add_text(out, "PUSHS\n");
    add_banked_tables(&source, "", "    db ", begin_rgbds_run);
    buffer_add_text(out, "POPS\n");
}
