// The ROM behind `make bench-gbc`. The benchmark sets `scene` and `ship_count`, and watches.
#include "wb_gbc_sprites.h"

#include "ball.h"
#include "dart.h"
#include "scale.h"
#include "scene.h"

#define BASELINE_TILES 4
#define NEAREST 1500 // Where a ship is 32 px across.
#define FARTHEST 4600
#define SPEED 21

struct ship {
    uint8_t frames_to_go; // Before it turns back.
    wb_point position;
    wb_point velocity;
    wb_turn tumble;
    wb_orientation orientation;
};

volatile uint8_t scene, ship_count, mark;
uint16_t frames_drawn, ships_missing;
const uint8_t sprite_bytes = sizeof(wb_sprite);

static struct ship ships[SCENE_MOST_SHIPS];
wb_sprite sprites[SCENE_MOST_SHIPS];
static struct ship *ship; // The one in hand.
static wb_sprite *sprite;
static wb_turn player;

// The baseline: the stored view with the greatest dot product, of 3 components for `axis` and of a
// quaternion's 4 for `free`. It searches only the stored views and is not charged for finding the
// flips. Its time hardly depends on the table's values, so any bytes of ROM stand in.
static uint16_t search(const int8_t *wanted, uint8_t components, uint16_t view_count)
{
    static const int8_t *stored;
    static int8_t a, b, c, d;
    static int16_t dot, best_dot;
    static uint16_t view, best;
    a = wanted[0];
    b = wanted[1];
    c = wanted[2];
    d = wanted[components - 1];
    stored = (const int8_t *)WB_BANK_START;
    best_dot = INT16_MIN;
    for (view = view_count; view--;) {
        dot = a * *stored++;
        dot += b * *stored++;
        dot += c * *stored++;
        if (components == 4)
            dot += d * *stored++;
        if (dot > best_dot) {
            best_dot = dot;
            best = view;
        }
    }
    return best;
}

// Ships fly to and fro along lines of sight, in a grid on the screen, evenly spread in depth.
static void launch(uint8_t number)
{
    ship = &ships[number];
    const int16_t depth = (int16_t)(NEAREST + (FARTHEST - NEAREST) / ship_count * number);
    ship->velocity.x = (int16_t)(number % 4U * 6U - 9U);
    ship->velocity.y = (int16_t)((number + number / 4U) % 4U * 6U - 9U);
    ship->velocity.z = -SPEED;
    ship->position.x = depth / SPEED * ship->velocity.x;
    ship->position.y = depth / SPEED * ship->velocity.y;
    ship->position.z = -depth;
    ship->frames_to_go = (uint8_t)((FARTHEST - depth) / SPEED);
    ship->tumble.yaw = (int8_t)(5U + number % 4U);
    ship->tumble.roll = (int8_t)(number % 5U - 8U);
    wb_orientation_set(&ship->orientation, (uint8_t)(number * 53U), (uint8_t)(number * 29U), 0);
    wb_sprite_set_atlas(&sprites[number], &dart_atlas, 0);
}

static void turn_back(void)
{
    ship->frames_to_go = (FARTHEST - NEAREST) / SPEED;
    ship->velocity.x = -ship->velocity.x;
    ship->velocity.y = -ship->velocity.y;
    ship->velocity.z = -ship->velocity.z;
}

static void choose_view(const int8_t *pose)
{
    mark = SPAN_FACE;
    if (scene == SCENE_TUMBLE_BASELINE)
        sprite->view = search(pose, 4, DART_ATLAS_VIEW_COUNT);
    else
        wb_sprite_face(sprite, pose);
}

static bool draw(void)
{
    static wb_spot spot;
    mark = SPAN_PROJECT;
    if (!wb_point_project(&ship->position, &spot))
        return false;
    mark = SPAN_POSE;
    choose_view(wb_orientation_pose(&ship->orientation));
    mark = SPAN_DRAW;
    return wb_sprite_draw(sprite, &spot, scale_values[spot.distance]);
}

static void fly(void)
{
    mark = SPAN_TURN;
    wb_orientation_steer(&ship->orientation, &ship->tumble);
    mark = SPAN_MOVE;
    if (!--ship->frames_to_go)
        turn_back();
    wb_point_add(&ship->position, &ship->velocity);
    if (scene == SCENE_DUEL) {
        mark = SPAN_PLAYER;
        wb_point_turn(&ship->position, &player);
        wb_orientation_turn(&ship->orientation, &player);
    }
    if (!draw())
        ships_missing++;
    mark = SPAN_NONE;
}

static void fly_ships(void)
{
    for (uint8_t i = 0; i < ship_count; i++)
        launch(i);
    const struct ship *end = ships + ship_count;
    for (;;) {
        // The player weaves at 1.3 degrees a frame on both axes, which keeps the ships in view.
        player.pitch = player.roll = (frames_drawn + 4U) & 8U ? 6 : -6;
        for (ship = ships, sprite = sprites; ship != end; ship++, sprite++)
            fly();
        mark = SPAN_SHOW;
        wb_sprites_show();
        mark = SPAN_NONE;
        frames_drawn++;
        wb_gbc_wait_frame();
    }
}

static int8_t pose_to_time[WB_ATLAS_POSE_SIZE];

static void time_selectors(void)
{
    mark = SPAN_EMPTY;
    mark = SPAN_NONE;
    wb_gbc_switch_bank(dart_atlas.bank);
    mark = SPAN_SELECT_FREE;
    wb_atlas_select_free(&dart_atlas, pose_to_time);
    mark = SPAN_NONE;
    wb_gbc_switch_bank(ball_atlas.bank);
    mark = SPAN_SELECT_AXIS;
    wb_atlas_select_axis(&ball_atlas, pose_to_time + WB_ATLAS_FORWARD);
    mark = SPAN_NONE;
}

static void time_searches(void)
{
    mark = SPAN_SEARCH_FREE;
    search(pose_to_time, 4, DART_ATLAS_VIEW_COUNT);
    mark = SPAN_SEARCH_AXIS;
    search(pose_to_time + WB_ATLAS_FORWARD, 3, BALL_ATLAS_VIEW_COUNT);
    mark = SPAN_NONE;
}

static void time_selection(void)
{
    static wb_turn turn = {77, 0, 101};
    wb_orientation *orientation = &ships[0].orientation;
    wb_orientation_set(orientation, 0, 0, 0);
    WB_IE = 0;
    for (;; frames_drawn++) {
        turn.pitch = (int8_t)frames_drawn;
        wb_orientation_turn(orientation, &turn);
        const int8_t *pose = wb_orientation_pose(orientation);
        for (uint8_t i = 0; i < WB_ATLAS_POSE_SIZE; i++)
            pose_to_time[i] = pose[i];
        time_selectors();
        if (frames_drawn % 512U == 0)
            time_searches();
    }
}

static void show_ball(void)
{
    static const wb_spot center = {80, 72, 0};
    wb_sprites_init(BALL_ATLAS_SPRITE_HEIGHT, 0, WB_OAM_OBJECTS);
    wb_sprite_set_atlas(sprites, &ball_atlas, 0);
    wb_orientation_set(&ships[0].orientation, 20, 10, 0);
    for (;;) {
        wb_gbc_wait_frame();
        wb_sprite_face(sprites, wb_orientation_pose(&ships[0].orientation));
        wb_sprite_draw(sprites, &center, BALL_ATLAS_SIZE_COUNT - 1);
        wb_sprites_show();
        frames_drawn++;
    }
}

void main(void)
{
    wb_sprites_load_palette(0, &dart_atlas);
    wb_gbc_display_on(0);
    while (scene == SCENE_NONE) {
    }
    wb_sprites_init(DART_ATLAS_SPRITE_HEIGHT, 0, WB_OAM_OBJECTS);
    wb_sprites_share_tiles(sprites, ship_count, 0, WB_SPRITE_TILES);
    if (scene == SCENE_TUMBLE_BASELINE || scene == SCENE_APPEAR_BASELINE)
        wb_sprites_allowance = BASELINE_TILES;
    if (scene == SCENE_SELECT)
        time_selection();
    else if (scene == SCENE_APPEAR || scene == SCENE_APPEAR_BASELINE)
        show_ball();
    else
        fly_ships();
}
