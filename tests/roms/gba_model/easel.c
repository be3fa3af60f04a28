// Draws each order on the second page, which has video memory on both sides to catch strays.
#include "gba/bare/wb_gba_system.h"
#include "order.h"

#define CARTRIDGE ((const uint8_t *)0x08000000)

__attribute__((used)) struct order order; // The test writes it.

int main(void)
{
    wb_model model;
    wb_video_start();
    if (!WB_OPEN(&model, WB_KIND_MODEL, CARTRIDGE + EASEL_MODEL_OFFSET))
        return 1;
    for (;;) {
        wb_wait_vblank();
        if (order.kind == ORDER_DONE)
            continue;
        wb_clear(WB_SECOND_PAGE, 0);
        const uint32_t before = wb_cycles(), start = wb_cycles();
        draw_order(WB_SECOND_PAGE, &order, &model);
        order.cycles = wb_cycles() - start - (start - before);
        if (order.style & ORDER_SCROLL)
            memmove(WB_SECOND_PAGE + WB_PAGE_PITCH, WB_SECOND_PAGE,
                    WB_PAGE_WIDTH * (WB_PAGE_HEIGHT - 1));
        order.kind = ORDER_DONE;
    }
}
