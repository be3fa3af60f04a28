// Where runs of records went, by their hashes. Places below a floor are out of reach, so their
// slots count as free, and the table stays small enough for the processor's cache.
#ifndef ATLAS_RECALL_H
#define ATLAS_RECALL_H

#include "mesh/key_map.h"

#define RECALL_TRIES 32

struct recall {
    struct recall_slot {
        uint32_t key, place;
    } *slots;
    uint32_t mask;
};

static inline struct recall recall_new(struct arena *arena, size_t most_in_reach)
{
    uint32_t size = 1;
    while (size < 4 * most_in_reach)
        size *= 2;
    return (struct recall){(struct recall_slot *)indices_new(arena, 2 * (size_t)size), size - 1};
}

// The key's place, to read or to set. It is NO_INDEX for a new key, which in a crowd evicts
// another.
static inline uint32_t *recall_at(const struct recall *recall, uint32_t key, uint32_t floor)
{
    for (uint32_t tries = 0;; tries++) {
        struct recall_slot *slot = &recall->slots[(key + tries) & recall->mask];
        if (slot->place == NO_INDEX || slot->place < floor || tries == RECALL_TRIES)
            *slot = (struct recall_slot){key, NO_INDEX};
        if (slot->key == key)
            return &slot->place;
    }
}

// Of an even number of bytes.
static inline uint32_t hash_bytes(const uint8_t *bytes, size_t size)
{
    uint64_t hash = size, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15U;
    }
    for (; size > 0; size -= 2, bytes += 2)
        hash = (hash ^ hash >> 29 ^ (unsigned)(bytes[0] | bytes[1] << 8)) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(hash >> 32);
}

#endif
