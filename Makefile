PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
NATIVE := $(wildcard native/*.cpp native/*/*.?pp native/*/*/*.hpp)
CPP := $(NATIVE) $(wildcard benchmarks/yardsticks/*.?pp)
JAVASCRIPT := src/doublecross/service/static examples/bot.mjs tests/page/typed_example.js
BUILD_INPUTS := pyproject.toml CMakeLists.txt $(NATIVE)
CHECK_FLAGS := -std=c++20 -Inative -O1 -g -pthread -Wall -Wextra -Werror -Wno-psabi
MINGW ?= x86_64-w64-mingw32-g++-posix

.PHONY: demo serve test lint format sanitize check-windows yardsticks

demo: $(VENV)/.installed
	$(BIN)/doublecross judge examples/classic-5x5.json
	$(BIN)/doublecross judge examples/tomek.in
	$(BIN)/doublecross solve examples/endgame.txt --all-moves

serve: $(VENV)/.installed
	$(BIN)/doublecross serve

# The tests start many processes, which would each compile the package if no bytecode were kept.
# They also wait on them, so three workers keep two cores busy.
test: $(VENV)/.installed-dev node_modules/.installed
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal $(PYTEST_FLAGS)

lint: $(VENV)/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/clang-format --dry-run --Werror $(CPP)
	npx eslint $(JAVASCRIPT)
	npx prettier --log-level warn --check $(JAVASCRIPT)
	$(BIN)/python .ci/page_types.py build/page-types
	npx openapi-typescript build/page-types/openapi.json --output build/page-types/payloads.d.ts \
		--root-types --root-types-no-schema-prefix --default-non-nullable=false --empty-objects-unknown
	npx tsc

format: $(VENV)/.installed-dev node_modules/.installed
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(CPP)
	npx prettier --log-level warn --write $(JAVASCRIPT)

sanitize: build/check-address build/check-thread build/identities
	build/identities
	build/check-address
	build/check-thread 300

build/check-address: $(NATIVE)
	mkdir -p build
	$(CXX) $(CHECK_FLAGS) -march=native -fsanitize=address,undefined -fno-sanitize-recover=all \
		native/tests/check.cpp -o $@

build/identities: $(NATIVE)
	mkdir -p build
	$(CXX) $(CHECK_FLAGS) -march=native -fsanitize=undefined -fno-sanitize-recover=all \
		native/tests/identities.cpp -o $@

build/check-thread: $(NATIVE)
	mkdir -p build
	$(CXX) $(CHECK_FLAGS) -fsanitize=thread native/tests/check.cpp -o $@

# Needs Debian's g++-mingw-w64-x86-64-posix, wine and wine64, and a processor with AVX2.
check-windows: build/check-portable.exe build/check-avx2.exe
	for check in $^; do WINEPREFIX=$(CURDIR)/build/wine WINEDEBUG=-all wine $$check || exit; done

build/check-avx2.exe: CHECK_FLAGS += -mavx2 -mfma -mbmi -mbmi2 -Wa,-muse-unaligned-vector-move
build/check-portable.exe build/check-avx2.exe: $(NATIVE)
	mkdir -p build
	$(MINGW) $(CHECK_FLAGS) -O2 -g0 -static native/tests/check.cpp -o $@

yardsticks: build/baseline build/oracle

build/baseline build/oracle: build/%: benchmarks/yardsticks/%.cpp benchmarks/yardsticks/board.hpp
	mkdir -p build
	$(CXX) -std=c++20 -O3 -march=native -Wall -Wextra $< -o $@

# Without npm, the browser tests skip.
node_modules/.installed: package.json
	if command -v npm >/dev/null; then npm install --silent && touch $@; fi

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[server]'
	touch $@

$(VENV)/.installed-dev: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.installed
