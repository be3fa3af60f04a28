#include <stdlib.h>

#include "support/test.h"

// $W is the program, and $S the samples.
static const char *const jobs[] = {
    "$W model $S/models/*.obj $B/*.obj -o %.bin -o %.h -o %.png",
    "$W model $S/models/*.json --hide faces -o %.bin -o %.s -o %.json",
    "$W model $B/ball.obj $B/cruiser.obj --max-lines 90 -o %.bin -o %.obj",
    "$W model $S/../tests/inputs/mirrored-node.gltf -o a.bin -o a.html",
    "$W atlas $S/models/*.obj -o %.bin",
    "$W atlas $B/dart.obj --budget 64K -o a.bin -o a.c -o a.asm -o a.png -o a.json",
    "$W atlas $B/cruiser.obj --target gba --motion upright --sizes 9,48 -o a.bin",
    "$W font $S/fonts/*.json /usr/share/hershey-fonts/scriptc.jhf --height 19 -o %.bin -o %.png",
    "$W font $S/fonts/arcade.json --target gbc -o a.bin -o a.c",
    "$W lut scale recip sin atan sqrt square log exp -o %.bin -o %.h -o %.png",
};

static void bake(const char *folder, const char *setting, const char *program, const char *job)
{
    run_ok("mkdir %s && cd %s && S=$SOURCE/sample-assets B=$SOURCE/tests/bench/models; %s; W=%s; "
           "%s -q",
           folder, folder, setting, program, job);
}

TEST_EACH(every_build_and_setting_gives_the_same_bytes, COUNT_OF(jobs))
{
    bake("usual", "true", "wirebake", jobs[_i]);
    bake("one-thread", "true", "wirebake", format_text("%s -j1", jobs[_i]));
    bake("many-threads", "true", "wirebake", format_text("%s -j23", jobs[_i]));
    bake("elsewhere",
         "ln -s \"$SOURCE\" ../link; S=../link/sample-assets B=../link/tests/bench/models",
         "wirebake", jobs[_i]);
    run_ok("for folder in *-thread* elsewhere; do diff -rq usual $folder || exit; done");
    const char *others = getenv("OTHER_BUILDS");
    ck_assert(others && *others);
    run_ok("S=$SOURCE/sample-assets B=$SOURCE/tests/bench/models; for build in %s; do "
           "W=$BUILD/$build/wirebake; "
           "mkdir $build && (cd $build && %s -q) && diff -rq usual $build || exit; done",
           others, jobs[_i]);
}

TEST(a_locale_with_decimal_commas_changes_nothing)
{
    const char *german = "export LOCPATH=$TEST_FOLDER LC_ALL=de_DE.ISO-8859-1";
    run_ok("localedef -i de_DE -f ISO-8859-1 ./de_DE.ISO-8859-1");
    ck_assert_str_eq(run_ok("%s; env printf %%.1f 1", german), "1,0");
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        bake("usual", "true", "wirebake", jobs[i]);
        bake("german", german, "wirebake", jobs[i]);
        run_ok("diff -rq usual german && rm -r usual german");
    }
}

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
#endif

TEST(zsh_takes_the_completions)
{
    run_ok("wirebake completions zsh >_wirebake && zsh -n _wirebake");
    assert_contains(run_ok("zsh -c '_arguments() { print -l -- $@ }; words=(wirebake atlas -); "
                           "CURRENT=3; f() { . ./_wirebake }; f'"),
                    ":choice:(gba gbc gbdk)\n");
}
