# Publishes the packages of a tag such as v0.2.0, if its tests pass. page.yml then publishes the web page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  linux-and-windows:
    strategy:
      matrix:
        package: [native, windows]
    runs-on: ubuntu-24.04
    # A program built on the runner itself would need a newer glibc than many systems have.
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: rustup component add rust-src
      - run: cargo xtask dist ${{ matrix.package }}
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.package }}
          path: target/dist/*
          if-no-files-found: error

  macos:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo xtask dist native
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.runner }}
          path: target/dist/*
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: rustup component add rust-src
      - run: cargo xtask dist web && mv target/dist/*-web site
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: site
          if-no-files-found: error

  publish:
    needs: [test, linux-and-windows, macos, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md in each package says what is new."
        env:
          GH_TOKEN: ${{ github.token }}
