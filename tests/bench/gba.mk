# The GBA reference scene, drawn by the runtime and by the classic method.

include formats/gba/wb_gba.mk

GBA_BENCH := $(BUILD)/tests/bench/gba
# `make bench-gba BENCH_SHIP=path` times another model as the 250-line ship.
BENCH_SHIP ?= tests/bench/models/cruiser.obj
GBA_BENCH_ROMS := $(GBA_BENCH)/ours.gba $(GBA_BENCH)/classic.gba
GBA_BENCH_SOURCES := tests/bench/gba/scene.c \
    $(patsubst %,$(GBA_BENCH)/%.c,fighter ship convex tunnel glyphs)
BENCH_ROMS += $(GBA_BENCH_ROMS)
TEST_ROMS += $(GBA_BENCH)/ours.gba

$(eval $(call wb_gba_rom,$(GBA_BENCH)/ours.gba,tests/bench/gba/ours.c $(GBA_BENCH_SOURCES),BENCH))
$(eval $(call wb_gba_rom,$(GBA_BENCH)/classic.gba,tests/bench/gba/classic.c $(GBA_BENCH_SOURCES),BENCH))

$(GBA_BENCH)/fighter.c: tests/bench/models/fighter.obj $(PROGRAM)
	@$(PROGRAM) model -q $< -o $@
$(GBA_BENCH)/ship.c: $(BENCH_SHIP) $(PROGRAM) $(call wb_remember,$(GBA_BENCH)/ship.name,$(BENCH_SHIP))
	@$(PROGRAM) model -q $< --max-lines 250 -o $@
$(GBA_BENCH)/convex.c: sample-assets/models/cube.obj $(PROGRAM)
	@$(PROGRAM) model -q $< -o $@
$(GBA_BENCH)/tunnel.c: tests/bench/gba/tunnel.awk $(PROGRAM)
	@awk -f $< > $(@:.c=.obj)
	@$(PROGRAM) model -q $(@:.c=.obj) --hide none --keep-origin --scale 1024 -o $@
$(GBA_BENCH)/glyphs.c: tests/bench/hud.json $(PROGRAM)
	@$(PROGRAM) font -q $< -o $@

$(GBA_BENCH)/%.symbols: $(GBA_BENCH)/%.elf
	@$(GBA_PREFIX)nm --defined-only --print-size $< > $@

$(GBA_BENCH)/run: $(call objects,tests/bench/gba_bench.c tests/support/gba_scene.c) $(EMULATOR)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(EMULATOR_LIBS)

.PHONY: bench-gba-scene
bench-gba: bench-gba-scene
bench-gba-scene: $(GBA_BENCH)/run $(GBA_BENCH_ROMS) $(GBA_BENCH_ROMS:.gba=.symbols)
	@$< $(GBA_BENCH)
