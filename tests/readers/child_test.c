#include <signal.h>
#include <string.h>

#include "mesh/read/child.h"
#include "readers/reading.h"

#define HOARD_SIZE ((size_t)32 << 20)

static void answer(void *context)
{
    *(const char **)context = format_text("%d", 42);
    job_warn(test_job(), "a", 7, "said the child");
}

static void crash(void *)
{
    raise(SIGKILL);
}

static void spin(void *context)
{
    child_allow(HOARD_SIZE, 0);
    for (volatile bool forever = context; forever;)
        continue;
}

// It is done before the timer can notice, or not: the end must be the same.
static void hoard(void *context)
{
    child_allow(HOARD_SIZE / 2, 100);
    *(const char **)context = memset(arena_alloc(test_arena(), HOARD_SIZE + 1, 1), 'a', HOARD_SIZE);
    child_lift_limits();
}

static void carry(struct channel *channel, void *context)
{
    *(const char **)context = carry_text(channel, *(const char **)context);
}

TEST(a_child_hands_back_its_result_and_its_messages)
{
    const char *result = nullptr;
    ck_assert_int_eq(child_run(test_job(), answer, carry, &result), CHILD_FINISHED);
    assert_text(result, "42");
    assert_text(warnings(), "a:7: said the child");
}

TEST(a_child_that_goes_wrong_harms_nothing)
{
    const char *result = nullptr;
    ck_assert_int_eq(child_run(test_job(), crash, carry, &result), CHILD_CRASHED);
    ck_assert_int_eq(child_run(test_job(), spin, carry, &result), CHILD_OUT_OF_TIME);
    ck_assert_int_eq(child_run(test_job(), hoard, carry, &result), CHILD_OUT_OF_MEMORY);
}
