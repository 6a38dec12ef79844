# make book     execute every notebook and build _build/html
# make test     run the unit tests and check each notebook against its stored outputs
# make html     render the stored outputs, in seconds
# make refresh  rewrite the .ipynb files from their .py twins (NOTEBOOKS=notebooks/NAME.py for one)
# make manual   rerun the manual's examples, and rewrite their outputs
# make wheel    build dist/*.whl, install it outside the checkout and try it there
# make lint     ruff, mypy and import-linter

BIN := .venv/bin
NOTEBOOKS ?= $(wildcard notebooks/*.py)
BUILD := $(BIN)/jupyter-book build . --toc book/_toc.yml --all -q -W -n --keep-going
TAG := $(BIN)/python scripts/tag_corpora.py
DONE := echo "The book is at _build/html/index.html"

# Notebooks run on this environment's kernel, whatever others the user has.
export JUPYTER_PATH := $(CURDIR)/.venv/share/jupyter
export PYTHONNOUSERSITE := 1

.PHONY: book test html refresh manual wheel lint install clean

book: install
	@if $(BIN)/lexsem data fetch; then \
		$(TAG) && echo "Executing the notebooks. This takes several minutes." && \
		$(BUILD) && $(DONE); \
	else \
		test "$$CI" != true && $(MAKE) html && \
		echo "Data is missing (see above), so the book shows its STORED outputs; nothing was run."; \
	fi

test: install
	@if $(BIN)/lexsem data fetch; then $(TAG); else test "$$CI" != true; fi
	$(BIN)/pytest

html: install
	@mkdir -p _build
	@sed 's/execute_notebooks: force/execute_notebooks: "off"/' _config.yml > _build/stored.yml
	@$(BUILD) --config _build/stored.yml && $(DONE)

refresh: install
	$(BIN)/lexsem data fetch
	$(TAG)
	$(BIN)/python scripts/refresh_notebooks.py $(NOTEBOOKS)

manual: install
	$(BIN)/python scripts/manual.py

wheel: install
	bash scripts/check_wheel.sh

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.installed

# Each stamp is written last, so an interrupted step is redone.
.venv/.created: environment.yml scripts/create_env.sh
	bash scripts/create_env.sh
	@touch $@

.venv/.installed: .venv/.created pyproject.toml
	$(BIN)/python -m pip install --quiet --constraint .venv/pins.txt --editable '.[book,cluster,substitutes,dev]'
	@touch $@

clean:
	rm -rf _build dist
