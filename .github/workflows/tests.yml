name: tests
on:
  push:
  pull_request:
permissions:
  contents: read
jobs:
  with-r:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: python3 tests/run.py --lint
        shell: bash -el {0}
  without-r:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - uses: actions/setup-java@v5 # for Spark
        with:
          distribution: temurin
          java-version: "17"
      - run: python -m pip install ".[test]"
      - run: python -m playwright install chromium
      - run: pybridge demo
      - run: python -m pytest -m "not r"
