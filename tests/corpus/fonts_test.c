// Real fonts, from the folders under $CORPUS/fonts.
#include <glob.h>
#include <stdlib.h>

#include "font/fonts.h"

TEST_EACH(real_fonts_keep_their_shapes_and_their_credit, 2)
{
    glob_t found;
    const char *pattern = format_text("%s/fonts/*/*.%s", getenv("CORPUS"), _i ? "hmp" : "svg");
    ck_assert_msg(glob(pattern, 0, nullptr, &found) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        assert_follows_source(path, 40, 2.5);
        run_ok("wirebake font -q '%s' --target gbc -o tiles.c -o tiles.png", path);

        const cJSON *font = font_json(format_text("'%s'", path));
        ck_assert_int_gt(json_count(font, "credit"), 0);
        for (const char *c = "BCDEFHLOSTZ"; *c; c++) {
            segment_list segments = glyph_segments(font_glyph(font, (uint32_t)*c));
            struct box box = segments_box(&segments);
            ck_assert_msg(box.top == 0 && box.bottom == 6, "%s: %c is out of line", path, *c);
        }
    }
    globfree(&found);
}
