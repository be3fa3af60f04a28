#include "atlas/probe.h"

#include "base/portable_math.h"

#define PROBE_VIEWS 16
// About as far as a frame is from what it stands for.
#define TRIAL_TURN 10 // Degrees.
#define TRIAL_SIZE 30
#define TRIAL_SCALING 0.0645 // ln(LARGEST_DEFAULT_SIZE / TRIAL_SIZE)

// At a place from the origin.
static uint8_t ink_at(const struct painting *painting, int x, int y)
{
    x -= painting->left;
    y -= painting->top;
    const bool is_opaque = x >= 0 && y >= 0 && painting->rows[PAINTING_MARGIN + y] >> x & 1;
    return is_opaque ? painting->inks[PAINTING_MARGIN + y][x] : 0;
}

static unsigned count_changes(const struct painting *a, const struct painting *b)
{
    const int reach = LARGEST_DEFAULT_SIZE / 2;
    unsigned count = 0;
    for (int y = -reach; y < reach; y++)
        for (int x = -reach; x < reach; x++)
            count += ink_at(a, x, y) != ink_at(b, x, y);
    return count;
}

// The model's yaw, pitch and roll take turns, as far as the motion has them.
static double weigh_turning(const struct studio *studio, const struct motion *motion,
                            const struct shot *shots, struct arena *arena)
{
    struct easel easel = easel_new(studio, arena);
    struct painting *plain = ARENA_NEW(arena, struct painting, 1),
                    *changed = ARENA_NEW(arena, struct painting, 1);
    double by_turning = 1, by_scaling = 1;
    for (unsigned i = 0; i < PROBE_VIEWS; i++) {
        easel_pose(&easel, &shots[i].pose);
        easel_paint(&easel, LARGEST_DEFAULT_SIZE, plain);
        easel_paint(&easel, TRIAL_SIZE, changed);
        by_scaling += count_changes(plain, changed) / TRIAL_SCALING;
        double angles[3] = {0};
        angles[i % motion_freedom(motion)] = TRIAL_TURN;
        const struct mat3 turn = mat3_from_pose(angles[0], angles[1], angles[2]);
        const struct mat3 turned = mat3_multiply(&shots[i].pose, &turn);
        easel_pose(&easel, &turned);
        easel_paint(&easel, LARGEST_DEFAULT_SIZE, changed);
        by_turning += count_changes(plain, changed) / (TRIAL_TURN * PI / 180);
    }
    return by_turning / by_scaling;
}

struct probe probe_model(const struct studio *studio, struct sprite_format format,
                         const struct motion *motion, uint64_t sizes, unsigned threads)
{
    struct arena arena = {0};
    struct random random = {3};
    const uint64_t all = sizes ? sizes : DEFAULT_SIZES;
    struct shot shots[PROBE_VIEWS];
    for (int i = 0; i < PROBE_VIEWS; i++)
        shots[i] = (struct shot){motion_random_pose(motion, &random), all};
    struct probe probe = {.turn_weight = sizes ? 0 : weigh_turning(studio, motion, shots, &arena)};
    const struct frame *frame =
        frames_render(studio, format, shots, PROBE_VIEWS, all, threads, &arena).frames;
    for (uint64_t left = all; left;) {
        double *bytes = &probe.picture_bytes[take_size(&left)];
        for (int i = 0; i < PROBE_VIEWS; i++, frame++)
            *bytes += (double)(frame->sprite_count * (bytes_per_sprite(format) + 1)) / PROBE_VIEWS;
    }
    arena_free(&arena);
    return probe;
}
