// Disjoint sets of indices (union-find). A set is named by its lowest member.
#ifndef MESH_SETS_H
#define MESH_SETS_H

#include <stdint.h>

#include "base/arena.h"

static inline uint32_t *sets_new(struct arena *arena, uint32_t count)
{
    uint32_t *const sets = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

static inline uint32_t sets_find(uint32_t *sets, uint32_t member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

// False when they were one set already.
static inline bool sets_join(uint32_t *sets, uint32_t a, uint32_t b)
{
    a = sets_find(sets, a);
    b = sets_find(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
    return a != b;
}

#endif
