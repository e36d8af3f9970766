PYTHON ?= python3
BIN := .venv/bin
ODSGEN := $(BIN)/odsgen
OUT := generated/ods_dialects
EXAMPLE := examples/power_difference

DIALECTS := $(patsubst defs/%/Ops.td,$(OUT)/%.py,$(wildcard defs/*/Ops.td))
PATTERNS := $(patsubst defs/%/Patterns.td,$(OUT)/%_patterns.py,$(wildcard defs/*/Patterns.td))
REFERENCE := $(patsubst defs/%/Ops.td,docs/dialects/%.md,$(wildcard defs/*/Ops.td))

.PHONY: demo test lint generate docs FORCE

demo: $(ODSGEN)
	@PATH="$(CURDIR)/$(BIN):$$PATH" bash examples/demo.sh

test: .venv/dev-tools
	$(BIN)/pytest -n auto $(TEST_FLAGS)

lint: .venv/dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --exclude generated .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(ODSGEN) --format --check $$(find defs -name "*.td")

generate: $(OUT)/builtin.py $(OUT)/builtin_bytecode.py $(DIALECTS) $(PATTERNS) $(OUT)/toy_interfaces.py $(EXAMPLE)/ods_dialects

$(OUT)/builtin.py: FORCE | $(ODSGEN)
	$(ODSGEN) --gen-op-decls defs/mlir/IR/BuiltinOps.td --write-if-changed -o $@

$(OUT)/builtin_bytecode.py: FORCE | $(ODSGEN)
	$(ODSGEN) --gen-bytecode defs/mlir/IR/BuiltinDialectBytecode.td --write-if-changed -o $@

$(OUT)/toy_interfaces.py: FORCE | $(ODSGEN)
	$(ODSGEN) --gen-op-interface-decls defs/toy/Ops.td --write-if-changed -o $@

$(DIALECTS): $(OUT)/%.py: defs/%/Ops.td FORCE | $(ODSGEN)
	$(ODSGEN) --gen-op-decls $< --write-if-changed -o $@

$(PATTERNS): $(OUT)/%_patterns.py: defs/%/Patterns.td FORCE | $(ODSGEN)
	$(ODSGEN) --gen-rewriters $< --write-if-changed -o $@

$(EXAMPLE)/ods_dialects: FORCE | $(ODSGEN)
	$(ODSGEN) --gen-op-decls $(EXAMPLE)/PowerDifference.td --dialect=power_difference --write-if-changed -o $@/power_difference.py
	$(ODSGEN) --gen-rewriters $(EXAMPLE)/Patterns.td --write-if-changed -o $@/power_difference_patterns.py

docs: $(REFERENCE)

$(REFERENCE): docs/dialects/%.md: defs/%/Ops.td FORCE | generate
	$(ODSGEN) --gen-dialect-doc $< --write-if-changed -o $@

$(ODSGEN):
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .

.venv/dev-tools: pyproject.toml | $(ODSGEN)
	$(BIN)/pip install --quiet --editable '.[dev,jax]'
	touch $@
