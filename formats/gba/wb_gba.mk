# Builds Game Boy Advance ROMs with arm-none-eabi-gcc alone. In a game's Makefile:
#
#     include $(WIREBAKE_RUNTIME)/gba/wb_gba.mk
#     $(eval $(call wb_gba_rom,build/game.gba,main.c build/ship.c,TITLE,-DSOME_FLAG))
#
# The arguments are the ROM, its C and assembly sources, a title of up to 12 capitals, and any
# further compiler flags. The .elf is left beside the ROM. Sources may include the runtime's
# headers as "gba/wb_gba.h", and generated headers from the ROM's folder. Every source is made
# before any is compiled, so list a generated header among them.
ifndef WB_GBA_FOLDER
WB_GBA_FOLDER := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
WB_GBA_FORMATS := $(patsubst %/,%,$(dir $(WB_GBA_FOLDER)))
WB_GBA_GOAL := $(.DEFAULT_GOAL)
include $(WB_GBA_FORMATS)/wb_remember.mk

GBA_PREFIX ?= arm-none-eabi-
GBA_CFLAGS ?= -O2 -g -Wall -Wextra
GBAFIX ?= $(shell command -v gbafix)
# Where the runtime is compiled, once for all of a Makefile's ROMs.
WB_GBA_BUILD ?= $(or $(BUILD),build)/gba-runtime

WB_GBA_CC = $(GBA_PREFIX)gcc -mcpu=arm7tdmi -mthumb -std=c11 -ffreestanding \
    -ffunction-sections -fdata-sections -I$(WB_GBA_FORMATS) $(GBA_CFLAGS)
WB_GBA_START := $(WB_GBA_FOLDER)/bare/wb_gba_start.c
WB_GBA_SCRIPT := $(WB_GBA_FOLDER)/bare/wb_gba.ld
WB_GBA_LIBRARY := $(WB_GBA_BUILD)/libwirebake.a
WB_GBA_OBJECTS := $(patsubst $(WB_GBA_FORMATS)/%.c,$(WB_GBA_BUILD)/%.o,$(filter-out \
    $(WB_GBA_START),$(wildcard $(WB_GBA_FORMATS)/*.c $(WB_GBA_FOLDER)/*.c $(WB_GBA_FOLDER)/*/*.c)))

WB_GBA_SETTINGS := $(call wb_remember,$(WB_GBA_BUILD)/flags,$(GBA_PREFIX) $(GBA_CFLAGS))

$(WB_GBA_OBJECTS): $(WB_GBA_BUILD)/%.o: $(WB_GBA_FORMATS)/%.c $(WB_GBA_SETTINGS) | $(AFTER_DEPS)
	@echo "  GBA  $<"
	@mkdir -p $(@D)
	@$(WB_GBA_CC) -MMD -MP -c -o $@ $<

$(WB_GBA_LIBRARY): $(WB_GBA_OBJECTS)
	@rm -f $@
	@$(GBA_PREFIX)ar rcs $@ $^

-include $(WB_GBA_OBJECTS:.o=.d)

wb_gba_object = $(1:.gba=.objects)/$(subst /,-,$(subst ../,,$(patsubst $(dir $(1))%,%,$(2)))).o
wb_gba_objects = $(foreach source,$(filter %.c %.s,$(2)),$(call wb_gba_object,$(1),$(source)))

define wb_gba_compile
$(call wb_gba_object,$(1),$(2)): $(2) $(1:.gba=.objects)/flags | $(3) $(AFTER_DEPS)
	@echo "  GBA  $$<"
	@$$(WB_GBA_CC) -I$(dir $(1)) $(4) -MMD -MP -c -o $$@ $$<

endef

define wb_gba_rom
$(1): $(1:.gba=.elf)
	@echo "  ROM  $$@"
	@$$(GBA_PREFIX)objcopy -O binary $$< $$@
	@$$(if $$(GBAFIX),$$(GBAFIX) $$@ > /dev/null)

$(1:.gba=.elf): $(call wb_gba_objects,$(1),$(2)) $(WB_GBA_LIBRARY) $(WB_GBA_START) $(WB_GBA_SCRIPT)
	@$$(WB_GBA_CC) '-DWB_GBA_TITLE="$(or $(strip $(3)),WIREBAKE)"' -nostdlib -T $(WB_GBA_SCRIPT) \
	    -Wl,--gc-sections,--no-warn-rwx-segments -o $$@ $(WB_GBA_START) $$(filter %.o,$$^) \
	    -Wl,--start-group $(WB_GBA_LIBRARY) -lgcc -Wl,--end-group

$(if $(call wb_remember,$(1:.gba=.objects)/flags,$(3) $(4) $(GBA_PREFIX) $(GBA_CFLAGS)),)
$(foreach source,$(filter %.c %.s,$(2)),$(call wb_gba_compile,$(1),$(source),$(2),$(4)))
-include $(wildcard $(1:.gba=.objects)/*.d)
endef

.DEFAULT_GOAL := $(WB_GBA_GOAL)
endif
