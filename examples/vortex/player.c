#include "player.h"

#include "burst.h"
#include "colors.h"
#include "enemy.h"
#include "frame.h"
#include "game.h"
#include "hud.h"
#include "numbers.h"
#include "score.h"
#include "sound.h"
#include "species.h"
#include "switches.h"
#include "tunnel.h"

// A tap moves exactly one lane, at once. A held key waits a moment and then runs.
#define FIRST_REPEAT_FRAMES 9
#define REPEAT_FRAMES 6
#define BANK (WB_DEGREES(36) / LANE)
#define NOSE_DOWN WB_DEGREES(14) // Shows the camera more of the ship's back.

#define JUMP_SPEED 280
#define GRAVITY 13
#define LANDING_FRAMES 12

#define RELOAD_FRAMES 8
#define SHOT_SPEED 700 // Less than its own length, so that it passes through nothing.
#define ZAP_SPEED 600
#define DEATH_SHAKE 9
#define ZAP_SHAKE 4

struct player player;

static void fly_down_lane(struct object *self)
{
    struct object *enemy = player.ship ? object_touching(self, ROLE_ENEMY) : NULL;
    if (enemy)
        enemy_hit(enemy);
    self->depth += SHOT_SPEED;
    if (enemy || self->depth > SHOT_RANGE)
        object_remove(self);
}

static void steer(struct object *ship)
{
    const int32_t way = keys_axis(frame.held, WB_KEY_LEFT, WB_KEY_RIGHT);
    const bool is_tap = frame.pressed & (WB_KEY_LEFT | WB_KEY_RIGHT);
    if (way != 0 && (is_tap || --player.repeat <= 0)) {
        player.repeat = is_tap ? FIRST_REPEAT_FRAMES : REPEAT_FRAMES;
        player.lane = tunnel_step(ship->lane, way);
        if (player.lane != ship->lane) {
            // So that a run along the rim fires down every lane.
            player.reload -= RELOAD_FRAMES / 2;
            sound_play(SOUND_STEP);
        }
        object_change_lane(ship, player.lane);
    }
    ship->roll = (uint16_t)(ship->slide * BANK);
    view_follow(tunnel_seat(ship->lane, ship->slide).direction);
}

static void jump(void)
{
    if (player.height > 0) {
        player.climb -= GRAVITY;
        player.height = most(player.height + player.climb, 0);
    } else if (player.landing > 0) {
        player.landing--;
    } else if (frame.held & WB_KEY_B && game.phase == PHASE_FIGHTING) {
        player.height = player.climb = JUMP_SPEED;
        player.landing = LANDING_FRAMES;
        game.has_jumped = true;
        sound_play(SOUND_JUMP);
    }
}

static void fire(const struct object *ship)
{
    if (player.reload > 0 || !(frame.held & WB_KEY_A))
        return;
    player.reload = RELOAD_FRAMES;
    const int32_t reach = player.spread > 0;
    for (int32_t side = -reach; side <= reach; side++) {
        const int32_t lane = tunnel_step(ship->lane, side);
        if (side != 0 && lane == ship->lane)
            continue;
        struct object *shot = object_add(SHOT, lane, ship->depth + ship->far, fly_down_lane);
        if (shot)
            shot->slide = -side * LANE;
    }
    sound_play(SOUND_SHOT);
}

// A shock wave runs down the tunnel, and destroys what it passes.
static void zap(void)
{
    if (frame.pressed & (WB_KEY_L | WB_KEY_R) && game.zaps > 0 && player.zap_depth == 0) {
        game.zaps--;
        player.zap_depth = 1;
        view.shake = ZAP_SHAKE;
        colors_flash(WB_RGB(4, 12, 16));
        sound_play(SOUND_ZAP);
    }
    if (player.zap_depth == 0)
        return;
    player.zap_depth += ZAP_SPEED;
    enemies_destroy_within(player.zap_depth);
    if (player.zap_depth > tunnel.length)
        player.zap_depth = 0;
}

static void collect_gem(const struct object *ship)
{
    struct object *gem = object_touching(ship, ROLE_PRIZE);
    if (!gem)
        return;
    burst(gem);
    player.spread = SPREAD_FRAMES;
    hud_announce("SPREAD SHOT");
    score_add(species[GEM].points);
    sound_play(SOUND_GEM);
}

static void collide(struct object *ship)
{
    if (INVULNERABLE || player.shield > 0)
        return;
    struct object *killer = object_touching(ship, ROLE_ENEMY | ROLE_BOLT);
    if (!killer)
        return;
    killer->glow = SECOND; // Shows the player what it was.
    burst(ship);
    player.ship = NULL;
    player.spread = player.zap_depth = 0;
    view.shake = DEATH_SHAKE;
    colors_flash(WB_RGB(18, 2, 2));
    sound_play(SOUND_DEATH);
}

static void obey_keys(struct object *ship)
{
    player.reload = most(player.reload - 1, 0);
    player.shield = most(player.shield - 1, 0);
    ship->glow = player.shield > 0 && frame_blink(4);
    steer(ship);
    jump();
    ship->depth = RIM_DEPTH + player.voyage - player.height;
    if (game.phase != PHASE_FIGHTING)
        return;
    player.spread = most(player.spread - 1, 0);
    fire(ship);
    zap();
    collect_gem(ship);
    collide(ship);
}

void player_launch(int32_t lane, int32_t shield)
{
    player = (struct player){.lane = lane, .shield = shield, .spread = player.spread};
    player.ship = object_add(SHIP, lane, RIM_DEPTH, obey_keys);
    player.ship->pitch = NOSE_DOWN;
}
