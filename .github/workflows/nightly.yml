name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
        shard: [1, 2, 3, 4]
    env:
      # Fresh each night, the same in all shards of a version, and different between versions.
      SEED: ${{ github.run_id }}
      PYTHON: ${{ matrix.python }}
      SHARD: ${{ matrix.shard }}/4
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
        with:
          python: ${{ matrix.python }}
      - run: .ci/nightly shard "$SEED${PYTHON/./}" "$SHARD" 30m pyparity-out
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.python }}-${{ matrix.shard }}
          path: pyparity-out
          retention-days: 7

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
        with:
          python: "3.12"
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
      - run: .ci/nightly merge pyparity-out shards/*
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: findings
          path: pyparity-out

  guided:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [differential, source, roundtrip, formats]
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
        with:
          python: "3.12"
      - uses: actions/cache@v4
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: corpus-${{ matrix.target }}-${{ github.run_id }}
          restore-keys: corpus-${{ matrix.target }}-
      - run: .ci/nightly guided ${{ matrix.target }} 1800
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: artifacts-${{ matrix.target }}
          path: fuzz/artifacts
