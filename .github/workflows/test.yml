name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # Nothing listens there, so nothing can reach the real site.
  AOC_BASE_URL: http://127.0.0.1:1

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update
      # The tests' throwaway projects build offline.
      - run: cargo +stable fetch --locked
      - run: cargo +stable test --locked --no-fail-fast
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y gdb faketime
          cargo +stable test --locked --test cli -- --ignored
