#include "mesh/ranking.h"

#include <stdlib.h>

static bool precedes(const struct ranked *a, const struct ranked *b)
{
    return a->cost != b->cost ? a->cost < b->cost : a->index < b->index;
}

static int compare_ranked(const void *a, const void *b)
{
    return (int)precedes(b, a) - (int)precedes(a, b);
}

void ranked_sort(struct ranked *items, size_t count)
{
    if (count > 1)
        qsort(items, count, sizeof *items, compare_ranked);
}

void ranking_push(struct ranking *ranking, struct ranked item)
{
    size_t at = ranking->heap.count;
    LIST_PUSH(ranking->arena, &ranking->heap, item);
    struct ranked *const items = ranking->heap.items;
    for (; at > 0 && precedes(&item, &items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = item;
}

struct ranked ranking_pop(struct ranking *ranking)
{
    struct ranked *const items = ranking->heap.items;
    const size_t count = --ranking->heap.count;
    const struct ranked first = items[0], last = items[count];
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && precedes(&items[child + 1], &items[child]);
        if (!precedes(&items[child], &last))
            break;
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return first;
}
