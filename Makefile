PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m compileall -q retro_minefield tools && $(BIN)/pytest -n auto --dist worksteal
WITH_WINE := tools/with_wine.sh $(BIN)/python

.PHONY: play font app app-windows test test-all test-app test-app-windows test-windows check assets pictures bench monkey

play: $(VENV)/.play
	$(if $(filter-out minefield minerva,$(GAME)),$(error GAME is minefield or minerva))
	$(BIN)/$(if $(filter minerva,$(GAME)),minerva,retro-minefield) $(ARGS)

font: $(VENV)/.font
	@$(BIN)/python tools/convert_font.py $(or $(ARGS),--help)

app: $(VENV)/.app
	$(BIN)/python -m tools.app

app-windows: $(VENV)/.play
	$(WITH_WINE) on_windows -m tools.app

test: $(VENV)/.test
	$(PYTEST) -m 'not slow' $(ARGS)

test-all: $(VENV)/.test
	$(PYTEST) $(ARGS)

test-app: app $(VENV)/.test
	RETRO_MINEFIELD_APP=dist/retro-minefield $(BIN)/pytest tests/onefile $(ARGS)

test-app-windows: app-windows $(VENV)/.test
	RETRO_MINEFIELD_APP=dist/retro-minefield.exe $(WITH_WINE) $(BIN)/pytest tests/onefile $(ARGS)

test-windows: $(VENV)/.test
	$(WITH_WINE) on_windows -m pytest -q -rfE --color=no -n auto -p no:cacheprovider $(ARGS)
	$(WITH_WINE) $(BIN)/pytest -q tests/host/test_under_wine.py

check: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

assets: $(VENV)/.play
	$(BIN)/python -m tools.build_assets

pictures: $(VENV)/.test
	$(BIN)/pytest -q tests/test_golden.py --redraw

bench: $(VENV)/.test
	$(BIN)/python -m tools.bench $(ARGS)

monkey: $(VENV)/.test
	$(BIN)/python -m tools.monkey $(ARGS)
	$(BIN)/pytest -q tests/records/twowindows/test_two_windows.py --model-seeds $(or $(SEEDS),200)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: setup.cfg | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

# pylhasa may need a C compiler. Without one, everything but .lha archives can still be converted.
$(VENV)/.font: setup.cfg | $(BIN)/python
	$(INSTALL) --editable '.[ttf]'
	@$(INSTALL) pylhasa >$(VENV)/pylhasa.log 2>&1 \
	|| echo "pylhasa could not be installed, so .lha archives cannot be read. See $(VENV)/pylhasa.log."
	@touch $@ $(VENV)/.play

$(VENV)/.app: setup.cfg | $(BIN)/python
	$(INSTALL) --editable '.[app,lha,ttf]'
	touch $@ $(VENV)/.play $(VENV)/.font

# pylhasa and monobit may need a C compiler. Without one their tests skip, and all the others run.
$(VENV)/.test: setup.cfg | $(BIN)/python
	$(INSTALL) --editable '.[test]'
	for package in pylhasa monobit; do \
		$(INSTALL) $$package >$(VENV)/$$package.log 2>&1 \
		|| echo "$$package could not be installed, so its tests will skip. See $(VENV)/$$package.log."; \
	done
	touch $@ $(VENV)/.play $(VENV)/.font
