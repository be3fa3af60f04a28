# A ROM that shows sprites to order, from whatever atlas a test puts into it.

include formats/gba/wb_gba.mk

SHOWMAN := $(BUILD)/tests/roms/gba_sprite/showman.gba
TEST_ROMS += $(SHOWMAN)
$(eval $(call wb_gba_rom,$(SHOWMAN),tests/roms/gba_sprite/showman.c,SHOWMAN))
