#include "asset/kinds.h"

const struct asset_kind *asset_kind_of(unsigned id)
{
    static const struct asset_kind *const kinds[] = {
        [WB_KIND_MODEL] = &model_kind,
        [WB_KIND_ATLAS] = &atlas_kind,
        [WB_KIND_FONT] = &font_kind,
        [WB_KIND_LUT] = &lut_kind,
    };
    return id < COUNT_OF(kinds) ? kinds[id] : nullptr;
}
