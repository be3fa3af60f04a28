#include "support/assets.h"

#include "support/test.h"

struct asset read_asset(const char *path)
{
    struct asset asset;
    ck_assert_msg(asset_read(&asset, path, test_job()), "%s is no sound asset", path);
    return asset;
}

bool load_changed(struct asset *asset, struct bytes sound, size_t place, uint8_t byte,
                  struct job *job)
{
    uint8_t *const copy = arena_copy(&job->arena, sound.data, sound.size, 1);
    const struct bytes image = {copy, sound.size};
    copy[place] = byte;
    ((wb_bin_header *)copy)->checksum = asset_checksum(image);
    return asset_load(asset, "changed.bin", image, job);
}
