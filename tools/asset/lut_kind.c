#include "asset/lut_kind.h"

#include "asset/kinds.h"

DEFINE_RECORD(wb_lut_info, WB_LUT_INFO_FIELDS);
DEFINE_TABLES(lut_tables, WB_LUT_TABLES);

const char *const lut_function_names[] = {"scale",  "recip", "sin", "atan", "sqrt",
                                          "square", "log",   "exp", nullptr};

wb_lut lut_open(const struct asset *asset)
{
    wb_lut lut;
    WB_OPEN(&lut, WB_KIND_LUT, asset->image.data);
    return lut;
}

static bool values_match_info(const wb_lut *lut, const struct record_type *type)
{
    const wb_lut_info *info = lut->info;
    if (lut->count.values == 0)
        return info->width == 16 && lut->count.low == info->entries &&
               lut->count.high == info->entries;
    return lut->count.values == info->entries && lut->count.low == 0 && lut->count.high == 0 &&
           type->size * 8 == info->width && type->is_signed == info->is_signed;
}

static bool sizes_exist(const wb_lut *lut)
{
    for (uint32_t i = 0; i < lut->info->entries; i++) {
        uint32_t index = (uint32_t)wb_lut_value(lut, i);
        if (index != WB_LUT_TOO_FAR && index >= lut->count.diameters)
            return false;
    }
    return lut->count.diameters > 0 && lut->count.diameters < WB_LUT_TOO_FAR;
}

static const char *find_fault(const struct asset *asset)
{
    const wb_lut lut = lut_open(asset);
    const wb_lut_info *info = lut.info;
    if (info->function >= WB_LUT_FUNCTION_COUNT || info->is_signed > 1 || info->fraction_bits > 32)
        return "its description is out of range";
    if (info->entries == 0 || info->entries > WB_LUT_MAX_ENTRIES)
        return "its number of entries is out of range";
    if (!values_match_info(&lut, asset->tables[TABLE_INDEX(wb_lut, values)].type))
        return "its values do not match their description";
    if (info->function == WB_LUT_SCALE && !sizes_exist(&lut))
        return "it refers to a size that it does not list";
    return nullptr;
}

const struct asset_kind lut_kind = {"lut", WB_KIND_LUT, lut_tables, COUNT_OF(lut_tables),
                                    find_fault};
