# Publishes the phone's page to this repository's GitHub Pages, for phones that sync straight to WebDAV or S3.
# It runs only when asked, because whoever publishes the page is trusted with its users' keys.
name: Phone page

on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - run: scripts/build-phone --release target/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  # A job of its own, so that no dependency's build script runs with the right to publish.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
