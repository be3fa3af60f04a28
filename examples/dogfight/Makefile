# `make` builds build/dogfight.gbc. `make INVULNERABLE=1` and `make METER=1` are for trying it out.

WIREBAKE ?= ../../build/wirebake
WIREBAKE_RUNTIME ?= ../../formats
WIREBAKE_SAMPLES ?= ../../sample-assets
BUILD ?= build
INVULNERABLE ?= 0
METER ?= 0

# An asset such as talon_atlas is baked from talon.obj, with the options in talon_atlas.opts.
WIREBAKE_TARGET = gbc
WIREBAKE_SOURCES = options $(addprefix $(WIREBAKE_SAMPLES)/,dogfight models fonts)
WIREBAKE_BANKED = $(addsuffix _font,title canopy cracks dashboard gauges banner arcade) \
    $(addsuffix _atlas,fireball debris sphere talon bastion)
# These are small, and go into the one file that includes each.
HEADERS = effects.h square.h wavelength.h $(addsuffix _scale.h,fireball sphere talon bastion)

CODE = $(patsubst %.c,$(BUILD)/%.rel,$(sort $(wildcard *.c)))
$(BUILD)/dogfight.gbc: $(CODE) $(WIREBAKE_BANKED:%=$(BUILD)/%.rel)
$(CODE): | $(addprefix $(BUILD)/,$(HEADERS) $(WIREBAKE_BANKED:=.h))
$(addprefix $(BUILD)/,$(HEADERS) $(WIREBAKE_BANKED:=.c) $(WIREBAKE_BANKED:=.h) $(WIREBAKE_BANKED:=.bin)): \
    $(wildcard $(WIREBAKE))

BAKE_HEADER = mkdir -p $(@D) && $(WIREBAKE) $(1) -q --target gbc -o $@
$(BUILD)/effects.h: $(WIREBAKE_SAMPLES)/dogfight/effects.png Makefile
	$(call BAKE_HEADER,font $< --no-flips)
$(BUILD)/square.h: Makefile
	$(call BAKE_HEADER,lut square --entries 256 --signed-index)
# 131,072 over the frequency of each semitone down from C7.
$(BUILD)/wavelength.h: Makefile
	$(call BAKE_HEADER,lut exp --entries 48 --per-unit 12 --scale 62.624)

# Which size to show at each distance, for a ship that is this many units across.
sphere_diameter = 760
talon_diameter = 1200
bastion_diameter = 1400
fireball_diameter = 1700
$(BUILD)/%_scale.h: $(BUILD)/%_atlas.bin
	$(call BAKE_HEADER,lut scale --atlas $< --diameter $($*_diameter) --focal 96 --entries 256 --step 64)

.PHONY: clean
clean:
	rm -rf $(BUILD)

include $(WIREBAKE_RUNTIME)/wirebake.mk
include $(WIREBAKE_RUNTIME)/gbc/wb_gbc.mk

# The switches are remembered in a file, so that changing one rebuilds the code that reads them.
SWITCHES := -DINVULNERABLE=$(INVULNERABLE) -DMETER=$(METER)
SWITCHED = $(addprefix $(BUILD)/,flight.rel player.rel)
$(SWITCHED): private WB_GBC_CFLAGS += $(SWITCHES)
$(SWITCHED): $(call wb_remember,$(BUILD)/switches,$(SWITCHES))
