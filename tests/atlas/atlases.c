#include "atlases.h"

#include "base/color.h"
#include "support/assets.h"

const struct baked *bake_atlas(const char *arguments)
{
    struct baked *baked = ARENA_NEW(test_arena(), struct baked, 1);
    run_ok("wirebake atlas -q %s -o atlas.bin", arguments);
    baked->asset = read_asset("atlas.bin");
    baked->atlas = atlas_open(&baked->asset);
    return baked;
}

const struct shown_frame *baked_frame(const struct baked *baked, double yaw, double pitch,
                                      double roll, unsigned size)
{
    struct shown_frame *frame = ARENA_NEW(test_arena(), struct shown_frame, 1);
    const struct mat3 pose = mat3_from_pose(yaw, pitch, roll);
    const uint8_t index = wb_atlas_nearest_size(&baked->atlas, size);
    ck_assert_uint_eq(baked->atlas.sizes[index].pixels, size);
    atlas_show(&baked->atlas, index, atlas_select(&baked->atlas, &pose), frame);
    return frame;
}

unsigned count_ink(const struct shown_frame *frame, uint8_t ink)
{
    unsigned count = 0;
    for (int y = 0; y < frame->side; y++)
        for (int x = 0; x < frame->side; x++)
            count += frame->inks[y][x] == ink;
    return count;
}

uint8_t ink_like(const struct baked *baked, uint32_t color)
{
    uint8_t best = 0;
    uint32_t least = UINT32_MAX;
    for (uint8_t ink = 1; ink < baked->atlas.info->color_count; ink++) {
        const uint32_t difference =
            color_difference(color_from_bgr555(baked->atlas.palette[ink]), color);
        best = difference < least ? ink : best;
        least = difference < least ? difference : least;
    }
    ck_assert_msg(least < 64, "no ink is like #%06x", color);
    return best;
}

void write_lamps(const char *path, const char *right_color, double skew)
{
    write_text(path,
               format_text(
                   "{\"vertices\": [[0,0,1], [-1,0,-0.7], [%f,0,-0.7], [0,0.4,-0.7], [0,-0.3,-0.7],"
                   " [-0.8,0.1,-0.7], [-0.5,0.2,-0.4], [-0.5,0.25,-0.7], [0.8,0.1,-0.7], "
                   "[0.5,0.2,-0.4], [0.5,0.25,-0.7]],"
                   " \"faces\": [[0,3,1], [0,2,3], [0,1,4], [0,4,2], [1,3,2,4],"
                   " {\"vertices\": [5,6,7], \"color\": \"#ff0000\"}%s]}",
                   1 + skew,
                   right_color
                       ? format_text(", {\"vertices\": [8,10,9], \"color\": \"%s\"}", right_color)
                       : ""));
}
