// A table that spans banks, in which nothing crosses a bank's end and equal runs of records are
// stored once.
#ifndef ATLAS_STORE_H
#define ATLAS_STORE_H

#include "atlas/recall.h"

struct store {
    uint8_t *data;
    size_t record_size;
    uint32_t first, next; // Places.
    uint32_t per_bank;    // A power of two.
    uint32_t floor;       // The first place that the current size's numbers reach.
    struct recall places;
};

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
