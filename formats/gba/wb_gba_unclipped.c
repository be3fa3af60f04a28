// Drawing a model whose vertices are all on the page.
#include "wb_gba_drawing.h"

// A spot's x and y, in the halves of a word.
WB_INLINE uint32_t spread(uint32_t spot)
{
    return (spot & 0xFF) | (spot & 0xFF00) << 8;
}

// The spot that is some sixteenths of the way from one to another.
WB_INLINE uint32_t spot_along(uint32_t from, uint32_t to, uint32_t parts)
{
    const uint32_t start = spread(from), halves = WB_SPAN_PARTS / 2 * 0x10001U;
    const uint32_t place =
        wb_accumulate(start * WB_SPAN_PARTS + halves, spread(to) - start, (int32_t)parts);
    return wb_pack_spot(place >> 4 & 0xFF, place >> 20);
}

// Makes strokes of the next batch of spans, with new spots at their ends, and returns the end of
// them. It is wb_select_span() with the selection's place kept in registers.
static WB_FAST uint32_t *cut_strokes(uint32_t *cuts, const uint32_t *strokes,
                                     wb_selection *selection)
{
    const uint16_t *span = selection->span;
    const uint16_t *const end =
        selection->spans_end - span > WB_SPAN_BATCH ? span + WB_SPAN_BATCH : selection->spans_end;
    uint32_t line = selection->span_line,
             slots = WB_STROKE(WB_COARSE_LIMIT, WB_COARSE_LIMIT + 1, 0U);
    do {
        const uint32_t packed = *span++;
        line += WB_SPAN_SKIP(packed);
        if (WB_RARELY(line >= selection->block_end)) {
            span = selection->spans_end;
            break;
        }
        if (WB_RARELY(!wb_span_is_visible(selection, line, packed)))
            continue;
        const uint32_t stroke = strokes[line];
        *cuts++ = slots | (stroke & WB_STROKE_COLOR);
        const uint32_t from = wb_word_at(wb_projected, WB_STROKE_FROM(stroke));
        const uint32_t to = wb_word_at(wb_projected, WB_STROKE_TO(stroke));
        const uint32_t slot = WB_STROKE_TO(slots) / sizeof *wb_projected;
        uint32_t *const spots = wb_projected + slot - 1;
        slots += WB_STROKE(2, 2, 0U);
        spots[0] = from, spots[1] = to;
        if (WB_SPAN_FIRST(packed) > 0)
            spots[0] = spot_along(from, to, WB_SPAN_FIRST(packed));
        if (WB_SPAN_LAST(packed) < WB_SPAN_PARTS - 1)
            spots[1] = spot_along(from, to, WB_SPAN_LAST(packed) + 1);
    } while (span != end);
    selection->span = span;
    selection->span_line = line;
    return cuts;
}

WB_FAST void wb_draw_unclipped(wb_drawing *drawing)
{
    wb_selection *const selection = &drawing->selection;
    const uint32_t *const strokes = drawing->model->strokes;
    wb_select_block(selection, 0);
    wb_batch batches[WB_BLOCK_GROUPS + 2], *last = batches;
    const struct wb_group_choice *group = selection->groups;
    for (uint32_t first = 0; first < drawing->line_count; first += WB_GROUP_SIZE)
        *last++ = (wb_batch){strokes + first, group++->whole};
    last[0].strokes = last[1].strokes = NULL;
    const wb_batch *batch = batches;
    do {
        uint32_t cuts[WB_SPAN_BATCH];
        if (selection->span != selection->spans_end)
            *last = (wb_batch){cuts, (1U << (cut_strokes(cuts, strokes, selection) - cuts)) - 1};
        wb_draw_strokes(drawing->page + (drawing->left >> 1), batch, drawing->paint, NULL);
        batch = last;
    } while (selection->span != selection->spans_end);
}
