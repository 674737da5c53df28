# The two wasm modules: the core, and the C files beside this one that export it.
EMCC ?= emcc
EMAR ?= emar

# emcc takes longer to start than clang takes to compile a file, so it is asked once for its command.
WASM_CC := build/wasm/cc

$(WASM_CC): web/engine/wasm.mk | need-emcc
	@mkdir -p $(@D)
	$(Q)$(EMCC) -v -flto -c web/engine/host.c $(C_FLAGS) -o $@.o 2>&1 | \
	  sed -n 's/\(.* -target .*\) -v -flto .*/exec \1 "$$@"/p' > $@ && test -s $@

.PHONY: need-wasm-cc
need-wasm-cc: $(WASM_CC)

# Readers download the wasm, so a file is compiled for speed only if `make bench` can tell.
HOT := $(addprefix core/src/,bodies/area.c bodies/fem.c contacts/impacts.c contacts/neighbours.c \
  contacts/obstacles.c contacts/resting.c geometry/grid.c)
WASM_FLAGS = $(if $(filter $(HOT),$<),-O2 -fno-vectorize -fno-slp-vectorize,-Oz -fno-inline-functions) \
  -flto -mbulk-memory -mnontrapping-fptoint -msign-ext -DJG_VEC_IN_REGISTERS

$(eval $(call c_build,wasm-simd,sh $$(WASM_CC) $$(WASM_FLAGS) -msimd128,$$(EMAR),wasm-cc))
$(eval $(call c_build,wasm-scalar,sh $$(WASM_CC) $$(WASM_FLAGS) -DJG_SCALAR,$$(EMAR),wasm-cc))

# A standalone module needs none of Emscripten's JS. With ABORTING_MALLOC off, running out of
# memory is an error that the caller can handle. The undefined symbols are the imports of host.h.
WASM_LINK := --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sABORTING_MALLOC=0 \
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=1MB \
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0

WASM_SHRINK = -Oz --flatten --rereloop -Oz -Oz --low-memory-unused --zero-filled-memory \
  --strip-debug --strip-producers --strip-target-features $(addprefix --enable-,$(filter simd,$*) \
  bulk-memory nontrapping-float-to-int sign-ext mutable-globals reference-types multivalue)

GLUE_OBJECTS := $(patsubst %.c,%.o,$(wildcard web/engine/*.c))

# Some packagings of Emscripten pair it with a Binaryen that it cannot drive, so emcc links at -O1
# and wasm-opt is run from here.
build/wasm/jiggle-%.wasm: $(addprefix build/wasm-%/,$(GLUE_OBJECTS) libjiggle.a)
	@mkdir -p $(@D)
	@echo "link    $@"
	$(Q)$(EMCC) -O1 $(WASM_LINK) $^ -o build/wasm-$*/linked.wasm
	$(Q)"$$($(EMCC:emcc=em-config) BINARYEN_ROOT)/bin/wasm-opt" $(WASM_SHRINK) \
	  build/wasm-$*/linked.wasm -o $@
