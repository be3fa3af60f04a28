#pragma bank 1
#include "pilot.h"

#include "enemies.h"
#include "frame.h"
#include "lasers.h"
#include "numbers.h"
#include "player.h"
#include "ships.h"
#include "waves.h"

#define FIRING_RANGE RANGE(8000)
#define BREAKING_RANGE RANGE(3100)
#define CROWDING_RANGE RANGE(2100)
#define SAFE_RANGE RANGE(4200)
#define TURNING_BACK_RANGE RANGE(5000)
#define STRAY_RANGE RANGE(9000)
#define LEAD_DEPTH 4600 // An overtaking ship makes for a place this far ahead of the player.
#define SWERVE_FRAMES 44
#define WEAVE_CHANCE 32 // Of a change of course in each turn, out of 256.

// How long each state may last.
static const uint8_t state_frames[] = {
    [ATTACKING] = 4 * SECOND, [BREAKING] = 4 * SECOND, [OVERTAKING] = 4 * SECOND,
    [WEAVING] = 3 * SECOND,   [EVADING] = 56,
};

static const struct ship_type *type;
static const int8_t *pose;
static int8_t goal_x, goal_y, goal_z; // From the ship, in units of 256.
static uint16_t tolerance;
static bool faces_goal, is_on_course;

static void enter(uint8_t state)
{
    enemy->state = state;
    enemy->state_timer = state_frames[state];
}

static int8_t either_way(uint8_t angle)
{
    return (int8_t)(random_byte() & 1 ? angle : -angle);
}

static void swerve(uint8_t state)
{
    enter(state);
    enemy->steering.yaw = either_way(type->agility / 2);
    enemy->steering.pitch = either_way(type->agility);
    enemy->steering.roll = either_way(type->agility);
}

void pilot_start(void)
{
    enter(ATTACKING);
    enemy->steering.yaw = enemy->steering.pitch = enemy->steering.roll = 0;
    enemy->reload_timer = SECOND;
}

void pilot_flinch(void)
{
    type = &ship_types[enemy->kind];
    if (enemy->state != BREAKING && enemy->state != EVADING && random_byte() >= type->nerve)
        swerve(EVADING);
}

// A pilot needs no more than bytes, and this takes a third of the time of wb_point_along().
static int16_t goal_along(const int8_t *axis)
{
    static int16_t sum;
    sum = product((int8_t)(*axis++ >> 1), goal_x);
    sum += product((int8_t)(*axis++ >> 1), goal_y);
    return product((int8_t)(*axis >> 1), goal_z) + sum;
}

// The turn that lessens an error, unless that is small.
static int8_t correction(int16_t error)
{
    if (wide_magnitude(error) < tolerance)
        return 0;
    is_on_course = false;
    return (int8_t)(error < 0 ? -type->agility : type->agility);
}

// It banks into the turn.
static void steer_for_goal(void)
{
    static int8_t yaw, pitch;
    const int16_t ahead = goal_along(pose + WB_ATLAS_FORWARD);
    faces_goal = is_on_course = ahead > 0;
    tolerance = faces_goal ? (uint16_t)ahead / 4 : 0;
    yaw = correction(goal_along(pose + WB_ATLAS_RIGHT));
    pitch = correction(-goal_along(pose + WB_ATLAS_UP));
    enemy->steering.yaw = yaw;
    enemy->steering.pitch = pitch;
    enemy->steering.roll = (int8_t)-(yaw >> 1);
}

static void set_goal_away_from_player(void)
{
    goal_x = (int8_t)(enemy->position.x >> 8);
    goal_y = (int8_t)(enemy->position.y >> 8);
    goal_z = (int8_t)(enemy->position.z >> 8);
}

static void set_goal_at_player(void)
{
    set_goal_away_from_player();
    goal_x = (int8_t)-goal_x;
    goal_y = (int8_t)-goal_y;
    goal_z = (int8_t)-goal_z;
}

static void fire(void)
{
    if (!enemy->reload_timer && enemy->range < FIRING_RANGE && lasers_fire(type->damage))
        enemy->reload_timer = type->reload;
}

// It presses on closer if it has yet to fire.
static void attack(void)
{
    if (enemy->range < (enemy->reload_timer ? BREAKING_RANGE : CROWDING_RANGE)) {
        swerve(BREAKING);
    } else if (!enemy->state_timer && !enemy->is_in_view && enemy->range < TURNING_BACK_RANGE) {
        enter(OVERTAKING);
    } else {
        set_goal_at_player();
        steer_for_goal();
        if (is_on_course)
            fire();
    }
}

// First the swerve, and then straight away.
static void break_off(void)
{
    if (enemy->state_timer > state_frames[BREAKING] - SWERVE_FRAMES)
        return;
    if (enemy->range > SAFE_RANGE || !enemy->state_timer) {
        enter(enemy->is_in_view ? WEAVING : waves_want_ambush() ? ATTACKING : OVERTAKING);
    } else {
        set_goal_away_from_player();
        steer_for_goal();
    }
}

static void overtake(void)
{
    if (enemy->is_in_view && enemy->range > CROWDING_RANGE) {
        enter(WEAVING);
    } else if (!enemy->state_timer) {
        enter(ATTACKING);
    } else {
        set_goal_at_player();
        goal_z -= LEAD_DEPTH / 256;
        if (enemy->range < CROWDING_RANGE) { // Round the player, not through.
            goal_x = (int8_t)-goal_x;
            goal_y = (int8_t)-goal_y;
        }
        steer_for_goal();
    }
}

static void weave(void)
{
    if (!enemy->state_timer || enemy->range > TURNING_BACK_RANGE) {
        enter(ATTACKING);
    } else if (enemy->range < CROWDING_RANGE) {
        enter(BREAKING);
        enemy->state_timer -= SWERVE_FRAMES;
    } else if (random_byte() < WEAVE_CHANCE) {
        enemy->steering.yaw = either_way(type->agility / 2);
        enemy->steering.pitch = either_way(type->agility / 4);
        enemy->steering.roll = (int8_t)-enemy->steering.yaw;
    }
}

static void decide(void)
{
    faces_goal = false;
    if (enemy->range > STRAY_RANGE && enemy->state != ATTACKING)
        enter(ATTACKING);
    if (type->has_turret && enemy->is_in_view)
        fire();
    switch (enemy->state) {
    case ATTACKING:
        attack();
        break;
    case BREAKING:
        break_off();
        break;
    case OVERTAKING:
        overtake();
        break;
    case WEAVING:
        weave();
        break;
    default:
        if (!enemy->state_timer)
            enter(WEAVING);
    }
}

// A ship that is getting away, or chasing from out of view, adds the player's speed to its own.
// So none is run down or left behind for long.
static void set_velocity(void)
{
    wb_point *velocity = &enemy->velocity;
    uint8_t speed = type->speed;
    if (faces_goal && (!enemy->is_in_view || enemy->state == BREAKING))
        speed += player.speed;
    else if (enemy->state == WEAVING)
        speed += player.speed / 2;
    velocity->x = velocity->y = 0;
    velocity->z = player.speed;
    wb_point_move(velocity, pose + WB_ATLAS_FORWARD, speed);
}

static uint8_t less(uint8_t timer, uint8_t frames)
{
    return timer > frames ? timer - frames : 0;
}

void pilot_fly(uint8_t frames)
{
    type = &ship_types[enemy->kind];
    enemy->state_timer = less(enemy->state_timer, frames);
    enemy->reload_timer = less(enemy->reload_timer, frames);
    wb_orientation_steer(&enemy->orientation, &enemy->steering);
    if (frames > ENEMY_COUNT + 1) // Frames were missed.
        wb_orientation_steer(&enemy->orientation, &enemy->steering);
    pose = wb_orientation_pose(&enemy->orientation);
    decide();
    set_velocity();
}
