# Reading, repair and simplification: beside gltfpack and assimp, then on awkward shapes at two sizes.

MAKE_MESH := $(BUILD)/tests/make_mesh
$(MAKE_MESH): $(call objects,tests/bench/make_mesh.c \
    $(patsubst %,tools/base/%.c,vec3 portable_math random))
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lm
test: $(MAKE_MESH)

# $(MESHES)/KIND-COUNT.obj
MESHES := $(BUILD)/bench/meshes
$(MESHES)/%.obj: $(MAKE_MESH)
	@mkdir -p $(@D)
	@$(MAKE_MESH) $(subst -, ,$*) >$@

AWKWARD_MESHES := polygon-10000 polygon-100000 plane-100000 plane-1000000 \
    shells-2000 shells-20000 book-2000 book-20000 tangle-2000 tangle-20000
BAKE_MESH = $(PROGRAM) model -q -o $(MESHES)/out.bin --hide faces

.PHONY: bench-mesh
bench-host: bench-mesh
bench-mesh: $(PROGRAM) $(MEASURE) $(patsubst %,$(MESHES)/%.obj,rock-1000000 ship-4000 $(AWKWARD_MESHES))
	@$(MEASURE) host.simplify_1m 5 $(BAKE_MESH) $(MESHES)/rock-1000000.obj --max-lines 300
	@$(MEASURE) host.simplify_1m_gltfpack 3 \
	    gltfpack -si 0.0002 -i $(MESHES)/rock-1000000.obj -o $(MESHES)/out.glb
	@$(MEASURE) host.model_4k 20 $(BAKE_MESH) $(MESHES)/ship-4000.obj
	@$(MEASURE) host.model_4k_assimp 20 \
	    assimp export $(MESHES)/ship-4000.obj $(MESHES)/out.obj -jiv -gn
	@$(MEASURE) host.simplify_ship 5 $(BAKE_MESH) tests/bench/models/cruiser.obj --max-lines 80
	@for mesh in $(AWKWARD_MESHES); do \
	    $(MEASURE) host.$$mesh 5 $(BAKE_MESH) $(MESHES)/$$mesh.obj --max-lines 300 || exit; \
	    $(MEASURE) host.atlas_$$mesh 1 $(PROGRAM) atlas -q $(MESHES)/$$mesh.obj || exit; \
	done
