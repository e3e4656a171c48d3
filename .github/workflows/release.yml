# A tag such as v0.1.0 becomes a release with an archive for each platform. The archives have the
# names and the layout that runner/Cargo.toml gives cargo-binstall.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # Nothing listens there, so nothing can reach the real site.
  AOC_BASE_URL: http://127.0.0.1:1

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Linux that is not being retired, since a program needs the glibc that it was built with.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET"
      - name: Check that the tag is the crate's version
        run: '[[ $(cargo +stable pkgid --package aoc-sleigh) == *[@#]"${GITHUB_REF_NAME#v}" ]]'
      - run: cargo +stable build --locked --release --package aoc-sleigh --target "$TARGET"
      - name: Pack
        run: |
          name=aoc-sleigh-$TARGET-$GITHUB_REF_NAME
          program=cargo-aoc
          [[ $RUNNER_OS != Windows ]] || program+=.exe
          mkdir "$name"
          cp "target/$TARGET/release/$program" README.md "$name"
          tar -czf "$name.tgz" "$name"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: aoc-sleigh-*.tgz
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum aoc-sleigh-*.tgz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes aoc-sleigh-*.tgz SHA256SUMS
