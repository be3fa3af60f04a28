# `make` builds build/wirebake. CONTRIBUTING.md lists the other targets.

VERSION := 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

# The program needs GCC 16 or Clang 22. Where cc is older, as Debian 12's is, Clang stands in.
CLANG ?= clang-22
RECENT := $(shell echo __GNUC__ __clang_major__ | $(CC) -E -P - 2>/dev/null | \
    awk 'NF { print ($$1 >= 16 || $$2 + 0 >= 22) }')
ifeq ($(origin CC),default)
CC := $(if $(filter 1,$(RECENT)),cc,$(CLANG))
else ifeq ($(RECENT),0)
$(error $(CC) is too old; set CC to GCC 16 or Clang 22, or later)
endif

# With `make deps ...`, nothing else starts until the packages are in.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
    -Wno-missing-field-initializers
# No fused multiply-add, so that every build rounds alike.
HOST_FLAGS = -std=c23 -D_XOPEN_SOURCE=700 -ffp-contract=off -fno-math-errno -pthread \
    -DWIREBAKE_VERSION=\"$(VERSION)\" -Itools -Iformats $(WARNINGS) $(CPPFLAGS)
# assimp is opened only when a file needs it: linking it would slow every start.
# Sanitizers wrap libresolv's base64, which makes the library look unneeded, so it comes first.
HOST_LIBS = -lresolv -Wl,--as-needed -lpng -lz -lstb -lcjson -lmeshoptimizer -lexpat -ldl -lm -pthread
COMPILE = $(CC) $(HOST_FLAGS) $(CFLAGS) $(WERROR)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/host/%.o,$(1))
LIBRARY_SOURCES := $(filter-out tools/cli/main.c,$(wildcard formats/*.c tools/*/*.c tools/*/*/*.c))
LIBRARY := $(call objects,$(LIBRARY_SOURCES))
PROGRAM := $(BUILD)/wirebake

.PHONY: all clean deps
all: $(PROGRAM)

$(PROGRAM): $(call objects,tools/cli/main.c) $(LIBRARY)
	@echo "  LINK $@"
	@$(LINK) -o $@ $^ $(HOST_LIBS)

$(BUILD)/host/%.o: %.c | $(AFTER_DEPS)
	@echo "  CC   $<"
	@mkdir -p $(@D)
	@$(COMPILE) -MMD -MP -c -o $@ $<

deps:
	@CC='$(CC)' sh tools/deps.sh $(MAKECMDGOALS)

clean:
	rm -rf $(BUILD)

# Each folder's own rules. The order matters: later ones read the lists that earlier ones add to.
include $(wildcard tools/*/*.mk tools/*/*/*.mk)
include tools/install.mk
include tests/support.mk
include examples/examples.mk
include $(sort $(wildcard tests/*/*.mk))
include tests/tests.mk
include tests/lint.mk

-include $(wildcard $(BUILD)/host/*/*.d $(BUILD)/host/*/*/*.d $(BUILD)/host/*/*/*/*.d)
