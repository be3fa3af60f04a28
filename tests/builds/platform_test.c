// What must work on machines other than this one.
#include "support/test.h"

#ifdef __x86_64__
// AVX's mnemonics start with a v. The others are what gcc commonly takes from SSSE3, SSE4 and BMI.
static const char *newer_instructions_in(const char *program)
{
    return run_ok("objdump -d --no-show-raw-insn %s | awk '$2 ~ "
                  "/^(v|popcnt|lzcnt|pshufb|pmulld|p(min|max)[su]d|"
                  "pmov[sz]x|round[sp]|s[ah][lr]x|andn$)/ { print $2 }' | sort -u",
                  program);
}

TEST(the_default_build_runs_on_any_x86_64)
{
    write_text("newer.c", "int count(unsigned bits) { return __builtin_popcount(bits); }");
    run_ok("gcc -O2 -march=haswell -c newer.c");
    ck_assert_str_eq(newer_instructions_in("newer.o"), "popcnt\n");
    ck_assert_str_eq(newer_instructions_in("\"$BUILD/wirebake\""), "");
}

static const char *packed_arithmetic_in(const char *program)
{
    return run_ok("objdump -d --no-show-raw-insn \"$BUILD/%s\" | "
                  "awk '$2 ~ /^(mulp[sd]|paddd)$/ { print $2 }' | sort -u",
                  program);
}

TEST(the_scalar_build_does_without_vector_arithmetic)
{
    assert_contains(packed_arithmetic_in("wirebake"), "mulps\n");
    ck_assert_str_eq(packed_arithmetic_in("scalar/wirebake"), "");
}
#endif

TEST(zsh_takes_the_completions)
{
    run_ok("wirebake completions zsh >_wirebake && zsh -n _wirebake");
    assert_contains(run_ok("zsh -c '_arguments() { print -l -- $@ }; words=(wirebake atlas -); "
                           "CURRENT=3; f() { . ./_wirebake }; f'"),
                    ":choice:(gba gbc gbdk)\n");
}
