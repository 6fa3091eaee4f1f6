name: airpact
description: Checks that templates behave on your runtime as they do on Apache Airflow

inputs:
  target:
    description: The target's name in the configuration
    required: true
  config:
    description: The configuration file, if it is not airpact.yaml
    default: ""
  airflow:
    description: The Airflow version to compare with, if it is not the newest
    default: ""
  shard:
    description: I/N, to run one part of the corpus
    default: ""
  since:
    description: An earlier run's report.json, to say what has changed since. It need not exist yet
    default: ""
  strict:
    description: With true, also run `airpact strict`, and fail unless its answer is "Ready"
    default: "false"
  out:
    description: The folder for reports
    default: airpact-reports

runs:
  using: composite
  steps:
    - name: Run airpact
      id: airpact
      shell: bash
      env:
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_AIRFLOW: ${{ inputs.airflow }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_OUT: ${{ inputs.out }}
        JOB_INDEX: ${{ strategy.job-index }}
      run: '"$GITHUB_ACTION_PATH/ci/action"'
    - name: Upload the reports
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.airpact.outputs.artifact }}
        path: ${{ inputs.out }}
