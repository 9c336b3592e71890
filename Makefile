# Each target sets up what it needs in .venv. Choose a Python with PYTHON=python3.15.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-fast test-core lint bench gallery

demo: .venv/has-demo
	$(BIN)/micrograd-de demo

test: .venv/has-demo .venv/has-dev
	$(BIN)/python -m pytest -q -n auto

test-fast: .venv/has-demo .venv/has-dev
	$(BIN)/python -m pytest -q -n auto -m "not (browser or latex or slow)"

test-core: .venv/has-demo .venv/has-dev
	$(BIN)/python -m pytest -q tests/core

lint: .venv/has-demo .venv/has-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/has-demo .venv/has-dev .venv/has-bench
	$(BIN)/python benchmarks/scalar.py
	$(BIN)/python benchmarks/matrix_form.py
	$(BIN)/python benchmarks/training.py
	$(BIN)/python benchmarks/graphs.py
	$(BIN)/python benchmarks/interfaces.py
	$(BIN)/python benchmarks/live_page.py

gallery: .venv/has-demo .venv/has-dev
	cd docs/images && for demo in ../../demos/*.py; do ../../$(BIN)/python $$demo || exit; done
	rm docs/images/*.html
	$(BIN)/python docs/images/draw_graphs.py
	$(BIN)/python docs/images/film_the_page.py

node_modules: package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-%: setup.cfg setup.py | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
