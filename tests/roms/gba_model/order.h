// What a test asks the easel to draw, through its global `order`.
#ifndef ROMS_GBA_MODEL_ORDER_H
#define ROMS_GBA_MODEL_ORDER_H

#include "gba/wb_gba.h"

#define EASEL_MODEL_OFFSET 0x28000 // Where in the cartridge a model's .bin goes.

enum order_kind { ORDER_DONE, ORDER_MODEL, ORDER_LINE, ORDER_LINE_3D };
#define ORDER_SCROLL 0x1000U // In a style: the easel then moves the page down a row.

struct order {
    wb_camera camera;
    wb_pose pose;
    wb_vector from, to;
    uint32_t style, cycles;
    uint32_t kind; // Last, so that the rest is in place when the ROM sees it.
};

static inline void draw_order(uint16_t *page, const struct order *order, const wb_model *model)
{
    if (order->kind == ORDER_MODEL)
        wb_draw_model(page, &order->camera, model, &order->pose, order->style);
    else if (order->kind == ORDER_LINE)
        wb_draw_line(page, order->from.x, order->from.y, order->to.x, order->to.y,
                     (uint8_t)order->style);
    else
        wb_draw_line_3d(page, &order->camera, &order->from, &order->to, (uint8_t)order->style);
}

#endif
