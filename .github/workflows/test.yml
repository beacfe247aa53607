name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          # The last is the default. 3.13 is for Colab's package versions.
          python-version: |
            3.13
            3.11
      - run: bash .ci/run
