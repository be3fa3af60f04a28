// "Did you mean", by the Damerau-Levenshtein distance.
#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define LONGEST_SUGGESTION 32

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Edits between two words, where swapping neighbours is one edit and letter case is none.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const bool differ = tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]);
            cost[i][j] =
                smaller(cost[i - 1][j - 1] + differ, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

const char *text_closest(const char *word, const char *const *candidates, size_t count)
{
    const size_t length = strlen(word);
    const char *best = nullptr;
    size_t best_distance = (length + 1) / 3 + 1;
    for (size_t i = 0; i < count && length <= LONGEST_SUGGESTION; i++) {
        const size_t candidate_length = strlen(candidates[i]);
        if (candidate_length > LONGEST_SUGGESTION)
            continue;
        const bool is_part = length >= 3 && strstr(candidates[i], word);
        const size_t distance =
            is_part ? 1 : edit_distance(word, length, candidates[i], candidate_length);
        if (distance < best_distance) {
            best = candidates[i];
            best_distance = distance;
        }
    }
    return best;
}
