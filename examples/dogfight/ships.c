#pragma bank 1
#include "ships.h"

#include "bastion_atlas.h"
#include "bastion_scale.h"
#include "objects.h"
#include "sphere_atlas.h"
#include "sphere_scale.h"
#include "talon_atlas.h"
#include "talon_scale.h"

const struct ship_type ship_types[SHIP_KIND_COUNT] = {
    [SPHERE] = {&sphere_atlas, sphere_scale_values, .health = 2, .speed = 20, .agility = 16,
                .nerve = 200, .reload = 150, .damage = 8, .score = 10},
    [TALON] = {&talon_atlas, talon_scale_values, .health = 5, .speed = 28, .agility = 20,
               .nerve = 90, .reload = 110, .damage = 10, .score = 25},
    [BASTION] = {&bastion_atlas, bastion_scale_values, .health = 12, .speed = 16, .agility = 12,
                 .nerve = 230, .reload = 130, .damage = 12, .score = 50, .has_turret = true},
    [ACE] = {&talon_atlas, talon_scale_values, .health = 8, .speed = 36, .agility = 28, .nerve = 40,
             .reload = 50, .damage = 10, .score = 100},
};

wb_sprite ship_sprites[ENEMY_COUNT];

void ships_init(void)
{
    static const uint16_t ace_colors[] = {0, WB_GBC_RGB(11, 5, 21), WB_GBC_RGB(21, 11, 31),
                                          WB_GBC_RGB(22, 31, 31)};
    wb_sprites_init(OBJECT_HEIGHT, FIRST_SHIP_OBJECT, SHIP_OBJECTS);
    wb_sprites_share_tiles(ship_sprites, ENEMY_COUNT, FIRST_SHIP_TILE, SHIP_TILES);
    for (uint8_t kind = 0; kind != ACE; kind++)
        wb_sprites_load_palette(kind, ship_types[kind].atlas);
    wb_gbc_set_sprite_palette(ACE, ace_colors);
}
