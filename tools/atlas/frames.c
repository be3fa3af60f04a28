#include "atlas/frames.h"

#include "atlas/recall.h"
#include "base/parallel.h"

#define BLOCK_SIZE ((size_t)32 << 10)
#define LONGEST_TASK 16 // Shots. Neighbours' frames share cache lines, so one thread takes several.
#define TASKS_PER_THREAD 32
#define LARGEST_FRAME                                                           \
    (sizeof(wb_atlas_layout) + WB_ATLAS_MAX_SPRITES * sizeof(wb_atlas_sprite) + \
     (size_t)WB_ATLAS_MAX_TILES * 32)

// Each size has its own, since the packer reads a size at a time.
struct block {
    uint8_t *free;
    size_t room;
};

struct painter {
    struct arena scratch, kept;
    struct easel easel;
    struct painting *painting; // Null until the thread first works.
    struct block blocks[WB_ATLAS_MAX_SIZE];
    char padding[64]; // So that threads do not share a cache line.
};

struct rendering {
    const struct studio *studio;
    struct sprite_format format;
    const struct shot *shots;
    size_t shot_count, task_length;
    uint64_t sizes;
    struct frame_set set;
    struct painter *painters;
};

static uint8_t reach_of(const wb_atlas_sprite *sprites, unsigned count, struct sprite_format format)
{
    int reach = 0;
    for (unsigned i = 0; i < count; i++) {
        const int sides[] = {-sprites[i].x, -sprites[i].y, sprites[i].x + format.width,
                             sprites[i].y + format.height};
#pragma GCC unroll 4
        for (size_t j = 0; j < COUNT_OF(sides); j++)
            reach = sides[j] > reach ? sides[j] : reach;
    }
    return (uint8_t)reach;
}

// Also works out what it can for the packer, which has only one thread.
static struct frame keep_frame(struct painter *painter, struct block *block,
                               struct sprite_format format)
{
    if (block->room < LARGEST_FRAME) {
        block->free = arena_resize(&painter->kept, nullptr, BLOCK_SIZE, 1);
        block->room = BLOCK_SIZE;
    }
    uint8_t *const sprites = block->free + sizeof(wb_atlas_layout);
    struct frame frame = {block->free,
                          .sprite_count = (uint8_t)sprites_cut(painter->painting, format, sprites)};
    *(wb_atlas_layout *)frame.data = (wb_atlas_layout){frame.sprite_count};
    const size_t tile_bytes = frame.sprite_count * bytes_per_sprite(format);
    frame.sprites_key = hash_bytes(sprites, frame.sprite_count * sizeof(wb_atlas_sprite));
    frame.tiles_key = hash_bytes(frame_tiles(&frame), tile_bytes);
    frame.reach = reach_of((const wb_atlas_sprite *)sprites, frame.sprite_count, format);
    const size_t bytes = (size_t)(frame_tiles(&frame) - frame.data) + tile_bytes;
    block->free += bytes;
    block->room -= bytes;
    return frame;
}

static void render_shot(const struct rendering *rendering, struct painter *painter, size_t index)
{
    const struct shot *shot = &rendering->shots[index];
    easel_pose(&painter->easel, &shot->pose);
    struct frame *frame = &rendering->set.frames[index];
    for (uint64_t sizes = rendering->sizes; sizes; frame += rendering->shot_count) {
        const int size = take_size(&sizes);
        if (shot->sizes & size_bit(size)) {
            easel_paint(&painter->easel, size, painter->painting);
            *frame = keep_frame(painter, &painter->blocks[size - 1], rendering->format);
        }
    }
}

static void render_task(void *context, size_t task, unsigned worker)
{
    const struct rendering *rendering = context;
    struct painter *painter = &rendering->painters[worker];
    if (!painter->painting) {
        painter->painting = ARENA_NEW(&painter->scratch, struct painting, 1);
        painter->easel = easel_new(rendering->studio, &painter->scratch);
    }
    const size_t first = task * rendering->task_length;
    for (size_t i = first; i < first + rendering->task_length && i < rendering->shot_count; i++)
        render_shot(rendering, painter, i);
}

struct frame_set frames_render(const struct studio *studio, struct sprite_format format,
                               const struct shot *shots, size_t shot_count, uint64_t sizes,
                               unsigned threads, struct arena *arena)
{
    const unsigned size_count = (unsigned)__builtin_popcountll(sizes);
    const size_t length =
        (size_t)lesser(1 + (double)shot_count / ((threads + 1) * TASKS_PER_THREAD), LONGEST_TASK);
    struct rendering rendering = {
        studio,
        format,
        shots,
        shot_count,
        length,
        sizes,
        {ARENA_NEW(arena, struct frame, shot_count * size_count), size_count},
        ARENA_NEW(arena, struct painter, threads + 1)};
    parallel_for(threads, (shot_count + length - 1) / length, render_task, &rendering);
    for (unsigned i = 0; i <= threads; i++) {
        arena_free(&rendering.painters[i].scratch);
        arena_adopt(arena, &rendering.painters[i].kept);
    }
    return rendering.set;
}
