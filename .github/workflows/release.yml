# Builds the bundles for a tag such as v0.2.0, and puts them in a draft release.
# The macOS bundle has an ad-hoc signature, and the others have none.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # It is the same on every system, and each bundle has it built in.
  phone:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: scripts/build-phone --release
      - uses: actions/upload-artifact@v7
        with:
          name: phone-page
          if-no-files-found: error
          path: ui/dist-phone

  bundle:
    needs: phone
    strategy:
      fail-fast: false
      matrix:
        include:
          # Ubuntu 22.04 is the oldest system with WebKitGTK 4.1, and a binary needs the C library that it was built on.
          - { os: ubuntu-latest, container: "buildpack-deps:22.04", bundles: deb }
          - { os: macos-latest, bundles: dmg }
          - { os: windows-latest, bundles: nsis }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - uses: actions/download-artifact@v8
        with:
          name: phone-page
          path: ui/dist-phone
      - uses: tauri-apps/tauri-action@v1
        with:
          # The version in the lock file. Finding no package.json at the root, the action would fetch the newest.
          tauriScript: node ui/node_modules/@tauri-apps/cli/tauri.js
          args: --bundles ${{ matrix.bundles }} -- --locked
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.bundles }}
          if-no-files-found: error
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe

  # A job of its own, so that no dependency's build script runs with the right to write.
  publish:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "{deb,dmg,nsis}"
          path: bundles
      - run: find bundles -type f -print0 | xargs -0 gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes ''
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
