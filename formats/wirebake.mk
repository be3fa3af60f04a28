# Pattern rules that bake assets, for any GNU make project. See wirebake-guide(7).
#
#     WIREBAKE_TARGET = gbc
#     WIREBAKE_BANKED = ship_atlas rock_atlas
#     include $(shell pkg-config --variable=makefile wirebake)
#     build/game.gbc: build/ship_atlas.rel build/rock_atlas.rel build/hud_font.rel
#
# build/ship_model.c or build/ship_atlas.c comes from ship.obj, .glb or the like, build/hud_font.c
# from hud.json, .jhf, .svg or .png, and build/sin_lut.c from nothing. Each comes with its .h and
# its .bin. If there is a file such as ship_atlas.opts beside the sources, it holds that asset's
# options.

WIREBAKE_MAKEFILE := $(lastword $(MAKEFILE_LIST))
WIREBAKE_GOAL := $(.DEFAULT_GOAL)
include $(dir $(WIREBAKE_MAKEFILE))wb_remember.mk

WIREBAKE ?= wirebake
WIREBAKE_RUNTIME ?= $(patsubst %/,%,$(dir $(WIREBAKE_MAKEFILE)))
# gba, gbc or gbdk.
WIREBAKE_TARGET ?= gba
# c, s or asm.
WIREBAKE_FORM ?= c
# Where sources and options files are looked for, and where results go.
WIREBAKE_SOURCES ?= . assets
WIREBAKE_BUILD ?= $(or $(BUILD),build)
# For every asset, such as --werror.
WIREBAKE_FLAGS ?=
# The Game Boy assets that take ROM banks, which they get one after another from this one on.
WIREBAKE_BANKED ?=
WIREBAKE_FIRST_BANK ?= 2

wirebake_reads_model := obj glb gltf fbx dae ply stl 3ds json
wirebake_reads_atlas := $(wirebake_reads_model)
wirebake_reads_font := jhf svg json png

# Each takes an asset's name, such as ship_model, or a pattern for one.
wirebake_find = $(firstword $(wildcard $(foreach folder,$(WIREBAKE_SOURCES),$(addprefix $(folder)/,$(1)))))
wirebake_options = $(call wirebake_find,$(1).opts)
wirebake_symbol = $(if $(filter 0% 1% 2% 3% 4% 5% 6% 7% 8% 9%,$(1)),asset_)$(subst .,_,$(subst -,_,$(1)))
wirebake_outputs = $(addprefix $(WIREBAKE_BUILD)/$(1).,$(WIREBAKE_FORM) bin \
    $(if $(filter asm,$(WIREBAKE_FORM)),,h))

# $(call wirebake_input,STEM,KIND). A table's options file names its function; else its stem does.
wirebake_input = $(if $(filter lut,$(2)),$(if $(call wirebake_options,$(1)_lut),,$(1)),$(or \
    $(call wirebake_find,$(addprefix $(1).,$(wirebake_reads_$(2)))),\
    $(error $(1)_$(2) needs $(1).$(firstword $(wirebake_reads_$(2))) or the like in: $(WIREBAKE_SOURCES))))

# Every asset is baked again when this file is, which is when a setting changes.
wirebake_settings_file := $(call wb_remember,$(WIREBAKE_BUILD)/wirebake.settings,\
    $(foreach name,TARGET FORM SOURCES FLAGS BANKED FIRST_BANK,$(name)=$(WIREBAKE_$(name))))

# The summary is dropped, but not the warnings.
define wirebake_rule
.PRECIOUS: $(call wirebake_outputs,%_$(1))
$(call wirebake_outputs,%_$(1)): $(wirebake_settings_file)
	$$(if $$(findstring /,$$*),$$(error $$@ cannot be in a subfolder; add its source's folder to WIREBAKE_SOURCES))
	$$(WIREBAKE) $(1) $$(call wirebake_input,$$*,$(1)) --target $$(WIREBAKE_TARGET) --name $$(call wirebake_symbol,$$*) \
	    $$(WIREBAKE_FLAGS) $$(wirebake_place_$$*_$(1)) $$(addprefix @,$$(call wirebake_options,$$*_$(1))) \
	    $$(addprefix -o ,$$(call wirebake_outputs,$$*_$(1))) --depfile $$(WIREBAKE_BUILD)/$$*_$(1).deps >/dev/null
endef
$(foreach kind,model atlas font lut,$(eval $(call wirebake_rule,$(kind))))

# The depfiles name all that was read; an options file that is new must be named here. So must
# any asset that it names, as a scale table's does its atlas, which has to be baked first.
$(foreach options,$(wildcard $(WIREBAKE_SOURCES:%=%/*.opts)),\
    $(eval $(call wirebake_outputs,$(basename $(notdir $(options)))): $(options) \
        $(filter $(WIREBAKE_BUILD)/%.bin,$(subst =, ,$(file <$(options))))))

# An asset's banks follow from those before it, so it is baked again when they change.
wirebake_earlier :=
define wirebake_chain
wirebake_place_$(1) := $(if $(wirebake_earlier),--after $(wirebake_earlier),--bank $(WIREBAKE_FIRST_BANK))
$(call wirebake_outputs,$(1)): $(wirebake_earlier)
wirebake_earlier := $(WIREBAKE_BUILD)/$(1).bin
endef
$(foreach asset,$(WIREBAKE_BANKED),$(eval $(call wirebake_chain,$(asset))))

-include $(wildcard $(WIREBAKE_BUILD)/*.deps)

.DEFAULT_GOAL := $(WIREBAKE_GOAL)
