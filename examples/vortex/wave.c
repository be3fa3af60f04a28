#include "wave.h"

#include "enemy.h"
#include "frame.h"
#include "game.h"
#include "numbers.h"
#include "species.h"

#define HARDEST_LEVEL 30
#define MAX_STREAMS 3
#define IDLE_FRAMES 15 // The longest that an empty tunnel stays empty.

struct formation {
    uint8_t first_level;
    uint8_t species, count;
    uint8_t lane_step, gap_frames; // From each enemy to the next.
};

// In the order that the levels bring them in.
static const struct formation formations[] = {
    {1, CUBE, 1, 0, 0},     {1, CUBE, 2, 0, 45},   {1, CUBE, 3, 1, 24},  {2, PYRAMID, 1, 0, 0},
    {2, PYRAMID, 2, 2, 10}, {3, CUBE, 6, 1, 14},   {3, TALON, 1, 0, 0},  {4, PYRAMID, 3, 1, 14},
    {4, BASTION, 1, 0, 0},  {5, CUBE, 4, 3, 4},    {6, TALON, 2, 3, 40}, {7, CUBE, 10, 1, 9},
    {8, BASTION, 2, 2, 20}, {9, PYRAMID, 5, 2, 8},
};

static const char *const advice[] = {
    "A FIRES DOWN YOUR LANE",  "PYRAMIDS FLASH, THEN HOP",     "GET OUT OF A RED LANE",
    "BASTIONS TAKE FOUR HITS", "L OR R ZAPS THE WHOLE TUNNEL",
};

struct difficulty difficulty;

// A source of one formation after another. Later levels run several side by side.
static struct stream {
    const struct formation *formation;
    int32_t left, lane, way, wait;
} streams[MAX_STREAMS];

static int32_t stream_count;
static int32_t choices; // How many of the formations this level has.

static void start_formation(struct stream *stream, int32_t index, int32_t wait)
{
    const int32_t lane = random_below(tunnel.lanes);
    const int32_t way = 2 * lane < tunnel.lanes ? 1 : -1; // Away from an open tunnel's nearer edge.
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): level 1 has a choice for each stream.
    *stream = (struct stream){&formations[index], formations[index].count, lane, way, wait};
}

void wave_begin(void)
{
    const int32_t level = least(game.level, HARDEST_LEVEL);
    stream_count = least(1 + (level + 2) / 4, MAX_STREAMS);
    // All the streams together rest less on each level.
    difficulty.rest_frames = stream_count * 400 / (level + 9);
    difficulty.speed = 18 + level;
    difficulty.crawl_frames = most(56 - 2 * level, 28);
    game.enemies_due = difficulty.enemies = 18 + 7 * level;

    choices = 0;
    while (choices < LENGTH_OF(formations) && formations[choices].first_level <= level)
        choices++;
    for (int32_t i = 0; i < stream_count; i++)
        start_formation(&streams[i], choices - 1 - i, i * SECOND); // It opens with its newest.
}

static void run_stream(struct stream *stream)
{
    if (game.enemies == 0)
        stream->wait = least(stream->wait, IDLE_FRAMES);
    const struct formation *formation = stream->formation;
    if (game.enemies_due == 0 || --stream->wait > 0 || !enemy_add(formation->species, stream->lane))
        return;
    game.enemies_due--;
    stream->lane = tunnel_step(stream->lane, stream->way * formation->lane_step);
    stream->wait = formation->gap_frames;
    if (--stream->left == 0)
        start_formation(stream, random_below(choices),
                        difficulty.rest_frames * (formation->count + 1) / 2);
}

void wave_update(void)
{
    for (int32_t i = 0; i < stream_count; i++)
        run_stream(&streams[i]);
}

const char *wave_advice(void)
{
    return game.level <= LENGTH_OF(advice) ? advice[game.level - 1] : "";
}
