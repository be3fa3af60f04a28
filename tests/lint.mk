# `make lint` checks every file, or those in FILES=. Results are kept, so a second run is quick.

CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
FILES ?= $(sort $(shell find formats tools tests examples man -name '*.[ch1357]' -not -path '*/build/*' 2>/dev/null))
LINT_C := $(filter %.c,$(FILES))
LINT_HEADERS := $(shell find formats tools tests -name '*.h' 2>/dev/null)

# Console code is told from host code by its path; a .mk may add to these patterns.
GBA_CODE += formats/gba/% examples/hello-gba/% examples/vortex/% tests/roms/gba% tests/bench/gba/%
GBC_CODE += formats/gbc/% examples/hello-gbc/% examples/dogfight/% tests/roms/gbc% tests/bench/gbc/%
CONSOLE_C := $(filter $(GBA_CODE) $(GBC_CODE),$(LINT_C))
HOST_C := $(filter-out $(CONSOLE_C),$(LINT_C))

# Console code includes generated headers, which are found where the ROMs are built.
generated_for = $(addprefix -I,$(wildcard $(BUILD)/$(dir $(1)) $(BUILD)/$(basename $(1)) $(BUILD)/$(dir $(1))*/))
CONSOLE_FLAGS = -std=c11 -ffreestanding -Iformats -Itests -Wall -Wextra -Wconversion $(LINT_FLAGS) \
    $(call generated_for,$<)
TIDY_FLAGS = $(HOST_FLAGS) -Itests $(LINT_FLAGS)
# sdcc's keywords mean nothing to clang.
SDCC_WORDS := -D__SDCC -D__SDCC_sm83 '-D__at(address)=' '-D__sfr=unsigned char' -D__critical= \
    -D__interrupt= -D__naked= -D__banked= -D__nonbanked= '-D__preserves_regs(...)=' \
    '-D__sdcccall(number)=' '-D__asm__(...)='
tidied = $(patsubst %,$(BUILD)/lint/%.tidy,$(1))
$(call tidied,$(filter $(GBA_CODE),$(LINT_C))): TIDY_FLAGS = $(CONSOLE_FLAGS) --target=armv4t-none-eabi
# The MSP430 is clang's nearest thing to a Game Boy: int and pointers have 16 bits.
$(call tidied,$(filter $(GBC_CODE),$(LINT_C))): TIDY_FLAGS = $(CONSOLE_FLAGS) --target=msp430 \
    -Wno-unknown-pragmas $(SDCC_WORDS)
TIDY_CHECKS := clang-diagnostic-*
# Registers lie at fixed addresses, and the GBC's hot code walks through structures byte by byte.
$(call tidied,$(CONSOLE_C)): TIDY_CHECKS := $(TIDY_CHECKS),-clang-analyzer-core.FixedAddressDereference
$(call tidied,$(filter formats/gbc/%,$(LINT_C))): TIDY_CHECKS += ,-clang-analyzer-security.ArrayBound
$(call tidied,$(filter-out formats/%,$(CONSOLE_C))): | examples $(TEST_ROMS) $(BENCH_ROMS)

$(BUILD)/lint/%.tidy: % .clang-tidy $(LINT_HEADERS) | $(AFTER_DEPS) $(GENERATED)
	@echo "  TIDY $<"
	@mkdir -p $(@D)
	@$(CLANG_TIDY) --quiet --checks='$(TIDY_CHECKS)' $< -- $(TIDY_FLAGS) >$@ 2>&1 || { cat $@; exit 1; }

.PHONY: lint lint-format lint-includes lint-warnings lint-manual format
lint: lint-format lint-includes lint-warnings lint-manual $(call tidied,$(LINT_C))

lint-format: | $(AFTER_DEPS)
	@$(if $(filter %.c %.h,$(FILES)),$(CLANG_FORMAT) --dry-run --Werror $(filter %.c %.h,$(FILES)))

lint-includes:
	@awk -f tests/includes.awk $(filter %.c %.h,$(FILES)) </dev/null

lint-warnings: | $(AFTER_DEPS) $(GENERATED)
	@$(if $(filter-out tests/%,$(HOST_C)),$(CC) $(HOST_FLAGS) -Werror -fsyntax-only $(filter-out tests/%,$(HOST_C)))

lint-manual: | $(AFTER_DEPS)
	@$(if $(filter man/%,$(FILES)),cd man && mandoc -Tlint $(notdir $(filter man/%,$(FILES))))

format: | $(AFTER_DEPS)
	@$(CLANG_FORMAT) -i $(filter %.c %.h,$(FILES))
