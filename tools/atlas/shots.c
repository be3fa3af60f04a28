// A small sprite changes less as the model turns, so it can do with fewer pictures. Going down the
// sizes, the two nearest groups of views merge (Ward's method), and share a picture taken from
// between them.
#include "atlas/frames.h"
#include "base/portable_math.h"
#include "raster/lanes.h"

// However small the size, it keeps this share of the pictures, and this many.
#define LEAST_SHARE 0.2
#define LEAST_PICTURES 16

struct group {
    struct mat3 mean;
    double weight; // Views; 0 once merged away.
    uint32_t shot, parent, nearest;
    double cost; // Of merging with the nearest.
};

#define MATRIX_SIZE 9

// Four groups again, arranged to be compared at once.
struct group_batch {
    float_lanes mean[MATRIX_SIZE];
    float_lanes lightness; // 1 / weight; NaN, which is never nearest, where there is no group.
};

struct grouping {
    struct group *groups;
    struct group_batch *batches;
    uint32_t count, left;
    bool by_axis;
};

#define NO_SHOT UINT32_MAX

double tapered_count(double views, int size, int largest, double taper)
{
    const double share = fmax(portable_pow((double)size / largest, taper), LEAST_SHARE);
    return fmin(fmax(views * share, LEAST_PICTURES), views);
}

static struct vec3 forward_of(const struct mat3 *pose)
{
    return (struct vec3){pose->rows[0].z, pose->rows[1].z, pose->rows[2].z};
}

// For an axis model, only the forward axis counts.
static void copy_to_batch(struct grouping *grouping, uint32_t index)
{
    const struct group *group = &grouping->groups[index];
    struct group_batch *batch = &grouping->batches[index / LANES];
    for (int i = 0; i < 3; i++) {
        batch->mean[i][index % LANES] = grouping->by_axis ? 0 : (float)group->mean.rows[i].x;
        batch->mean[3 + i][index % LANES] = grouping->by_axis ? 0 : (float)group->mean.rows[i].y;
        batch->mean[6 + i][index % LANES] = (float)group->mean.rows[i].z;
    }
    batch->lightness[index % LANES] = group->weight > 0 ? (float)(1 / group->weight) : NAN;
}

static void find_nearest(struct grouping *grouping, uint32_t index)
{
    const struct group_batch *own = &grouping->batches[index / LANES];
    float_lanes mean[MATRIX_SIZE], least = (float_lanes){0} + INFINITY;
    for (int i = 0; i < MATRIX_SIZE; i++)
        mean[i] = (float_lanes){0} + own->mean[i][index % LANES];
    const float lightness = own->lightness[index % LANES];
    int_lanes numbers = {0, 1, 2, 3}, nearest = {0};
    for (uint32_t first = 0; first < grouping->count; first += LANES, numbers += LANES) {
        const struct group_batch *batch = &grouping->batches[first / LANES];
        float_lanes cost = {0};
#pragma GCC unroll 9
        for (int i = 0; i < MATRIX_SIZE; i++)
            cost += (batch->mean[i] - mean[i]) * (batch->mean[i] - mean[i]);
        cost /= lightness + batch->lightness;
        const int_lanes wins = (cost < least) & (numbers != (int32_t)index);
        least = choose_floats(wins, cost, least);
        nearest = choose_ints(wins, numbers, nearest);
    }
    struct group *group = &grouping->groups[index];
    group->cost = INFINITY;
    for (int i = 0; i < LANES; i++) {
        group->nearest = least[i] < group->cost ? (uint32_t)nearest[i] : group->nearest;
        group->cost = least[i] < group->cost ? least[i] : group->cost;
    }
}

static void merge_nearest(struct grouping *grouping)
{
    struct group *groups = grouping->groups;
    uint32_t kept = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < grouping->count; i++)
        if (groups[i].cost < least)
            least = groups[kept = i].cost;
    const uint32_t gone = groups[kept].nearest;
    groups[kept].weight += groups[gone].weight;
    for (int i = 0; i < 3; i++)
        groups[kept].mean.rows[i] = vec3_mix(groups[kept].mean.rows[i], groups[gone].mean.rows[i],
                                             groups[gone].weight / groups[kept].weight);
    groups[kept].shot = NO_SHOT;
    groups[gone] = (struct group){.parent = kept, .cost = INFINITY};
    copy_to_batch(grouping, kept);
    copy_to_batch(grouping, gone);
    grouping->left--;
    for (uint32_t i = 0; i < grouping->count; i++)
        if (groups[i].weight > 0 &&
            (i == kept || groups[i].nearest == kept || groups[i].nearest == gone))
            find_nearest(grouping, i);
}

static struct mat3 nearest_pose(const struct grouping *grouping, const struct mat3 *mean)
{
    if (grouping->by_axis)
        return pose_towards(vec3_normalize(forward_of(mean)));
    const struct vec3 eye = vec3_normalize(mean->rows[2]);
    const struct vec3 right = vec3_add(mean->rows[0], vec3_cross(mean->rows[1], eye));
    const struct vec3 up = vec3_normalize(vec3_cross(eye, right));
    return (struct mat3){{vec3_cross(up, eye), up, eye}};
}

static uint32_t shot_for(struct grouping *grouping, uint32_t view, struct shot_list *list)
{
    struct group *group = &grouping->groups[view];
    while (group->weight == 0)
        group = &grouping->groups[group->parent];
    if (group->shot == NO_SHOT) {
        group->shot = list->count++;
        list->shots[group->shot].pose =
            group->weight == 1 ? group->mean : nearest_pose(grouping, &group->mean);
    }
    return group->shot;
}

struct shot_list shots_plan(const struct view_set *views, uint64_t sizes, double taper,
                            struct arena *arena)
{
    const uint32_t count = (uint32_t)views->poses.count;
    const int largest = largest_size(sizes);
    size_t index = (size_t)__builtin_popcountll(sizes);
    struct shot_list list = {.shots =
                                 ARENA_NEW(arena, struct shot, (taper > 0 ? 2 : 1) * (size_t)count),
                             .shot_of = ARENA_NEW(arena, uint32_t, index *count)};
    struct grouping grouping = {ARENA_NEW(arena, struct group, count + LANES),
                                ARENA_NEW(arena, struct group_batch, count / LANES + 1), count,
                                count, views->motion.kind == WB_MOTION_AXIS};
    for (uint32_t i = 0; i < count; i++)
        grouping.groups[i] = (struct group){views->poses.items[i], 1, NO_SHOT};
    for (uint32_t i = 0; i < (count / LANES + 1) * LANES; i++)
        copy_to_batch(&grouping, i);
    for (uint32_t i = 0; taper > 0 && i < count; i++)
        find_nearest(&grouping, i);
    while (index-- > 0) {
        const int size = largest_size(sizes);
        sizes &= ~size_bit(size);
        const double wanted = ceil(tapered_count(count, size, largest, taper));
        while (taper > 0 && grouping.left > wanted)
            merge_nearest(&grouping);
        for (uint32_t view = 0; view < count; view++) {
            const uint32_t shot = shot_for(&grouping, view, &list);
            list.shot_of[index * count + view] = shot;
            list.shots[shot].sizes |= size_bit(size);
        }
    }
    return list;
}
