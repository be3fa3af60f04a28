// The library functions that the compiler calls on its own. Aligned data moves in words or
// halfwords, which also makes it safe for VRAM, palettes and OAM.
#include "wb_gba_system.h"

// Or the compiler would turn these loops into calls to themselves.
#ifndef __clang__
#pragma GCC optimize("no-tree-loop-distribute-patterns")
#endif

typedef uint32_t __attribute__((may_alias)) word;
typedef uint16_t __attribute__((may_alias)) halfword;

void *memcpy(void *destination, const void *source, size_t size)
{
    uint8_t *to = destination;
    const uint8_t *from = source;
    const uintptr_t addresses = (uintptr_t)to | (uintptr_t)from;
    if (addresses % 4 == 0)
        for (; size >= 4; size -= 4, to += 4, from += 4)
            *(word *)to = *(const word *)from;
    if (addresses % 2 == 0)
        for (; size >= 2; size -= 2, to += 2, from += 2)
            *(halfword *)to = *(const halfword *)from;
    while (size--)
        *to++ = *from++;
    return destination;
}

void *memmove(void *destination, const void *source, size_t size)
{
    if ((uintptr_t)destination - (uintptr_t)source >= size)
        return memcpy(destination, source, size); // Ours copies upwards.
    uint8_t *to = (uint8_t *)destination + size;
    const uint8_t *from = (const uint8_t *)source + size;
    if (((uintptr_t)to | (uintptr_t)from) % 2 == 0)
        for (; size >= 2; size -= 2)
            *(halfword *)(to -= 2) = *(const halfword *)(from -= 2);
    while (size--)
        *--to = *--from;
    return destination;
}

void *memset(void *destination, int value, size_t size)
{
    uint8_t *to = destination;
    const uint32_t pattern = (uint8_t)value * 0x01010101U;
    if ((uintptr_t)to % 4 == 0)
        for (; size >= 4; size -= 4, to += 4)
            *(word *)to = pattern;
    if ((uintptr_t)to % 2 == 0)
        for (; size >= 2; size -= 2, to += 2)
            *(halfword *)to = (uint16_t)pattern;
    while (size--)
        *to++ = (uint8_t)pattern;
    return destination;
}
