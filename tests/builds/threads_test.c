// Each parallel loop under ThreadSanitizer, which fails the run on a data race.
#include "support/samples.h"
#include "support/test.h"

#define MODELS "\"$SOURCE\"/tests/bench/models"

static const char *const commands[] = {
    "model " CRUISER " -o a.html",
    "atlas " SAMPLE_SHIP " --budget 48K -o a.html",
    "atlas " MODELS "/*.obj --sizes 4,12 --views 16 -o %.c",
    "model " BALL " " CRUISER " --max-lines 60 -o %.png",
    "model " INPUTS "/native.json " INPUTS "/mirrored-node.gltf " INPUTS
    "/utf-16.obj \"$SOURCE\"/sample-assets/models/*.json -o %.json",
    "font " SAMPLE_FONT " /usr/share/hershey-fonts/futura*.jhf -o %.h",
    "lut scale sin atan exp log -o %.png",
};

TEST_EACH(threads_share_nothing_unguarded, COUNT_OF(commands))
{
    ck_assert_str_eq(run_ok("\"$BUILD/threads/wirebake\" %s -q -j4 2>&1", commands[_i]), "");
}
