// Vectors of four numbers, which gcc and clang map to whatever the processor has.
#ifndef RASTER_LANES_H
#define RASTER_LANES_H

#include <stdint.h>

#define LANES 4

// For inner loops that are only fast once their arguments are constants.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef int32_t int_lanes __attribute__((vector_size(4 * LANES), may_alias));
typedef float float_lanes __attribute__((vector_size(4 * LANES), may_alias));
typedef int16_t short_lanes __attribute__((vector_size(2 * LANES)));

// `which` is the result of a comparison.
static inline int_lanes choose_ints(int_lanes which, int_lanes if_true, int_lanes if_false)
{
    return (which & if_true) | (~which & if_false);
}

static inline float_lanes choose_floats(int_lanes which, float_lanes if_true, float_lanes if_false)
{
    return (float_lanes)choose_ints(which, (int_lanes)if_true, (int_lanes)if_false);
}

#endif
