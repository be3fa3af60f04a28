#include "mesh/read/scanner.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/vec3.h"

#define LONGEST_WORD 40
#define BANNER_SIZE 512
#define MINUS_SIGN "\xe2\x88\x92"
#define EXACT_DIGITS 15       // That a double always holds.
#define SIGNIFICANT_DIGITS 19 // That a uint64_t always holds.
#define HUGE_EXPONENT 100000

// No-break spaces in UTF-8 and Latin-1, thin, zero-width and ideographic spaces, and the
// byte-order mark that is left where two files were joined.
static const char *const wide_blanks[] = {"\xc2\xa0",     "\xa0",         "\xe2\x80\xaf",
                                          "\xe2\x80\x89", "\xe2\x80\x8b", "\xe3\x80\x80",
                                          "\xef\xbb\xbf"};

// Each is exact, so that one division gives the nearest double.
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

struct scanner scanner_new(struct job *job, const char *path, struct bytes text)
{
    const char *start = (const char *)text.data;
    return (struct scanner){
        job, path, text, start, start + text.size, .name = {.arena = &job->arena}};
}

bool scanner_open(struct scanner *scanner, struct job *job, const char *path, size_t limit)
{
    struct bytes text;
    if (!file_read_text(job, path, limit, &text))
        return false;
    *scanner = scanner_new(job, path, text);
    return true;
}

void scanner_close(struct scanner *scanner)
{
    arena_release(&scanner->job->arena, (void *)scanner->text.data);
    arena_release(&scanner->job->arena, scanner->name.data);
}

bool scanner_is_from_blender(const struct scanner *scanner)
{
    const char *text = (const char *)scanner->text.data;
    for (size_t i = 0; i < BANNER_SIZE && text[i]; i++) {
        if (text[i] == '#' &&
            strncasecmp(text + i + 1 + strspn(text + i + 1, " \t"), "blender", 7) == 0)
            return true;
    }
    return false;
}

static size_t line_end_size(const char *at)
{
    if (*at == '\r')
        return at[1] == '\n' ? 2 : 1;
    return *at == '\n';
}

static size_t blank_size(const char *at)
{
    if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v' || *at == '\x1a')
        return 1;
    if (*at == '\\') {
        const size_t size = 1 + strspn(at + 1, " \t");
        return line_end_size(at + size) || !at[size] ? size + line_end_size(at + size) : 0;
    }
    for (size_t i = 0; (uint8_t)*at >= 0x80 && i < COUNT_OF(wide_blanks); i++) {
        if (strncmp(at, wide_blanks[i], strlen(wide_blanks[i])) == 0)
            return strlen(wide_blanks[i]);
    }
    return 0;
}

// Spaces of every kind, and a backslash that continues the line.
static void skip_blanks(struct scanner *scanner)
{
    for (size_t size; (size = blank_size(scanner->at));) {
        scanner->at += size;
        scanner->line += scanner->at[-1] == '\n' || scanner->at[-1] == '\r';
    }
}

static bool ends_word(const char *at)
{
    return !*at || *at == '#' || line_end_size(at) || blank_size(at);
}

bool scanner_end_word_slowly(struct scanner *scanner, const char *end)
{
    end += *end == ',';
    if (!ends_word(end))
        return false;
    scanner->at = end;
    skip_blanks(scanner);
    return true;
}

// A comment runs to the end of its line even after a backslash, which there ends a folder's name.
static void skip_statement(struct scanner *scanner)
{
    while (!scanner_at_end(scanner)) {
        scanner->at++;
        scanner->at += strcspn(scanner->at, "\\#\r\n");
        skip_blanks(scanner);
    }
    if (*scanner->at == '#')
        scanner->at += strcspn(scanner->at, "\r\n");
    scanner->at += line_end_size(scanner->at);
}

static inline bool next_line(struct scanner *scanner)
{
    do {
        if (*scanner->at == '\n' && scanner->line > 0)
            scanner->at++;
        else if (scanner->line > 0)
            skip_statement(scanner);
        scanner->line++;
        if (*scanner->at < 'a' || *scanner->at > 'z')
            skip_blanks(scanner);
        if (!*scanner->at)
            return false;
    } while (scanner_at_end(scanner));
    return true;
}

bool scanner_next_line(struct scanner *scanner)
{
    return next_line(scanner);
}

bool scanner_next_statement(struct scanner *scanner, char keyword[KEYWORD_SIZE])
{
    if (!next_line(scanner))
        return false;
    const char *at = scanner->at;
    size_t size = 0;
    for (; (*at >= 'a' && *at <= 'z') || (*at != ' ' && !ends_word(at)); at++) {
        if (size < KEYWORD_SIZE - 1)
            keyword[size++] = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    keyword[size] = '\0';
    return scanner_end_word(scanner, at);
}

static const char *scan_sign(const char *at, bool *negative)
{
    if (*at == MINUS_SIGN[0] && strncmp(at, MINUS_SIGN, strlen(MINUS_SIGN)) == 0) {
        *negative = true;
        return at + strlen(MINUS_SIGN);
    }
    *negative = *at == '-';
    return at + (*at == '-' || *at == '+');
}

// Fortran writes D for E.
static const char *scan_exponent(const char *at, long *exponent)
{
    bool negative;
    const char *digit = *at && strchr("eEdD", *at) ? scan_sign(at + 1, &negative) : "";
    if (!is_digit(*digit))
        return at;
    long size = 0;
    for (; is_digit(*digit); digit++)
        size = size < HUGE_EXPONENT ? size * 10 + (*digit - '0') : size;
    *exponent += negative ? -size : size;
    return digit;
}

static double scale_by_ten(uint64_t digits, long exponent)
{
    if (labs(exponent) < (long)COUNT_OF(powers_of_ten))
        return exponent < 0 ? (double)digits / powers_of_ten[-exponent]
                            : (double)digits * powers_of_ten[exponent];
    char text[2 * SIGNIFICANT_DIGITS + 4]; // With no decimal point, no locale can misread it.
    snprintf(text, sizeof text, "%llue%ld", (unsigned long long)digits, exponent);
    return strtod(text, nullptr);
}

static bool scan_any_number(struct scanner *scanner, double *value)
{
    bool negative, in_fraction = false, has_digit = false;
    const char *at = scan_sign(scanner->at, &negative);
    uint64_t digits = 0;
    long exponent = 0;
    for (int significant = 0;; at++) {
        if (!in_fraction && (*at == '.' || (*at == ',' && is_digit(at[1])))) {
            in_fraction = true;
        } else if (!is_digit(*at)) {
            break;
        } else if (significant < SIGNIFICANT_DIGITS) {
            has_digit = true;
            digits = digits * 10 + (uint64_t)(*at - '0');
            significant += digits > 0;
            exponent -= in_fraction;
        } else {
            exponent += !in_fraction;
        }
    }
    at = scan_exponent(at, &exponent);
    for (; digits > 0 && digits % 10 == 0; digits /= 10)
        exponent++; // So that padding with zeros cannot change the rounding.
    const double size = scale_by_ten(digits, exponent);
    *value = negative ? 0 - size : size;
    // The # of "1.#INF" starts no comment.
    return has_digit && isfinite(size) && !(*at == '#' && at[-1] == '.') &&
           scanner_end_word(scanner, at);
}

// Nearly every number is a short plain decimal.
static inline bool scan_number(struct scanner *scanner, double *value)
{
    const bool negative = *scanner->at == '-';
    const char *start = scanner->at + negative, *at = start;
    uint64_t digits = 0;
    for (; is_digit(*at); at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    const char *fraction = at + (*at == '.');
    uint32_t first_places = 0;
    at = fraction + scanner_short_digits(scanner, fraction, &first_places);
    digits = digits * (uint32_t)powers_of_ten[at - fraction] + first_places;
    for (; is_digit(*at); at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    if (!is_digit(*start) || at - start > EXACT_DIGITS || (uint8_t)*at > ' ')
        return scan_any_number(scanner, value);
    const int64_t whole = negative ? -(int64_t)digits : (int64_t)digits;
    *value = (double)whole / powers_of_ten[at - fraction];
    return scanner_end_word(scanner, at);
}

bool scanner_number(struct scanner *scanner, double *value)
{
    return scan_number(scanner, value);
}

static bool spells_nan(const char *word)
{
    word += *word == '-' || *word == '+';
    return strncasecmp(word, "nan", 3) == 0 || strncasecmp(word, "inf", 3) == 0 ||
           strncmp(word, "1.#", 3) == 0;
}

int scanner_numbers(struct scanner *scanner, const char *keyword, double *values, int least,
                    int most, bool allow_nan)
{
    int count = 0;
    for (; !scanner_at_end(scanner); count++) {
        double value;
        if (!scan_number(scanner, &value)) {
            const uint32_t line = scanner->line;
            const char *word = scanner_word(scanner);
            if (!allow_nan || !spells_nan(word))
                return job_fail(scanner->job, scanner->path, line,
                                "'%s' is not a finite number; write numbers such as -1.5, with "
                                "spaces between them",
                                word);
            value = NAN;
        }
        if (count == most)
            return scanner_fail(scanner, "'%s' takes at most %d numbers; put one '%s' on a line",
                                keyword, most, keyword);
        values[count] = value;
    }
    if (count < least)
        return scanner_fail(scanner, "'%s' needs %d number%s, but has %d", keyword, least,
                            least == 1 ? "" : "s", count);
    return count;
}

bool word_is_among(const char *word, const char *const *words, size_t count)
{
    while (count > 0 && (!words[count - 1] || strcasecmp(word, words[count - 1]) != 0))
        count--;
    return count > 0;
}

const char *scanner_word(struct scanner *scanner)
{
    const char *start = scanner->at;
    while (*scanner->at == '#' || !ends_word(scanner->at))
        scanner->at++;
    const size_t size = (size_t)(scanner->at - start);
    scanner->name.size = 0;
    buffer_add(&scanner->name, start, size < LONGEST_WORD ? size : LONGEST_WORD);
    skip_blanks(scanner);
    return buffer_text(&scanner->name);
}

const char *scanner_name(struct scanner *scanner)
{
    struct buffer *name = &scanner->name;
    name->size = 0;
    buffer_add(name, "", 0);
    // 3ds Max names its materials "Material #25", and some tools name them "#ff8000".
    while (!scanner_at_end(scanner) ||
           (*scanner->at == '#' &&
            (name->size ? is_digit(scanner->at[1]) : isalnum((uint8_t)scanner->at[1])))) {
        const char *start = scanner->at;
        // Only ASCII ends a word here: the bytes of a wide blank may be part of a letter.
        while (*scanner->at == '#' || (uint8_t)*scanner->at >= 0x80 || !ends_word(scanner->at))
            scanner->at++;
        buffer_add(name, start, (size_t)(scanner->at - start));
        const size_t spaces = strspn(scanner->at, " ");
        buffer_add(name, spaces ? scanner->at : " ", spaces ? spaces : 1);
        skip_blanks(scanner);
    }
    while (name->size > 0 && name->data[name->size - 1] == ' ')
        name->data[--name->size] = '\0';
    if (name->size < 2 || name->data[0] != '"' ||
        strchr(name->data + 1, '"') != name->data + name->size - 1)
        return buffer_text(name);
    name->data[--name->size] = '\0';
    return name->data + 1;
}
