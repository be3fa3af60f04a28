// Frames against a ray caster and against exact shapes.
#include <string.h>

#include "atlas/atlas.h"
#include "atlases.h"
#include "base/portable_math.h"
#include "base/random.h"

#define RAYS 3 // Along a pixel's side.

struct caster {
    struct mesh mesh;
    struct vec3 origin;
    double radius;
    struct vec3 *points; // In pixels, as the camera sees them.
};

static struct caster caster_new(const char *path, const cJSON *json)
{
    struct caster caster = {.origin = {json_number(json, "origin.0"), json_number(json, "origin.1"),
                                       json_number(json, "origin.2")},
                            .radius = json_number(json, "radius")};
    ck_assert(mesh_read(&caster.mesh, path, &(struct mesh_options){0}, test_job()));
    caster.points = ARENA_NEW(test_arena(), struct vec3, caster.mesh.position_count);
    return caster;
}

static void turn(double *a, double *b, double degrees)
{
    const double sine = sin(degrees * PI / 180), cosine = cos(degrees * PI / 180), old = *a;
    *a = old * cosine - *b * sine;
    *b = old * sine + *b * cosine;
}

static void caster_pose(struct caster *caster, struct vec3 angles, int size)
{
    for (uint32_t i = 0; i < caster->mesh.position_count; i++) {
        struct vec3 *point = &caster->points[i];
        *point = vec3_scale(vec3_sub(caster->mesh.positions[i], caster->origin),
                            size / caster->radius / 2);
        turn(&point->z, &point->x, angles.x);
        turn(&point->y, &point->z, angles.y);
        turn(&point->x, &point->y, angles.z);
    }
}

// The colour that a ray down -Z meets first, or 0. Faces here are convex.
static uint32_t cast(const struct caster *caster, double x, double y)
{
    const struct mesh *mesh = &caster->mesh;
    double nearest = -INFINITY;
    uint32_t color = 0;
    for (const struct mesh_face *face = mesh->faces; face < mesh->faces + mesh->face_count;
         face++) {
        const uint32_t *corners = &mesh->corners[face->first_corner];
        for (uint32_t i = 2; i < face->corner_count; i++) {
            const struct vec3 a = caster->points[corners[0]];
            const struct vec3 b = vec3_sub(caster->points[corners[i - 1]], a),
                              c = vec3_sub(caster->points[corners[i]], a);
            const double area = b.x * c.y - b.y * c.x;
            const double u = area != 0 ? ((x - a.x) * c.y - (y - a.y) * c.x) / area : -1;
            const double v = area != 0 ? (b.x * (y - a.y) - b.y * (x - a.x)) / area : -1;
            if (u >= 0 && v >= 0 && u + v <= 1 && a.z + u * b.z + v * c.z > nearest) {
                nearest = a.z + u * b.z + v * c.z;
                color = mesh->materials[face->material].color;
            }
        }
    }
    return color;
}

// Pixels that all rays agree on, and how many of those the frame has otherwise.
struct score {
    unsigned sure, wrong;
};

static void compare(const struct caster *caster, const struct baked *baked,
                    const struct shown_frame *frame, struct score *score)
{
    for (int i = 0; i < frame->side * frame->side; i++) {
        const int x = i % frame->side, y = i / frame->side, half = frame->side / 2;
        uint32_t colors[RAYS * RAYS];
        bool is_sure = true;
        for (int ray = 0; ray < RAYS * RAYS; ray++) {
            const int across = ray % RAYS, down = ray / RAYS;
            colors[ray] =
                cast(caster, x - half + across / (RAYS - 1.0), half - y - down / (RAYS - 1.0));
            is_sure &= colors[ray] == colors[0];
        }
        score->sure += is_sure && colors[0];
        score->wrong +=
            is_sure && frame->inks[y][x] != (colors[0] ? ink_like(baked, colors[0]) : 0);
    }
}

static const struct {
    const char *model, *options;
    bool pitches, rolls;
} turnings[] = {
    {"lamps.json", "--motion free --views 4000", true, true},
    {"lamps.json", "--motion upright --views 3000 --sprite 8x16", true, false},
    {"lamps.json", "--motion turntable --views 360 --target gba", false, false},
    {"twins.json", "--motion free --views 4000 --target gba --sprite 8x8", true, true},
    {"twins.json", "--motion upright --views 2000", true, false},
    {"twins.json", "--motion turntable --step 1", false, false},
};

TEST_EACH(any_pose_shows_what_a_ray_caster_sees, COUNT_OF(turnings))
{
    write_lamps("lamps.json", "#00ff00", 0.3);
    write_lamps("twins.json", "#ff0000", 0);
    const struct baked *baked = bake_atlas(
        format_text("%s %s --shading flat --sizes 23", turnings[_i].model, turnings[_i].options));
    struct caster caster =
        caster_new(turnings[_i].model, run_json("wirebake dump --json atlas.bin"));
    struct random random = {(uint64_t)_i};
    struct score score = {0};
    for (int i = 0; i < 24; i++) {
        const struct vec3 angles = {random_between(&random, -180, 180),
                                    turnings[_i].pitches * random_between(&random, -180, 180),
                                    turnings[_i].rolls * random_between(&random, -180, 180)};
        caster_pose(&caster, angles, 23);
        compare(&caster, baked, baked_frame(baked, angles.x, angles.y, angles.z, 23), &score);
    }
    ck_assert_uint_gt(score.sure, 800);
    ck_assert_uint_le(score.wrong, score.sure / 50);
}

// Stored poses have no error of their own, so here every sure pixel must be right.
TEST_EACH(level_poses_are_exact, 3)
{
    static const char *const options[] = {"--motion free --light top", "--motion upright --views 7",
                                          "--motion turntable --views 3"};
    const struct baked *baked =
        bake_atlas(format_text(DART " %s --shading flat --sizes 5,16,31,64", options[_i]));
    struct caster caster = caster_new(source_path("tests/bench/models/dart.obj"),
                                      run_json("wirebake dump --json atlas.bin"));
    struct score score = {0};
    for (uint32_t i = 0; i < 2 * baked->atlas.count.sizes; i++) {
        const uint8_t size = baked->atlas.sizes[i / 2].pixels;
        caster_pose(&caster, (struct vec3){i % 2 * 180, 0, 0}, size);
        compare(&caster, baked, baked_frame(baked, i % 2 * 180, 0, 0, size), &score);
    }
    ck_assert_uint_gt(score.sure, 200);
    ck_assert_uint_eq(score.wrong, 0);
}

TEST(a_ball_is_a_disc_at_every_size_and_view)
{
    const struct baked *baked = bake_atlas(BALL " --views 12 --sizes 2-64");
    for (uint8_t size = 0; size < baked->atlas.info->size_count; size++) {
        struct shown_frame frame;
        atlas_show(&baked->atlas, size, size % 12, &frame);
        const double radius = baked->atlas.sizes[size].pixels / 2.0;
        ck_assert_int_eq(frame.side, 2 * (int)ceil(radius));
        for (int i = 0; i < frame.side * frame.side; i++) {
            const int x = i % frame.side, y = i / frame.side;
            const double past_rim =
                hypot(x + 0.5 - frame.side / 2.0, y + 0.5 - frame.side / 2.0) - radius;
            if (fabs(past_rim) > 0.35 && (frame.inks[y][x] == 0) != (past_rim > 0))
                ck_abort_msg("pixel %d, %d at radius %g", x, y, radius);
        }
    }
}

// The centre of the ball's canopy, or of its engine, shows which way the frame points.
TEST_EACH(the_pose_error_is_what_the_pixels_show, 4)
{
    static const char *const options[] = {"", "--light top", "--symmetry none --motion axis",
                                          "--budget 40K"};
    const struct baked *baked =
        bake_atlas(format_text(BALL " --views 60 --sizes 48 --sprite 8x16 %s", options[_i]));
    const uint8_t canopy = ink_like(baked, 0x00ffff);
    struct random random = {5};
    double total = 0;
    const int count = 150;
    for (int i = 0; i < count; i++) {
        struct vec3 nose;
        do
            nose = random_direction(&random);
        while (nose.z < 0.2);
        const struct shown_frame *frame =
            baked_frame(baked, asin(nose.x) * 180 / PI, atan2(-nose.y, nose.z) * 180 / PI, 0, 48);
        // The canopy's edge lies in a plane across the nose, so the best fit is searched for.
        struct vec3 best = nose;
        int least = INT32_MAX;
        for (int attempt = 0; attempt < 60; attempt++) {
            const struct vec3 guess = vec3_normalize(
                vec3_add(best, vec3_scale(random_direction(&random), 0.2 / (1 + attempt / 6.0))));
            int wrong = 0;
            for (int y = 0; y < 48; y += 2) {
                for (int x = y / 2 % 2; x < 48; x += 2) {
                    struct vec3 point = {(x - 23.5) / 24, (23.5 - y) / 24};
                    const double square = 1 - vec3_dot(point, point);
                    point.z = square > 0 ? sqrt(square) : 0;
                    wrong += square > 0 && (vec3_dot(point, guess) > cos_degrees(51)) !=
                                               (frame->inks[y][x] == canopy);
                }
            }
            best = wrong < least ? guess : best;
            least = wrong < least ? wrong : least;
        }
        total += acos_degrees(vec3_dot(best, nose));
    }
    const double claimed = asset_number(&baked->asset, ATLAS_NOTE_MEAN_ERROR);
    ck_assert_double_eq_tol(total / count, claimed, 0.15 * claimed);
}

TEST(a_dense_mesh_looks_like_a_plain_one_of_the_same_shape)
{
    run_ok("\"$BUILD/tests/make_mesh\" ship 4000 > 4.obj && \"$BUILD/tests/make_mesh\" ship 40000 "
           "> 40.obj");
    const struct baked *plain = bake_atlas("4.obj --sizes 32 --views 9 --motion upright");
    const struct baked *dense = bake_atlas("40.obj --sizes 32 --views 9 --motion upright");
    const struct shown_frame *a = baked_frame(plain, 90, 60, 0, 32),
                             *b = baked_frame(dense, 90, 60, 0, 32);
    unsigned wrong = 0;
    for (int i = 0; i < 32 * 32; i++)
        wrong += !a->inks[i / 32][i % 32] != !b->inks[i / 32][i % 32];
    ck_assert_uint_le(wrong, (32 * 32 - count_ink(a, 0)) / 20);
}

// The layers are far closer than a sample. Their colours alternate, and the outermost is red.
TEST_EACH(of_many_nested_shells_the_outermost_shows, 2)
{
    enum { SHELLS = 200 };
    struct buffer text = {.arena = test_arena()};
    buffer_printf(&text, "mtllib nest.mtl\n");
    for (int i = 0; i < SHELLS; i++) {
        const int depth = _i ? i : SHELLS - 1 - i;
        const double r = 1 - depth * 0.0005;
        for (int corner = 0; corner < 8; corner++)
            buffer_printf(&text, "v %f %f %f\n", corner & 1 ? r : -r, corner & 2 ? r : -r,
                          corner & 4 ? r : -r);
        buffer_printf(&text,
                      "usemtl %s\nf -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\n"
                      "f -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n",
                      depth % 2 ? "blue" : "red");
    }
    write_text("nest.obj", buffer_text(&text));
    write_text("nest.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    const struct baked *baked =
        bake_atlas("nest.obj --motion turntable --views 3 --sizes 28 --shading flat");
    // The side is 28 / sqrt(3) = 16.2 pixels.
    ck_assert_uint_eq(count_ink(baked_frame(baked, 0, 0, 0, 28), ink_like(baked, 0xff0000)),
                      16 * 16);
}

static const char *const thin_models[] = {
    "{\"vertices\": [[-1,0,-1],[1,0,-1],[1,0,1],[-1,0,1]], \"faces\": [[0,1,2,3]]}",
    "{\"vertices\": [[0,0,-1],[0,0,1]], \"faces\": [], \"lines\": [[0,1]]}",
    "{\"vertices\": [[0,0,-1],[0.001,0,1],[0,0.001,1]], \"faces\": [[0,1,2]]}",
    "{\"vertices\": [[0,0,0],[1,0,0],[0,1,0],[0,0,3]], \"faces\": [[0,1,2]], \"lines\": [[0,3]]}",
};

TEST_EACH(no_view_is_empty, COUNT_OF(thin_models))
{
    write_text("thin.json", thin_models[_i]);
    const struct baked *baked = bake_atlas("thin.json --motion free --views 40 --sizes 1-4,9,32");
    for (uint32_t i = 0; i < baked->atlas.count.frames; i++) {
        struct shown_frame frame;
        atlas_show(&baked->atlas, (uint8_t)(i % 6), (uint16_t)(i / 6), &frame);
        ck_assert_int_lt(count_ink(&frame, 0), frame.side * frame.side);
    }
}

TEST_EACH(a_line_and_a_sheet_seen_edge_on_are_unbroken, 2)
{
    write_text("thin.json", thin_models[_i]);
    const struct baked *baked = bake_atlas("thin.json --motion turntable --views 3 --sizes 8,32");
    for (unsigned size = 8; size <= 32; size += 24) {
        const struct shown_frame *frame = baked_frame(baked, 90, 0, 0, size);
        for (unsigned x = size / 4; x < 3 * size / 4; x++)
            ck_assert(frame->inks[size / 2][x] || frame->inks[size / 2 - 1][x]);
        ck_assert_uint_ge(count_ink(frame, 0), size * (size - 2));
    }
}

TEST(json_rows_run_from_the_top_and_follow_the_pose)
{
    bake_atlas(BALL " --sizes 7,16");
    const cJSON *json = run_json("wirebake dump atlas.bin --json --pose 0,-90,0 --size 16");
    ck_assert_int_eq(json_count(json, "frame.pixels"), 16);
    const char top = json_at(json, "frame.pixels.0")->valuestring[8];
    ck_assert_str_eq(json_at(json, format_text("palette.%c", top))->valuestring, "#00ffff");
    json = run_json("wirebake dump atlas.bin --json --pose 0,-90,90 --size 7");
    ck_assert_uint_eq(strlen(json_at(json, "frame.pixels.4")->valuestring), 8);
    ck_assert(strchr(json_at(json, "frame.pixels.4")->valuestring, top) <
              json_at(json, "frame.pixels.4")->valuestring + 2);
    run_fails(1, "has no size 9; give a --size from 7,16",
              "wirebake dump atlas.bin --json --size 9");
}
