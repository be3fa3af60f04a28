# The test runner, and the ways to run it. `ONLY=atlas/` picks the files whose path holds that text.

NOT_SUITES := tests/bench/% tests/fuzz/% tests/roms/% tests/support/play.c tests/support/scarce_memory.c
TEST_SOURCES := $(filter-out $(NOT_SUITES),$(wildcard tests/*/*.c))
RUNNER := $(BUILD)/tests/run

$(RUNNER): $(call objects,$(TEST_SOURCES) $(TEST_EXTRA_SOURCES)) $(LIBRARY)
	@echo "  LINK $@"
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $$(pkg-config --libs check) $(EMULATOR_LIBS)

# Built without CFLAGS, which may hold a sanitizer.
SCARCE_MEMORY := $(BUILD)/tests/scarce_memory.so
$(SCARCE_MEMORY): tests/support/scarce_memory.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(WERROR) -shared -fPIC -o $@ $<

RUN_TESTS = SOURCE='$(CURDIR)' BUILD='$(abspath $(BUILD))' $(RUNNER)
EMULATOR_SUITES := $(wildcard tests/emulator/*_test.c)
NEEDS_ROMS := $(if $(ONLY),$(strip $(foreach part,$(ONLY),$(findstring $(part),$(EMULATOR_SUITES)))),yes)

.PHONY: test test-corpus test-browser sanitize
test: $(PROGRAM) $(RUNNER) $(SCARCE_MEMORY) $(if $(NEEDS_ROMS),examples $(TEST_ROMS))
	@$(RUN_TESTS) $(ONLY)

test-corpus: $(PROGRAM) $(RUNNER)
	@test -d '$(CORPUS)' || { echo 'Name a folder of models and fonts with CORPUS=.' >&2; exit 1; }
	@CORPUS='$(abspath $(CORPUS))' $(RUN_TESTS) tests/corpus/$(ONLY)

test-browser: $(PROGRAM) $(RUNNER)
	@$(RUN_TESTS) tests/browser/

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize: | $(AFTER_DEPS)
	@$(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)'

# Other builds of the program, which must give the same bytes as this one.
OTHER_BUILDS := unoptimised clang-native scalar
build-unoptimised: OTHER_FLAGS = CFLAGS=-O0
build-clang-native: OTHER_FLAGS = CC=$(CLANG) CFLAGS='-O3 -march=native' WERROR=-Werror
# The source has vector types of its own, which only this pass turns into plain arithmetic.
build-scalar: OTHER_FLAGS = CC=$(CLANG) CFLAGS='-O1 -flto -fno-vectorize -fno-slp-vectorize' \
    LDFLAGS='-fuse-ld=lld -Wl,--lto-newpm-passes=scalarizer'
build-threads: OTHER_FLAGS = CFLAGS='-O1 -g1 -fsanitize=thread'

.PHONY: test-builds test-threads build-arm64 $(OTHER_BUILDS:%=build-%) build-threads coverage
$(OTHER_BUILDS:%=build-%) build-threads: build-%: | $(AFTER_DEPS)
	@$(MAKE) -s BUILD=$(BUILD)/$* $(OTHER_FLAGS) >/dev/null

# Compiled but not linked, as the libraries here are the host's.
build-arm64: | $(AFTER_DEPS)
	@$(MAKE) -s BUILD=$(BUILD)/arm64 CC=$(CLANG) \
	    CFLAGS='--target=aarch64-linux-gnu -nostdlibinc -isystem /usr/aarch64-linux-gnu/include \
	    -idirafter /usr/include' WERROR=-Werror $(LIBRARY:$(BUILD)/%=$(BUILD)/arm64/%) >/dev/null

test-builds: $(PROGRAM) $(RUNNER) $(OTHER_BUILDS:%=build-%) build-arm64
	@OTHER_BUILDS='$(OTHER_BUILDS)' $(RUN_TESTS) tests/builds/same_bytes tests/builds/platform

test-threads: $(RUNNER) build-threads
	@$(RUN_TESTS) tests/builds/threads

COVERAGE_TARGET := 90
coverage: | $(AFTER_DEPS)
	@mkdir -p $(BUILD)/coverage && find $(BUILD)/coverage -name '*.gcda' -delete
	@$(MAKE) test BUILD=$(BUILD)/coverage CFLAGS='-O1 -fno-inline --coverage -fprofile-update=atomic'
	@find $(BUILD)/coverage/host -name '*.gcno' | xargs gcov --stdout 2>/dev/null | \
	    awk -v target=$(COVERAGE_TARGET) -f tests/coverage.awk
