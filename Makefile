PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-windows check assets pictures bench monkey

play: .venv/.play
	$(if $(filter-out minefield minerva,$(GAME)),$(error GAME is minefield or minerva))
	$(BIN)/$(if $(filter minerva,$(GAME)),minerva,retro-minefield) $(ARGS)

test: .venv/.test
	$(BIN)/python -m compileall -q retro_minefield tools
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

test-windows: .venv/.test
	tools/test_windows.sh $(ARGS)

check: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

assets: .venv/.play
	$(BIN)/python tools/build_assets.py

pictures: .venv/.test
	$(BIN)/pytest -q tests/test_pictures.py --redraw

bench: .venv/.test
	$(BIN)/python -m tools.bench $(ARGS)

monkey: .venv/.test
	$(BIN)/python -m tools.monkey $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.test: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[test]'
	touch $@ .venv/.play
