# `make fuzz` runs libFuzzer on each target for FUZZ_SECONDS. Findings land in build/fuzz/TARGET/.

FUZZ_TARGETS ?= obj mtl ply stl gltf counts model-json lattice font-json hershey svg png options bin
FUZZ_SECONDS ?= 300
FUZZ_BUILD := $(abspath $(BUILD))/fuzz
FUZZ_LENGTH = 2048
fuzz-lattice: FUZZ_LENGTH = 120
fuzz-bin: FUZZ_LENGTH = 32768

$(BUILD)/fuzzer: $(call objects,tests/fuzz/fuzz.c) $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(HOST_LIBS)

# Tracing comparisons helps to guess a format's magic values, but only slows the geometry.
FUZZ_TRACED := $(call objects,$(wildcard tools/mesh/read/*.c tools/asset/*.c))
$(filter-out $(FUZZ_TRACED),$(LIBRARY)): HOST_FLAGS += $(FUZZ_UNTRACED)

.PHONY: fuzz fuzzer $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzzer: | $(AFTER_DEPS)
	@$(MAKE) $(FUZZ_BUILD)/fuzzer BUILD=$(FUZZ_BUILD) CC=$(CLANG) \
	    CFLAGS='-O1 -g1 $(SANITIZERS) -fsanitize=fuzzer-no-link' \
	    FUZZ_UNTRACED=-fno-sanitize-coverage=trace-cmp

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzer $(PROGRAM)
	@sh tests/fuzz/seeds.sh $* $(FUZZ_BUILD)/$* $(PROGRAM)
	@cd $(FUZZ_BUILD)/$* && FUZZ_TARGET=$* ../fuzzer corpus -dict=words -max_len=$(FUZZ_LENGTH) \
	    -max_total_time=$(FUZZ_SECONDS) -entropic_scale_per_exec_time=1 -timeout=20 \
	    -malloc_limit_mb=1024 -close_fd_mask=3 >log 2>&1 || \
	    { grep -v '^#[0-9]*	' log | tail -n 40; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZ_BUILD)/$*/log)"
