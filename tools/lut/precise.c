// Double-double arithmetic after Dekker, with power series on reduced arguments.
#include "lut/precise.h"

#include <math.h>

#define NEGLIGIBLE 0x1p-108 // A term of a series whose sum is near 1 or below.
// Exact halves, such as 127 sin 30 degrees, come out of a series a hair to either side.
#define HALF_TOLERANCE 0x1p-60
#define EXPONENT_LIMIT 200.0

static const struct precise one = {1, 0};
static const struct precise two_pi = {0x1.921fb54442d18p+2, 0x1.1a62633145c07p-52};
static const struct precise ln_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

struct precise precise_of(double value)
{
    return (struct precise){value, 0};
}

static struct precise exact_sum(double a, double b)
{
    double sum = a + b;
    double from_b = sum - a;
    return (struct precise){sum, (a - (sum - from_b)) + (b - from_b)};
}

static struct precise times_power_of_two(struct precise x, int exponent)
{
    return (struct precise){ldexp(x.high, exponent), ldexp(x.low, exponent)};
}

static struct precise negate(struct precise x)
{
    return (struct precise){-x.high, -x.low};
}

static struct precise add(struct precise a, struct precise b)
{
    struct precise sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

struct precise precise_subtract(struct precise a, struct precise b)
{
    return add(a, negate(b));
}

struct precise precise_multiply(struct precise a, struct precise b)
{
    double product = a.high * b.high;
    double lost = fma(a.high, b.high, -product);
    return exact_sum(product, lost + (a.high * b.low + a.low * b.high));
}

struct precise precise_divide(struct precise a, struct precise b)
{
    double guess = a.high / b.high;
    struct precise rest = precise_subtract(a, precise_multiply(b, precise_of(guess)));
    return exact_sum(guess, rest.high / b.high);
}

double precise_round(struct precise x)
{
    struct precise size = x.high < 0 ? negate(x) : x;
    double whole = floor(size.high);
    bool up = (size.high - whole - 0.5) + size.low > -HALF_TOLERANCE;
    return x.high < 0 ? 0 - (whole + up) : whole + up;
}

struct precise precise_sqrt(struct precise x)
{
    if (x.high == 0)
        return x;
    struct precise guess = precise_of(sqrt(x.high));
    return times_power_of_two(add(guess, precise_divide(x, guess)), -1);
}

struct precise precise_sin(struct precise turns)
{
    double half_turns = round(2 * turns.high);
    struct precise x =
        precise_multiply(precise_subtract(turns, precise_of(half_turns / 2)), two_pi);
    struct precise square = precise_multiply(x, x), term = x, sum = x;
    for (int power = 3; fabs(term.high) > NEGLIGIBLE; power += 2) {
        term = precise_divide(precise_multiply(term, square), precise_of(power * (1 - power)));
        sum = add(sum, term);
    }
    return fmod(half_turns, 2) == 0 ? sum : negate(sum);
}

// x + x ratio / 3 + x ratio^2 / 5 + ..., which is atanh for a ratio of x^2 and atan for -x^2.
static struct precise odd_series(struct precise x, struct precise ratio)
{
    struct precise sum = x;
    for (int power = 3; fabs(x.high) > NEGLIGIBLE; power += 2) {
        x = precise_multiply(x, ratio);
        sum = add(sum, precise_divide(x, precise_of(power)));
    }
    return sum;
}

struct precise precise_atan(struct precise x)
{
    enum { HALVINGS = 3 };
    for (int i = 0; i < HALVINGS; i++) {
        struct precise hypotenuse = precise_sqrt(add(one, precise_multiply(x, x)));
        x = precise_divide(x, add(one, hypotenuse));
    }
    struct precise radians = odd_series(x, negate(precise_multiply(x, x)));
    return precise_divide(times_power_of_two(radians, HALVINGS), two_pi);
}

struct precise precise_log2(struct precise x)
{
    int exponent;
    frexp(x.high * M_SQRT1_2, &exponent);
    x = times_power_of_two(x, -exponent);
    struct precise z = precise_divide(precise_subtract(x, one), add(x, one));
    struct precise natural = times_power_of_two(odd_series(z, precise_multiply(z, z)), 1);
    return add(precise_of(exponent), precise_divide(natural, ln_2));
}

struct precise precise_exp2(struct precise x)
{
    if (fabs(x.high) > EXPONENT_LIMIT)
        x = precise_of(copysign(EXPONENT_LIMIT, x.high));
    double whole = round(x.high);
    struct precise rest = precise_multiply(precise_subtract(x, precise_of(whole)), ln_2);
    struct precise term = one, sum = one;
    for (int power = 1; fabs(term.high) > NEGLIGIBLE; power++) {
        term = precise_divide(precise_multiply(term, rest), precise_of(power));
        sum = add(sum, term);
    }
    return times_power_of_two(sum, (int)whole);
}
