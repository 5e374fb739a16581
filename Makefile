# Every target does its own set-up on Debian or Raspberry Pi OS. What it builds goes under build/.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

APP_PACKAGES := python3-venv libgl1 libegl1 libgl1-mesa-dri libglib2.0-0 libmtdev1 libasound2
TEST_PACKAGES := gcc libc6-dev git xvfb xauth xdotool ffmpeg chromium chromium-driver
NPM := $(if $(shell command -v npm),,npm)
ARTWORK_PACKAGES := fonts-noto-cjk-extra fonts-vollkorn unicode-data $(NPM)
TRAINING_FONTS := fonts-cabin fonts-comfortaa fonts-crosextra-caladea fonts-crosextra-carlito \
	fonts-dejavu-core fonts-dejavu-extra fonts-freefont-ttf fonts-lato fonts-league-spartan fonts-liberation \
	fonts-linuxlibertine fonts-open-sans fonts-oxygen fonts-quicksand fonts-roboto-unhinted fonts-urw-base35

# $(call apt,PACKAGES) installs those that are missing. A renamed package counts through what provides it.
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
INSTALLED = $(shell dpkg-query -W -f '$${db:Status-Status} $${Package} $${Provides}\n' 2>/dev/null \
	| sed -n 's/^installed //p' | tr , ' ')
apt = $(call apt-install,$(filter-out $(INSTALLED),$(1)))
apt-install = $(if $(1),$(if $(shell command -v apt-get), \
	$(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends $(1), \
	@echo "This is not Debian. Going on; if something is missing, install the like of: $(1)"))

.PHONY: play demo test lint gallery pictures bench soak artwork translations train
.DEFAULT_GOAL := play

include $(wildcard firmware/firmware.mk hardware/hardware.mk)

play demo: $(VENV)/.app
	$(BIN)/shadow-companion $@ $(ARGS)

# Two files at a time: rendering throws alone takes half of the time.
test: lint tests/web/compat/node_modules
	$(call apt,$(TEST_PACKAGES))
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

tests/web/compat/node_modules: tests/web/compat/package-lock.json
	$(call apt,$(NPM))
	cd $(@D) && npm ci --silent
	touch $@

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: $(VENV)/.dev
	$(BIN)/python -m tests.gallery $(ARGS)

# Redraws the screens in docs/pictures/, and the README's animation.
pictures: $(VENV)/.dev
	$(call apt,$(TEST_PACKAGES))
	$(BIN)/python -m tests.gallery.pictures
	$(BIN)/python -m tests.web.gallery --manual

# Runs each script in tests/bench/ or tests/soak/, or ONLY=NAME.
ONLY ?= [a-z]*
bench: $(if $(filter %/voice.py,$(wildcard tests/bench/$(ONLY).py)),$(VENV)/.listen)
bench soak: $(VENV)/.dev
	$(call apt,$(TEST_PACKAGES))
	@set -e; for script in $(basename $(notdir $(wildcard tests/$@/$(ONLY).py))); do \
		echo "== $$script"; $(BIN)/python -m tests.$@.$$script $(ARGS); done

artwork: $(VENV)/.dev $(VENV)/.artwork
	$(call apt,$(ARTWORK_PACKAGES))
	$(BIN)/python -m artwork $(ARGS)

# Compiles each language's .po files into the catalogue that the app reads.
translations:
	$(call apt,gettext)
	@set -e; for language in companion/i18n/??; do mkdir -p $$language/LC_MESSAGES; \
		merged=$$(msgcat --use-first --force-po $$language/*.po); \
		printf '%s\n' "$$merged" | msgfmt --no-hash -o $$language/LC_MESSAGES/companion.mo -; done

# Each process has its own core. Keeping freed memory, instead of handing it back, saves a seventh of the time.
train: export OPENBLAS_NUM_THREADS := 1
train: export GLIBC_TUNABLES := glibc.malloc.trim_threshold=1000000000:glibc.malloc.mmap_threshold=1000000000
train: $(VENV)/.train
	$(call apt,$(TRAINING_FONTS))
	$(BIN)/python -m vision.training $(if $(PHOTOS),--photographs '$(PHOTOS)') $(ARGS)

$(VENV)/.app: setup.cfg
	$(call apt,$(APP_PACKAGES))
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

# One stamp for each extra in setup.cfg.
$(addprefix $(VENV)/.,dev artwork listen hardware train): $(VENV)/.%: $(VENV)/.app
	$(BIN)/pip install -q -e '.[$*]'
	touch $@
