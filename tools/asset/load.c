// From the bytes of a .bin to an asset that is safe to read.
#include "asset/asset.h"

#include <string.h>

#include "asset/kinds.h"
#include "base/file.h"

#define fail_damaged(job, path, cause) \
    job_fail((job), (path), 0, "the file is damaged (%s); make it again", (cause))

static bool check_header(const char *path, struct bytes image, struct job *job)
{
    const wb_bin_header *header = (const wb_bin_header *)image.data;
    const size_t magic_size = sizeof header->magic;
    if (image.size < magic_size || memcmp(image.data, WB_MAGIC, magic_size) != 0)
        return job_fail(job, path, 0, "not a wirebake asset; make one with -o NAME.bin");
    if (image.size < sizeof *header || image.size < header->size)
        return fail_damaged(job, path, "it is cut short");
    if (image.size > header->size)
        return fail_damaged(job, path, "it is longer than its header says");
    if (header->checksum != asset_checksum(image))
        return fail_damaged(job, path, "its checksum is wrong");
    if (header->version != WB_FORMAT_VERSION)
        return job_fail(job, path, 0,
                        "the file has format version %u, and this wirebake reads %u; "
                        "use the wirebake that made it",
                        header->version, WB_FORMAT_VERSION);
    const struct asset_kind *kind = asset_kind_of(header->kind);
    if (!kind || header->target > TARGET_GBDK || header->table_count != kind->table_count ||
        header->bank >= ASSET_BANK_LIMIT || header->address >= WB_BANK_START + WB_BANK_SIZE ||
        header->notes > image.size ||
        header->notes < sizeof *header + kind->table_count * sizeof(wb_bin_table))
        return fail_damaged(job, path, "its header makes no sense");
    return true;
}

static bool is_power_of_two(unsigned value)
{
    return value && !(value & (value - 1));
}

static bool load_table(struct table *table, const wb_bin_table *entry, const uint8_t *image)
{
    if (entry->count == 0)
        return true;
    if (table->type == &record_void)
        table->type = integer_type(entry->record_size, entry->flags & WB_TABLE_SIGNED);
    if (!table->type || table->type->size != entry->record_size)
        return false;
    table->count = entry->count;
    table->offset = entry->offset;
    table->alignment = entry->alignment;
    table->spans_banks = entry->flags & WB_TABLE_SPANS_BANKS;
    if (!is_power_of_two(table->alignment) || table->alignment > ASSET_MAX_ALIGNMENT ||
        table->alignment < table->type->alignment || table->offset % table->alignment != 0 ||
        (table->spans_banks && table->alignment % table->type->size != 0) ||
        table->offset + (uint64_t)table->count * entry->record_size >
            ((const wb_bin_header *)image)->notes)
        return false;
    table->data = image + table->offset;
    return true;
}

static bool load_tables(struct asset *asset)
{
    const wb_bin_table *directory =
        (const wb_bin_table *)(asset->image.data + sizeof(wb_bin_header));
    for (size_t i = 0; i < asset->kind->table_count; i++) {
        if (!load_table(&asset->tables[i], &directory[i], asset->image.data))
            return false;
    }
    const struct table_order order = asset_table_order(asset);
    size_t end = sizeof(wb_bin_header) + asset->kind->table_count * sizeof *directory;
    for (size_t i = 0; i < order.count; i++) {
        if (order.tables[i]->offset < end)
            return false;
        end = order.tables[i]->offset + table_bytes(order.tables[i]);
    }
    return asset->tables[0].count == 1;
}

static bool load_notes(struct asset *asset, size_t offset, struct arena *arena)
{
    const char *place = (const char *)asset->image.data + offset;
    const char *end = (const char *)asset->image.data + asset->image.size;
    if (place < end && end[-1] != '\0')
        return false;
    while (place < end) {
        const char *value = place + strlen(place) + 1;
        if (value == end)
            return false;
        LIST_PUSH(arena, &asset->notes, (struct note){place, value});
        place = value + strlen(value) + 1;
    }
    return true;
}

static bool check_first_bank(const struct asset *asset, struct job *job)
{
    size_t end = 0;
    const struct table_order order = asset_table_order(asset);
    for (size_t i = 0; i < order.count; i++) {
        const struct table *table = order.tables[i];
        end = table->spans_banks ? end : table->offset + table_bytes(table);
    }
    if (asset->target != TARGET_GBA && end > WB_BANK_SIZE)
        return job_fail(job, asset->source, 0,
                        "the %s needs %zu bytes in one ROM bank, but a bank holds %u; make it "
                        "smaller, or use --target gba",
                        asset->kind->name, end, WB_BANK_SIZE);
    return true;
}

bool asset_open(struct asset *asset, const char *path, struct bytes image, struct job *job)
{
    const wb_bin_header *header = (const wb_bin_header *)image.data;
    asset_begin(asset, asset_kind_of(header->kind), (enum target)header->target, path);
    asset->image = image;
    asset->bank = header->bank;
    asset->address = header->address;
    if (!load_tables(asset))
        return fail_damaged(job, path, "its tables are out of place");
    if (!load_notes(asset, header->notes, &job->arena))
        return fail_damaged(job, path, "its notes are cut short");
    if (!check_first_bank(asset, job))
        return false;
    const char *fault = asset->kind->find_fault(asset);
    return !fault || fail_damaged(job, path, fault);
}

bool asset_load(struct asset *asset, const char *path, struct bytes image, struct job *job)
{
    return check_header(path, image, job) && asset_open(asset, path, image, job);
}

bool asset_read(struct asset *asset, const char *path, struct job *job)
{
    struct bytes image;
    return file_read(job, path, ASSET_GBA_LIMIT, &image) && asset_load(asset, path, image, job);
}
