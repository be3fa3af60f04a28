// The words, numbers and names of OBJ, MTL, PLY and STL files, as tools and people spell them.
#ifndef MESH_READ_SCANNER_H
#define MESH_READ_SCANNER_H

#include <string.h>

#include "base/job.h"

#define KEYWORD_SIZE 16
#define EACH_BYTE(value) (0x0101010101010101U * (uint64_t)(value))

// After any step, `at` is on the next word or at the end of the statement.
struct scanner {
    struct job *job;
    const char *path;
    struct bytes text;
    const char *at, *end;
    uint32_t line;
    struct buffer name; // Holds the last word or name.
};

// The text is in the job's arena with a NUL after it, and scanner_close() releases it.
struct scanner scanner_new(struct job *job, const char *path, struct bytes text);
// The same, from a text file.
bool scanner_open(struct scanner *scanner, struct job *job, const char *path, size_t limit);
void scanner_close(struct scanner *scanner);
bool scanner_is_from_blender(const struct scanner *scanner);
#define scanner_fail(scanner, ...) \
    job_fail((scanner)->job, (scanner)->path, (scanner)->line, __VA_ARGS__)

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Takes up to 7 digits at once, and returns how many: 0 if there are more, or the text's end is
// near.
static inline unsigned scanner_short_digits(const struct scanner *scanner, const char *at,
                                            uint32_t *value)
{
    uint64_t word;
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || scanner->end - at < (ptrdiff_t)sizeof word)
        return 0;
    memcpy(&word, at, sizeof word);
    word ^= EACH_BYTE('0');
    const uint64_t others = (word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80);
    const unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 0;
    if (count == 0)
        return 0;
    // Neighbouring digits join into pairs, pairs into fours, and fours into the number.
    word <<= 64 - 8 * count;
    word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ffU;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffffU;
    *value = (uint32_t)(word * ((uint64_t)10000 << 32 | 1) >> 32);
    return count;
}

static inline bool scanner_at_end(const struct scanner *scanner)
{
    const char c = *scanner->at;
    return c == '\n' || c == '\r' || c == '#' || c == '\0';
}

// Moves to `end` if a word ends there. A comma may come before the space.
bool scanner_end_word_slowly(struct scanner *scanner, const char *end);
static inline bool scanner_end_word(struct scanner *scanner, const char *end)
{
    if (*end == ' ' && end[1] >= '+' && end[1] <= '9')
        scanner->at = end + 1;
    else if (*end == '\n' || *end == '\r')
        scanner->at = end;
    else
        return scanner_end_word_slowly(scanner, end);
    return true;
}

// Drops what is left of the statement and moves to the next. False at the end of the file.
bool scanner_next_line(struct scanner *scanner);
// The same, and takes the keyword, in lower case.
bool scanner_next_statement(struct scanner *scanner, char keyword[KEYWORD_SIZE]);
// False, moving nothing, unless the next word is a finite number.
bool scanner_number(struct scanner *scanner, double *value);
// The rest of the statement, which must be from `least` to `most` numbers. Returns how many, or 0
// after an error. With `allow_nan`, what C libraries print for NaN and infinity counts, as NaN.
int scanner_numbers(struct scanner *scanner, const char *keyword, double *values, int least,
                    int most, bool allow_nan);
// Cut short if it is very long, since words are keywords or go into messages.
const char *scanner_word(struct scanner *scanner);
// In any letter case. Some of `words` may be null.
bool word_is_among(const char *word, const char *const *words, size_t count);
// The rest of the statement, without its comment or the quotes around it.
const char *scanner_name(struct scanner *scanner);

#endif
