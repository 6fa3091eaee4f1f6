name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  nightly:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Fetch the last run's reports
        uses: actions/cache/restore@v4
        with:
          path: reports/out/*/report.json
          key: airpact-reports-${{ github.run_id }}
          restore-keys: airpact-reports-
      - run: ci/nightly
      - name: Keep this run's for the next
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: reports/out/*/report.json
          key: airpact-reports-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() }}
        run: cat reports/out/nightly/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports/out
