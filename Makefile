# Every target is a thin wrapper: the README gives the same commands without make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Each of these files shows that some packages are installed: see the end of this file.
READY := $(VENV)/.ready
EXTRAS := $(VENV)/.extras
DEV := $(VENV)/.dev
STUBS := build/stubs/.ready
ESLINT := build/eslint/.ready
YOURS = $(if $(LEVELS),--levels "$(LEVELS)") $(if $(GAME),--game "$(GAME)")
FORCED = $(if $(filter yes 1,$(FORCE)),--force)

.PHONY: help play web uf2 flash uninstall doctor extras test test-pico bench bench-levels bench-long bench-examples bench-boards bench-step bench-compile bench-page campaign fast-emulator accuracy soak mutants lint
.DEFAULT_GOAL := help

help: ## List the targets
	@grep -E '^[a-z0-9-]+:.*## ' Makefile | awk -F ':.*## ' '{printf "make %-14s %s\n", $$1, $$2}'

play: $(READY) ## Open the simulator (LEVEL=name or file, FORCE=yes)
	@$(BIN)/picoslope play $(if $(LEVEL),"$(LEVEL)") $(FORCED)

flash: $(READY) ## Build and install on the attached Pico (BOARD=, PORT=, LEVELS=, KEEP_MAIN=yes or no)
	@$(BIN)/picoslope flash $(if $(KEEP_MAIN),--$(if $(filter no 0,$(KEEP_MAIN)),no-)keep-main) $(if $(LEVELS),--levels "$(LEVELS)") $(if $(BOARD),--board "$(BOARD)") $(if $(PORT),--port "$(PORT)")

web: $(READY) ## Write build/picoslope.html, to play in a browser (LEVELS=, GAME=, RUNTIME=, OUT=, FORCE=yes)
	@$(BIN)/picoslope web --out "$(or $(OUT),build/picoslope.html)" $(YOURS) $(if $(RUNTIME),--runtime "$(RUNTIME)") $(FORCED)

uf2: $(READY) ## Write build/picoslope.uf2, which replaces all that is on a Pico (KEEP=port to keep its files, BOARD=, LEVELS=, GAME=, IMAGE=, OUT=, FORCE=yes)
	@$(BIN)/picoslope uf2 --out "$(or $(OUT),build/picoslope.uf2)" $(YOURS) $(if $(BOARD),--board "$(BOARD)") $(if $(KEEP),--keep "$(KEEP)") $(if $(IMAGE),--micropython "$(IMAGE)") $(FORCED)

uninstall: $(READY) ## Remove the game from the attached Pico, and keep its saves (PORT=)
	@$(BIN)/picoslope uninstall $(if $(PORT),--port "$(PORT)")

doctor: $(READY) ## Check the attached handheld's wiring (BOARD=, PORT=)
	@$(BIN)/picoslope doctor $(if $(BOARD),--board "$(BOARD)") $(if $(PORT),--port "$(PORT)")

extras: $(EXTRAS) ## Install what `picoslope emulate` and `picoslope trace --plot` need

test: $(DEV) ## Run every test that this machine can
	$(BIN)/python -m pytest -n auto

test-pico: $(DEV) fast-emulator ## Download the MicroPython images if they are missing, and test on the emulated Pico
	$(BIN)/picoslope emulate --download
	$(BIN)/picoslope emulate --download --micropython 1.24.1
	$(BIN)/picoslope emulate --download --micropython 1.28.0-w
	$(BIN)/python -m pytest -n auto -m pico

bench: $(if $(PORT),$(READY),fast-emulator) ## Measure a frame on the emulated Pico (BOARD=), or on a real one (PORT=)
	@$(BIN)/picoslope bench $(if $(BOARD),--board "$(BOARD)") $(if $(PORT),--port "$(PORT)")

bench-levels: fast-emulator ## Measure a frame in every built-in level, on the emulated Pico
	$(BIN)/python benchmarks/level_frames.py

bench-long: fast-emulator ## Measure a frame in a level of over 300 KB, on the emulated Pico
	$(BIN)/python benchmarks/long_level.py

bench-examples: fast-emulator ## Measure a frame in the pinball, the bike and the sketches, on the emulated Pico
	$(BIN)/python benchmarks/example_frames.py
	$(BIN)/python benchmarks/sketch_frames.py

bench-boards: fast-emulator ## Measure a frame with each panel, a stick and 200 MHz, on the emulated Pico
	$(BIN)/python benchmarks/board_frames.py

bench-step: fast-emulator ## Time the physics alone on the emulated Pico
	$(BIN)/python benchmarks/step_time.py

bench-compile: $(READY) ## Time the level compiler, at three sizes of level
	$(BIN)/python benchmarks/compile_time.py

bench-page: $(DEV) ## Time the editor and a tick of the page in Chromium, at full speed and four times slower
	$(BIN)/python benchmarks/page_ticks.py

campaign: $(READY) ## Measure the levels' pace, fairness and difficulty
	$(BIN)/python benchmarks/campaign.py

fast-emulator: $(EXTRAS) ## Compile the emulator for this Python, if there is a C compiler
	@$(BIN)/python -m picoslope_sim.emulator.recompile

accuracy: $(DEV) ## Print the physics' measured errors
	$(BIN)/python -m pytest -n auto -q --accuracy tests/firmware/engine
	$(BIN)/python benchmarks/angle_error.py

soak: $(DEV) ## Run the random-play tests for over a million ticks
	PICOSLOPE_SOAK=20 $(BIN)/python -m pytest -n auto tests/firmware/engine -k "random_play or s3"

mutants: $(DEV) ## Count how many of 100 one-line changes to the code the tests catch (SEED=)
	$(BIN)/python benchmarks/mutants.py $(if $(SEED),--seed "$(SEED)")

lint: $(DEV) $(STUBS) $(ESLINT) ## Check style with ruff, types with mypy, and JavaScript with ESLint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	NODE_PATH=build/eslint/node_modules build/eslint/node_modules/.bin/eslint --max-warnings 0

$(READY): pyproject.toml
	@echo "Installing into $(VENV), which takes a minute or two..."
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	@touch $@

$(EXTRAS): $(READY)
	$(PIP) --editable ".[emulator,plot]"
	@touch $@

$(DEV): $(EXTRAS)
	$(PIP) --editable ".[dev]"
	@touch $@

# MicroPython's stubs redefine `time`, `os` and more, so mypy is given only the hardware modules.
$(STUBS): $(DEV)
	$(PIP) --upgrade \
		--target build/all-stubs "micropython-rp2-stubs==1.29.*"
	@mkdir -p build/stubs
	cd build/all-stubs && cp -R framebuf.pyi machine* rp2* micropython.pyi _mpy_shed ../stubs/
	@touch $@

# In a folder of its own, since the package.json here is mip's and not npm's.
$(ESLINT):
	@mkdir -p build/eslint
	npm install --prefix build/eslint --no-audit --no-fund --loglevel=error eslint@9 @eslint/js@9 globals@16
	@touch $@
