# `make` builds build/hello-gbc.gbc. `make MODEL=path/to/ship.obj` shows another model.

WIREBAKE ?= ../../build/wirebake
WIREBAKE_RUNTIME ?= ../../formats
WIREBAKE_SAMPLES ?= ../../sample-assets
BUILD ?= build
MODEL ?= $(WIREBAKE_SAMPLES)/models/arrow.obj
ATLAS_OPTIONS ?=

include $(WIREBAKE_RUNTIME)/gbc/wb_gbc.mk

$(BUILD)/hello-gbc.gbc: $(BUILD)/main.rel $(BUILD)/ship.rel
$(BUILD)/main.rel: $(BUILD)/ship.h $(BUILD)/scale.h

# The choices are remembered in a file, so that changing one bakes the ship again.
$(BUILD)/ship.c $(BUILD)/ship.h $(BUILD)/ship.bin &: $(wildcard $(WIREBAKE)) \
    $(call wb_remember,$(BUILD)/choices,$(MODEL) $(ATLAS_OPTIONS))
	$(WIREBAKE) atlas '$(MODEL)' $(ATLAS_OPTIONS) -o $(BUILD)/ship.c -o $(BUILD)/ship.bin \
	    --depfile $(BUILD)/ship.deps

# Which size to show at each distance, for a ship that is 512 units across.
$(BUILD)/scale.h: $(BUILD)/ship.bin
	$(WIREBAKE) lut scale --atlas $< --focal 96 --diameter 512 --entries 256 --step 64 \
	    --target gbc -o $@

.PHONY: clean
clean:
	rm -rf $(BUILD)

-include $(BUILD)/ship.deps
