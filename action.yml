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
  out:
    description: The folder for reports
    default: airpact-reports

runs:
  using: composite
  steps:
    - name: Run airpact
      shell: bash
      env:
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_AIRFLOW: ${{ inputs.airflow }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_OUT: ${{ inputs.out }}
      run: '"$GITHUB_ACTION_PATH/ci/action"'
    - name: Upload the reports
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: airpact-${{ inputs.target }}-${{ strategy.job-index }}
        path: ${{ inputs.out }}
