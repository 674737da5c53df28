# F="paths" narrows the C and Biome checks to those files or folders.
.PHONY: lint lint-layers lint-c lint-js lint-types format

LINTED_C := $(shell find $(or $(F),$(wildcard core web tests docs)) -name node_modules -prune \
  -o -name '*.[ch]' -print)
BIOME := node_modules/.bin/biome check --config-path=.biome.json --no-errors-on-unmatched

lint: lint-layers lint-c lint-js lint-types ## Check layers, format, lint and types (F="paths" picks some)

lint-layers:
	$(Q)awk -f .ci/layers.awk $(wildcard core/src/*/*.[ch] core/figure/*.[ch] core/scenes/*.[ch])

lint-c: $(patsubst %,build/lint/%.tidy,$(filter %.c,$(LINTED_C))) | need-clang-format
	$(Q)$(if $(LINTED_C),clang-format --dry-run --Werror $(LINTED_C))

build/lint/%.tidy: % $(shell find core web tests -name node_modules -prune -o -name '*.h' -print) \
    .clang-tidy | need-clang-tidy need-cmocka
	@mkdir -p $(@D)
	@echo "tidy    $<"
	$(Q)clang-tidy --quiet $< -- -DJG_DEBUG $(C_FLAGS) $(CMOCKA_CFLAGS) > $@ 2>&1 || { cat $@; exit 1; }

lint-js: node_modules/.package-lock.json
	$(Q)$(BIOME) --error-on-warnings $(or $(F),.)

lint-types: node_modules/.package-lock.json
	$(Q)node_modules/.bin/tsc -p web

format: node_modules/.package-lock.json | need-clang-format ## Rewrite the code in the house format
	$(Q)$(if $(LINTED_C),clang-format -i $(LINTED_C))
	$(Q)$(BIOME) --write $(or $(F),.)
