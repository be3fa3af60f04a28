// The table of short lines, which the compiler works out.
#include "wb_gba_strokes.h"

#define SLOPE(minor, major) (((minor) << (32 - WB_CODE_BITS)) / ((major) + !(major)))
#define LINE(heading, width, height)                                                   \
    ((width) > (height)                                                                \
         ? WB_COURSE(SLOPE(height, width), WB_RUN_CODE((heading) | WB_SHALLOW, width)) \
         : WB_COURSE(SLOPE(width, height), WB_RUN_CODE(heading, height)))

#define RIGHTWARD(width, height) [(height) * WB_PAGE_WIDTH + (width)] = LINE(0U, width, height),
#define LEFTWARD(width, height) \
    [(height) * WB_PAGE_WIDTH - (width)] = LINE(WB_LEFTWARD, width, height),

// clang-format off
#define WIDTHS(ENTRY, height) \
    ENTRY(1U, height) ENTRY(2U, height) ENTRY(3U, height) ENTRY(4U, height) ENTRY(5U, height) \
    ENTRY(6U, height) ENTRY(7U, height) ENTRY(8U, height) ENTRY(9U, height) ENTRY(10U, height) \
    ENTRY(11U, height) ENTRY(12U, height) ENTRY(13U, height) ENTRY(14U, height) ENTRY(15U, height) \
    ENTRY(16U, height) ENTRY(17U, height) ENTRY(18U, height) ENTRY(19U, height) ENTRY(20U, height) \
    ENTRY(21U, height) ENTRY(22U, height) ENTRY(23U, height) ENTRY(24U, height) ENTRY(25U, height) \
    ENTRY(26U, height) ENTRY(27U, height) ENTRY(28U, height) ENTRY(29U, height) ENTRY(30U, height) \
    ENTRY(31U, height)
#define ROW(height) WIDTHS(LEFTWARD, height) RIGHTWARD(0U, height) WIDTHS(RIGHTWARD, height)

const uint32_t wb_short_lines[WB_SHORT_LINE_COUNT] = {
    RIGHTWARD(0U, 0U) WIDTHS(RIGHTWARD, 0U)
    ROW(1U) ROW(2U) ROW(3U) ROW(4U) ROW(5U) ROW(6U) ROW(7U) ROW(8U) ROW(9U) ROW(10U) ROW(11U)
    ROW(12U) ROW(13U) ROW(14U) ROW(15U) ROW(16U) ROW(17U) ROW(18U) ROW(19U) ROW(20U) ROW(21U)
    ROW(22U) ROW(23U) ROW(24U) ROW(25U) ROW(26U) ROW(27U) ROW(28U) ROW(29U) ROW(30U) ROW(31U)
};
// clang-format on
