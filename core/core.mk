# The core, built several ways: any x/y.c becomes build/<build>/x/y.o, and each build has its
# own build/<build>/libjiggle.a.
PREFIX ?= /usr/local
OBJCOPY ?= objcopy
NM ?= nm
CFLAGS ?= -O3

ENGINE_SOURCES := $(sort $(wildcard core/src/*/*.c))
FIGURE_SOURCES := $(sort $(wildcard core/figure/*.c core/scenes/*.c))
CORE_SOURCES := $(ENGINE_SOURCES) $(FIGURE_SOURCES)
VERSION = $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' package.json)

# Every build must give the same bits, so none may fuse a multiply with an add.
C_FLAGS := -std=c11 -Icore/include -Icore/src -Icore -ffp-contract=off -fno-math-errno \
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
# GCC 12 drops a rounding to float that it has vectorised, which would change the bits too.
ROUNDING := -fno-tree-slp-vectorize
SANITIZE := $(ROUNDING) -DJG_DEBUG -O2 -g -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
  -fno-sanitize-recover=all

# $(call c_build,name,compiler and flags,archiver,tool that it needs)
# Objects depend on the makefile that gave their flags, and the library on the source folders, to
# notice a file that has gone.
define c_build
build/$(1)/%.o: %.c $(lastword $(MAKEFILE_LIST)) | need-$(4)
	@mkdir -p $$(@D)
	@echo "compile $$@"
	$$(Q)$(2) $$(C_FLAGS) -MMD -MP -c $$< -o $$@

build/$(1)/libjiggle.a: $$(CORE_SOURCES:%.c=build/$(1)/%.o) $$(sort $$(dir $$(CORE_SOURCES)))
	$$(Q)rm -f $$@ && $(3) qcs $$@ $$(filter %.o,$$^)
endef

$(eval $(call c_build,native,$$(CC) $$(CPPFLAGS) $$(CFLAGS) $$(ROUNDING) -fPIC,$$(AR),cc))
$(eval $(call c_build,native-scalar,$$(CC) $$(CPPFLAGS) $$(CFLAGS) $$(ROUNDING) -DJG_SCALAR,$$(AR),cc))
$(eval $(call c_build,sanitized,$$(CC) $$(CPPFLAGS) $$(SANITIZE),$$(AR),cc))

-include $(wildcard build/*/core/*/*.d build/*/core/*/*/*.d build/*/web/*/*.d build/*/tests/*/*.d)

# The installed library is two objects, so that a program without scenes links none. Only the
# functions of jiggle.h stay global, and those that the figures need of the engine. Without objcopy
# the others stay too; they all begin with jg_.
build/public/libjiggle.a: build/native/libjiggle.a core/include/jiggle.h
	@mkdir -p $(@D)
	$(Q)$(CC) -r -nostdlib $(ENGINE_SOURCES:%.c=build/native/%.o) -o $(@D)/engine.o
	$(Q)$(CC) -r -nostdlib $(FIGURE_SOURCES:%.c=build/native/%.o) -o $(@D)/figures.o
	$(Q){ grep -o 'jg_[a-z_]*(' core/include/jiggle.h | tr -d '('; \
	  $(NM) -u $(@D)/figures.o | grep -o 'jg_[a-z_]*'; } > $(@D)/names
	$(Q)! command -v $(OBJCOPY) > /dev/null || for object in engine figures; do \
	  $(OBJCOPY) --keep-global-symbols=$(@D)/names $(@D)/$$object.o || exit; done
	$(Q)rm -f $@ && $(AR) qcs $@ $(@D)/engine.o $(@D)/figures.o

.PHONY: install
install: build/public/libjiggle.a ## Install the C library (PREFIX=/usr/local)
	install -d "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/lib/pkgconfig"
	install -m 644 core/include/jiggle.h "$(DESTDIR)$(PREFIX)/include"
	install -m 644 $< "$(DESTDIR)$(PREFIX)/lib"
	$(Q){ echo "prefix=$(ABSOLUTE_PREFIX)" | sed 's/ /\\ /g'; \
	  sed 's/@VERSION@/$(VERSION)/' core/jiggle.pc.in; \
	} > "$(DESTDIR)$(PREFIX)/lib/pkgconfig/jiggle.pc"

ABSOLUTE_PREFIX = $(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)
