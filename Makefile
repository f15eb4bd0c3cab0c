# Every target sets up .venv first; all that it needs is Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PACKAGES := errors notation dynamics mechanics templates grader documents drawing problems record \
	generator classroom cli

.PHONY: demo test lint bench clean

demo: $(VENV)/.installed
	$(BIN)/dashpot demo -o demo

test: $(VENV)/.developing
	$(BIN)/python -m pytest -n auto --dist loadfile

# mypy cannot follow the install's mapping of folders to dashpot.*, so it reads a copy.
lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/mypy && mkdir -p build/mypy/dashpot && cp -Rp $(PACKAGES) build/mypy/dashpot
	MYPYPATH=build/mypy $(BIN)/mypy $(addprefix -p dashpot.,$(PACKAGES))

bench: $(VENV)/.developing
	$(BIN)/python -m benchmarks.speed

clean:
	rm -rf $(VENV) build demo

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("dashpot needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

$(VENV)/.developing: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@ $(VENV)/.installed
