// Elementary functions that give the same bits on every host, which libm's do not promise.
// Anything that reaches an output uses these, + - * /, sqrt and libm's exact functions
// (floor, round, fabs, frexp and the like). They are good to a few units in the last place.
#ifndef BASE_PORTABLE_MATH_H
#define BASE_PORTABLE_MATH_H

#define PI 3.14159265358979323846
#define GOLDEN_ANGLE 137.50776405 // Degrees. Its multiples never line up.

// Degrees, so that right angles are exact.
double sin_degrees(double degrees);
double cos_degrees(double degrees);
double atan2_degrees(double y, double x);
double acos_degrees(double cosine); // Clamps its argument to -1..1.

double portable_log2(double x); // x > 0
double portable_exp2(double x);
double portable_pow(double base, double exponent); // base >= 0

#endif
