#define _DEFAULT_SOURCE // For madvise.
#include "base/arena.h"

#include <errno.h>
#include <stdckdint.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define HUGE_BLOCK ((size_t)4 << 20)
#define SMALLEST_PAGE ((uintptr_t)4096)

struct arena_block {
    alignas(max_align_t) struct arena_block *previous;
    struct arena_block *next;
};

static void (*out_of_memory_handler)(void);

void arena_on_out_of_memory(void (*handler)(void))
{
    out_of_memory_handler = handler;
}

[[noreturn]] void arena_out_of_memory(void)
{
    if (out_of_memory_handler)
        out_of_memory_handler();
    abort();
}

void arena_check_errno(void)
{
    if (errno == ENOMEM)
        arena_out_of_memory();
}

static size_t block_size(size_t count, size_t size)
{
    size_t bytes;
    if (ckd_mul(&bytes, count, size) || bytes > PTRDIFF_MAX / 2)
        arena_out_of_memory();
    return sizeof(struct arena_block) + bytes;
}

// On a large input, page faults would otherwise take a quarter of the time. It is only a hint.
static void ask_for_huge_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t past_page_start = (uintptr_t)block % SMALLEST_PAGE;
    if (size >= HUGE_BLOCK)
        madvise((char *)block - past_page_start, size + past_page_start, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

static void *link_block(struct arena *arena, struct arena_block *block, size_t size)
{
    if (!block)
        arena_out_of_memory();
    ask_for_huge_pages(block, size);
    *block = (struct arena_block){.next = arena->blocks};
    if (arena->blocks)
        arena->blocks->previous = block;
    arena->blocks = block;
    return block + 1;
}

static struct arena_block *unlink_block(struct arena *arena, void *memory)
{
    if (!memory)
        return nullptr;
    struct arena_block *block = (struct arena_block *)memory - 1;
    if (block->next)
        block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else
        arena->blocks = block->next;
    return block;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    const size_t bytes = block_size(count, size);
    return link_block(arena, calloc(1, bytes), bytes);
}

void *arena_resize(struct arena *arena, void *memory, size_t count, size_t size)
{
    const size_t bytes = block_size(count, size);
    return link_block(arena, realloc(unlink_block(arena, memory), bytes), bytes);
}

void *arena_copy(struct arena *arena, const void *memory, size_t count, size_t size)
{
    void *copy = arena_resize(arena, nullptr, count, size);
    return count ? memcpy(copy, memory, count * size) : copy;
}

void *arena_double(struct arena *arena, void *items, size_t *capacity, size_t size)
{
    *capacity = *capacity ? *capacity * 2 : 16;
    return arena_resize(arena, items, *capacity, size);
}

void arena_release(struct arena *arena, void *memory)
{
    free(unlink_block(arena, memory));
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    while (other->blocks) {
        struct arena_block *block = unlink_block(other, other->blocks + 1);
        link_block(arena, block, 0);
    }
}
