#include <stdlib.h>
#include <string.h>

#include "support/test.h"

// $W is the program, and $S the samples.
static const char *const jobs[] = {
    "$W model $S/models/*.obj $B/*.obj -o %.bin -o %.h -o %.png",
    "$W model $S/models/*.json --hide faces -o %.bin -o %.s -o %.json",
    "$W model $B/ball.obj $B/cruiser.obj --max-lines 90 -o %.bin -o %.obj",
    "$W model $S/../tests/inputs/mirrored-node.gltf -o a.bin -o a.html",
    "$W model $S/tunnels/*.json $S/vortex/*.json $S/dogfight/*.json -o %.bin",
    "$W atlas $S/models/*.obj -o %.bin",
    "$W atlas $S/dogfight/*.json --views 64 -o %.bin",
    "$W atlas $B/dart.obj --budget 64K -o a.bin -o a.c -o a.asm -o a.png -o a.json",
    "$W atlas $B/cruiser.obj --target gba --motion upright --sizes 9,48 -o a.bin",
    "$W font $S/fonts/*.json /usr/share/hershey-fonts/scriptc.jhf --height 19 -o %.bin -o %.png",
    "$W font $S/fonts/arcade.json --target gbc -o a.bin -o a.c",
    "$W font $S/dogfight/*.png --target gbc -o %.bin",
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
    const char *others = getenv("OTHER_BUILDS");
    ck_assert(others && *others);
    char *rest = format_text("%s", others);
    for (char *build = strtok_r(rest, " ", &rest); build; build = strtok_r(nullptr, " ", &rest))
        bake(build, "true", format_text("$BUILD/%s/wirebake", build), jobs[_i]);
    run_ok("for folder in *-thread* elsewhere %s; do diff -rq usual $folder || exit; done", others);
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
