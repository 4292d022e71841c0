# Publishes the site. In the repository's settings, Pages must have GitHub Actions as its source.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo run --locked --package xtask-site
      # The tests compare the site with the command line, and pass projects between them.
      - run: cargo build --locked
      - run: npm ci --prefix crates/web
      - run: UNPUZZLE="$PWD/target/debug/unpuzzle" npm run --prefix crates/web test:site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
