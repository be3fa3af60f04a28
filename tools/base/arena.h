// Memory that belongs to a job, or to one stage of it, and is freed all at once.
// Zero-initialise an arena to use it. One thread uses an arena at a time.
// Each allocation is a block of its own, so that sanitizers see its bounds: allocate arrays, not
// single items. Allocation never returns null: running out ends in arena_out_of_memory().
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

#define ARENA_RESULT [[nodiscard, gnu::returns_nonnull]]

struct arena {
    struct arena_block *blocks;
};

// Zeroed.
ARENA_RESULT void *arena_alloc(struct arena *arena, size_t count, size_t size);
// As realloc: `memory` may be null, and new bytes are not zeroed.
ARENA_RESULT void *arena_resize(struct arena *arena, void *memory, size_t count, size_t size);
ARENA_RESULT void *arena_copy(struct arena *arena, const void *memory, size_t count, size_t size);
// Gives one allocation back early. `memory` may be null.
void arena_release(struct arena *arena, void *memory);
void arena_free(struct arena *arena);
// Takes over all of another arena's memory, such as a finished thread's.
void arena_adopt(struct arena *arena, struct arena *other);

// The handler must not return. With none, running out of memory aborts.
void arena_on_out_of_memory(void (*handler)(void));
// Also for when a library reports that it ran out.
[[noreturn]] void arena_out_of_memory(void);
// For after a call that fails alike on bad input and for want of memory. Clear errno before it.
void arena_check_errno(void);

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc((arena), (count), sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A growing array: `LIST(int) numbers = {0}; LIST_PUSH(arena, &numbers, 7);`
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }
// NOLINTEND(bugprone-macro-parentheses)

// The value must not point into the list, which may move.
#define LIST_PUSH(arena, list, ...)                                                  \
    ((void)((list)->count == (list)->capacity &&                                     \
            ((list)->items = arena_double((arena), (list)->items, &(list)->capacity, \
                                          sizeof(typeof((list)->items[0]))))),       \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)
ARENA_RESULT void *arena_double(struct arena *arena, void *items, size_t *capacity, size_t size);

#endif
