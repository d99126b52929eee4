name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  all-checks:
    runs-on: ubuntu-latest
    container:
      image: golang:1.26-bookworm # .ci/run installs Debian's packages
      options: --init --shm-size=1g # an init collects the processes that tests kill
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  only-go:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      # There is no Redis here, and with CI set its tests would fail instead of skipping.
      - run: env -u CI go test ./...
        shell: bash
