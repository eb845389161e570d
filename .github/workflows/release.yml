# Builds every archive for a tag, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      emscripten:
        description: The Emscripten version of the Unity that will link the WebGL library
        default: "3.1.38"

defaults:
  run:
    shell: bash

jobs:
  archives:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-latest, target: aarch64-linux-android }
          - { runner: macos-latest, target: aarch64-apple-ios }
          - { runner: ubuntu-latest, target: wasm32-unknown-emscripten }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add "$TARGET"
      - name: Use the NDK's linker, with the 16 KiB pages that Android asks for
        if: matrix.target == 'aarch64-linux-android'
        run: |
          tools="$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin"
          {
            echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$tools/aarch64-linux-android23-clang"
            echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_RUSTFLAGS=-Clink-arg=-Wl,-z,max-page-size=16384"
          } >>"$GITHUB_ENV"
      - if: matrix.target == 'wasm32-unknown-emscripten'
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: ${{ inputs.emscripten || '3.1.38' }}
      - name: Abort on a panic, since a WebGL build may have no exceptions
        if: matrix.target == 'wasm32-unknown-emscripten'
        run: echo "CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS=-Cpanic=abort" >>"$GITHUB_ENV"
      - run: cargo xtask package "$TARGET"
      - name: Build the wheel
        if: ${{ !contains(matrix.target, 'android') && !contains(matrix.target, 'ios') && !contains(matrix.target, 'wasm') }}
        run: pipx install maturin && cargo xtask package python
      - name: Build the npm package and the playground
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: |
          rustup target add wasm32-unknown-unknown
          cargo xtask package js
          cargo xtask package playground
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/packages/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archives
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { path: packages, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" packages/*
        env:
          GH_TOKEN: ${{ github.token }}
