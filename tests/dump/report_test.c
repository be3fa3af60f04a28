#include <stdlib.h>

#include "support/samples.h"
#include "support/test.h"

static long sum_of_bars(const char *title)
{
    return strtol(run_ok("wirebake dump a.bin | awk '/^%s/ { on = 1; next } !NF { on = 0 } on { "
                         "sum += $(NF - 2) } END { print sum }'",
                         title),
                  nullptr, 10);
}

TEST_EACH(the_bars_add_up_to_the_asset, COUNT_OF(sample_assets))
{
    run_ok("%s --target gbc --bank 4 -o a.bin", sample_assets[_i].command);
    const cJSON *json = run_json("wirebake dump a.bin --json");
    const long bytes = (long)json_number(json, "bytes");
    ck_assert_str_eq(json_at(json, "kind")->valuestring, sample_assets[_i].kind);
    ck_assert_int_eq(sum_of_bars("Bytes by table"), bytes);
    ck_assert_int_eq(sum_of_bars("Bytes by bank"), bytes);
    ck_assert_int_lt(bytes, (long)read_bytes("a.bin").size);
    ck_assert_str_eq(run_ok("wirebake dump -q a.bin"), "");
}

TEST(a_table_prints_as_its_records)
{
    run_ok("wirebake lut sin --entries 4 --fraction 8 -o a.bin");
    ck_assert_str_eq(run_ok("wirebake dump a.bin --table values | xargs"),
                     "index value 0 0 1 256 2 0 3 -256\n");
    assert_contains(run_ok("wirebake dump a.bin --table info | xargs"), "index entries ");
    run_fails(2, "choose from info, values", "wirebake dump a.bin --table tiles");
    run_fails(2, "--eye is for a model", "wirebake dump a.bin --eye 1,2,3");
    run_fails(2, "for an atlas", "wirebake dump a.bin --size 8");
    run_fails(2, "not UTF-8",
              "wirebake font " SAMPLE_FONT " -o b.bin && wirebake dump b.bin --text 'caf\xe9'");
}

TEST_EACH(dump_writes_what_the_compiler_would_have, COUNT_OF(sample_assets))
{
    run_ok("mkdir a b && %s -o a/x.bin -o a/x.c -o a/x.png -o a/x.json", sample_assets[_i].command);
    run_ok("wirebake dump a/x.bin -o b/x.bin -o b/x.c -o b/x.png -o b/x.json && diff -r a b");
}

TEST_EACH(the_page_holds_the_preview_and_asks_for_no_other_file, COUNT_OF(sample_assets))
{
    run_ok("%s -o a.html -o a.png", sample_assets[_i].command);
    run_ok("sed -n 's/.*alt=\"Preview\".*base64,\\([^\"]*\\)\".*/\\1/p' a.html | base64 -d | cmp - "
           "a.png");
    ck_assert_str_eq(run("grep -oE '(src|href)=\"[^d]|url\\(|https?:' a.html").out, "");
}
