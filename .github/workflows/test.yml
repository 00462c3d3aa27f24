# Runs every check and test. The release workflow calls this too.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    container:
      # The tests install Debian's PCSX2, Chromium and Wine.
      image: rust:1.95.0-bookworm
      # PCSX2 and Chromium need more shared memory than Docker's 64 MB.
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v6
      - run: rustup component add clippy rustfmt rust-src
      # With CI set, tests fail without the real cheat lists, which are not in the repository.
      - run: env -u CI .ci/run
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: screenshots
          path: target/screenshots
          if-no-files-found: ignore
