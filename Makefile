PYTHON ?= python3
# pip's arguments for a particular torch, such as the CPU-only build; see the README.
TORCH ?=
BIN := .venv/bin

.PHONY: run test lint benchmark

run: .venv/.run
	$(BIN)/hotrock $(ARGS)

test: .venv/.test
	$(BIN)/python -m pytest -q -n 2 --dist loadfile $(ARGS)

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/.benchmark
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv
	$(if $(TORCH),$(BIN)/python -m pip install -q $(TORCH))

.venv/.run: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.test: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[test]'
	touch $@ .venv/.run

.venv/.benchmark: .venv/.test
	$(BIN)/python -m pip install -q -e '.[test,benchmark]'
	touch $@
