# `make help` lists the targets.

VERSION := 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
WERROR ?= -Werror
PYTHON ?= /usr/bin/python3
# Built in, so that every machine agrees on what is a misspelling. The notice ships with them.
WORD_LISTS ?= /usr/share/dict/american-english /usr/share/dict/british-english
WORD_LIST_NOTICE ?= /usr/share/doc/wamerican/copyright
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# bin/groom starts on every read, so it links the first group only.
READ_PACKAGES := libcmark-gfm yaml-0.1 sqlite3 jansson libpcre2-8 libutf8proc
MAINTAIN_PACKAGES := $(READ_PACKAGES) libgit2 libcurl libxml-2.0

LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags $(MAINTAIN_PACKAGES)))
READ_LIBS = $(foreach flag,-lcmark-gfm-extensions -lstemmer $(shell pkg-config --libs $(READ_PACKAGES)),$(call archive_or,$(flag))) -lm
MAINTAIN_LIBS = $(shell pkg-config --libs $(MAINTAIN_PACKAGES)) -lstemmer -lm

# Loading shared libraries is half of a short read's time, so bin/groom takes a library's archive
# where the system has one, and has a fixed address, which spares relocating their tables.
# STATIC=no links the shared ones, into a position-independent program.
STATIC ?= yes
READ_LIBS += $(if $(filter yes-Linux,$(STATIC)-$(shell uname -s)),-no-pie)
archive_of = $(filter /%.a,$(shell $(CC) -print-file-name=$(patsubst -l%,lib%.a,$(1))))
archive_or = $(or $(and $(filter yes,$(STATIC)),$(call archive_of,$(1))),$(1))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat-security \
	-Wno-missing-field-initializers -Wno-overlength-strings
SOURCE_FLAGS := -std=c11 -D_GNU_SOURCE -DGROOM_VERSION='"$(VERSION)"' -iquote src -iquote . \
	$(LIBRARY_CFLAGS) $(WARNINGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(WERROR) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread

SOURCES := $(sort $(shell find src validators eval -name '*.c'))
READ_CLI := $(wildcard src/cli/read/*.c)
MAINTAIN_CLI := $(wildcard src/cli/maintain/*.c)
MAINS := src/cli/main_read.c src/cli/main_maintain.c
LIBRARY := $(filter-out $(READ_CLI) $(MAINTAIN_CLI) $(MAINS),$(SOURCES))
ASSETS := $(shell find ops corpus-template eval/data $(wildcard src/*/assets src/*/*/assets) -type f 2>/dev/null | LC_ALL=C sort)
UNITS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))
FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/fuzzers/%,$(wildcard tests/fuzz/fuzz_*.c))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

GROOM := $(BUILD)/bin/groom
MAINTAIN := $(BUILD)/libexec/groom/groom-maintain
ARCHIVE := $(BUILD)/libgroom.a
SUBMAKE = $(MAKE) --no-print-directory -j$(JOBS)
pytest_under = GROOM_BINARY=$(abspath $(GROOM)) $(1) -B -m pytest -c tests/pytest.ini
SANITIZE := -Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all help units test run-tests test-sanitized test-long test-interop test-sites demo bench fuzz \
	fuzzers cross lint format clean install uninstall deb FORCE

all: $(GROOM) $(MAINTAIN) ## Build both executables

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "  %-16s%s\n", $$1, $$2}'

# Building

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "  CC    $<"
	@$(COMPILE) -c $< -o $@

# Rewritten only when a file is added or removed, which no time stamp would show.
$(BUILD)/inputs: FORCE
	@mkdir -p $(@D)
	@echo $(SOURCES) $(ASSETS) | cmp -s - $@ || echo $(SOURCES) $(ASSETS) >$@

$(BUILD)/assets.o: src/config/embed.sh $(ASSETS) $(BUILD)/inputs
	@echo "  EMBED $(words $(ASSETS)) files"
	@sh $< $(ASSETS) >$(BUILD)/assets.c
	@$(COMPILE) -c $(BUILD)/assets.c -o $@

$(BUILD)/word_list.o: src/corpus/text/embed_words.sh $(wildcard $(WORD_LISTS))
	@mkdir -p $(@D)
	@echo "  EMBED the word list"
	@sh $< $(WORD_LISTS) >$(BUILD)/word_list.c
	@$(COMPILE) -c $(BUILD)/word_list.c -o $@

$(BUILD)/origin.c: src/setup/install/embed_origin.sh FORCE
	@mkdir -p $(@D)
	@sh $< | cmp -s - $@ || sh $< >$@

$(BUILD)/origin.o: $(BUILD)/origin.c
	@$(COMPILE) -c $< -o $@

$(ARCHIVE): $(call objects,$(LIBRARY)) $(BUILD)/assets.o $(BUILD)/word_list.o $(BUILD)/origin.o
	@rm -f $@
	@$(AR) qcs $@ $^

$(GROOM): $(call objects,src/cli/main_read.c $(READ_CLI)) $(ARCHIVE)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ $(READ_LIBS) -o $@

$(MAINTAIN): $(call objects,src/cli/main_maintain.c $(READ_CLI) $(MAINTAIN_CLI)) $(ARCHIVE)
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ $(MAINTAIN_LIBS) -o $@

-include $(patsubst %.c,$(BUILD)/obj/%.d,$(SOURCES) $(wildcard tests/*/*.c))

clean: ## Remove all that was built
	rm -rf $(BUILD)

# Shipping

COMPLETIONS := bash-completion/completions/groom zsh/vendor-completions/_groom \
	fish/vendor_completions.d/groom.fish
SHARED_FILES := man/man1/groom.1 man/man5/groom.5 $(COMPLETIONS)
ROOT = $(DESTDIR)$(PREFIX)

$(BUILD)/share/man/man1/groom.1: docs/man/groom.1.in $(MAINTAIN)
	@mkdir -p $(@D)
	@$(MAINTAIN) generate man $< >$@

$(BUILD)/share/man/man5/groom.5: docs/man/groom.5
	@mkdir -p $(@D)
	@cp $< $@

$(addprefix $(BUILD)/share/,$(COMPLETIONS)): $(BUILD)/share/%: $(MAINTAIN)
	@mkdir -p $(@D)
	@$(MAINTAIN) generate $(firstword $(subst -, ,$(subst /, ,$*))) >$@

install: all $(addprefix $(BUILD)/share/,$(SHARED_FILES)) ## Install under DESTDIR and PREFIX
	@umask 022 && put() { mkdir -p "$$(dirname "$(ROOT)/$$3")" && install -m "$$1" "$$2" "$(ROOT)/$$3"; } && \
	put 755 $(GROOM) bin/groom && put 755 $(MAINTAIN) libexec/groom/groom-maintain && \
	for file in $(SHARED_FILES); do put 644 $(BUILD)/share/$$file share/$$file || exit; done && \
	put 644 $(WORD_LIST_NOTICE) share/doc/groom/word-list-copyright && \
	for file in README.md LICENSE docs/*.*; do put 644 $$file share/doc/groom/$$file || exit; done
	@echo "Installed $(ROOT)/bin/groom"

uninstall: ## Remove what `make install` put there
	rm -f "$(ROOT)/bin/groom" $(foreach file,$(SHARED_FILES),"$(ROOT)/share/$(file)")
	rm -rf "$(ROOT)/libexec/groom" "$(ROOT)/share/doc/groom"

deb: ## Build a Debian package in the build folder
	@.ci/install build deb
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/debian/groom
	@src/setup/packaging/deb.sh $(BUILD)/deb $(VERSION)

# Trying and testing

demo: ## Install what is missing, build, and show the main job
	@.ci/install build
	@$(SUBMAKE) -s all
	@eval/demo/demo.sh $(abspath $(GROOM))

test: ## Install what is missing, build, and run the tests
	@.ci/install build test
	@$(SUBMAKE) run-tests

# tests/conftest.py says which tests have the mark.
SANITIZED_MARK ?= sanitized
test-sanitized: ## Test parsers, the gate, search and publishing under ASan and UBSan
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' \
		MARK=$(SANITIZED_MARK)

test-long: ## Run the sweeps in full, all tests under the sanitizers, the analyzer and a macOS compile
	@.ci/install build test lint cross
	@$(SUBMAKE) -k cross
	@GROOM_TEST_SWEEPS=full $(MAKE) --no-print-directory test
	@$(MAKE) --no-print-directory test-sanitized SANITIZED_MARK=
	@$(SUBMAKE) -k analyze

units: $(UNITS)

# Every file, compiled for macOS against this machine's headers of the libraries. Nothing is linked.
cross: $(patsubst %.c,$(BUILD)/macos/%.o,$(SOURCES))

$(BUILD)/macos/%.o: %.c
	@mkdir -p $(@D)
	@ZIG_GLOBAL_CACHE_DIR=$(BUILD)/macos/cache ZIG_LOCAL_CACHE_DIR=$(BUILD)/macos/cache \
		build/tools/conda/bin/zig cc -target aarch64-macos $(SOURCE_FLAGS) -Werror -O0 \
		-idirafter /usr/include -idirafter /usr/include/$(shell $(CC) -dumpmachine) -c $< -o $@

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(ARCHIVE)
	@mkdir -p $(@D)
	@$(LINK) $^ $(MAINTAIN_LIBS) $(shell pkg-config --libs cmocka) -o $@

# One more than there are cores, because some tests wait for a time limit to pass.
WORKERS = $(shell expr $(JOBS) + 1)

run-tests: all units
	@for unit in $(UNITS); do $$unit || exit 1; done
	@$(call pytest_under,$(PYTHON)) -n $(WORKERS) -m '$(MARK)' tests/e2e

test-interop: ## Test against real outside programs, which it installs
	@.ci/install build test interop
	@$(SUBMAKE) all
	@$(call pytest_under,build/tools/interop/bin/python) tests/interop

test-sites: ## Compare links with real site generators, which it installs; ONLY=NAME picks one
	@.ci/install build test sites
	@$(SUBMAKE) all
	@$(call pytest_under,$(PYTHON)) -n $(JOBS) tests/sites -k '$(ONLY)'

bench: ## Measure speed and memory against peers; ONLY=NAME picks one benchmark
	@.ci/install build bench
	@$(SUBMAKE) all
	@$(PYTHON) -B eval/bench/main.py $(abspath $(GROOM)) $(ONLY)

FUZZ_SECONDS ?= 30
fuzz: ## Run each libFuzzer target for FUZZ_SECONDS
	@.ci/install build fuzz
	@$(SUBMAKE) fuzzers BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'
	@tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

fuzzers: $(FUZZERS)

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(ARCHIVE)
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer $^ $(MAINTAIN_LIBS) -o $@

# Linting

C_FILES = $(shell find src validators eval tests -name '*.[ch]')
SCRIPTS = .ci/run .ci/install $(shell find src eval tests -name '*.sh')
PYTHON_FILES = $(shell find .ci src eval -name '*.py')
RUFF ?= build/tools/lint/bin/ruff

TIDY_FILES = $(filter %.c,$(C_FILES))
LINTERS := lint-format lint-layers lint-python lint-shell lint-portable lint-man tidy
.PHONY: $(LINTERS) analyze

lint: ## Run the linters and the type checks
	@.ci/install build test lint
	@$(SUBMAKE) -s -k $(LINTERS)

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

lint-layers: all
	$(PYTHON) -B .ci/check_layers.py $(BUILD)/obj

lint-python:
	$(RUFF) check --no-cache --quiet .
	$(RUFF) format --no-cache --check --quiet .
	$(PYTHON) -m mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(PYTHON_FILES)

lint-shell:
	shellcheck $(SCRIPTS)

lint-portable:
	clang -fsyntax-only -Werror $(SOURCE_FLAGS) -U__linux__ $$(grep -l __linux__ $(SOURCES))

lint-man: $(BUILD)/share/man/man1/groom.1
	mandoc -T lint -W warning $< docs/man/groom.5

# The analyzer takes over ten times as long as all the other checks, so it has a target of its own.
tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(TIDY_FILES))
analyze: $(patsubst %.c,$(BUILD)/analyze/%.ok,$(TIDY_FILES))

define run_clang_tidy
@mkdir -p $(@D)
@clang-tidy --quiet $(1) $< -- $(SOURCE_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
@touch $@
endef

# Each depends on the object file, which is rebuilt when a header changes.
$(BUILD)/tidy/%.ok: %.c $(BUILD)/obj/%.o .clang-tidy
	$(call run_clang_tidy,'--checks=-clang-analyzer-*')

$(BUILD)/analyze/%.ok: %.c $(BUILD)/obj/%.o .clang-tidy
	@echo "  ANALYZE $<"
	$(call run_clang_tidy)

format: ## Reformat the C and Python sources
	clang-format -i $(C_FILES)
	$(RUFF) format --no-cache --quiet .
