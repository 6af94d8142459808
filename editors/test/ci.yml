name: CI
on: push
permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minute: 5
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-dept: 0
      - run: make lint

  test:
    needs: lint
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest]
        toolchain: [stable, oldstable]
    runs-on: ${{ matrix.os }}
    steps:
      - name: 🚀 ${{ matrix.toolchain }}
        run: |
          if [ -f Makefile ]; then make test; fi
