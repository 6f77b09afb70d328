PYTHON ?= python3
BIN := .venv/bin

# The development install links each file by name, so it is redone when a folder gains or loses one.
FOLDERS := $(shell find api solver dsl kb app -name __pycache__ -prune -o -type d -print)
INSTALL := $(BIN)/python -m pip install --quiet --config-settings editable_mode=strict --editable

.PHONY: demo test lint bench clean

demo: .venv/with-core
	$(BIN)/roughcut analyze kb/examples/flu.kb
	$(BIN)/roughcut reduct kb/examples/flu.kb --why
	$(BIN)/roughcut diagnose kb/examples/flu.kb headache=yes temperature=38.2 age=70 --explain

test: .venv/with-test
	$(BIN)/pytest -q -n auto

lint: .venv/with-test .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-test .venv/with-bench
	$(BIN)/python -m benchmarks $(SUITES)

clean:
	rm -rf .venv* build *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml $(FOLDERS) | $(BIN)/python
	$(INSTALL) "$(if $(filter core,$*),.,.[$*])"
	@touch $@
