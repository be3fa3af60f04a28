# assimp is opened at run time, by the name of the version whose headers the build used.
ASSIMP_SONAME ?= $(shell objdump -p "$$($(CC) -print-file-name=libassimp.so)" 2>/dev/null | \
    awk '$$1 == "SONAME" { print $$2 }')

$(call objects,tools/mesh/read/importer.c): HOST_FLAGS += $(ASSIMP_SONAME:%=-DASSIMP_SONAME='"%"')
# The child process must write its own counts.
$(call objects,tools/mesh/read/child.c): HOST_FLAGS += $(if $(filter --coverage,$(CFLAGS)),-DWIREBAKE_COVERAGE)
