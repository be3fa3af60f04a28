// A table that spans banks, in which nothing crosses a bank's end and equal runs of records are
// stored once.
#ifndef ATLAS_STORE_H
#define ATLAS_STORE_H

#include "mesh/key_map.h"

#define RECALL_TRIES 32

// Where runs of records went, by their hashes. Places below a floor are out of reach, so their
// slots count as free, and the table stays small enough for the processor's cache.
struct recall {
    struct memory {
        uint32_t key, place;
    } * slots;
    uint32_t mask;
};

static inline struct recall recall_new(struct arena *arena, size_t most_in_reach)
{
    uint32_t size = 1;
    while (size < 4 * most_in_reach)
        size *= 2;
    return (struct recall){(struct memory *)indices_new(arena, 2 * (size_t)size), size - 1};
}

// The key's place, to read or to set. It is NO_INDEX for a new key, which in a crowd evicts
// another.
static inline uint32_t *recall_at(const struct recall *recall, uint32_t key, uint32_t floor)
{
    for (uint32_t tries = 0;; tries++) {
        struct memory *slot = &recall->slots[(key + tries) & recall->mask];
        if (slot->place == NO_INDEX || slot->place < floor || tries == RECALL_TRIES)
            *slot = (struct memory){key, NO_INDEX};
        if (slot->key == key)
            return &slot->place;
    }
}

struct store {
    uint8_t *data;
    size_t record_size;
    uint32_t first, next; // Places.
    uint32_t per_bank;    // A power of two.
    uint32_t floor;       // The first place that the current size's numbers reach.
    struct recall places;
};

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

static inline struct store store_new(struct arena *arena, struct arena *scratch, size_t record_size,
                                     uint32_t per_bank, uint32_t first, size_t records,
                                     size_t keys_a_size)
{
    // A bank's end wastes less than a frame, which is at most a sixteenth of it.
    return (struct store){
        ARENA_NEW(arena, uint8_t, (records + records / 8 + per_bank) * record_size),
        record_size,
        first,
        first,
        per_bank,
        .places = recall_new(scratch, keys_a_size + per_bank / 2)};
}

// Of the bank being filled.
static inline uint32_t store_bank_start(const struct store *store)
{
    return store->next & ~(store->per_bank - 1);
}

// Returns the bank that a size's numbers count from.
static inline uint8_t store_begin_size(struct store *store)
{
    store->floor = store_bank_start(store);
    return (uint8_t)(store->next / store->per_bank);
}

static inline bool store_holds(const struct store *store, uint32_t place, const uint8_t *bytes,
                               uint32_t records)
{
    return place != NO_INDEX && place >= store->floor && place + records <= store->next &&
           memcmp(store->data + (place - store->first) * store->record_size, bytes,
                  records * store->record_size) == 0;
}

static inline void store_make_room(struct store *store, uint32_t records)
{
    const uint32_t used = store->next & (store->per_bank - 1);
    if (used + records > store->per_bank)
        store->next += store->per_bank - used;
}

static inline uint32_t store_append(struct store *store, const uint8_t *bytes, uint32_t records)
{
    store_make_room(store, records);
    memcpy(store->data + (store->next - store->first) * store->record_size, bytes,
           records * store->record_size);
    store->next += records;
    return store->next - records;
}

// `key` is a hash of the bytes.
static inline uint32_t store_intern(struct store *store, uint32_t key, const uint8_t *bytes,
                                    uint32_t records)
{
    uint32_t *place = recall_at(&store->places, key, store->floor);
    if (!store_holds(store, *place, bytes, records))
        *place = store_append(store, bytes, records);
    return *place;
}

#endif
