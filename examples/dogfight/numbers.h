// Small sums that the CPU has no instruction for.
#ifndef NUMBERS_H
#define NUMBERS_H

#include <stdint.h>

// The same sequence after each reset. The dust draws on it too, so the keys soon stir it.
uint8_t random_byte(void);
// From -reach to reach - 1, for a power of two.
#define random_within(reach) ((int8_t)((random_byte() & (2 * (reach) - 1)) - (reach)))

uint8_t magnitude(int8_t value);
uint16_t wide_magnitude(int16_t value);
// Their sum and their difference must fit a byte too.
int16_t product(int8_t a, int8_t b);
// Writes the last `count` decimal digits, up to five, and no terminator.
void write_digits(char *text, uint16_t value, uint8_t count);

#endif
