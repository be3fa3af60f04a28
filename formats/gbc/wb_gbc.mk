# Builds a Game Boy Color ROM with SDCC and the wirebake runtime. See wirebake-gbc(3).
#
#     $(BUILD)/game.gbc: $(BUILD)/main.rel $(BUILD)/ship.rel
#     $(BUILD)/main.rel: $(BUILD)/ship.h
#     include $(WIREBAKE_RUNTIME)/gbc/wb_gbc.mk
#
# $(BUILD)/x.rel comes from x.c or x.s, here or in $(BUILD). Symbols go to game.noi and game.map.

ifndef WB_GBC_RUNTIME
WB_GBC_RUNTIME := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
WB_GBC_GOAL := $(.DEFAULT_GOAL)
include $(dir $(WB_GBC_RUNTIME))wb_remember.mk

BUILD ?= build
WIREBAKE ?= wirebake
SDCC ?= sdcc
SDAS ?= sdasgb
SDAR ?= sdar
MAKEBIN ?= makebin
WB_GBC_BUILD ?= $(BUILD)/wb_gbc
WB_GBC_TITLE ?= $(basename $(@F))
WB_GBC_CFLAGS ?=
# An MBC5 with no RAM. For a battery and 8 KiB: -yt 0x1B -ya 1
WB_GBC_CARTRIDGE ?= -yt 0x19

.DELETE_ON_ERROR:

WB_GBC_COMPILER_SETTINGS := $(call wb_remember,$(WB_GBC_BUILD)/flags,$(SDCC) $(WB_GBC_CFLAGS))
WB_GBC_ROM_SETTINGS := $(call wb_remember,$(BUILD)/cartridge,$(WB_GBC_CARTRIDGE) $(WB_GBC_TITLE))

WB_GBC_INCLUDES = -I$(WB_GBC_RUNTIME) -I$(dir $(WB_GBC_RUNTIME)) -I$(BUILD) -I$(WB_GBC_BUILD)

# The linker joins the areas that SDCC names alike in each file, which would move the `__at` data
# of all but the first. So they are renamed after their file.
define WB_GBC_COMPILE
@echo "  SDCC $<"
@mkdir -p $(@D)
@$(SDCC) -msm83 --std-sdcc11 $(WB_GBC_INCLUDES) $(WB_GBC_CFLAGS) \
    -Wp-MMD,$(@:.rel=.d),-MP,-MT,$@ -c -o $@ $<
@sed 's|^A _CABS\([0-9a-f]\)|A _CABS_$(basename $(@F))_\1|' $@ > $@.tmp && mv $@.tmp $@
endef

define WB_GBC_ASSEMBLE
@echo "  SDAS $<"
@mkdir -p $(@D)
@$(SDAS) -g -o $@ $<
endef

$(BUILD)/%.rel: %.c $(WB_GBC_COMPILER_SETTINGS)
	$(WB_GBC_COMPILE)
$(BUILD)/%.rel: $(BUILD)/%.c $(WB_GBC_COMPILER_SETTINGS)
	$(WB_GBC_COMPILE)
$(BUILD)/%.rel: %.s
	$(WB_GBC_ASSEMBLE)
$(BUILD)/%.rel: $(BUILD)/%.s
	$(WB_GBC_ASSEMBLE)

# The runtime's own tables. The square's scale makes 88 squared 120.
WB_GBC_TABLES := $(patsubst %,$(WB_GBC_BUILD)/wb_gbc_%.h,exp log sine square)
wb_gbc_exp := exp --entries 256 --scale 128
wb_gbc_log := log --first 128 --entries 128 --per-unit 128 --scale 256
wb_gbc_sine := sin --entries 129 --per-unit 512 --scale 256 --width 8 --clamp
wb_gbc_square := square --entries 256 --signed-index --scale 0.0619835

$(WB_GBC_TABLES): $(WB_GBC_BUILD)/%.h: $(WB_GBC_RUNTIME)/wb_gbc.mk
	@mkdir -p $(@D)
	@$(WIREBAKE) lut $($*) --target gbc -q -o $@
$(WB_GBC_BUILD)/wb_gbc_orientation.rel $(WB_GBC_BUILD)/wb_gbc_project.rel: $(WB_GBC_TABLES)

# The runtime is a library, so that a game links only the files that it calls.
WB_GBC_START := $(WB_GBC_BUILD)/wb_gbc_entry.rel $(WB_GBC_BUILD)/wb_gbc_start.rel
WB_GBC_LIBRARY := $(WB_GBC_BUILD)/wb_gbc.lib
WB_GBC_READER_OBJECTS := $(patsubst %,$(WB_GBC_BUILD)/wb_%.rel,asset atlas_select font lut)
WB_GBC_OWN_OBJECTS := $(patsubst %.c,$(WB_GBC_BUILD)/%.rel,$(notdir $(wildcard $(WB_GBC_RUNTIME)/*.c)))

.PHONY: wb-gbc-library
wb-gbc-library: $(WB_GBC_LIBRARY)

$(WB_GBC_BUILD)/wb_gbc_entry.rel: $(WB_GBC_RUNTIME)/wb_gbc_entry.s
	$(WB_GBC_ASSEMBLE)
$(WB_GBC_OWN_OBJECTS): $(WB_GBC_BUILD)/%.rel: $(WB_GBC_RUNTIME)/%.c $(WB_GBC_COMPILER_SETTINGS)
	$(WB_GBC_COMPILE)
$(WB_GBC_READER_OBJECTS): $(WB_GBC_BUILD)/%.rel: $(dir $(WB_GBC_RUNTIME))%.c $(WB_GBC_COMPILER_SETTINGS)
	$(WB_GBC_COMPILE)
$(WB_GBC_LIBRARY): $(filter-out $(WB_GBC_START),$(WB_GBC_OWN_OBJECTS)) $(WB_GBC_READER_OBJECTS)
	@rm -f $@
	@$(SDAR) rcs $@ $^

# Code starts after the cartridge header, and variables after the shadow OAM.
define WB_GBC_LINK
@echo "  LINK $@"
@$(SDCC) -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC0A0 -o $(basename $@).ihx \
    $(filter %.rel,$^) $(filter %.lib,$^)
@awk -v rom='$@' -f $(WB_GBC_RUNTIME)/wb_gbc_check.awk $(basename $@).noi $(basename $@).ihx >&2
@$(MAKEBIN) -Z -yC -yj -yo A $(WB_GBC_CARTRIDGE) \
    -yn "$$(printf %.11s '$(WB_GBC_TITLE)' | tr a-z A-Z)" $(basename $@).ihx $@
endef

%.gbc: $(WB_GBC_START) $(WB_GBC_LIBRARY) $(WB_GBC_ROM_SETTINGS)
	$(WB_GBC_LINK)

-include $(wildcard $(BUILD)/*.d $(WB_GBC_BUILD)/*.d)

.DEFAULT_GOAL := $(WB_GBC_GOAL)
endif
