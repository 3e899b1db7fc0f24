name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # release.yml calls this workflow, and publishes the files that it uploads.
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # The version is fixed, because a newer Rust brings new lints, which could stop a release on any day.
  RUSTUP_TOOLCHAIN: "1.95.0"
  # These are the first and the last Python that pyproject.toml lists. The newest is named, because a Python
  # that has just come out has no wheels of the dependencies yet, which would also stop a release.
  OLDEST_PYTHON: "3.11"
  NEWEST_PYTHON: "3.15"

defaults:
  run:
    shell: bash

jobs:
  check:
    name: Lint, test and install from source
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ env.OLDEST_PYTHON }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: sudo apt-get update && sudo apt-get install --yes fish zsh
      - run: .ci/run
      - run: make test-floors
      - run: make check-install
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  wheel:
    name: Wheel for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # Each runner has the processor that its wheel is for, so every wheel can be run.
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    env:
      TARGET: ${{ matrix.target }}
      IS_MUSL: ${{ endsWith(matrix.target, '-musl') }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ env.OLDEST_PYTHON }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: .ci/build-wheel "$TARGET"

      - name: Test the Rust core
        if: env.IS_MUSL == 'false'
        run: cargo test --locked --lib
      - name: Test the wheel on the oldest Python
        if: env.IS_MUSL == 'false'
        run: |
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[dask,dev,gym,plot]"
          # Not every runner has a browser, or the system libraries that one needs.
          python -m playwright install --with-deps chromium
          python -m pytest
      - uses: actions/setup-python@v7
        if: env.IS_MUSL == 'false'
        with:
          python-version: ${{ env.NEWEST_PYTHON }}
      - name: Use the wheel on the newest Python
        if: env.IS_MUSL == 'false'
        run: python .ci/check_install.py dist/*.whl

      # The runner's own C library is glibc, so a musl wheel runs in a container of Alpine Linux.
      # The test suite cannot run there, because it needs Playwright, which has no wheel for musl.
      - name: Use the wheel in Alpine Linux, on the oldest and the newest Python
        if: env.IS_MUSL == 'true'
        run: |
          for version in "$OLDEST_PYTHON" "$NEWEST_PYTHON"; do
            docker run --rm --volume "$PWD:/project:ro" --workdir /project "python:$version-alpine" \
              python .ci/check_install.py dist/*.whl
          done

      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: dist/*.whl
          if-no-files-found: error
