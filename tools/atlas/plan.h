// How many views and which sizes a number of bytes can buy.
#ifndef ATLAS_PLAN_H
#define ATLAS_PLAN_H

#include "atlas/probe.h"

struct plan {
    uint64_t sizes;
    unsigned views;
    double taper;
};

// What the planner may choose: 0 leaves a member of `given` to it.
struct planner {
    const struct motion *motion;
    struct plan given;
    unsigned most_views;
    double most_bytes_a_size;
    bool may_taper;
    struct probe probe;
    double fixed_bytes;
    double unshared; // The share of the pictures' bytes that is left after sharing.
};

// Starts from the estimates that suit most models.
void planner_guess(struct planner *planner);
double planner_estimate(const struct planner *planner, const struct plan *plan);
bool planner_fits(const struct planner *planner, const struct plan *plan, double bytes);
// Corrects the estimates by what a plan really took, and how much of that was not frames.
void planner_learn(struct planner *planner, const struct plan *plan, size_t bytes, size_t fixed);
// The plan of least error that should fit or, if none does, the smallest.
struct plan planner_choose(const struct planner *planner, double bytes);

#endif
