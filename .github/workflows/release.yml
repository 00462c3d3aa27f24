# Publishes the packages of a tag such as v0.2.0, and the web page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu gives programs that run on the most systems.
          - { runner: ubuntu-22.04, package: native }
          - { runner: ubuntu-24.04, package: windows }
          - { runner: macos-15, package: native }
          - { runner: macos-15-intel, package: native }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal --component rust-src && rustup default 1.95.0
      - run: cargo xtask dist ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.runner }}
          path: target/dist/*

  web:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal --component rust-src && rustup default 1.95.0
      - run: mv "$(cargo xtask dist web | tail -n 1)" site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/deploy-pages@v4

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md in each package says what is new."
        env:
          GH_TOKEN: ${{ github.token }}
