// What a test and the puppet ROM share. The ROM draws whatever these say, every frame, from .bin
// atlases that the test has added to it. No record has padding, so both compilers agree.
#ifndef PUPPET_H
#define PUPPET_H

#include <stdint.h>

#define PUPPET_ACTORS 24
#define PUPPET_ATLASES 4
#define PUPPET_OWN_BANK 1      // Mapped whenever the puppet calls the runtime.
#define PUPPET_OWN_TILE 0x9400 // No sprite can use it, and the map does not.
#define PUPPET_OWN_BYTE 0xA5

// Read once, when `is_ready` is set.
struct puppet_stage {
    uint16_t first_tile, tile_count;
    uint8_t height, first_object, object_count, actor_count;
    uint8_t atlas_banks[PUPPET_ATLASES]; // Atlas N gets palette N. 0 ends the list.
    uint8_t single_speed;                // Where the start-up code leaves the choice.
    uint8_t is_ready;
};

struct puppet_actor {
    int16_t x, y;
    uint8_t atlas; // From 1; 0 hides the actor.
    uint8_t size;
    int8_t pose[9];
    uint8_t was_refused; // Written by the ROM: wb_sprite_set_atlas() failed.
};

struct puppet_controls {
    uint8_t allowance;
    uint8_t handler_lines; // That a handler before the runtime's uses up.
    uint8_t never_waits;   // For the vertical blank.
    uint8_t writes_vram;   // Keeps filling PUPPET_OWN_TILE in VRAM bank 1.
    uint8_t draws_first;   // Before it changes an actor's atlas, as when a ship is then hit.
};

// Written by the ROM.
struct puppet_report {
    uint8_t tiles_were_shared, bank_was_lost;
};

// A checksum of much maths, which the ROM works on request for a test to repeat on the host.
uint16_t puppet_work_sums(void);

#endif
