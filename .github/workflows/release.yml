# Pushing a tag such as v0.2.0 makes a release. docs/installing.md gives the steps.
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
  version:
    name: Check that the tag names the package's version
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v7
      - run: python3 .ci/check_tag.py "$GITHUB_REF_NAME"

  build:
    name: Build and test
    needs: version
    uses: ./.github/workflows/ci.yml

  github:
    name: Attach the files to the release on GitHub
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Create the release, or add to it
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        # The release exists already if the tag was made on GitHub's page for a new release.
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
          fi

  pypi:
    name: Publish to PyPI
    # The owner sets this repository variable after telling PyPI to trust this workflow.
    if: vars.PUBLISH_TO_PYPI == 'true'
    # This job comes last, because a file on PyPI can never be replaced.
    needs: github
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: pypi
    permissions:
      # This lets the job prove to PyPI which workflow it belongs to, so no password is stored.
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
