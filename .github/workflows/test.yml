name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian 12, whose packages the tests install. Browsers need more shared memory than a container gets.
    container:
      image: buildpack-deps:bookworm
      options: --init --shm-size 1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test

  # The real window is driven only on Linux. Here it is built, and the crates, the command and the page are tested.
  other:
    name: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # Tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - uses: Swatinem/rust-cache@v2
      - run: npm --prefix ui test
      # These need rclone, Debian's Apache, hledger, ImageMagick or qpdf.
      - run: >-
          cargo test --locked --no-fail-fast --
          --skip a_web_dav_server --skip apache_with_a_digest_login --skip hledger_agrees --skip documents::
