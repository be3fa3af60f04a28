// From a compiler's tables to the image of a .bin: header, directory, tables, notes.
#include "asset/asset.h"

#include <string.h>
#include <zlib.h>

#define GBA_ALIGNMENT 4 // So that any table can be copied, or read, by words.

static void take_counts(struct asset *asset, const void *tables)
{
    const size_t count = asset->kind->table_count;
    const uint8_t *pointers = tables, *counts = pointers + count * sizeof(void *);
    for (size_t i = 0; i < count; i++) {
        struct table *table = &asset->tables[i];
        memcpy(&table->data, pointers + i * sizeof(void *), sizeof table->data);
        memcpy(&table->count, counts + i * sizeof(uint32_t), sizeof table->count);
        // The GBC needs no alignment, but the host reads the same bytes.
        const uint16_t least = asset->target == TARGET_GBA ? GBA_ALIGNMENT : table->type->alignment;
        if (table->alignment < least)
            table->alignment = least;
        if (table->spans_banks && table->alignment < table->type->size)
            table->alignment = table->type->size;
        table->offset = 0;
    }
}

static size_t place_table(struct table *table, size_t offset)
{
    if (table->count == 0)
        return offset;
    offset = (offset + table->alignment - 1) / table->alignment * table->alignment;
    table->offset = (uint32_t)offset;
    return offset + table_bytes(table);
}

static size_t note_bytes(const struct asset *asset)
{
    size_t size = 0;
    for (size_t i = 0; i < asset->notes.count; i++)
        size += strlen(asset->notes.items[i].key) + strlen(asset->notes.items[i].value) + 2;
    return size;
}

size_t asset_lay_out(struct asset *asset, const void *tables)
{
    const size_t count = asset->kind->table_count;
    take_counts(asset, tables);
    size_t offset = sizeof(wb_bin_header) + count * sizeof(wb_bin_table);
    // Falling alignment leaves the least padding.
    for (unsigned alignment = ASSET_MAX_ALIGNMENT; alignment; alignment /= 2) {
        for (size_t i = 0; i < count; i++) {
            if (!asset->tables[i].spans_banks && asset->tables[i].alignment == alignment)
                offset = place_table(&asset->tables[i], offset);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (asset->tables[i].spans_banks)
            offset = place_table(&asset->tables[i], offset);
    }
    return offset + note_bytes(asset);
}

static void write_tables(const struct asset *asset, uint8_t *image)
{
    wb_bin_table *directory = (wb_bin_table *)(image + sizeof(wb_bin_header));
    for (size_t i = 0; i < asset->kind->table_count; i++) {
        const struct table *table = &asset->tables[i];
        directory[i] = (wb_bin_table){
            .offset = table->offset,
            .count = table->count,
            .record_size = table->type->size,
            .flags = (uint8_t)((table->type->is_signed ? WB_TABLE_SIGNED : 0) |
                               (table->spans_banks ? WB_TABLE_SPANS_BANKS : 0)),
            .alignment = table->alignment,
        };
        if (table->count)
            memcpy(image + table->offset, table->data, table_bytes(table));
    }
}

static void write_notes(const struct asset *asset, char *place)
{
    for (size_t i = 0; i < asset->notes.count; i++) {
        place = stpcpy(place, asset->notes.items[i].key) + 1;
        place = stpcpy(place, asset->notes.items[i].value) + 1;
    }
}

uint32_t asset_checksum(struct bytes image)
{
    const size_t start = offsetof(wb_bin_header, size);
    return (uint32_t)crc32_z(0, image.data + start, image.size - start);
}

void asset_seal(struct asset *asset)
{
    wb_bin_header *header = (wb_bin_header *)asset->image.data;
    header->bank = asset->bank;
    header->address = asset->address;
    header->checksum = asset_checksum(asset->image);
}

bool asset_pack(struct asset *asset, const void *tables, struct job *job)
{
    const size_t size = asset_lay_out(asset, tables);
    const size_t limit =
        asset->target == TARGET_GBA ? ASSET_GBA_LIMIT : (ASSET_BANK_LIMIT - 1) * WB_BANK_SIZE;
    if (size > limit)
        return job_fail(job, asset->source, 0,
                        "the %s needs %zu KiB, but the largest cartridge has room for %zu KiB",
                        asset->kind->name, size >> 10, limit >> 10);

    uint8_t *image = arena_alloc(&job->arena, size, 1);
    wb_bin_header *header = (wb_bin_header *)image;
    *header = (wb_bin_header){
        .size = (uint32_t)size,
        .notes = (uint32_t)(size - note_bytes(asset)),
        .version = WB_FORMAT_VERSION,
        .kind = (uint8_t)asset->kind->id,
        .target = (uint8_t)asset->target,
        .table_count = (uint8_t)asset->kind->table_count,
    };
    memcpy(header->magic, WB_MAGIC, sizeof header->magic);
    write_tables(asset, image);
    write_notes(asset, (char *)image + header->notes);
    return asset_open(asset, asset->source, (struct bytes){image, size}, job);
}
