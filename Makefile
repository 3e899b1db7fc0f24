# Each target sets up what it needs in .venv, given Python 3.11 or later and Rust.
# ARGS goes to the game or to pytest: make play ARGS=42

VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
UV := $(BIN)/uv pip install --quiet --python $(VENV)
EVERYTHING := --editable ".[dask,dev,gym,plot]" $(if $(AT_FLOORS),--constraint $(VENV)/floors.txt)
SOURCES := pyproject.toml Cargo.toml Cargo.lock $(shell find src -type f)
RUST_VERSION := $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

works = $(shell $(1) >/dev/null 2>&1 && echo yes)
need = $(if $(call works,$(1)),,$(error $(2)))

RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(firstword $(foreach name,python3 python python3.14 python3.13 python3.12 python3.11,\
	$(if $(call works,$(name) $(RECENT)),$(name))) python3)
RUST_IS_RECENT := rustc --version | awk '{ split($$2, v, "."); exit v[2] < $(word 2,$(subst ., ,$(RUST_VERSION))) }'

define need_rust
$(call need,cargo --version,Rust is missing: install it from https://rustup.rs)
$(call need,$(RUST_IS_RECENT),Rust $(RUST_VERSION) or later is needed: run `rustup update`)
$(if $(OS),,$(call need,cc --version,Rust needs a linker: install gcc or clang))
endef

# The tests start Python hundreds of times, and it would compile every import each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play web test test-rust test-python test-floors lint lint-rust lint-python lint-js \
	bench study weights check-install fuzz clean

play: $(VENV)/for-play
	@$(BIN)/python -m cruel play $(ARGS)

web: $(VENV)/for-play
	@$(BIN)/python -m cruel play --web $(ARGS)

# Side by side, so that no core waits for a download or for the compiler's last unit.
test: $(VENV)/created
	@$(MAKE) --no-print-directory -j4 lint test-rust test-python

test-rust:
	$(need_rust)
	cargo test --quiet --lib

test-python: $(VENV)/for-development
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal $(ARGS)

# In an environment of its own, with each dependency at the lowest version that pyproject.toml allows.
test-floors:
	@$(MAKE) --no-print-directory test-python VENV=$(VENV)/floors AT_FLOORS=yes

lint: lint-rust lint-python lint-js

lint-rust: | $(VENV)/created
	$(call need,cargo fmt --version,rustfmt is missing: run `rustup component add rustfmt`)
	$(call need,cargo clippy --version,clippy is missing: run `rustup component add clippy`)
	cargo fmt --check
	PYO3_PYTHON="$(abspath $(BIN))/python" cargo clippy --quiet --all-targets --all-features -- -D warnings

lint-python: $(VENV)/for-development
	$(BIN)/python -m ruff check
	$(BIN)/python -m ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/python -m mypy.stubtest cruel._core

lint-js: export DENO_NO_UPDATE_CHECK = 1
lint-js: $(VENV)/for-development
	$(BIN)/deno fmt --quiet --check
	$(BIN)/deno lint --quiet
	$(BIN)/deno check --quiet python/cruel/play/web/page/main.js

bench: $(VENV)/for-development
	$(BIN)/python -m pytest benches --benchmark-columns=min,median,rounds --benchmark-name=short $(ARGS)

# The git URL gives the last commit; the wheel and the sdist give the working tree.
check-install: $(VENV)/for-development
	rm -rf dist
	$(BIN)/maturin build --release --interpreter $(BIN)/python --out dist
	$(BIN)/maturin sdist --out dist
	$(PYTHON) .ci/check_install.py dist/*.whl dist/*.tar.gz "git+file://$(CURDIR)"

study: $(VENV)/for-development
	$(BIN)/python -m studies.winnability $(ARGS)

TRAIN = cargo run --release --example train -- src/solver/evaluation/weights
weights:
	$(TRAIN)/bottom_up.bin 100 cruel
	$(TRAIN)/top_down.bin 100 pysol
	$(TRAIN)/bottom_up_rationed.bin 25 perseverance redeal_when=stuck max_redeals=3 max_redeals=8
	$(TRAIN)/top_down_rationed.bin 25 pysol,runs=true,max_redeals=2 pysol,redeal_when=stuck \
		pysol,max_redeals=3 pysol,max_redeals=8
	$(TRAIN)/bottom_up_alternate.bin 30 build=alternate build=alternate perseverance,build=alternate \
		build=alternate,max_redeals=5
	$(TRAIN)/top_down_alternate.bin 20 pysol,build=alternate pysol,build=alternate \
		pysol,build=alternate,runs=true,max_redeals=2 pysol,build=alternate,max_redeals=5

fuzz: $(VENV)/for-development
	$(call need,cargo +nightly fuzz --version,fuzzing needs `rustup toolchain install nightly` and `cargo install cargo-fuzz`)
	$(PIP) install atheris
	PYTHON=$(BIN)/python fuzz/run $(ARGS)

clean:
	rm -rf $(VENV) target dist python/cruel/_core*.so python/cruel/_core*.pyd

$(VENV)/created:
	$(call need,$(PYTHON) $(RECENT),Python 3.11 or later is missing: install it or set PYTHON to its path)
	$(call need,$(PYTHON) -c 'import ensurepip',Python's venv module is missing: install python3-venv)
	$(need_rust)
	@$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/for-play: $(SOURCES) | $(VENV)/created
	$(need_rust)
	@echo "Building cruel. The first time takes a minute or two." >&2
	@$(PIP) install --editable .
	@touch $@

# uv is far quicker, and downloads while Rust compiles. It does not read pip's settings: if it fails, pip takes over.
$(VENV)/for-development: $(SOURCES) | $(VENV)/created
	$(need_rust)
	$(if $(AT_FLOORS),$(BIN)/python .ci/floors.py >$(VENV)/floors.txt)
	$(PIP) install uv && $(UV) --reinstall-package cruel-solitaire $(EVERYTHING) || $(PIP) install $(EVERYTHING)
	@touch $@ $(VENV)/for-play
