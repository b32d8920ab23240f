# On a tag such as v0.2.0, builds the files that need no toolchain, and attaches them to a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm run release -- "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --notes-file build/release-notes.md
        env:
          GH_TOKEN: ${{ github.token }}
