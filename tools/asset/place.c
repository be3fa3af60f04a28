#include "asset/place.h"

#define HOME_START 0x150   // After the cartridge header.
#define LINKER_ALIGNMENT 4 // Up to this is for the host's sake; the GBC can do without.

static bool check_address(const struct asset *asset, int32_t bank, int32_t address, struct job *job)
{
    const struct extent extent = asset_extent(asset);
    const size_t low = bank ? WB_BANK_START : HOME_START;
    const size_t high = bank ? WB_BANK_START + WB_BANK_SIZE : WB_BANK_START;
    if (extent.spans_banks)
        return job_fail_usage(job, "this %s fills its banks from the start; leave out --address",
                              asset->kind->name);
    if ((size_t)address < low || (size_t)address + asset_rom_bytes(asset) > high)
        return job_fail(job, asset->source, 0,
                        "%zu bytes at 0x%04x do not lie in bank %d, which runs from 0x%04zx to "
                        "0x%04zx; change --address or --bank",
                        asset_rom_bytes(asset), address, bank, low, high - 1);
    if (extent.alignment > LINKER_ALIGNMENT && address % extent.alignment != 0)
        return job_fail_usage(job, "--address must be a multiple of %u for this %s",
                              extent.alignment, asset->kind->name);
    return true;
}

static bool check_banks(const struct asset *asset, int32_t bank, struct job *job)
{
    // GBDK takes bank 255 to mean "any bank".
    const int32_t last = asset->target == TARGET_GBDK ? GBDK_AUTOBANK - 1 : ASSET_BANK_LIMIT - 1;
    const int32_t count = (int32_t)asset_bank_count(asset);
    if (bank == GBDK_AUTOBANK && bank > last)
        return job_fail(job, asset->source, 0,
                        "autobanking gives neither the alignment nor the consecutive banks that "
                        "this %s needs; give --bank a number below 255",
                        asset->kind->name);
    if (bank + count - 1 > last)
        return job_fail(job, asset->source, 0,
                        "the %s takes banks %d to %d, but the largest cartridge ends at bank %d; "
                        "start at a lower --bank, or make it smaller",
                        asset->kind->name, bank, bank + count - 1, last);
    return true;
}

static bool fix_place(struct asset *asset, int32_t bank, int32_t address, struct job *job)
{
    const struct extent extent = asset_extent(asset);
    if (bank == 0 && address == PLACE_UNSET)
        return job_fail_usage(job, "this %s needs a bank of its own; give --bank 1 or above%s",
                              asset->kind->name, extent.spans_banks ? "" : ", or an --address");
    if ((address != PLACE_UNSET && !check_address(asset, bank, address, job)) ||
        !check_banks(asset, bank, job))
        return false;
    asset->address =
        (uint16_t)(address != PLACE_UNSET ? (size_t)address : WB_BANK_START + extent.start);
    return true;
}

bool asset_place(struct asset *asset, int32_t bank, int32_t address, int32_t free_bank,
                 struct job *job)
{
    if (asset->target == TARGET_GBA) {
        asset_seal(asset);
        return true;
    }
    const struct extent extent = asset_extent(asset);
    // sdcc cannot align, and its `#pragma bank` is no use to a header; GBDK's assets are .c files.
    const bool fixed = extent.spans_banks || extent.alignment > LINKER_ALIGNMENT ||
                       address != PLACE_UNSET || (bank > 0 && asset->target == TARGET_GBC);
    if (bank == PLACE_UNSET)
        bank =
            !fixed || (address != PLACE_UNSET && address < (int32_t)WB_BANK_START) ? 0 : free_bank;
    if (fixed && !fix_place(asset, bank, address, job))
        return false;
    asset->bank = (uint16_t)bank;
    asset_seal(asset);
    return true;
}

int32_t asset_next_bank(const struct asset *asset)
{
    const bool autobanked = asset->target == TARGET_GBDK && asset->bank == GBDK_AUTOBANK;
    return asset->bank == 0 || autobanked ? 0 : asset->bank + (int32_t)asset_bank_count(asset);
}

uint32_t asset_banked_address(const struct asset *asset, size_t offset)
{
    const size_t first = asset->address % WB_BANK_SIZE;
    const size_t place = first + offset - asset_extent(asset).start;
    return (uint32_t)((asset->bank + place / WB_BANK_SIZE) << 16 |
                      (asset->address - first + place % WB_BANK_SIZE));
}
