// Settles what the options leave open, and sets up the studio.
#include "atlas/atlas.h"

#include "atlas/fit.h"

#define TALL_SPRITE_SIZE 48 // Beyond it, 40 sprites of 8x8 may not be enough.
#define SAMPLES_PER_PIXEL 4 // Along a side, at the largest size.
#define SMALL_MASTER 128

bool atlas_check_options(const struct atlas_options *options, enum target target, struct job *job)
{
    const unsigned colors = target == TARGET_GBA ? 15 : 3;
    if (options->views && options->step > 0)
        return job_fail_usage(job, "--views and --step both say how many views; give only one");
    if (options->pitch != 0 && options->motion != MOTION_TURNTABLE)
        return job_fail_usage(job, "--pitch is for a turntable; add --motion turntable");
    if (options->sprite == SPRITE_16X16 && target != TARGET_GBA)
        return job_fail_usage(job, "only the GBA has 16x16 sprites; use --sprite 8x16");
    if (options->palette && options->palette[0] > colors)
        return job_fail_usage(job,
                              "--palette has %u colours, but a sprite for --target %s has %u; "
                              "leave out the transparent one",
                              options->palette[0], target_names[target], colors);
    if (options->palette && options->palette[0] < 1U + options->outline)
        return job_fail_usage(
            job, "--outline takes the first colour of --palette; add one for the model");
    if (options->outline && options->sizes >> (WB_ATLAS_MAX_SIZE - 2))
        return job_fail_usage(job, "--outline adds a pixel all round, so --sizes can go up to %d",
                              WB_ATLAS_MAX_SIZE - 2);
    return true;
}

static void choose_motion(struct compiler *compiler, const struct mesh *mesh)
{
    const struct atlas_options *options = compiler->options;
    compiler->symmetry = options->symmetry == SYMMETRY_AUTO
                             ? mesh_symmetry(mesh, compiler->sphere)
                             : (struct symmetry){options->symmetry >= SYMMETRY_MIRROR,
                                                 options->symmetry == SYMMETRY_AXIS};
    compiler->motion = (struct motion){
        .kind = options->motion           ? (enum wb_motion)(options->motion - MOTION_AXIS)
                : compiler->symmetry.axis ? WB_MOTION_AXIS
                                          : WB_MOTION_FREE,
        .pitch = options->pitch,
        .mirrors = compiler->symmetry.mirror,
        .turns_over = options->light == LIGHT_HEAD || options->shading == SHADING_FLAT,
        .level_views = !options->budget};
}

static void set_up_studio(struct compiler *compiler, const struct mesh *mesh, struct arena *arena)
{
    const struct atlas_options *options = compiler->options;
    const bool on_gba = compiler->target == TARGET_GBA;
    const int largest = largest_size(options->sizes ? options->sizes : DEFAULT_SIZES);
    enum sprite_shape shape = options->sprite;
    if (shape == SPRITE_AUTO)
        shape = on_gba                                              ? SPRITE_16X16
                : largest + 2 * options->outline > TALL_SPRITE_SIZE ? SPRITE_8X16
                                                                    : SPRITE_8X8;
    compiler->format = (struct sprite_format){shape == SPRITE_16X16 ? 16 : 8,
                                              shape == SPRITE_8X8 ? 8 : 16, on_gba ? 32 : 16};
    struct studio *studio = &compiler->studio;
    studio->master_side =
        largest * SAMPLES_PER_PIXEL <= SMALL_MASTER ? SMALL_MASTER : ZBUFFER_MAX_SIDE;
    studio->scene = raster_scene_new(mesh, compiler->sphere, studio->master_side, arena);
    studio->palette =
        palette_choose(&studio->scene, &compiler->motion, options, on_gba ? 16 : 4, arena);
    studio_rule(studio, options->sizes ? options->sizes : DEFAULT_SIZES, options->coverage, arena);
}

// Sets `views` to 0 when the user left it open.
static bool count_views(const struct compiler *compiler, unsigned *views)
{
    const struct atlas_options *options = compiler->options;
    const struct motion *motion = &compiler->motion;
    const unsigned most = motion_most_views(motion);
    const double wanted =
        options->step > 0 ? fmax(round(motion_views_at(motion, options->step)), 1) : options->views;
    if (wanted > most)
        return job_fail(
            compiler->job, compiler->source, 0,
            "%.0f views are more than the %u that this model's %s motion can tell apart; "
            "use fewer --views, or a --step of %.1f or more",
            wanted, most, motion_names[motion->kind], ceil(motion_step_at(motion, most) * 10) / 10);
    *views = (unsigned)wanted;
    return true;
}

bool atlas_compile(struct mesh *mesh, const struct atlas_options *options, enum target target,
                   struct asset *asset, struct job *job)
{
    if (!mesh_repair(mesh, job))
        return false;
    struct compiler compiler = {options, target, job, mesh->source,
                                mesh_bounding_sphere(mesh, options->mesh.keep_origin)};
    choose_motion(&compiler, mesh);
    unsigned views;
    if (!count_views(&compiler, &views))
        return false;
    struct arena arena = {0};
    set_up_studio(&compiler, mesh, &arena);
    struct build build = {0};
    bool built = fit_build(&compiler, views, &build);
    arena_free(&arena);
    if (built) {
        *asset = build.asset;
        built = asset_pack(asset, &build.tables->atlas, job);
    }
    arena_adopt(&job->arena, &build.arena);
    return built;
}
