# For a tag such as v0.2.0, drafts a release with the studio, the command and the Python wheels.
# All the work is in release/make.py, which runs the same on any computer.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A program that is built on an older Linux also runs on the newer ones.
          - { os: ubuntu-22.04, steps: studio command wheel check }
          - { os: ubuntu-22.04-arm, steps: command wheel check }
          - { os: macos-15, steps: command wheel check }
          - { os: macos-15-intel, steps: command wheel check }
          - { os: windows-2022, steps: command wheel check }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup default stable && rustup update --no-self-update stable
      - run: python -m pip install --constraint .ci/requirements.txt maturin
      - run: python release/make.py --tag "$GITHUB_REF_NAME" ${{ matrix.steps }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md says what to do when you upgrade." dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
