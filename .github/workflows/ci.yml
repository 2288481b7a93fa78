name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked
      - run: cargo xtask dist c --target host
      # The other systems' archives come from the job below, but only Windows can build for MSVC.
      - if: runner.os == 'Windows'
        uses: actions/upload-artifact@v7
        with:
          name: msvc
          path: dist/

  everything:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  packages:
    if: startsWith(github.ref, 'refs/tags/')
    # This image has both Xcode and the Android NDK.
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: brew install mingw-w64
      - run: pip install ziglang==0.15.2 cargo-zigbuild==0.24.1
      - run: >-
          rustup target add x86_64-pc-windows-gnu {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin}
          aarch64-linux-android aarch64-apple-ios wasm32-unknown-unknown
      - run: cargo xtask dist --target windows,linux,linux-arm64,macos,android,ios
      - run: tar -czf dist/tilewright-playground.tar.gz -C dist playground && rm -r dist/playground
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: dist/

  release:
    needs: [native, everything, packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md dist/*
        env:
          GH_TOKEN: ${{ github.token }}
