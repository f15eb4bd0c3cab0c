# Every target sets up .venv first; all that it needs is Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PACKAGES := $(patsubst %/py.typed,%,$(wildcard */py.typed))
LINKS := $(VENV)/links/dashpot

.PHONY: demo test lint bench clean

demo: $(VENV)/.installed
	$(BIN)/dashpot demo -o demo

test: $(VENV)/.developing
	$(BIN)/python -m pytest -n auto --dist loadfile

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(PACKAGES)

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

# pip maps the folders to dashpot.* with an import hook, which editors and mypy cannot follow.
# They can follow a folder of links that a .pth file puts on the path.
$(VENV)/.developing: pyproject.toml Makefile | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	rm -rf $(LINKS) && mkdir -p $(LINKS)
	ln -s $(PACKAGES:%="$$PWD/%") $(LINKS)
	cd $(VENV)/lib/python*/site-packages && echo ../../../links > dashpot-links.pth
	touch $@ $(VENV)/.installed
