// A sprite is wrong in two ways: its view is not quite the pose, and its size not quite the size.
// The probe counts the pixels that each changes, and the planner makes the sum of their squares
// least. If the largest size would still turn in visible jumps, the smaller ones give up pictures
// to it, since they move fewer pixels for the same angle.
#include "atlas/plan.h"

#include "base/portable_math.h"

#define USUALLY_UNSHARED 0.94 // On the high side, so that a first build most often fits.
#define TAPER_STEP 0.0625

// By motion: the degrees between views that look smooth enough, and the most that the smaller sizes
// give up for it. An axis model's outline changes least, and so hides the most.
static const double smooth_steps[] = {9.9, 6, 12, 16.85};
static const double steepest_tapers[] = {1.5, 0.5, 0.75, 0.75};

// The header, the notes and a usual selector.
static const double fixed_bytes[] = {5100, 1300, 2700, 7700};

void planner_guess(struct planner *planner)
{
    planner->unshared = USUALLY_UNSHARED;
    planner->fixed_bytes = fixed_bytes[planner->motion->kind];
}

static double picture_bytes(const struct planner *planner, const struct plan *plan)
{
    const int largest = largest_size(plan->sizes);
    double bytes = 0;
    for (uint64_t sizes = plan->sizes; sizes;) {
        const int size = take_size(&sizes);
        bytes += planner->probe.picture_bytes[size] *
                 tapered_count(plan->views, size, largest, plan->taper);
    }
    return bytes;
}

static double other_bytes(const struct planner *planner, const struct plan *plan)
{
    return planner->fixed_bytes +
           (double)sizeof(wb_atlas_frame) * plan->views * __builtin_popcountll(plan->sizes);
}

double planner_estimate(const struct planner *planner, const struct plan *plan)
{
    return other_bytes(planner, plan) + planner->unshared * picture_bytes(planner, plan);
}

bool planner_fits(const struct planner *planner, const struct plan *plan, double bytes)
{
    const double of_largest = planner->probe.picture_bytes[largest_size(plan->sizes)] * plan->views;
    return planner_estimate(planner, plan) <= bytes &&
           planner->unshared * of_largest <= planner->most_bytes_a_size;
}

void planner_learn(struct planner *planner, const struct plan *plan, size_t bytes, size_t fixed)
{
    planner->fixed_bytes = (double)fixed;
    planner->unshared =
        fmax(((double)bytes - other_bytes(planner, plan)) / picture_bytes(planner, plan), 0.01);
}

static unsigned most_views_within(const struct planner *planner, struct plan plan, double bytes)
{
    unsigned fits = 1, too_many = planner->most_views + 1;
    while (fits + 1 < too_many) {
        plan.views = (fits + too_many) / 2;
        *(planner_fits(planner, &plan, bytes) ? &fits : &too_many) = plan.views;
    }
    return fits;
}

// Evenly spaced in scale. One just past a whole number of tiles costs more than it gives.
static uint64_t spread_sizes(int count)
{
    uint64_t sizes = size_bit(LARGEST_DEFAULT_SIZE);
    for (int size = SMALLEST_DEFAULT_SIZE, left = count - 1; left > 0; left--) {
        sizes |= size_bit(size);
        int next =
            (int)(size * portable_pow((double)LARGEST_DEFAULT_SIZE / size, 1.0 / left) + 0.5);
        next -= next % 8 == 1;
        size = next > size ? next : size + 1;
    }
    return sizes;
}

// The mean square error of scale, for a wanted size that is spread evenly in scale.
static double size_error(uint64_t sizes)
{
    const double ln_2 = 0.6931471805599453,
                 range = portable_log2((double)LARGEST_DEFAULT_SIZE / SMALLEST_DEFAULT_SIZE);
    double sum = 0;
    int size = take_size(&sizes);
    const double unserved = portable_log2((double)size / SMALLEST_DEFAULT_SIZE);
    sum += unserved * unserved * unserved / 3;
    while (sizes) {
        const int next = take_size(&sizes);
        const double gap = portable_log2((double)next / size);
        sum += gap * gap * gap / 12;
        size = next;
    }
    return sum / range * ln_2 * ln_2;
}

// Likewise of the pose, as the error of scale that would change as many pixels.
static double turn_error(const struct planner *planner, unsigned views)
{
    const double step =
        planner->probe.turn_weight * motion_step_at(planner->motion, views) * PI / 180;
    return motion_freedom(planner->motion) * step * step / 12;
}

static uint64_t choose_sizes(const struct planner *planner, double bytes)
{
    uint64_t best = spread_sizes(1);
    double least = INFINITY;
    for (int count = 1; count <= LARGEST_DEFAULT_SIZE - SMALLEST_DEFAULT_SIZE + 1; count++) {
        struct plan plan = {spread_sizes(count), planner->given.views, planner->given.taper};
        plan.views = plan.views ? plan.views : most_views_within(planner, plan, bytes);
        const double error = turn_error(planner, plan.views) + size_error(plan.sizes);
        if (error < least && planner_fits(planner, &plan, bytes)) {
            least = error;
            best = plan.sizes;
        }
    }
    return best;
}

struct plan planner_choose(const struct planner *planner, double bytes)
{
    const enum wb_motion kind = planner->motion->kind;
    struct plan plan = planner->given;
    plan.sizes = plan.sizes ? plan.sizes : choose_sizes(planner, bytes);
    if (plan.views)
        return plan;
    plan.views = most_views_within(planner, plan, bytes);
    const unsigned smooth = (unsigned)ceil(motion_views_at(planner->motion, smooth_steps[kind]));
    const bool tapers =
        planner->may_taper &&
        (planner->given.sizes || turn_error(planner, plan.views) > size_error(plan.sizes));
    while (tapers && plan.views < smooth && plan.taper < steepest_tapers[kind]) {
        plan.taper += TAPER_STEP;
        plan.views = most_views_within(planner, plan, bytes);
    }
    return plan;
}
