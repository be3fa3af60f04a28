// A set of sizes, as bit N - 1 for size N.
#ifndef ATLAS_SIZES_H
#define ATLAS_SIZES_H

#include <stdint.h>

#define SMALLEST_DEFAULT_SIZE 2
#define LARGEST_DEFAULT_SIZE 32
#define DEFAULT_SIZES 0xfffffffeU // All from the one to the other.

// Takes the smallest size out of a set.
static inline int take_size(uint64_t *sizes)
{
    const int size = __builtin_ctzll(*sizes) + 1;
    *sizes &= *sizes - 1;
    return size;
}

static inline int largest_size(uint64_t sizes)
{
    return 64 - __builtin_clzll(sizes);
}

static inline uint64_t size_bit(int size)
{
    return (uint64_t)1 << (size - 1);
}

#endif
