# dist/lib, which is also the npm package, and the site around it.
include web/engine/wasm.mk

LIB_SOURCES := $(shell find web/engine web/demo web/toys -not -name '*.[ch]')

.PHONY: site lib

site: lib node_modules/.package-lock.json
	$(Q)node web/article/build.js dist

lib: dist/lib/jiggle.js ## Build only dist/lib

dist/lib/jiggle.js: web/bundle.js web/detach-chunks.js web/licences.js LICENSE $(LIB_SOURCES) \
    $(ENGINES) build/wasm/simd/packed build/wasm/scalar/packed build/wasm/scenes.js \
    node_modules/.package-lock.json
	@echo "bundle  $@"
	$(Q)node web/bundle.js

node_modules/.package-lock.json: package-lock.json
	@sh .ci/install packages

.PHONY: docs
docs: lib ## Write docs/scenes.md from the scenes' tables
	$(Q)node web/scene-manual.js > build/scenes.md && mv build/scenes.md docs/scenes.md
