// This is in the home bank, as a vertical blank handler must be.
#include "cockpit.h"

#include "gbc/wb_gbc_text.h"

#include "canopy_font.h"
#include "cracks_font.h"
#include "frame.h"
#include "guns.h"
#include "numbers.h"
#include "player.h"
#include "sky.h"

#define MARGIN 8       // Of the canopy's picture, past each edge of the view.
#define SCROLL_UNIT 8  // The scroll is eased in eighths of a pixel...
#define EASING_SHIFT 3 // ...by an eighth of the way in each blank.
#define VIEW_MARGIN 16 // A ship whose centre is this far out of view may still show.
#define FLASH_FRAMES 3
#define BRIGHTEST 15
#define SUN_LEVEL_SHIFT 10 // SUN_DISTANCE comes to 16 levels of light.
#define LEVEL_INTO_SUN 7
#define LEVEL_AWAY_FROM_SUN 5
#define SWAY_PER_ROLL (-3)
#define SWAY_PER_PITCH 5
#define SHAKE_REACH (4 * SCROLL_UNIT)
#define CRACKS_COLUMN 6
#define CRACKS_ROW 5

#define SPACE_COLOR WB_GBC_RGB(0, 0, 3)
#define PALETTE_BYTES 8
#define PAINTING_LINES 6 // Of the vertical blank, in which there is still time to paint space.
enum { SPACE, SHADOW, MIDTONE, HIGHLIGHT };

wb_spot spot;

static volatile uint16_t space_color;
static uint16_t painted_space_color;
static uint8_t flash_frames, shake_frames, crack_rows;
static bool sight_is_red;
static wb_text cracks;

// The main loop sets the goal, and the handler moves the scroll towards it. So the canopy moves
// smoothly even when a frame is missed.
static volatile int8_t goal_x, goal_y, sway_x, sway_y;
static volatile bool is_swaying;

static int8_t ease(int8_t sway, int8_t goal)
{
    const int8_t step = (int8_t)((int8_t)(goal - sway) >> EASING_SHIFT);
    return (int8_t)(sway + step + (goal > sway));
}

// Space is a colour in each of the canopy's palettes. They change together, here, or it would tear.
static void paint_space(void)
{
    const uint8_t interrupted_index = WB_BCPS;
    painted_space_color = space_color;
    for (uint8_t index = 0; index != GREEN_PALETTE * PALETTE_BYTES; index += PALETTE_BYTES) {
        WB_BCPS = index | WB_PALETTE_ADVANCE;
        WB_BCPD = (uint8_t)painted_space_color;
        WB_BCPD = (uint8_t)(painted_space_color >> 8);
    }
    WB_BCPS = interrupted_index;
}

static void on_vblank(void)
{
    if (!is_swaying)
        return;
    // A handler that was held up leaves it for the next blank, as the LCD would drop the writes.
    if (space_color != painted_space_color && (uint8_t)(WB_LY - WB_GBC_HEIGHT) < PAINTING_LINES)
        paint_space();
    sway_x = ease(sway_x, goal_x);
    sway_y = ease(sway_y, goal_y);
    WB_SCX = (uint8_t)(sway_x + MARGIN * SCROLL_UNIT + SCROLL_UNIT / 2) / SCROLL_UNIT;
    WB_SCY = (uint8_t)(sway_y + MARGIN * SCROLL_UNIT + SCROLL_UNIT / 2) / SCROLL_UNIT;
}

void cockpit_init(void)
{
    wb_gbc_add_vblank_handler(on_vblank);
}

static void paint(uint8_t palette, uint8_t color_number, uint16_t color)
{
    WB_BCPS = (uint8_t)(palette * PALETTE_BYTES + color_number * 2) | WB_PALETTE_ADVANCE;
    wb_gbc_write_vram((uint8_t)color, WB_BCPD_ADDRESS);
    wb_gbc_write_vram((uint8_t)(color >> 8), WB_BCPD_ADDRESS);
}

static bool wants_red_sight(void)
{
    return guns_are_locked || !player.hull;
}

static void paint_sight(void)
{
    sight_is_red = wants_red_sight();
    paint(SIGHT_PALETTE, SHADOW, sight_is_red ? WB_GBC_RGB(22, 4, 4) : WB_GBC_RGB(2, 12, 10));
    paint(SIGHT_PALETTE, MIDTONE, sight_is_red ? WB_GBC_RGB(31, 12, 7) : WB_GBC_RGB(8, 26, 17));
}

// From cold blue to gold, as the inner edge on that side comes to face the sun.
static uint16_t highlight_for(uint8_t palette)
{
    const int16_t across = palette == LEFT_PALETTE || palette == RIGHT_PALETTE ? sun.x : sun.y;
    int8_t level = (int8_t)(across >> SUN_LEVEL_SHIFT);
    if (palette == RIGHT_PALETTE || palette == ROOF_PALETTE)
        level = (int8_t)-level;
    level += sun.z < 0 ? LEVEL_INTO_SUN : LEVEL_AWAY_FROM_SUN;
    const uint8_t light = level < 0 ? 0 : level > BRIGHTEST ? BRIGHTEST : (uint8_t)level;
    return WB_GBC_RGB(9U + light + light / 2U, 12U + light, 20U - light / 2U);
}

void cockpit_follow_sun(void)
{
    static uint8_t side;
    side = (side + 1U) % SIGHT_PALETTE;
    paint(side, HIGHLIGHT, highlight_for(side));
}

uint16_t cockpit_load(uint16_t first_slot)
{
    wb_text canopy;
    wb_text_load(&cracks, &cracks_font, first_slot, SIGHT_PALETTE);
    wb_text_load(&canopy, &canopy_font, cracks.end_slot, 0);
    wb_text_show_picture(&canopy, 0, 0);
    for (uint8_t side = 0; side != SIGHT_PALETTE; side++)
        cockpit_follow_sun();
    paint_sight();
    space_color = painted_space_color = SPACE_COLOR;
    flash_frames = shake_frames = crack_rows = 0;
    is_swaying = true;
    return canopy.end_slot;
}

void cockpit_leave(void)
{
    is_swaying = false;
    WB_SCX = WB_SCY = 0;
}

// The pilot's head lags behind a turn, so the canopy and all that is outside it shift together.
static void sway(void)
{
    goal_x = (int8_t)(player.roll_rate * SWAY_PER_ROLL);
    goal_y = (int8_t)(player.pitch_rate * SWAY_PER_PITCH);
    wb_gbc_lens.center_x = SIGHT_X + MARGIN - WB_SCX;
    wb_gbc_lens.center_y = SIGHT_Y + MARGIN - WB_SCY;
    if (shake_frames) {
        shake_frames = count_down(shake_frames);
        sway_x = random_within(SHAKE_REACH);
        sway_y = random_within(SHAKE_REACH);
    }
}

void cockpit_update(void)
{
    if (flash_frames)
        flash_frames = count_down(flash_frames);
    else
        space_color = SPACE_COLOR;
    if (sight_is_red != wants_red_sight())
        paint_sight();
    sway();
}

// Each row of the picture is a glyph, since all of it would take too long for one frame.
void cockpit_crack(void)
{
    static char glyph[2];
    if (crack_rows == CRACKS_FONT_GLYPHS)
        return;
    glyph[0] = (char)('0' + crack_rows);
    wb_text_print(&cracks, CRACKS_COLUMN, CRACKS_ROW + crack_rows++, glyph);
}

void cockpit_shake(uint8_t frames)
{
    shake_frames = frames;
}

void cockpit_flash(uint16_t color)
{
    space_color = color;
    flash_frames = FLASH_FRAMES;
}

bool cockpit_project(const wb_point *point)
{
    return wb_point_project(point, &spot) &&
           (uint16_t)(spot.x + VIEW_MARGIN) < WB_GBC_WIDTH + 2 * VIEW_MARGIN &&
           (uint16_t)(spot.y + VIEW_MARGIN) < VIEW_HEIGHT + 2 * VIEW_MARGIN;
}
