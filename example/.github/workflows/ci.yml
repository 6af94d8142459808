# GitHub accepts this workflow, but it has six mistakes. Open it in an editor, or run `workflowls check example`.
name: CI
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        os: [ubuntu-latest, macos-13]
        python: [3.9, 3.10, 3.14]
        exclude:
          - os: windows-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-dpeth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - id: meta
        run: echo "version=$(cat VERSION)" >> "$GITHUB_OUTPUT"
      - run: pytest --junit-xml "report-${{ steps.meta.outputs.verison }}.xml"
      - run: echo "Tested ${{ github.event.pull_request.title }}"
