// For LD_PRELOAD: the allocation whose number is $FAILING_ALLOCATION fails. With a number of 0
// none does, and the program's count of them is printed as it ends.
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static atomic_long made;
static long failing;

// What libraries allocate before this runs is beyond the program's reach.
__attribute__((constructor)) static void begin(void)
{
    const char *number = getenv("FAILING_ALLOCATION");
    failing = number ? strtol(number, nullptr, 10) : 0;
    made = 0;
}

__attribute__((destructor)) static void end(void)
{
    if (!failing)
        printf("%ld\n", (long)made);
}

static bool fails(void)
{
    if (++made != failing)
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return fails() ? nullptr : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) // NOLINT(readability-inconsistent-*): libc's are reserved.
{
    return fails() ? nullptr : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) // NOLINT(readability-inconsistent-*)
{
    return fails() ? nullptr : __libc_realloc(memory, size);
}
