# Builds the bundles for a tag such as v0.2.0, and puts them in a draft release. They are not signed.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system with WebKitGTK 4.1, since a binary needs the C library that it was built on.
          - { os: ubuntu-22.04, bundles: deb }
          - { os: macos-latest, bundles: dmg }
          - { os: windows-latest, bundles: nsis }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.95.0
      - if: runner.os == 'Linux'
        run: scripts/install-packages build
      - run: npm --prefix ui ci --no-audit --no-fund
      - run: ui/node_modules/.bin/tauri build --bundles ${{ matrix.bundles }} -- --locked
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.bundles }}
          if-no-files-found: error
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe

  publish:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: bundles
      - run: find bundles -type f -print0 | xargs -0 gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes ''
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
