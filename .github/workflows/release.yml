# Attaches the program for each system, and the JavaScript package, to a release that is published.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

defaults:
  run:
    shell: bash

env:
  GH_TOKEN: ${{ github.token }}
  TAG: ${{ github.event.release.tag_name }}

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the program runs with older C libraries.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Pack and attach
        run: |
          name=unpuzzle-$TAG-$TARGET
          mkdir "$name"
          cp README.md LICENSE-* NOTICE crates/vision/assets/OFL.txt "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/unpuzzle.exe" "$name"
            7z a "$name.zip" "$name"
          else
            cp "target/$TARGET/release/unpuzzle" "$name"
            tar czf "$name.tar.gz" "$name"
          fi
          gh release upload --clobber "$TAG" "$name".*

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo run --locked --package xtask-site
      - run: gh release upload --clobber "$TAG" "$(npm pack --silent ./target/site)"
