#include <math.h>

#include "dump/dump.h"
#include "lut/precise.h"
#include "support/assets.h"
#include "support/samples.h"
#include "support/test.h"

#define TURN 6.283185307179586476925286766559L

static const cJSON *lut_json(const char *arguments)
{
    return run_json("wirebake lut -q %s -o a.bin && wirebake dump a.bin --json", arguments);
}

static long double sine(long double x)
{
    return sinl(x * TURN);
}

static long double arctangent(long double x)
{
    return atanl(x) / TURN;
}

static long double reciprocal(long double x)
{
    return 1 / x;
}

static long double quarter_square(long double x)
{
    return x * x / 4;
}

static const struct {
    const char *arguments;
    long double (*truth)(long double);
    int entries, first;
    long double step, scale;
    int width;
    bool is_signed;
} tables[] = {
    {"sin", sine, 512, 0, 1.0L / 512, 4096, 16, true},
    {"recip", reciprocal, 256, 0, 1, 32768, 16},
    {"atan", arctangent, 257, 0, 1.0L / 256, 65536, 16},
    {"sqrt", sqrtl, 256, 0, 1, 256, 16},
    {"square", quarter_square, 512, 0, 1, 1, 16},
    {"log", log2l, 256, 0, 1, 256, 16},
    {"exp", exp2l, 256, 0, 1.0L / 256, 32768, 16},
    // libtonc's sin_lut and div_lut, and Butano's sin_lut and reciprocal_lut.
    {"sin --entries 514 --per-unit 512", sine, 514, 0, 1.0L / 512, 4096, 16, true},
    {"recip --entries 257 --fraction 16 --signed", reciprocal, 257, 0, 1, 65536, 32, true},
    {"sin --entries 2049 --per-unit 2048", sine, 2049, 0, 1.0L / 2048, 4096, 16, true},
    {"recip --entries 1025 --fraction 20 --signed", reciprocal, 1025, 0, 1, 0x1p20L, 32, true},
    {"sin --entries 256 --scale 127", sine, 256, 0, 1.0L / 256, 127, 8, true},
    {"sin --entries 360 --width 8 --first 90", sine, 360, 90, 1.0L / 360, 64, 8, true},
    {"square --first -256 --split --page --target gbc", quarter_square, 512, -256, 1, 1, 16},
    {"sin --split", sine, 512, 0, 1.0L / 512, 4096, 16, true},
    {"sin --entries 5000 --fraction 30", sine, 5000, 0, 1.0L / 5000, 0x1p30L, 32, true},
    {"atan --entries 5000 --first -2500 --step 0.125 --fraction 32", arctangent, 5000, -2500,
     0.125L, 0x1p32L, 32, true},
    {"log --entries 5000 --per-unit 64 --fraction 28", log2l, 5000, 0, 1.0L / 64, 0x1p28L, 32,
     true},
    {"exp --entries 5000 --first -4000 --per-unit 333 --fraction 28", exp2l, 5000, -4000,
     1.0L / 333, 0x1p28L, 32},
    {"sqrt --entries 5000 --fraction 25", sqrtl, 5000, 0, 1, 0x1p25L, 32},
};

TEST_EACH(every_entry_is_the_nearest_to_the_truth, COUNT_OF(tables))
{
    const cJSON *lut = lut_json(tables[_i].arguments);
    ck_assert_int_eq(json_count(lut, "values"), tables[_i].entries);
    ck_assert_double_eq(json_number(lut, "width"), tables[_i].width);
    ck_assert(cJSON_IsTrue(json_at(lut, "signed")) == tables[_i].is_signed);
    long double highest = ldexpl(1, tables[_i].width - tables[_i].is_signed) - 1, worst = 0;
    long double lowest = tables[_i].is_signed ? -highest - 1 : 0;
    int position = tables[_i].first;
    for (const cJSON *value = json_at(lut, "values")->child; value; value = value->next) {
        long double truth = tables[_i].scale * tables[_i].truth(position++ * tables[_i].step);
        if (isinf(truth))
            truth = truth > 0 ? highest : lowest;
        if (value->valuedouble != roundl(truth))
            ck_abort_msg("position %d is %.0f, not %Lf", position - 1, value->valuedouble, truth);
        worst = fmaxl(worst, fabsl(value->valuedouble - truth));
    }
    ck_assert_double_eq_tol(json_number(lut, "worst_error"), (double)worst, 1e-4);
}

TEST(exact_halves_round_away_from_zero)
{
    const cJSON *lut = lut_json("sin --entries 12 --scale 127");
    ck_assert(json_number(lut, "values.1") == 64 && json_number(lut, "values.5") == 64);
    ck_assert(json_number(lut, "values.7") == -64 && json_number(lut, "values.11") == -64);
    ck_assert_double_eq(json_number(lut_json("recip --scale 9"), "values.6"), 2);
}

static double error_of(struct precise got, struct precise expected)
{
    return fabs(precise_subtract(got, expected).high);
}

TEST(the_arithmetic_is_good_far_beyond_a_double)
{
    struct precise one = precise_of(1), root_3 = precise_sqrt(precise_of(3));
    struct precise sixth = precise_divide(one, precise_of(6)), x = precise_of(0.7);
    ck_assert_double_lt(error_of(precise_multiply(root_3, root_3), precise_of(3)), 1e-29);
    ck_assert_double_lt(error_of(precise_atan(root_3), sixth), 1e-29);
    ck_assert_double_lt(error_of(precise_sin(sixth), precise_divide(root_3, precise_of(2))), 1e-29);
    ck_assert_double_lt(error_of(precise_exp2(precise_of(0.5)), precise_sqrt(precise_of(2))),
                        1e-29);
    ck_assert_double_lt(error_of(precise_log2(precise_exp2(x)), x), 1e-29);
}

TEST(quarter_squares_multiply_exactly)
{
    const cJSON *values = json_at(lut_json("square"), "values");
    int squares[512];
    for (int i = 0; i < 512; i++)
        squares[i] = cJSON_GetArrayItem(values, i)->valueint;
    for (int a = 0; a < 256; a++)
        for (int b = 0; b <= a; b++)
            if (squares[a + b] - squares[a - b] != a * b)
                ck_abort_msg("%d times %d is wrong", a, b);
}

TEST(a_signed_index_puts_negative_positions_last)
{
    const cJSON *lut = lut_json("recip --entries 256 --signed-index --scale 1000");
    ck_assert_double_eq(json_number(lut, "values.127"), 8);
    ck_assert_double_eq(json_number(lut, "values.128"), -8);
    ck_assert_double_eq(json_number(lut, "values.255"), -1000);
}

TEST(a_value_that_does_not_fit_names_the_options_to_change)
{
    run_fails(1,
              "entry 128 is 32768, which does not fit in int16_t; use --width 32, --fraction 14,",
              "wirebake lut sin --fraction 15 --width 16");
    run_fails(1, "--width 16, a smaller --scale", "wirebake lut square --width 8");
    run_fails(1, "uint32_t", "wirebake lut exp --step 1000");
    run_fails(1, "--entries", "wirebake lut sin --entries 8192 --target gbc");
    const cJSON *lut = lut_json("sin --fraction 15 --width 16 --clamp");
    ck_assert(json_number(lut, "values.128") == 32767 && json_number(lut, "values.384") == -32768);
    assert_contains(run_ok("wirebake dump a.bin"), "clamped");
}

TEST(options_that_do_not_apply_are_refused)
{
    run_fails(2, "for scale, not sin", "wirebake lut sin --focal 3");
    run_fails(2, "do not apply", "wirebake lut scale --fraction 3");
    run_fails(2, "--width 16", "wirebake lut sin --split --width 8");
    run_fails(2, "no value below 0", "wirebake lut sqrt --first -1");
    run_fails(2, "use one of them", "wirebake lut scale --sizes 3 --atlas a.bin");
    run_fails(1, "--step", "wirebake lut scale --step 0.001");
}

TEST(split_pages_are_aligned_and_hold_the_bytes)
{
    run_ok("wirebake lut -q square --entries 300 --split --page -o t.h");
    write_text("main.c", "#include \"t.h\"\nint main(void) {\n"
                         "  return ((uintptr_t)t_low | (uintptr_t)t_high) % 256 != 0 ||\n"
                         "         t_high[298] * 256 + t_low[298] != 149 * 149; }\n");
    run_ok("cc main.c -o main && ./main");
}

// By trying every size, and none at all.
static void assert_nearest_sizes(const cJSON *lut, double reach, double step, int per_doubling)
{
    const cJSON *sizes = json_at(lut, "sizes");
    int index = 0;
    for (const cJSON *value = json_at(lut, "values")->child; value; value = value->next, index++) {
        double distance = step * (per_doubling ? exp2((double)index / per_doubling) : index);
        double pixels = fmin(reach / distance, 1000), least_error = pixels;
        int best = 255, candidate = 0;
        for (const cJSON *size = sizes->child; size; size = size->next, candidate++) {
            if (fabs(size->valuedouble - pixels) <= least_error) {
                least_error = fabs(size->valuedouble - pixels);
                best = candidate;
            }
        }
        if (value->valueint != best)
            ck_abort_msg("entry %d is %d, not %d", index, value->valueint, best);
    }
}

TEST(scale_picks_the_nearest_size_and_ends_with_too_far)
{
    const cJSON *lut = lut_json("scale");
    ck_assert_int_eq(json_count(lut, "sizes"), 31);
    assert_nearest_sizes(lut, 96 * 16, 1, 0);
    int count = json_count(lut, "values");
    ck_assert_double_eq(json_number(lut, format_text("values.%d", count - 1)), 255);
    ck_assert_double_eq(json_number(lut, format_text("values.%d", count - 2)), 0);

    lut = lut_json("scale --sizes 4,6,11,30-32 --focal 80 --diameter 2.5 --entries 300 --step 0.5");
    ck_assert_int_eq(json_count(lut, "values"), 300);
    ck_assert_double_eq(json_number(lut, "sizes.2"), 11);
    assert_nearest_sizes(lut, 200, 0.5, 0);
    assert_nearest_sizes(lut_json("scale --spacing log --per-unit 16 --step 3"), 96 * 16, 3, 16);
    ck_assert_int_eq(json_count(lut_json("scale --vanish 16"), "values"), 98);
}

TEST(scale_takes_its_sizes_from_an_atlas)
{
    run_ok("wirebake atlas -q " SAMPLE_SHIP " --sizes 3,8,20 --views 2 -o ship.bin");
    const cJSON *lut = lut_json("scale --atlas ship.bin --focal 50 --diameter 4 --depfile a.d");
    ck_assert(json_count(lut, "sizes") == 3 && json_number(lut, "sizes.2") == 20);
    assert_nearest_sizes(lut, 200, 1, 0);
    assert_contains(read_text("a.d"), "ship.bin");
    run_fails(1, "a.bin: error: this is a lut", "wirebake lut scale --atlas a.bin");
}

TEST(a_plot_follows_the_table)
{
    struct image image;
    run_ok("wirebake lut -q sin -o sin.bin && wirebake lut -q scale -o scale.png");
    const struct asset asset = read_asset("sin.bin");
    ck_assert(lut_dump.preview(&asset, &(struct dump_request){0}, &image, test_job()));
    int highest = 0, lowest = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        highest = !highest && image.pixels[i] == PREVIEW_INK ? i : highest;
        lowest = image.pixels[i] == PREVIEW_INK ? i : lowest;
    }
    ck_assert_double_eq_tol((double)(highest % image.width) / image.width, 0.3, 0.05);
    ck_assert_double_eq_tol((double)(lowest % image.width) / image.width, 0.75, 0.05);
}
