#include "asset/asset.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const target_names[] = {"gba", "gbc", "gbdk", nullptr};

void asset_begin(struct asset *asset, const struct asset_kind *kind, enum target target,
                 const char *source)
{
    *asset = (struct asset){.kind = kind, .target = target, .source = source};
    for (size_t i = 0; i < kind->table_count; i++)
        asset->tables[i] = (struct table){.schema = &kind->tables[i], .type = kind->tables[i].type};
}

void asset_add_note(struct asset *asset, struct arena *arena, const char *key, const char *value)
{
    const struct note note = {arena_printf(arena, "%s", key), arena_printf(arena, "%s", value)};
    LIST_PUSH(arena, &asset->notes, note);
}

void asset_add_number(struct asset *asset, struct arena *arena, const char *key, double value)
{
    // Adding zero turns -0 into 0.
    asset_add_note(asset, arena, key, arena_printf(arena, "%.12g", value + 0.0));
}

const char *asset_note(const struct asset *asset, const char *key)
{
    for (size_t i = 0; i < asset->notes.count; i++) {
        if (strcmp(asset->notes.items[i].key, key) == 0)
            return asset->notes.items[i].value;
    }
    return nullptr;
}

double asset_number(const struct asset *asset, const char *key)
{
    const char *text = asset_note(asset, key);
    const double value = text ? strtod(text, nullptr) : 0;
    return isfinite(value) ? value : 0;
}

size_t table_bytes(const struct table *table)
{
    return (size_t)table->count * table->type->size;
}

struct table_order asset_table_order(const struct asset *asset)
{
    struct table_order order = {0};
    for (size_t i = 0; i < asset->kind->table_count; i++) {
        const struct table *table = &asset->tables[i];
        if (table->count == 0)
            continue;
        size_t place = order.count++;
        for (; place > 0 && order.tables[place - 1]->offset > table->offset; place--)
            order.tables[place] = order.tables[place - 1];
        order.tables[place] = table;
    }
    return order;
}

struct extent asset_extent(const struct asset *asset)
{
    struct extent extent = {.start = SIZE_MAX, .alignment = 1};
    for (size_t i = 0; i < asset->kind->table_count; i++) {
        const struct table *table = &asset->tables[i];
        if (table->count == 0)
            continue;
        if (table->offset < extent.start)
            extent.start = table->offset;
        if (table->offset + table_bytes(table) > extent.end)
            extent.end = table->offset + table_bytes(table);
        if (table->alignment > extent.alignment)
            extent.alignment = table->alignment;
        extent.spans_banks |= table->spans_banks;
    }
    return extent;
}

size_t asset_rom_bytes(const struct asset *asset)
{
    const struct extent extent = asset_extent(asset);
    return extent.end - extent.start;
}

unsigned asset_bank_count(const struct asset *asset)
{
    if (asset->target == TARGET_GBA)
        return 0;
    return (unsigned)((asset_extent(asset).end + WB_BANK_SIZE - 1) / WB_BANK_SIZE);
}
