# Only GNU Make 3.81 and POSIX tools are used here, since that is what a Mac has.

CFLAGS ?= -O2
WARNINGS = -Wall -Wextra -pedantic
PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
datadir = $(prefix)/share
INSTALL = install
INSTALL_PROGRAM = $(INSTALL) -m 755
INSTALL_DATA = $(INSTALL) -m 644

BIN = build/bin
INSTALLED = dante connector skirmish
CONFIGS = skirmish.cfg quick.cfg
PROGRAMS = $(addprefix $(BIN)/,$(INSTALLED) dante-plain connector-plain connector-golfed \
	skirmish-plain)
COMPILE = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
PY = sh judge/dev/python.sh
ARGS =

# Python's byte code goes under build/ too. It must be allowed to write there,
# or it would compile its whole library at every start.
PYTHONPYCACHEPREFIX ?= $(CURDIR)/build/pycache
export PYTHONPYCACHEPREFIX
unexport PYTHONDONTWRITEBYTECODE

.PHONY: all judge try play test lint audit portability match bench fuzz \
	generate install uninstall dist clean help always
.DELETE_ON_ERROR:

all: $(PROGRAMS) ## build the solutions into build/bin (the default)

judge: ## judge every solution on every case
	@$(PY) -m judge.dev judge $(ARGS)

# P, F and IN are read from the environment, where no character needs quoting.
try: ## judge your own file: make try P=dante F=mine.c [IN=input.txt]
	@test -n "$$P" && test -n "$$F" || \
	  { echo "usage: make try P=dante F=mine.c" >&2; exit 2; }
	@case $$F in "~/"*) F=$$HOME/$${F#??};; -*) F=./$$F;; esac; \
	  case $$IN in "~/"*) IN=$$HOME/$${IN#??};; esac; \
	  $(PY) -m judge run "$$P" "$$F" $${IN:+"--input=$$IN"} $(ARGS)

play: $(BIN)/skirmish ## play skirmish: make play ARGS="--level easy"
	@$(BIN)/skirmish solutions/skirmish/skirmish.cfg $(ARGS)

test: ## run every test
	@$(PY) -m judge.dev test $(ARGS)

lint: ## run ruff, mypy, clang-format, clang-tidy and the compilers' warnings
	@$(PY) -m judge.dev lint

audit: ## check the cases: model, known mistakes, coverage, mutants
	@$(PY) -m judge audit $(ARGS)

portability: ## judge the solutions under every profile meant for them
	@$(PY) -m judge.dev portability

match: $(BIN)/skirmish ## play matches between skirmish engines
	@$(PY) -m problems.skirmish.arena.match $(ARGS)

bench: all ## measure the speed of dante, connector and the judge
	@$(PY) -m problems.dante.bench
	@$(PY) -m problems.connector.bench
	@$(PY) -m judge.dev.bench
	@$(PY) -m judge.dev.bench_wait

fuzz: ## fuzz the game's parsers (needs clang with libFuzzer)
	@$(PY) -m problems.skirmish.tools.fuzz $(ARGS)

generate: ## rewrite the test data and pictures that scripts make
	@$(PY) -m judge.dev.generate

install: $(addprefix $(BIN)/,$(INSTALLED)) ## install the programs (PREFIX, DESTDIR)
	mkdir -p "$(DESTDIR)$(bindir)" "$(DESTDIR)$(datadir)/skirmish"
	$(INSTALL_PROGRAM) $^ "$(DESTDIR)$(bindir)"
	$(INSTALL_DATA) $(addprefix solutions/skirmish/,$(CONFIGS)) \
	  "$(DESTDIR)$(datadir)/skirmish"

uninstall: ## remove what install installed
	for name in $(INSTALLED); do rm -f "$(DESTDIR)$(bindir)/$$name"; done
	for name in $(CONFIGS); do rm -f "$(DESTDIR)$(datadir)/skirmish/$$name"; done
	rmdir "$(DESTDIR)$(datadir)/skirmish" 2>/dev/null || true

dist: ## write a source tarball into build
	@$(PY) -m judge.dev dist

clean: ## remove everything that was built or downloaded
	rm -rf build

help: ## show this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

$(BIN)/dante: solutions/dante/dante.c build/compiler
	$(COMPILE) -std=c90 $(WARNINGS) $< -o $@
$(BIN)/dante-plain: solutions/dante/plain.c build/compiler
	$(COMPILE) -std=c90 $(WARNINGS) $< -o $@
$(BIN)/connector: solutions/connector/readable.c build/compiler
	$(COMPILE) -std=c90 $(WARNINGS) $< -o $@
$(BIN)/connector-plain: solutions/connector/plain.c build/compiler
	$(COMPILE) -std=c90 $(WARNINGS) $< -o $@
$(BIN)/connector-golfed: solutions/connector/golfed.c build/compiler
	$(COMPILE) -w -std=gnu89 $< -o $@
$(BIN)/skirmish: solutions/skirmish/skirmish.c build/compiler
	$(COMPILE) -std=c11 $(WARNINGS) $< -o $@
$(BIN)/skirmish-plain: solutions/skirmish/plain.c build/compiler
	$(COMPILE) -std=c11 $(WARNINGS) $< -o $@

# This file changes only when the command does, so `make CC=clang` rebuilds.
build/compiler: export COMMAND = $(COMPILE)
build/compiler: always
	@$(CC) --version >/dev/null 2>&1 || { echo "no C compiler '$(CC)'; install one:" \
	  "'sudo apt install build-essential', or on a Mac 'xcode-select --install'" >&2; \
	  exit 2; }
	@mkdir -p $(BIN)
	@test "$$(cat $@ 2>/dev/null)" = "$$COMMAND" || printf '%s\n' "$$COMMAND" >$@
