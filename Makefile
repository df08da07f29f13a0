PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
NATIVE := $(wildcard native/*.?pp native/tests/*.cpp)
BUILD_INPUTS := pyproject.toml CMakeLists.txt $(NATIVE)
CHECK_FLAGS := -std=c++20 -O1 -g -pthread -Wall -Wextra -Werror -Wno-psabi

.PHONY: demo serve test lint format sanitize

demo: $(VENV)/.installed
	$(BIN)/doublecross judge examples/classic-5x5.json
	$(BIN)/doublecross judge examples/tomek.in
	$(BIN)/doublecross solve examples/endgame.txt --all-moves

serve: $(VENV)/.installed
	$(BIN)/doublecross serve

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n 2 $(PYTEST_FLAGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/clang-format --dry-run --Werror $(NATIVE)

format: $(VENV)/.installed-dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(NATIVE)

sanitize: build/check-address build/check-thread
	build/check-address
	build/check-thread 300

build/check-address: $(NATIVE)
	mkdir -p build
	$(CXX) $(CHECK_FLAGS) -march=native -fsanitize=address,undefined -fno-sanitize-recover=all \
		native/tests/check.cpp -o $@

build/check-thread: $(NATIVE)
	mkdir -p build
	$(CXX) $(CHECK_FLAGS) -fsanitize=thread native/tests/check.cpp -o $@

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[server]'
	touch $@

$(VENV)/.installed-dev: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.installed
