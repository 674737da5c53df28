# A page with one figure should not pay for the others, so the engine is linked several times:
#   simd, scalar         all of it, with every scene
#   plain, plain-scalar  what the world of any built-in figure can do, and drawing and saving a plain one
#   small                only the first of those, compiled for size throughout. It needs SIMD
# The last three hold no scene. Each scene is also a side module, which link.js joins to them.
EMCC ?= emcc
EMAR ?= emar

SCENES := $(shell sed -n 's/^  SCENE.\([a-z_0-9]*\).*/\1/p' core/scenes/scenes.c)

# What a scene brings along if it uses it. The rest it takes from the main module.
# None of these may keep state, since several modules may have a copy.
SIDE_SOURCES := $(filter-out $(addprefix %/,direct.c scene.c scenes.c) \
  $(SCENES:%=core/scenes/%.c),$(FIGURE_SOURCES)) \
  $(addprefix core/src/geometry/,check_embedding.c grid.c overlap.c queries.c shapes.c) \
  core/src/world/insides.c

# What JavaScript calls. Whatever this does not reach is left out.
SMALL_GLUE := $(addprefix web/engine/,figure.c filling.c forms.c handles.c host.c world.c)
PLAIN_GLUE := $(SMALL_GLUE) $(addprefix web/engine/,plain_figure.c writer.c)
WHOLE_GLUE := $(wildcard web/engine/*.c)

# ---- Compiling ----

# emcc takes longer to start than clang takes to compile a file, so it is asked once for its command.
WASM_CC := build/wasm/cc

$(WASM_CC): web/engine/wasm.mk | need-emcc
	@mkdir -p $(@D)
	$(Q)$(EMCC) -v -flto -c web/engine/host.c $(C_FLAGS) -o $@.o 2>&1 | \
	  sed -n 's/\(.* -target .*\) -v -flto .*/exec \1 "$$@"/p' > $@ && test -s $@

.PHONY: need-wasm-cc
need-wasm-cc: $(WASM_CC)

# Readers download the wasm, so a file is compiled for speed only if `make bench` can tell.
HOT := $(addprefix core/src/, \
  $(addprefix bodies/,angles.c area.c bodies.c cell_springs.c clay.c corners.c fem.c) \
  $(addprefix chains/,chains.c links.c sparse.c supports.c) \
  $(addprefix collision/,broad_phase.c locate.c nearest.c) \
  $(addprefix contacts/,chain_contacts.c constraints.c disc_batches.c discs.c impacts.c listing.c \
    motion.c narrow_phase.c sweep.c) \
  $(addprefix step/,boxes.c cohort.c islands.c) \
  $(addprefix world/liquid_surface_,contour.c shores.c) \
  geometry/grid.c solvers/position_based.c springs/projection.c \
  storage/field.c storage/spatial_hash.c world/fields.c) \
  $(filter-out $(addprefix %/,bounce.c escape.c joint_plan.c shape.c solid_grip.c), \
    $(wildcard core/src/solids/*.c core/src/step/solid*.c)) \
  $(wildcard core/src/liquids/*.c core/src/step/liquid*.c core/src/step/pool*.c) \
  core/src/step/anchors.c core/src/step/hits.c
$(foreach file,$(HOT),$(if $(wildcard $(file)),,$(error HOT names $(file), which is gone)))

# Even there, only what is tiny, is called once or says `inline` is inlined.
INLINING := -mllvm -inline-threshold=25
FOR_SPEED := -O2 $(INLINING) -fno-vectorize -fno-slp-vectorize

# The objects are LLVM's bitcode, so one serves a side module and the main module alike.
WASM_COMPILE = sh $(WASM_CC) -flto -fPIC -fvisibility=hidden -DJG_VEC_IN_REGISTERS \
  -DJG_EVENTS_LINKED_LATER \
  $(if $(filter $(HOT),$(if $(filter build/wasm-small/%,$@),,$<)),$(FOR_SPEED),-Oz -fno-inline-functions) \
  -mbulk-memory -mnontrapping-fptoint -msign-ext -mmutable-globals

$(eval $(call c_build,wasm-simd,$$(WASM_COMPILE) -msimd128,$$(EMAR),wasm-cc))
$(eval $(call c_build,wasm-small,$$(WASM_COMPILE) -msimd128 -DJG_SMALL,$$(EMAR),wasm-cc))
$(eval $(call c_build,wasm-scalar,$$(WASM_COMPILE) -DJG_SCALAR,$$(EMAR),wasm-cc))

# ---- Linking ----

# Each is looked up on first use, when Emscripten has been installed.
em_config = $(shell $(EMCC:emcc=em-config) $(1))
WASM_OPT = $(eval WASM_OPT := "$(call em_config,BINARYEN_ROOT)/bin/wasm-opt")$(WASM_OPT)
WASM_LD = $(eval WASM_LD := "$(firstword $(wildcard $(call em_config,LLVM_ROOT)/wasm-ld*))")$(WASM_LD)

WASM_SHRINK = -Oz --low-memory-unused --zero-filled-memory \
  --strip-debug --strip-producers --strip-target-features $(if $(findstring scalar,$@),,--enable-simd) \
  $(addprefix --enable-,bulk-memory nontrapping-float-to-int sign-ext mutable-globals \
  reference-types multivalue)

# $(call side_modules,simd or scalar)
define side_modules
build/wasm/$(1)/%.wasm: build/wasm-$(1)/core/scenes/%.o $(SIDE_SOURCES:%.c=build/wasm-$(1)/%.o)
	$$(link_side)

build/wasm/$(1)/packed: web/pack-scenes.js web/wasm-format.js $(SCENES:%=build/wasm/$(1)/%.wasm)
	$$(Q)node $$< $$(@D) $(SCENES) && touch $$@

build/wasm/$(1)/exports: build/wasm/$(1)/packed ;
endef

define link_side
@mkdir -p $(@D)
@echo "link    $@"
$(Q)$(WASM_LD) --experimental-pic -shared -Bsymbolic --no-export-dynamic --allow-undefined \
  --export=jg_$*_scene $^ -o $@
$(Q)$(WASM_OPT) $(WASM_SHRINK) $@ -o $@
endef

$(foreach kind,simd scalar,$(eval $(call side_modules,$(kind))))

build/wasm/scenes.js: core/scenes/scenes.c web/engine/wasm.mk
	@mkdir -p $(@D)
	$(Q)printf '%s\n' 'export const SCENES = {' $(foreach scene,$(SCENES), \
	  '  $(scene): (simd) => simd ? import("./simd/$(scene).js") : import("./scalar/$(scene).js"),') \
	  '};' > $@

# A standalone module needs none of Emscripten's JS. With ABORTING_MALLOC off, running out of
# memory is an error that the caller can handle. The undefined symbols are the imports of host.h.
MAIN_LINK = --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sABORTING_MALLOC=0 \
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=1MB \
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
  $(INLINING:%=-Wl,%) $(if $(EXPORTS),-sALLOW_TABLE_GROWTH $$(cat $(EXPORTS)))
EXPORTS = $(filter %/exports,$^)

# $(call engine,name,build of the core,glue,what its scenes need of it)
define engine
ENGINES += build/wasm/jiggle-$(1).wasm
build/wasm/$(1).linked: $(addprefix build/wasm-$(2)/,$(3:.c=.o) libjiggle.a) $(4)
build/wasm/jiggle-$(1).wasm: $(4)
endef

$(eval $(call engine,simd,simd,$(WHOLE_GLUE)))
$(eval $(call engine,scalar,scalar,$(WHOLE_GLUE)))
$(eval $(call engine,plain,simd,$(PLAIN_GLUE),build/wasm/simd/exports))
$(eval $(call engine,plain-scalar,scalar,$(PLAIN_GLUE),build/wasm/scalar/exports))
$(eval $(call engine,small,small,$(SMALL_GLUE),build/wasm/simd/exports))

# Some packagings of Emscripten pair it with a Binaryen that it cannot drive, so emcc links at -O1
# and wasm-opt is run from here. Engines with SIMD ignore the hints of alignment.
build/wasm/%.linked:
	@echo "link    $@"
	$(Q)$(EMCC) -O1 $(MAIN_LINK) $(filter %.o %.a,$^) -o $@.wasm
	$(Q)$(WASM_OPT) $(WASM_SHRINK) $(if $(findstring scalar,$*),,--dealign) $@.wasm -o $@

# ---- Packing ----

# It has no SIMD, since every engine's file begins with it.
build/wasm/transcoder-scalar.wasm: $(wildcard web/packing/*) $(WASM_CC)
	$(Q)for part in coder transcode; do sh $(WASM_CC) -O2 -mbulk-memory $(C_FLAGS) \
	  -c web/packing/$$part.c -o $(@D)/$$part.o || exit; done
	$(Q)$(WASM_LD) --no-entry $(@D)/coder.o $(@D)/transcode.o -o $@
	$(Q)$(WASM_OPT) $(WASM_SHRINK) $@ -o $@

build/wasm/jiggle-%.wasm: build/wasm/transcoder-scalar.wasm build/wasm/%.linked \
    web/pack-engine.js web/wasm-format.js web/engine/unpack.js
	$(Q)node web/pack-engine.js $< build/wasm/$*.linked $@ $(EXPORTS)
