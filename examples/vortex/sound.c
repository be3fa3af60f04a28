// A sound is a short list of notes for one channel. Register fields are as GBATEK gives them.
#include "sound.h"

#include <stddef.h>

#include "gba/wb_gba_registers.h"
#include "pitch_lut.h"

#define FULL_VOLUME_BOTH_SIDES 0x0077U
#define CHANNELS_1_2_4_BOTH_SIDES 0xBB00U
#define MIX_AT_FULL_VOLUME 0x0002U
#define RESTART 0x8000U
#define RATE_OF_NO_PERIOD 2048U // A square wave's frequency is 131072 / (2048 - rate) Hz.

// The volume starts at up to 15, and falls by one every `fade` 64ths of a second.
#define ENVELOPE(volume, fade) ((volume) << 12 | (fade) << 8)
#define DUTY_EIGHTH 0x0000U
#define DUTY_QUARTER 0x0040U
#define DUTY_HALF 0x0080U

// Every `time` 128ths of a second, the rate changes by itself shifted right.
#define SWEEP_UP(time, shift) ((time) << 4 | (shift))
#define SWEEP_DOWN(time, shift) ((time) << 4 | 0x08 | (shift))
#define NO_SWEEP SWEEP_DOWN(0, 0)

// Noise is clocked at 524288 Hz / ratio / 2^(shift + 1).
#define NOISE(shift, ratio) ((shift) << 4 | (ratio))
#define METALLIC 0x08

enum pitch { C, D_FLAT, D, E_FLAT, E, F, G_FLAT, G, A_FLAT, A, B_FLAT, B, OCTAVE };
#define NOTE(pitch, octave) ((pitch) + ((octave) - 2) * OCTAVE) // Semitones above C2.
#define END 0xFF
#define NOTES(...) ((const uint8_t[]){__VA_ARGS__, END})
#define BAR(root) NOTE(root, 2), NOTE(root, 2), NOTE(root, 3), NOTE(root, 2)

enum channel { SWEPT_SQUARE, PLAIN_SQUARE, NOISE_CHANNEL, CHANNEL_COUNT };

struct effect {
    uint8_t channel, importance, frames_a_note;
    uint16_t envelope, sweep;
    const uint8_t *notes;
};

static const struct effect effects[SOUND_COUNT] = {
    [SOUND_SHOT] = {SWEPT_SQUARE, 0, 4, ENVELOPE(6, 1) | DUTY_QUARTER, SWEEP_DOWN(1, 5),
                    NOTES(NOTE(A, 6))},
    [SOUND_JUMP] = {SWEPT_SQUARE, 1, 10, ENVELOPE(10, 1) | DUTY_HALF, SWEEP_UP(2, 6),
                    NOTES(NOTE(G, 3))},
    [SOUND_ALARM] = {SWEPT_SQUARE, 2, 5, ENVELOPE(10, 1) | DUTY_EIGHTH, NO_SWEEP,
                     NOTES(NOTE(B, 5), NOTE(F, 5), NOTE(B, 5))},
    [SOUND_WARP] = {SWEPT_SQUARE, 3, 24, ENVELOPE(9, 4) | DUTY_QUARTER, SWEEP_UP(3, 6),
                    NOTES(NOTE(A, 2), NOTE(C, 3), NOTE(E, 3), NOTE(A, 3))},
    [SOUND_MENU] = {SWEPT_SQUARE, 3, 3, ENVELOPE(9, 1) | DUTY_HALF, NO_SWEEP,
                    NOTES(NOTE(E, 5), NOTE(A, 5))},
    [SOUND_BASS] = {PLAIN_SQUARE, 0, 10, ENVELOPE(7, 1) | DUTY_QUARTER, NO_SWEEP,
                    NOTES(BAR(A), BAR(A), BAR(A), BAR(OCTAVE + C), BAR(F), BAR(F), BAR(G), BAR(E))},
    [SOUND_GEM] = {PLAIN_SQUARE, 2, 3, ENVELOPE(11, 1) | DUTY_HALF, NO_SWEEP,
                   NOTES(NOTE(A, 5), NOTE(D_FLAT, 6), NOTE(E, 6), NOTE(A, 6))},
    [SOUND_CHAIN] = {PLAIN_SQUARE, 1, 4, ENVELOPE(10, 1) | DUTY_HALF, NO_SWEEP,
                     NOTES(NOTE(E, 5), NOTE(B, 5))},
    [SOUND_FANFARE] = {PLAIN_SQUARE, 3, 6, ENVELOPE(12, 2) | DUTY_QUARTER, NO_SWEEP,
                       NOTES(NOTE(A, 4), NOTE(D_FLAT, 5), NOTE(E, 5), NOTE(A, 5), NOTE(E, 5),
                             NOTE(A, 5), NOTE(D_FLAT, 6))},
    [SOUND_GAME_OVER] = {PLAIN_SQUARE, 3, 16, ENVELOPE(12, 3) | DUTY_HALF, NO_SWEEP,
                         NOTES(NOTE(E, 4), NOTE(C, 4), NOTE(B, 3), NOTE(A_FLAT, 3), NOTE(A, 3))},
    [SOUND_STEP] = {NOISE_CHANNEL, 0, 1, ENVELOPE(3, 1), 0, NOTES(NOISE(1, 1))},
    [SOUND_CLANG] = {NOISE_CHANNEL, 1, 4, ENVELOPE(8, 1), 0, NOTES(NOISE(2, 3) | METALLIC)},
    [SOUND_BURST] = {NOISE_CHANNEL, 1, 5, ENVELOPE(12, 1), 0, NOTES(NOISE(4, 2), NOISE(5, 4))},
    [SOUND_ZAP] = {NOISE_CHANNEL, 2, 6, ENVELOPE(14, 2), 0,
                   NOTES(NOISE(1, 2) | METALLIC, NOISE(2, 2) | METALLIC, NOISE(3, 2) | METALLIC,
                         NOISE(5, 2), NOISE(6, 2))},
    [SOUND_DEATH] = {NOISE_CHANNEL, 3, 14, ENVELOPE(15, 5), 0,
                     NOTES(NOISE(4, 3), NOISE(5, 4), NOISE(6, 5))},
};

static struct voice {
    const struct effect *effect; // NULL when the channel is free.
    const uint8_t *note;
    int32_t wait;
} voices[CHANNEL_COUNT];

void sound_start(void)
{
    WB_SOUNDCNT_X = WB_SOUNDCNT_X_ENABLE; // Until then the channels ignore writes.
    WB_SOUNDCNT_L = FULL_VOLUME_BOTH_SIDES | CHANNELS_1_2_4_BOTH_SIDES;
    WB_SOUNDCNT_H = MIX_AT_FULL_VOLUME;
}

void sound_play(enum sound sound)
{
    const struct effect *effect = &effects[sound];
    struct voice *voice = &voices[effect->channel];
    // The bass line is asked for on every frame, and so starts again whenever it ends.
    if (voice->effect && (voice->effect->importance > effect->importance || sound == SOUND_BASS))
        return;
    *voice = (struct voice){effect, effect->notes, 0};
}

void sound_stop(enum sound sound)
{
    struct voice *voice = &voices[effects[sound].channel];
    if (voice->effect == &effects[sound])
        voice->effect = NULL;
}

static uint16_t rate_of(uint8_t note)
{
    return (uint16_t)(RATE_OF_NO_PERIOD - pitch_values[PITCH_VALUES_COUNT - 1 - note]);
}

static void strike(const struct effect *effect, uint8_t note)
{
    if (effect->channel == SWEPT_SQUARE) {
        WB_SOUND1CNT_L = effect->sweep;
        WB_SOUND1CNT_H = effect->envelope;
        WB_SOUND1CNT_X = RESTART | rate_of(note);
    } else if (effect->channel == PLAIN_SQUARE) {
        WB_SOUND2CNT_L = effect->envelope;
        WB_SOUND2CNT_H = RESTART | rate_of(note);
    } else {
        WB_SOUND4CNT_L = effect->envelope;
        WB_SOUND4CNT_H = RESTART | note;
    }
}

void sound_update(void)
{
    for (struct voice *voice = voices; voice < voices + CHANNEL_COUNT; voice++) {
        if (!voice->effect || --voice->wait > 0)
            continue;
        if (*voice->note == END) {
            voice->effect = NULL;
        } else {
            strike(voice->effect, *voice->note++);
            voice->wait = voice->effect->frames_a_note;
        }
    }
}
