PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)

# Many tests start the bot in a process of its own, which takes twice as long without bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run preview test lint docs bench

run: | $(UV)
	@$(UV) run --locked weathergage

preview: | $(UV)
	@$(UV) run --locked --group preview python -m scripts.preview

test: | $(UV)
	$(UV) run --locked pytest

lint: | $(UV)
	$(UV) run --locked ruff check
	$(UV) run --locked ruff format --check
	$(UV) run --locked mypy
	$(UV) run --locked lint-imports

docs: | $(UV)
	$(UV) run --locked python -m scripts.write_docs

bench: | $(UV)
	$(UV) run --locked python -m benchmarks

.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv || $(PYTHON) scripts/fetch_uv.py $@
