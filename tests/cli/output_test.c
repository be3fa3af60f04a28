// What a run leaves on disk, above all when it fails.
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "support/samples.h"
#include "support/test.h"

// Root can write anywhere until it gives that up.
#define NOT_ROOT "$([ $(id -u) = 0 ] && echo setpriv --bounding-set -dac_override) "

static const char *snapshot(void)
{
    return run_ok("find . -type f -exec cksum {} + | sort");
}

TEST(a_quiet_success_prints_nothing_and_werror_fails_on_a_warning)
{
    run_fails(0, "warning: ", "wirebake model " INPUTS "/missing-mtl.obj");
    ck_assert_str_eq(run_ok("wirebake model -q " INPUTS "/missing-mtl.obj 2>&1"), "");
    run_fails(1, "missing-mtl.obj:1: error: ",
              "wirebake model -q --werror " INPUTS "/missing-mtl.obj -o a.c");
    ck_assert_str_eq(run_ok("ls -A"), "");
}

// Or a limit on the size of files would cut short a coverage build's shared counts.
#define OWN_COUNTS "export GCOV_PREFIX=\"$TEST_FOLDER\"-counts; "

static const char *const failures[][2] = {
    {"wirebake model " INPUTS "/bad-index.obj -o a.bin -o a.c", "bad-index.obj:12: error: "},
    {"wirebake lut exp -o a.bin -o a.c -o absent/a.png", "its folder does not exist"},
    {"wirebake lut exp -o a.bin -o a.c --depfile absent/a.d", "its folder does not exist"},
    {"wirebake lut exp -o a.bin -o a.c -o folder.png", "it is a directory"},
    {"wirebake lut exp -o a.bin -o a.c -o pipe.png", "a pipe"},
    {"wirebake lut exp -o a.bin -o a.c -o dangling.png", "a link that leads nowhere"},
    {"wirebake lut exp -o a.bin -o a.c -o a.bin/a.png", "Not a directory"},
    {"wirebake lut exp -o a.bin -o a.c -o $(printf %0300d 0).png", "File name too long"},
    {"wirebake lut exp -o a.bin -o a.c >/dev/full", "cannot print"},
    {"wirebake lut exp -o a.bin --depfile /dev/stdout >>a.c", "messages are going to it"},
    {"mkdir -m 555 shut; " NOT_ROOT "wirebake lut exp -o a.bin -o shut/a.h", "Permission denied"},
    {"chmod 444 a.c; " NOT_ROOT "wirebake lut exp -o a.bin -o a.c", "Permission denied"},
    {OWN_COUNTS "ulimit -f 1; wirebake new gba game || { test ! -e game && exit 1; }",
     "File too large"},
    // To the program, this limit is a disk that fills up after the first file.
    {OWN_COUNTS "ulimit -f 4; wirebake lut sin --entries 600 -o a.bin -o a.c", "File too large"},
};

TEST_EACH(a_failed_run_leaves_old_outputs_and_nothing_else, COUNT_OF(failures))
{
    run_ok("wirebake lut sin -o a.bin -o a.c && mkdir folder.png && mkfifo pipe.png && ln -s "
           "absent dangling.png");
    const char *before = snapshot();
    run_fails(1, failures[_i][1], "%s", failures[_i][0]);
    ck_assert_str_eq(snapshot(), before);
}

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

TEST_EACH(an_interrupt_leaves_old_outputs_and_nothing_else, COUNT_OF(interrupts))
{
    run_ok("mkdir in && for i in $(seq 300); do cp " SAMPLE_SHIP
           " in/s$i.obj; done && echo old >s1.bin");
    const char *before = snapshot();
    // A shell would have its background commands ignore SIGINT.
    const struct outcome outcome =
        run("env --default-signal wirebake atlas -j2 in/*.obj --sizes 16 -o %%.bin & for i in "
            "$(seq 2000); do "
            "ls -A | grep -q '^.wirebake' && break; sleep 0.01; done; kill -%d $!; wait $!",
            interrupts[_i]);
    ck_assert_int_eq(outcome.status, 128 + interrupts[_i]);
    ck_assert_str_eq(snapshot(), before);
}

// Sanitizers bring a malloc of their own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SCARCE "LD_PRELOAD=\"$BUILD/tests/scarce_memory.so\" wirebake"
#define BESIDE "\"$TEST_FOLDER\"-input" // Out of the snapshots' way.

static void write_hungry_inputs(void)
{
    run_ok("echo '<svg><font><glyph unicode=\"H\" d=\"M0 0V9M5 0V9\"/></font></svg>' >" BESIDE
           ".svg");
    run_ok("printf 'v 0 0 0\\nv 1 0 0\\nv 0 1 0\\nvt 0 0\\nusemtl a\\nf 1/1 2/1 3/1' >" BESIDE
           ".obj");
    run_ok("printf 'newmtl a\\nmap_Kd %%s' \"$SOURCE/sample-assets/dogfight/cracks.png\" >" BESIDE
           ".mtl");
}

static const char *const hungry_commands[] = {
    "lut sin exp --entries 4 -o %.c --depfile a.bin",
    "lut sin --entries 4 -o a.bin -o a.json -o a.html",
    "model " INPUTS "/missing-mtl.obj -o a.bin -o a.obj",
    "model " INPUTS "/native.json --hide none -o a.bin",
    "model " BALL " --max-lines 300 --hide none -o a.bin",
    "atlas " INPUTS "/utf-16.obj --sizes 4 --views 2 -o a.bin",
    "font " SAMPLE_FONT " --chars A -o a.bin",
    "font \"$SOURCE/sample-assets/dogfight/cracks.png\" -o a.bin",
    "font /usr/share/hershey-fonts/futural.jhf --chars A -o a.bin",
    "font " BESIDE ".svg -o a.bin",
    "model " BESIDE ".obj --hide none -o a.bin",
};

// It fails the last 20 allocations in turn, and 100 from among the rest.
TEST_EACH(a_failed_allocation_changes_nothing, COUNT_OF(hungry_commands))
{
    write_hungry_inputs();
    const char *command = hungry_commands[_i];
    const long count = strtol(run_ok(SCARCE " %s -j1 | tail -n 1", command), nullptr, 10);
    ck_assert_int_gt(count, 50);
    const char *made = snapshot();
    const char *before = run_ok("rm ./*; echo old >a.bin; cksum ./a.bin");
    for (long failing = count; failing > 0; failing -= failing > count - 20 ? 1 : count / 100 + 1) {
        const struct outcome outcome =
            run("FAILING_ALLOCATION=%ld " SCARCE " %s -j1", failing, command);
        if (outcome.status == 0) { // The C library can do without some.
            ck_assert_str_eq(snapshot(), made);
            run_ok("rm ./*; echo old >a.bin");
            continue;
        }
        ck_assert_int_eq(outcome.status, 1);
        assert_contains(outcome.err, "memory");
        ck_assert_str_eq(snapshot(), before);
    }
}
#endif

TEST(an_output_never_replaces_an_input)
{
    run_ok("cp " INPUTS "/native.json a.json && ln -s a.json link.bin && wirebake lut sin --target "
           "gbc --bank 2 -o b.bin "
           "&& echo sin >c.h && cp " INPUTS "/colour-border.* .");
    const char *before = snapshot();
    run_fails(2, "is an input", "wirebake model a.json -o ./a.json");
    run_fails(2, "is an input", "wirebake model a.json -o link.bin");
    run_fails(2, "is an input", "wirebake model a.json -o a.h --depfile a.json");
    run_fails(2, "is an input", "wirebake lut exp --target gbc --after b.bin -o b.bin");
    run_fails(2, "is an input",
              "wirebake model colour-border.obj -o a.h --depfile colour-border.mtl");
    run_fails(2, "is an input", "wirebake model a.json colour-border.obj -o %%.json");
    run_fails(2, "is an input", "wirebake dump b.bin -o b.bin");
    run_fails(2, "is an input", "wirebake lut @c.h -o c.h");
    ck_assert_str_eq(snapshot(), before);
}

TEST(a_header_that_someone_wrote_is_not_replaced_unasked)
{
    write_text("ship.h", "void ship_update(void);\n");
    run_fails(1, "which wirebake did not make", "wirebake lut sin -o ship.c");
    ck_assert_str_eq(run_ok("ls -A; cat ship.h"), "ship.h\nvoid ship_update(void);\n");
    run_ok("rm ship.h && wirebake lut sin -o ship.c && wirebake lut exp -o ship.c");
}

TEST(a_header_goes_with_its_code_however_its_path_is_spelled)
{
    run_ok("wirebake lut sin -o ./a.h -o a.c && wirebake lut sin -o ./b.h -o b.s");
    ck_assert_str_eq(run_ok("grep -l '^extern const' a.h b.h"), "a.h\nb.h\n");
}

TEST(two_inputs_of_a_batch_share_no_file_and_no_symbol)
{
    run_ok("mkdir x y && for name in x/a y/a A a-b a_b; do cp " INPUTS
           "/clean.obj $name.obj; done && ln -s a.bin A.bin && touch a.bin");
    const char *before = snapshot();
    run_fails(2, "would both write a.h", "wirebake model x/a.obj y/a.obj -o %%.h");
    run_fails(2, "would both write a.bin", "wirebake model x/a.obj A.obj -o %%.bin");
    run_fails(2, "their symbols A_B_", "wirebake model a-b.obj a_b.obj -o %%.h");
    run_fails(2, "their symbols A_", "wirebake model x/a.obj A.obj -o %%.h");
    ck_assert_str_eq(snapshot(), before);
}

TEST(a_batch_lines_up_its_columns_whatever_the_names)
{
    run_ok("cp " INPUTS "/clean.obj ab.obj && cp ab.obj \u00e9\u00fc.obj");
    ck_assert_str_eq(run_ok("wirebake model ./*.obj | sed '1d; s/.*obj//' | uniq | wc -l"), "1\n");
}

TEST(an_output_that_is_a_link_is_written_through)
{
    run_ok("mkdir real && touch real/a.bin && ln -s real/a.bin a.bin && wirebake lut sin -o a.bin");
    run_ok("test -L a.bin && wirebake dump real/a.bin");
}

TEST(a_bad_input_fails_a_batch_but_not_the_other_outputs)
{
    const struct outcome batch =
        run("wirebake model " INPUTS "/clean.obj " INPUTS "/bad-nan.obj " SAMPLE_SHIP " -o %%.bin");
    ck_assert_int_eq(batch.status, 1);
    assert_contains(batch.err, "bad-nan.obj:3: error: ");
    assert_contains(batch.out, "input  ");
    ck_assert(strstr(batch.out, "arrow.obj") && !strstr(batch.out, "bad-nan"));
    ck_assert_str_eq(run_ok("ls -A"), "arrow.bin\nclean.bin\n");
    run_ok("wirebake model " SAMPLE_SHIP " -o alone.bin && cmp alone.bin arrow.bin");
}

TEST(a_batch_gives_code_its_own_banks_and_leaves_bins_as_if_alone)
{
    run_ok("wirebake lut sin exp log --target gbc --page -o %%.c && wirebake lut sin exp --target "
           "gbc --page -o %%.bin");
    ck_assert_str_eq(run_ok("grep -h FIRST_BANK sin.h exp.h log.h | cut -d' ' -f3 | xargs"),
                     "2 3 4\n");
    run_ok("wirebake lut exp --target gbc --page -o alone.bin && cmp alone.bin exp.bin");
}

TEST(a_depfile_lists_every_file_read_with_empty_rules)
{
    run_ok("cp " INPUTS "/spaced-mtllib.obj a.obj && cp " INPUTS
           "/my* . && echo --hide none >a.opts");
    run_ok("wirebake model a.obj @a.opts -o a.c --depfile a.d");
    ck_assert_str_eq(read_text("a.d"), "a.c a.h: \\\n  a.obj \\\n  my\\ ship.mtl \\\n  "
                                       "a.opts\n\na.obj:\nmy\\ ship.mtl:\na.opts:\n");
    run_ok("cp a.obj b.obj && wirebake model a.obj b.obj -o %%.bin --depfile %%.d && wirebake "
           "model a.obj b.obj -o %%.bin --depfile all.d");
    run_ok("cat a.d b.d | cmp - all.d && grep -q '^b.bin:' b.d");
}
