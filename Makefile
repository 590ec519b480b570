PYTHON ?= python3
UV ?= uv
BIN := .venv/bin
BUILT := .venv/.built

.PHONY: setup run test lint translations generated fixtures pins mutants

setup: $(BUILT)

$(BUILT): constraints.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Umpire needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[demo,test]'
	@touch $@

run: $(BUILT)
	@if [ -n "$$DISCORD_TOKEN" ]; then exec $(BIN)/umpire run; else exec $(BIN)/umpire demo; fi

# Many tests start a process, and each would compile the source again where Python may not save bytecode.
test: $(BUILT)
	$(BIN)/python -m compileall -q bot cogs data tools tests/support
	$(BIN)/pytest -q -rfEs -n auto --maxprocesses 4

lint: $(BUILT)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

translations: $(BUILT)
	$(BIN)/python -m tools.translations $(NEW)

generated: $(BUILT)
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.shapes

# Once for each release. REPLACE=1 rewrites the fixture of a version that is not yet released.
fixtures: generated
	$(BIN)/python -m tests.fixtures.write $(if $(REPLACE),--replace)

# Only this target needs uv. It keeps the pins that still fit; PINS=--upgrade moves them all.
pins:
	$(UV) pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		$(PINS) pyproject.toml -o constraints.txt

# Not run in CI. It installs only its own extra, so run `make setup` first.
MODULES ?= bot/rules/asl
TESTS ?= tests/rules/asl
LIMIT ?= 20
SEED ?= 0
mutants:
	@$(BIN)/python -c 'import cosmic_ray' 2>/dev/null || $(BIN)/python -m pip install --quiet -c constraints.txt cosmic-ray
	$(BIN)/python -m tools.mutants --modules $(MODULES) --tests $(TESTS) --limit $(LIMIT) --seed $(SEED)
