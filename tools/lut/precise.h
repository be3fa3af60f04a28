// Arithmetic on pairs of doubles, good to about 100 bits and the same on every host. A double alone
// leaves too little margin to round every entry of a 32-bit table the right way.
#ifndef LUT_PRECISE_H
#define LUT_PRECISE_H

// The sum of the two. `low` is below the last bit of `high`.
struct precise {
    double high, low;
};

struct precise precise_of(double value);
struct precise precise_subtract(struct precise a, struct precise b);
struct precise precise_multiply(struct precise a, struct precise b);
struct precise precise_divide(struct precise a, struct precise b);
// To the nearest whole number, and halves away from zero.
double precise_round(struct precise x);

struct precise precise_sqrt(struct precise x); // x >= 0
struct precise precise_sin(struct precise turns);
struct precise precise_atan(struct precise x); // In turns.
struct precise precise_log2(struct precise x); // x > 0
struct precise precise_exp2(struct precise x); // Stops growing, and shrinking, far past any table.

#endif
