// A model's lines are short, so starting one must cost little. A table gives its slope and the
// place to jump to in an unrolled pixel loop, as far from the end as the line is long. Which half
// of a halfword comes next is known from the place in the code, and is never tested.
#include "wb_gba_strokes.h"

uint32_t wb_projected[WB_COARSE_LIMIT + 2 * WB_SPAN_BATCH];

// Added to the code of a line that starts on an odd column. Being odd, it also makes the code's
// low bit tell on which half a shallow line ends.
#define ODD_COLUMN 67U

// So low that the compiler lays the code out for strokes, which have fewer cycles to spare.
#define RUN_ODDS 0.001

// A line's slope and code share a word, `course`. Counting laps off it hardly changes the slope.
#define ONE_LAP 0x100U
#define LAPS 0xF00U
#define ANOTHER_LAP() (WB_RARELY(course & LAPS) && (course -= ONE_LAP, true))

// The compiler follows each of these additions and shifts with a test, though the processor's
// carry flag already has the answer.
#if WB_ON_GBA && __GNUC__ >= 11
#define ON_CARRY_GO_TO(label)                           \
    __asm__ goto("adds %0, %0, %1\n bcs %l[" #label "]" \
                 : "+r"(fraction)                       \
                 : "r"(course)                          \
                 : "cc"                                 \
                 : label)
#define ON_CARRY_STEP_AND_GO_TO(step, label)                               \
    __asm__ goto("adds %0, %0, %2\n addcs %1, %1, %3\n bcs %l[" #label "]" \
                 : "+r"(fraction), "+r"(pair)                              \
                 : "r"(course), "i"(2 * (step))                            \
                 : "cc"                                                    \
                 : label)
#define ON_CARRY_STEP(step)                      \
    __asm__("adds %0, %0, %2\n addcs %1, %1, %3" \
            : "+r"(fraction), "+r"(pair)         \
            : "r"(course), "i"(2 * (step))       \
            : "cc")
// The unused number keeps the copies apart: a jump to a shared one would cost more than it does.
#define ON_CHOSEN_GO_TO(label)                              \
    __asm__ goto("movs %0, %0, lsr #1\n bcs %l[" #label "]" \
                 : "+r"(chosen)                             \
                 : "i"(__COUNTER__)                         \
                 : "cc"                                     \
                 : label)
#define SPLIT_SPOT()                                  \
    __asm__("movs %0, %0, lsr #17\n addcs %1, %1, %2" \
            : "+r"(from), "+r"(code)                  \
            : "i"(ODD_COLUMN)                         \
            : "cc")
#else
#define CARRIES() ((fraction += course) < course)
#define ON_CARRY_GO_TO(label) \
    if (CARRIES())            \
    goto label
#define ON_CARRY_STEP_AND_GO_TO(step, label) \
    if (CARRIES() && (pair += (step), true)) \
    goto label
#define ON_CARRY_STEP(step) (pair += CARRIES() ? (step) : 0)
#define ON_CHOSEN_GO_TO(label)                   \
    if (spare = chosen & 1, chosen >>= 1, spare) \
    goto label
#define SPLIT_SPOT() (code += from >> 16 & 1 ? ODD_COLUMN : 0, from >>= 17)
#endif

// Going right, a line comes to the left half of a pair first. Going left, it is the other way.
#define east_first wb_plot_left
#define east_second wb_plot_right
#define east_step 1
#define west_first wb_plot_right
#define west_second wb_plot_left
#define west_step (-1)

static WB_FAST void draw_long_stroke(uint16_t *page, uint32_t stroke, uint32_t paint)
{
    const int32_t from = (int32_t)wb_word_at(wb_projected, WB_STROKE_FROM(stroke));
    const int32_t to = (int32_t)wb_word_at(wb_projected, WB_STROKE_TO(stroke));
    wb_draw_line(page, WB_SPOT_X(from), WB_SPOT_Y(from), WB_SPOT_X(to), WB_SPOT_Y(to),
                 (uint8_t)wb_paint_color(paint, stroke));
}

// clang-format off
#define NEXT_STROKE() \
    ON_CHOSEN_GO_TO(next); \
    strokes++; \
    ON_CHOSEN_GO_TO(next); \
    goto skip;

// One row of a steep line, with `rest` more to come. Without a carry it runs on into the next.
#define FIRST_ROW(way, rest, then) \
    way##_first_##rest: \
    way##_first(pair, color); \
    pair += WB_PAGE_PITCH; \
    ON_CARRY_GO_TO(way##_second_##then);
#define SECOND_ROW(way, rest, then) \
    way##_second_##rest: \
    way##_second(pair, color); \
    pair += WB_PAGE_PITCH; \
    ON_CARRY_STEP_AND_GO_TO(way##_step, way##_first_##then);
#define LAST_ROW(way, half) \
    way##_##half##_0: \
    way##_##half(pair, color); \
    if (!ANOTHER_LAP()) { \
        NEXT_STROKE() \
    } \
    pair += WB_PAGE_PITCH;
#define ROWS(ROW, way) \
    ROW(way, 15, 14) ROW(way, 14, 13) ROW(way, 13, 12) ROW(way, 12, 11) ROW(way, 11, 10) \
    ROW(way, 10, 9) ROW(way, 9, 8) ROW(way, 8, 7) ROW(way, 7, 6) ROW(way, 6, 5) ROW(way, 5, 4) \
    ROW(way, 4, 3) ROW(way, 3, 2) ROW(way, 2, 1) ROW(way, 1, 0)
#define STEEP_LOOP(way) \
    ROWS(FIRST_ROW, way) LAST_ROW(way, first) \
    ON_CARRY_GO_TO(way##_second_15); \
    goto way##_first_15; \
    ROWS(SECOND_ROW, way) LAST_ROW(way, second) \
    ON_CARRY_STEP_AND_GO_TO(way##_step, way##_first_15); \
    goto way##_second_15;

// Two columns of a shallow line. When they share a row, there is nothing to read.
#define COLUMNS(way, rest) \
    way##_pair_##rest: \
    if (__builtin_add_overflow(fraction, course, &spare)) { \
        fraction = spare; \
        way##_first(pair, color); \
        pair += WB_PAGE_PITCH; \
    way##_half_##rest: \
        way##_second(pair, color); \
        pair += way##_step; \
    } else { \
        fraction = spare; \
        *pair = (uint16_t)two_pixels; \
        pair += way##_step; \
    } \
    ON_CARRY_STEP(WB_PAGE_PITCH);
#define SHALLOW_LOOP(way, ends_on_first_half) \
    way##_half_8: \
    way##_second(pair, color); \
    pair += way##_step; \
    ON_CARRY_STEP(WB_PAGE_PITCH); \
    COLUMNS(way, 7) COLUMNS(way, 6) COLUMNS(way, 5) COLUMNS(way, 4) \
    COLUMNS(way, 3) COLUMNS(way, 2) COLUMNS(way, 1) COLUMNS(way, 0) \
    if (ANOTHER_LAP()) \
        goto way##_pair_7; \
    if ((code & 1) == (ends_on_first_half)) \
        way##_first(pair, color); \
    NEXT_STROKE()

// Where to enter the loops, in the order of the codes.
#define ROW_ENTRIES(at) \
    &&at##0, &&at##1, &&at##2, &&at##3, &&at##4, &&at##5, &&at##6, &&at##7, &&at##8, &&at##9, \
    &&at##10, &&at##11, &&at##12, &&at##13, &&at##14, &&at##15
#define MIDDLE_ENTRIES(at) \
    &&at##1, &&at##1, &&at##2, &&at##2, &&at##3, &&at##3, &&at##4, &&at##4, &&at##5, &&at##5, \
    &&at##6, &&at##6, &&at##7, &&at##7
#define PAIR_ENTRIES(way) &&way##_pair_0, &&way##_pair_0, MIDDLE_ENTRIES(way##_pair_)
#define HALF_ENTRIES(way) &&way##_half_0, MIDDLE_ENTRIES(way##_half_), &&way##_half_8

// NOLINTNEXTLINE(readability-function-size): the jumps cannot cross functions.
WB_FAST void wb_draw_strokes(uint16_t *page, const wb_batch *batches, uint32_t paint, const wb_run *run)
{
    __extension__ static const void *WB_FAST_TABLE entries[] WB_IN_DATA = {
        &&too_long, [WB_FIRST_CODE] = ROW_ENTRIES(east_first_), ROW_ENTRIES(west_second_),
        PAIR_ENTRIES(east), HALF_ENTRIES(west),
        [ODD_COLUMN] = &&too_long, [ODD_COLUMN + WB_FIRST_CODE] =
        ROW_ENTRIES(east_second_), ROW_ENTRIES(west_first_),
        HALF_ENTRIES(east), PAIR_ENTRIES(west),
    };
    register uint16_t *pair WB_IN_REGISTER(r0);
    register uint32_t fraction WB_IN_REGISTER(r1), course WB_IN_REGISTER(r2);
    register uint32_t color WB_IN_REGISTER(r3), code WB_IN_REGISTER(r12);
    register uint32_t two_pixels WB_IN_REGISTER(r4), chosen WB_IN_REGISTER(r5) = 0;
    register const uint32_t *strokes WB_IN_REGISTER(r6);
    const wb_batch *volatile batch = batches; // No register is left for it.
    const wb_batch *taken;
    const uint32_t *spots = wb_projected, *lines = wb_short_lines;
    const void *const *entry = entries;
    uint32_t spare, from, apart;
    WB_HOLD(spots);
    WB_HOLD(lines);
    WB_HOLD(entry);

    if (__builtin_expect_with_probability(!batches, true, RUN_ODDS)) {
        from = run->offset << 16, fraction = run->fraction, course = run->course;
        color = paint >> 24;
        strokes = spots; // It is stepped once, and never read.
        goto enter;
    }
next_batch:
    taken = batch;
    if (!taken || !taken->strokes)
        return;
    strokes = taken->strokes, chosen = taken->chosen, batch = taken + 1;
    ON_CHOSEN_GO_TO(next);
skip:
    if (WB_RARELY(!chosen))
        goto next_batch;
    for (;;) {
        strokes++;
        ON_CHOSEN_GO_TO(next);
        strokes++;
        ON_CHOSEN_GO_TO(next);
    }
next:
    spare = *strokes++;
    color = wb_paint_color(paint, spare);
    from = wb_word_at(spots, WB_STROKE_FROM(spare));
    spare = wb_word_at(spots, WB_STROKE_TO(spare));
    if (__builtin_sub_overflow(spare, from, &apart))
        from = spare, apart = -apart;
    if (WB_RARELY(apart >= (uint32_t)WB_SHORT_LINE_COUNT << 16))
        goto too_long;
    // Between the spots of a short line, bits 14 and 15 of the difference are clear.
    course = wb_word_at(lines, apart >> 14);
    fraction = WB_HALF_PIXEL;
enter:
    code = course & 0xFF;
    SPLIT_SPOT();
    pair = page + from;
    two_pixels = color | color << 8;
    __extension__({ goto *entry[code]; });

    STEEP_LOOP(east)
    STEEP_LOOP(west)
    SHALLOW_LOOP(east, 1)
    SHALLOW_LOOP(west, 0)

too_long:
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): no run has a code that leads here.
    draw_long_stroke(page, strokes[-1], paint);
    NEXT_STROKE()
}
// clang-format on
