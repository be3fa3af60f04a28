#include <string.h>

#include "base/random.h"
#include "dump/dump.h"
#include "support/assets.h"
#include "support/samples.h"
#include "support/test.h"

static const char *const small_assets[] = {
    "model " SAMPLE_SHIP,
    "atlas " SAMPLE_SHIP " --sizes 3,9 --views 4",
    "atlas " SAMPLE_SHIP " --sizes 3,9 --views 4 --target gba",
    "font \"$SOURCE/sample-assets/dogfight/cracks.png\" --target gbc",
    "font " SAMPLE_FONT " --chars AB",
    "font " SAMPLE_FONT " --chars AB --target gbc",
    "lut scale --entries 32",
};

static struct bytes make_small(int index)
{
    run_ok("wirebake %s -o a.bin", small_assets[index]);
    return read_bytes("a.bin");
}

// A copy of exactly that size, so that a sanitizer sees any read past it.
static bool loads(const uint8_t *data, size_t size)
{
    struct job job = {0};
    struct asset asset;
    const bool loaded = asset_load(
        &asset, "a.bin", (struct bytes){arena_copy(&job.arena, data, size, 1), size}, &job);
    if (!loaded && !job_find(&job, SEVERITY_ERROR))
        ck_abort_msg("refused with no message");
    job_free(&job);
    return loaded;
}

TEST_EACH(every_truncation_and_every_changed_byte_is_refused, COUNT_OF(small_assets))
{
    const struct bytes good = make_small(_i);
    uint8_t *copy = arena_copy(test_arena(), good.data, good.size + 1, 1);
    ck_assert(loads(copy, good.size));
    ck_assert(!loads(copy, good.size + 1));
    for (size_t i = 0; i < good.size; i++) {
        copy[i] ^= (uint8_t)(1U << i % 8);
        if (loads(good.data, i) || loads(copy, good.size))
            ck_abort_msg("damage at byte %zu went unseen", i);
        copy[i] = good.data[i];
    }
}

TEST_EACH(damage_behind_a_right_checksum_is_refused_or_safe_to_read, COUNT_OF(small_assets))
{
    const struct bytes good = make_small(_i);
    struct random random = {(uint64_t)_i};
    unsigned refused = 0;
    for (uint32_t i = 0; i < 600; i++) {
        struct job job = {0};
        const size_t place = i < 300 ? i % good.size : random_below(&random, (uint32_t)good.size);
        struct asset asset;
        struct buffer json = {.arena = &job.arena};
        if (load_changed(&asset, good, place, (uint8_t)random_below(&random, 256), &job))
            ck_assert(dump_json(&asset, &(struct dump_request){0}, &json, &job));
        else
            refused++;
        job_free(&job);
    }
    ck_assert_uint_gt(refused, 40);
}

TEST(dump_says_what_is_wrong_with_a_file)
{
    run_ok("wirebake lut sin -o a.bin && head -c 100 a.bin >short.bin && : >empty.bin");
    run_ok("cp a.bin changed.bin && printf x | dd of=changed.bin bs=1 seek=200 conv=notrunc");
    run_fails(1, "short.bin: error: the file is damaged (it is cut short)",
              "wirebake dump short.bin");
    run_fails(1, "(its checksum is wrong)", "wirebake dump changed.bin");
    run_fails(1, "empty.bin: error: not a wirebake asset", "wirebake dump empty.bin");
    run_fails(1, "not a wirebake asset", "wirebake dump " SAMPLE_SHIP);
}

TEST(the_checksum_is_the_one_that_gzip_computes)
{
    run_ok("wirebake lut sin -o a.bin && tail -c +9 a.bin | gzip | tail -c 8 >trailer");
    ck_assert(memcmp(read_bytes("a.bin").data + 4, read_bytes("trailer").data, 4) == 0);
}
