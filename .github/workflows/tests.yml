# Every check on Linux, and the README's tests on Windows and macOS.
name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  every-check:
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*' && bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    steps:
      # The stored playthroughs and sample logs are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -e ".[test]"
      - run: pytest -q -n auto
