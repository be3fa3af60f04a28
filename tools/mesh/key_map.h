// A hash table from 64-bit keys to indices, of a size fixed when it is made.
#ifndef MESH_KEY_MAP_H
#define MESH_KEY_MAP_H

#include <string.h>

#include "base/arena.h"
#include "base/random.h"

#define NO_INDEX UINT32_MAX

struct key_map {
    uint64_t *keys;
    uint32_t *values; // NO_INDEX marks a free slot.
    size_t mask;
};

// An array that starts out full of NO_INDEX.
static inline uint32_t *indices_new(struct arena *arena, size_t count)
{
    return memset(arena_resize(arena, nullptr, count, sizeof(uint32_t)), 0xff,
                  count * sizeof(uint32_t));
}

static inline struct key_map key_map_new(struct arena *arena, size_t most_keys)
{
    size_t size = 4;
    while (size <= most_keys + most_keys / 4)
        size *= 2;
    return (struct key_map){ARENA_NEW(arena, uint64_t, size), indices_new(arena, size), size - 1};
}

static inline size_t key_map_slot(const struct key_map *map, uint64_t key)
{
    size_t slot = hash_mix(key) & map->mask;
    while (map->values[slot] != NO_INDEX && map->keys[slot] != key)
        slot = (slot + 1) & map->mask;
    return slot;
}

// NO_INDEX when the key is absent.
static inline uint32_t key_map_get(const struct key_map *map, uint64_t key)
{
    return map->values[key_map_slot(map, key)];
}

// The key's value, to read or to set. It is NO_INDEX for a new key.
static inline uint32_t *key_map_at(struct key_map *map, uint64_t key)
{
    const size_t slot = key_map_slot(map, key);
    map->keys[slot] = key;
    return &map->values[slot];
}

// The key's value, which becomes `value` if the key is new.
static inline uint32_t key_map_intern(struct key_map *map, uint64_t key, uint32_t value)
{
    uint32_t *const held = key_map_at(map, key);
    if (*held == NO_INDEX)
        *held = value;
    return *held;
}

// The same in either order.
static inline uint64_t edge_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

#endif
