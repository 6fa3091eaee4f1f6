# Written by `airpact accept`, which keeps the reasons: edit them freely.
format: 1
gaps:
  - id: 'attempt/a-failure-inside-an-included-macro@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with ZeroDivisionError'
  - id: 'attempt/a-mapped-task-retries-like-any-other@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'attempt/a-missing-file-whose-name-has-several-lines@bash'
    verdict: silent
    got: '{"bash_command":"set -e\ncd /opt/jobs\n./rotate.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-1-of-2@bash'
    verdict: silent
    got: '{"bash_command":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-2-of-2@bash'
    verdict: silent
    got: '{"bash_command":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-variable-on-try-3-of-3@bash'
    verdict: breach
    got: 'rule 3, AirflowRuntimeError'
    reason: 'the agent gives a bash task no callback'
  - id: 'attempt/a-sandbox-refusal-on-try-3-of-3@bash'
    verdict: breach
    got: 'rule 3, SecurityError'
    reason: 'the agent gives a bash task no callback'
  - id: 'attempt/a-syntax-error-on-try-3-of-3@bash'
    verdict: breach
    got: 'rule 3, TemplateSyntaxError'
    reason: 'the agent gives a bash task no callback'
  - id: 'attempt/a-try-past-the-last-after-a-clear-fails-for-good@bash'
    verdict: breach
    got: 'rule 3, ZeroDivisionError'
    reason: 'the agent gives a bash task no callback'
  - id: 'attempt/an-undefined-attribute-on-try-3-of-3@bash'
    verdict: breach
    got: 'rule 3, UndefinedError'
    reason: 'the agent gives a bash task no callback'
  - id: 'context/a-DAG-finds-a-task-by-id@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.task_dict'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAG-is-shown-by-its-id-unless-it-has-a-display-name@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.dag_display_name'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAG-knows-its-file@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.fileloc'' needs the deployment''s settings, which this task was not given'
  - id: 'context/a-DAG-knows-its-first-and-last-tasks@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.roots'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAG-lists-its-tasks-in-the-order-of-definition@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.task_ids'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAG-refuses-an-unknown-task@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TaskNotFound'
  - id: 'context/a-DAG-that-runs-once-can-be-scheduled@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timetable'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAG-without-a-schedule-still-has-a-timetable@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timetable'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAGs-own-description-and-name@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.description'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAGs-start-date-is-a-pendulum-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.start_date'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAGs-tags-are-a-set@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.tags'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAGs-tags-can-be-sorted@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.tags'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-DAGs-tags-cannot-be-indexed@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/a-DAGs-zone-is-UTC@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timezone'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-bash-task-has-its-own-attributes@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.env'' needs the task''s definition, which this task was not given'
  - id: 'context/a-consumed-event-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.consumed_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/a-continuous-DAG-allows-one-run-at-a-time@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timetable'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-cron-string-becomes-a-trigger-timetable@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timetable'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-mapped-task-does-not-know-its-length@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/a-mapped-task-has-its-index-in-its-log-URL@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/a-mapped-task-is-unmapped-before-it-renders@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/a-mapped-task-knows-its-index@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/a-partitioned-run-has-its-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''partition_key'' needs the run''s partition, which this task was not given'
  - id: 'context/a-pool-of-None-is-the-default-pool@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.pool'' needs the task''s definition, which this task was not given'
  - id: 'context/a-preset-is-spelled-out-in-the-timetable@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.schedule'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-previous-date-can-be-moved@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_end_date_success'' needs the previous run, which this task was not given'
  - id: 'context/a-previous-date-can-be-subtracted@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'context/a-previous-date-compares-from-either-side@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/a-previous-date-has-pendulums-methods@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/a-previous-date-is-not-JSON@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TypeError'
  - id: 'context/a-previous-date-joins-with-text@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_end_date_success'' needs the previous run, which this task was not given'
  - id: 'context/a-previous-date-takes-the-date-filters@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/a-previous-date-wins-over-a-fallback@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/a-run-with-a-date-but-no-interval-has-None-for-its-bounds@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''data_interval_start'' needs the data interval, which this task was not given'
  - id: 'context/a-run-without-a-date-finds-no-previous-success@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/a-start-date-in-default-args-is-moved-to-UTC@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.default_args'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-task-can-be-read-as-a-member-of-its-DAG@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.task_dict'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-task-outside-any-group-has-the-root-group@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.task_group'' needs the task''s definition, which this task was not given'
  - id: 'context/a-task-with-assets-has-an-asset-state-store@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''asset_state_store'' needs the task''s definition, which this task was not given'
  - id: 'context/a-task-without-assets-has-no-asset-state-store@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''asset_state_store'' needs the task''s definition, which this task was not given'
  - id: 'context/a-tasks-own-settings@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.owner'' needs the task''s definition, which this task was not given'
  - id: 'context/a-tasks-rules-print-their-classes@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.trigger_rule'' needs the task''s definition, which this task was not given'
  - id: 'context/a-timedelta-becomes-a-trigger-timetable@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timetable'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-timetable-asked-for-an-interval@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/a-timetable-given-as-the-schedule-is-dag-schedule-too@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timetable'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-timetables-description-behind-a-default@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.timetable'' needs the DAG''s definition, which this task was not given'
  - id: 'context/a-timetables-summary@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/a-trigger-rule-given-as-text-becomes-an-enum@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.trigger_rule'' needs the task''s definition, which this task was not given'
  - id: 'context/a-weight-rule-given-as-text-stays-text@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.weight_rule'' needs the task''s definition, which this task was not given'
  - id: 'context/an-asset-that-did-not-trigger-has-no-events-but-is-added@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/an-asset-with-only-a-name-uses-it-as-its-URI@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.outlets'' needs the task''s definition, which this task was not given'
  - id: 'context/an-assets-URI-is-put-in-normal-form@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.inlets'' needs the task''s definition, which this task was not given'
  - id: 'context/an-attribute-of-the-operators-own@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.table'' needs the task''s definition, which this task was not given'
  - id: 'context/an-attribute-that-is-no-template-field-is-not-rendered@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.table'' needs the task''s definition, which this task was not given'
  - id: 'context/an-attribute-that-the-operator-lacks-is-undefined@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/an-event-that-no-task-sent-has-no-source@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/an-inlet-event-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/an-inlet-has-a-name-a-URI-and-extras@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.inlets'' needs the task''s definition, which this task was not given'
  - id: 'context/an-inlet-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.inlets'' needs the task''s definition, which this task was not given'
  - id: 'context/an-outlet-event-starts-empty@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.outlets'' needs the task''s definition, which this task was not given'
  - id: 'context/dag-following-schedule-is-gone@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/dag-run-dumps-to-a-dict@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-has-no-history-yet@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-iterates-over-its-fields@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-on-a-backfill@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-on-a-manual-run-without-a-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-run-shows-its-class-inside-a-list@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.clear_number'' needs the run''s history, which this task was not given'
  - id: 'context/dag-schedule-can-be-a-timedelta@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.schedule'' needs the DAG''s definition, which this task was not given'
  - id: 'context/dag-schedule-interval-is-gone@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/dag-schedule-is-what-the-author-wrote@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.schedule'' needs the DAG''s definition, which this task was not given'
  - id: 'context/default-args-reach-the-task@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.default_args'' needs the DAG''s definition, which this task was not given'
  - id: 'context/for-asset-refuses-an-unknown-name@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with AirflowRuntimeError'
  - id: 'context/inlet-events-after-a-time@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/inlet-events-are-found-by-position@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/inlet-events-newest-first-and-limited@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/inlet-events-print-their-inlets@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/inlet-events-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/inlet-events-refuse-an-asset-that-is-no-inlet@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/inlets-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.inlets'' needs the task''s definition, which this task was not given'
  - id: 'context/logical-date-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"''2026-03-01 09:15:30+00:00''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'context/map-index-template-is-not-yet-rendered@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/map-index-template-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.map_index_template'' needs the task''s definition, which this task was not given'
  - id: 'context/native-rendering-hands-on-run-type-as-its-text@bash'
    verdict: silent
    got: '{"bash_command":"DagRunType.SCHEDULED"}'
    reason: 'differs under native rendering'
  - id: 'context/no-triggering-events-is-false@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/on-the-first-run-a-date-filter-fails-on-the-proxy@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with AttributeError'
  - id: 'context/on-the-first-run-a-previous-date-cannot-be-compared@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TypeError'
  - id: 'context/on-the-first-run-a-previous-date-equals-none@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/on-the-first-run-a-previous-date-has-no-methods@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/on-the-first-run-a-previous-date-is-false@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/on-the-first-run-a-previous-date-is-not-JSON-null@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TypeError'
  - id: 'context/on-the-first-run-a-previous-date-is-not-none@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/on-the-first-run-default-for-false-values-supplies-one@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/on-the-first-run-default-supplies-no-fallback@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/on-the-first-run-or-supplies-a-fallback@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'context/on-the-first-run-there-is-no-previous-DAG-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.get_previous_dagrun'' needs the previous run, which this task was not given'
  - id: 'context/outlets-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.outlets'' needs the task''s definition, which this task was not given'
  - id: 'context/partition-date-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''partition_date'' needs the run''s partition, which this task was not given'
  - id: 'context/partition-key-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''partition_key'' needs the run''s partition, which this task was not given'
  - id: 'context/prev-data-interval-end-success-on-a-backfill@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-data-interval-end-success-on-a-manual-run-without-a-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/prev-data-interval-end-success-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-data-interval-end-success-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-data-interval-end-success-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/prev-data-interval-start-success-on-a-backfill@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-data-interval-start-success-on-a-manual-run-without-a-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/prev-data-interval-start-success-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-data-interval-start-success-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-data-interval-start-success-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/prev-end-date-success-on-a-backfill@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_end_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-end-date-success-on-a-manual-run-without-a-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_end_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-end-date-success-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_end_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-end-date-success-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_end_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-end-date-success-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_end_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-start-date-success-on-a-backfill@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-start-date-success-on-a-manual-run-without-a-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-start-date-success-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-start-date-success-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/prev-start-date-success-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'context/task-reschedule-count-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task_reschedule_count'' needs the run''s history, which this task was not given'
  - id: 'context/task-state-store-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.id'' needs the task''s map index, which this task was not given'
  - id: 'context/the-DAG-holds-a-mapped-task-unexpanded@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/the-asset-state-store-must-be-told-which-asset@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with ValueError'
  - id: 'context/the-defaults-of-a-DAG@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.description'' needs the DAG''s definition, which this task was not given'
  - id: 'context/the-defaults-of-a-task@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.owner'' needs the task''s definition, which this task was not given'
  - id: 'context/the-first-instance-of-a-mapped-task-has-a-false-index@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/the-four-dates-of-the-previous-success@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'context/the-key-of-a-mapped-task-lacks-its-index@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'context/the-keys-of-triggering-events-have-lost-their-extras@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/the-keys-that-need-no-date-exist-on-a-backfill@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/the-keys-that-need-no-date-exist-on-a-manual-run-without-a-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/the-keys-that-need-no-date-exist-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/the-keys-that-need-no-date-exist-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/the-keys-that-need-no-date-exist-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/the-last-event-of-an-inlet@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''inlet_events'' needs the task''s definition, which this task was not given'
  - id: 'context/the-run-lists-its-events-in-order@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag_run.consumed_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/the-run-that-sent-the-first-event@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/the-state-of-one-asset-starts-empty@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''asset_state_store'' needs the task''s definition, which this task was not given'
  - id: 'context/the-task-holds-the-same-inlets@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.inlets'' needs the task''s definition, which this task was not given'
  - id: 'context/the-tasks-state-starts-empty@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''TaskStateStoreAccessor.get'' needs the run''s history, which this task was not given'
  - id: 'context/ti-has-started-but-not-ended@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.start_date'' needs the task''s start date, which this task was not given'
  - id: 'context/ti-id-is-a-UUID@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.id'' needs the task''s map index, which this task was not given'
  - id: 'context/ti-knows-where-it-runs@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.hostname'' needs the deployment''s settings, which this task was not given'
  - id: 'context/ti-log-url-keeps-a-slash-in-the-run-id@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.mark_success_url'' needs the task''s map index, which this task was not given'
  - id: 'context/ti-log-url-quotes-the-run-id@bash'
    verdict: breach
    got: 'rule 3, UnsupportedError'
    reason: 'the agent gives a bash task no callback'
  - id: 'context/ti-map-index-is-minus-one-when-not-mapped@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.map_index'' needs the task''s map index, which this task was not given'
  - id: 'context/ti-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.id'' needs the task''s map index, which this task was not given'
  - id: 'context/ti-start-date-is-a-plain-datetime@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.start_date'' needs the task''s start date, which this task was not given'
  - id: 'context/triggering-asset-events-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/triggering-events-are-counted-by-asset@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/triggering-events-are-found-by-an-inlet@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/triggering-events-are-found-by-for-asset@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/triggering-events-are-not-found-by-a-URI@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'context/triggering-events-by-asset-in-a-loop@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/triggering-events-printed-whole@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'context/triggering-events-refuse-get-with-a-name@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TypeError'
  - id: 'context/ts-nodash-with-tz-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"20260301T091530+0000"}'
    reason: 'a date loses its fraction of a second'
  - id: 'context/ts-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"2026-03-01T09:15:30+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'context/upstream-list-holds-tasks@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.upstream_list'' needs the task''s definition, which this task was not given'
  - id: 'context/upstream-task-ids-can-be-sorted@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.upstream_task_ids'' needs the task''s definition, which this task was not given'
  - id: 'context/upstream-task-ids-is-a-set@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.upstream_task_ids'' needs the task''s definition, which this task was not given'
  - id: 'context/waiting-for-downstream-implies-depending-on-the-past@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.depends_on_past'' needs the task''s definition, which this task was not given'
  - id: 'fields/a-command-that-ends-in-sh-is-taken-for-a-file@bash'
    verdict: silent
    got: '{"bash_command":"bash /opt/jobs/rotate.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'fields/a-comment-and-no-other-Jinja@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo before {# note #}after"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'fields/a-loop-and-no-expression@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo{% for _ in range(3) %} again{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'fields/a-percent-sign-after-a-brace-opens-a-statement@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo ${%x}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'fields/a-script-is-read-and-rendered@bash'
    verdict: silent
    got: '{"bash_command":"rotate.sh"}'
    reason: 'a template file''s name arrives in place of its text'
  - id: 'fields/a-script-with-the-other-extension@bash'
    verdict: silent
    got: '{"bash_command":"jobs/rotate.bash"}'
    reason: 'a template file''s name arrives in place of its text'
  - id: 'fields/bashs-length-expansion-opens-a-comment@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo \"${#items[@]}\""}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'fields/keep-trailing-newline-keeps-it@bash'
    verdict: silent
    got: '{"bash_command":"echo 2026-01-20"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'fields/only-a-comment@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{# nothing to run #}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'fields/only-a-newline@bash'
    verdict: silent
    got: '{"bash_command":"\n"}'
    reason: 'only whitespace differs'
  - id: 'fields/only-a-statement@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set day = ds %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'fields/statements-and-no-expression@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo {% if ds %}dated{% else %}undated{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'fields/text-with-no-Jinja-loses-its-trailing-newline-too@bash'
    verdict: silent
    got: '{"bash_command":"echo plain\n"}'
    reason: 'only whitespace differs'
  - id: 'files/a-block-that-the-parent-lacks-is-never-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''base.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/a-broken-file-in-a-branch-not-taken@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if false %}{% include ''broken.sql'' %}{% endif %}fine"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-child-replaces-one-block@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''base.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/a-childs-block-calls-the-childs-macro@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''base.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/a-computed-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set kind = ''day'' %}{% include kind ~ ''.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-computed-parent@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''base.sql'' if params.off else ''middle.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-condition-cannot-switch-an-override-off@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''base.sql'' %}{% if params.off %}{% block source %}u{% endblock %}{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-file-includes-itself-until-a-condition-ends-it@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set n = 3 %}{% include ''countdown.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-file-keeps-its-byte-order-mark-and-loses-its-carriage-returns@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"[{% include ''windows.sql'' %}]"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-folder-is-no-template@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-leading-slash-stays-within-the-search-path@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''/sql/nested.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-missing-include@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''absent.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-missing-parent@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''absent.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-module-exports-only-public-top-level-names@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/a-module-is-trusted-under-autoescape@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''tag.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/a-module-prints-as-its-body@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/a-name-cannot-go-up-a-folder@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''sql/../day.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-name-is-not-relative-to-the-including-file@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''sql/sibling.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-name-that-is-not-exported-fails-only-when-used@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/a-name-with-spaces-and-accents@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''my résumé.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-private-name-cannot-be-imported@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% from ''lib.j2'' import _secret %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-required-block-that-is-filled@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''abstract.sql'' %}{% block body %}filled{% endblock %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-required-block-that-is-not-filled@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''abstract.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-set-in-an-include-stays-there@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''sets.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/a-system-file-is-out-of-reach@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''/etc/passwd'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/a-template-that-extends-itself@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''cycle.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-imported-macro-does-not-see-ds@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'files/an-imported-macro-takes-a-call-block@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/an-include-after-extends-is-still-written@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''base.sql'' %}{% include ''nested.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-include-cycle@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''cycle.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-include-sees-a-macros-parameters@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''item.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/an-include-sees-loop-only-if-the-body-uses-it@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for a in [1] %}{% include ''index.sql'' %}{% endfor %} {% for a in [1] %}{% do loop %}{% include ''index.sql'' %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-include-sees-variables-and-loop-targets@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set x = 0 %}{% include ''item.sql'' %}{% for x in ''ab'' %}{% include ''item.sql'' %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-include-within-a-filter-block@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% filter upper %}{% include ''day.sql'' %}{% endfilter %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-included-child-keeps-its-blocks-to-itself@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% block columns %}mine {% endblock %}{% include ''middle.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-inner-block-can-be-replaced-alone@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''nested.sql'' %}{% block inner %}mine{% endblock %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/an-override-of-a-scoped-block-sees-the-parents-loop@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''rows.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/dots-and-doubled-slashes-in-a-name-are-ignored@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''./sql//./nested.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/each-import-runs-the-file-again@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/extends-in-a-branch-not-taken@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if params.off %}{% extends ''base.sql'' %}{% endif %}own {% block source %}u{% endblock %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/extends-twice@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% extends ''base.sql'' %}{% extends ''middle.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/extends-within-a-loop@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [] %}{% extends ''base.sql'' %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/from-cannot-end-in-a-comma@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% from ''lib.j2'' import day, %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/from-has-no-star@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% from ''lib.j2'' import * %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/from-imports-several-names-and-renames@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/from-with-context@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/ignore-missing-does-not-cover-a-syntax-error@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''broken.sql'' ignore missing %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/ignore-missing-does-not-cover-the-files-own-includes@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''dangling.sql'' ignore missing %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/ignore-missing@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a{% include ''absent.sql'' ignore missing %}b"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/import-gives-macros-and-variables-and-prints-nothing@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/import-takes-no-list@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% import [''lib.j2''] as lib %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/importing-a-missing-file@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% import ''absent.j2'' as lib %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/imports-are-not-exported-again@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''relay.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/include-drops-the-files-last-newline@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"where {% include ''day.sql'' %};"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/include-from-a-folder@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''sql/nested.sql'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/including-None@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include none %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/including-a-number@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include 5 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/including-an-empty-list@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include [] %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/including-an-unknown-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include nothing ignore missing %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/none-of-a-list-exists@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include [''absent.sql'', ''gone.sql''] %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/parent-and-child-see-each-others-variables@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''variable.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/self-gives-the-childs-version@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''middle.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/super-reaches-through-three-levels@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''middle.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/super-super-skips-a-level@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''middle.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/text-before-extends-is-kept-and-after-it-dropped@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''base.sql'' needs a search path for template files, which this task was not given'
  - id: 'files/the-first-file-of-a-list-that-exists@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include [''absent.sql'', nothing, ''item.sql'', ''day.sql''] %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/there-is-no-importing-Python-modules@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% import os %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/with-context-an-import-sees-loop-targets@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''local.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/with-context-an-imported-macro-sees-ds@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'files/without-context-hides-Airflows-keys@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''day.sql'' without context %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/without-context-hides-variables@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set x = 1 %}{% include ''item.sql'' without context %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/without-context-keeps-user-defined-macros@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''item.sql'' without context %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'files/without-context-writes-past-a-filter-block@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% filter upper %}a {% include ''item.sql'' without context %}{% endfilter %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'jinja2_absence/a-template-file@bash'
    verdict: silent
    got: '{"bash_command":"load.sh"}'
    reason: 'a template file''s name arrives in place of its text'
  - id: 'jinja2_absence/only-statements@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo {% if ds %}dated{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'lint/command-ends-in-extension@bash'
    verdict: silent
    got: '{"bash_command":"bash /opt/scripts/rotate.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'logical_date/a-backfill-run-has-every-date-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/a-date-without-an-interval@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''data_interval_start'' needs the data interval, which this task was not given'
  - id: 'logical_date/a-filter-on-the-missing-interval-of-a-dated-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''data_interval_start'' needs the data interval, which this task was not given'
  - id: 'logical_date/a-first-run-has-no-previous-interval@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/a-manual-run-without-a-date-lacks-every-date-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/a-run-without-a-date-sees-no-previous-success@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/a-user-macro-called-ds-stands-in-when-there-is-no-date@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'logical_date/an-absent-logical-date-as-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if logical_date %}dated{% else %}undated{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'logical_date/an-absent-logical-date-assigned-and-never-read@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set day = logical_date %}fine"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'logical_date/an-asset-triggered-run-that-was-given-a-date-has-every-date-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/every-spelling-of-a-date-in-the-last-microsecond-of-a-day@bash'
    verdict: silent
    got: '{"bash_command":"''2026-05-06 23:59:59+00:00'' 2026-05-06 20260506 2026-05-06T23:59:59+00:00 20260506T235959 20260506T235959+0000"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-with-microseconds@bash'
    verdict: silent
    got: '{"bash_command":"''2026-05-06 07:08:09+00:00'' 2026-05-06 20260506 2026-05-06T07:08:09+00:00 20260506T070809 20260506T070809+0000"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-with-milliseconds-only@bash'
    verdict: silent
    got: '{"bash_command":"''2026-05-06 07:08:09+00:00'' 2026-05-06 20260506 2026-05-06T07:08:09+00:00 20260506T070809 20260506T070809+0000"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/inside-a-list-the-date-shows-its-repr@bash'
    verdict: silent
    got: '{"bash_command":"''[DateTime(2026, 5, 6, 7, 8, 9, tzinfo=Timezone(''\"''\"''UTC''\"''\"''))]''"}'
    reason: '`logical_date` has another value'
  - id: 'logical_date/joining-with-a-tilde-prints-the-date@bash'
    verdict: silent
    got: '{"bash_command":"at ''2026-05-06 07:08:09+00:00''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/keys-that-every-run-has-even-without-a-date@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/logical-date-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"''2026-03-09 14:05:09+00:00''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/prev-data-interval-end-success-is-missing-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'logical_date/prev-data-interval-end-success-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/prev-data-interval-end-success-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/prev-data-interval-start-success-is-missing-on-an-asset-triggered-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'logical_date/prev-data-interval-start-success-on-a-manual-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/prev-data-interval-start-success-on-a-scheduled-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'logical_date/the-day-of-the-event-that-triggered-the-run@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''triggering_asset_events'' needs the asset events, which this task was not given'
  - id: 'logical_date/the-ts-filter-agrees-with-the-key@bash'
    verdict: silent
    got: '{"bash_command":"2026-05-06T07:08:09+00:00 True"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/the-ts-filter-in-another-zone@bash'
    verdict: silent
    got: '{"bash_command":"2026-05-05T21:08:09-10:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-agrees-with-the-key@bash'
    verdict: silent
    got: '{"bash_command":"20260506T070809+0000 True"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-in-another-zone@bash'
    verdict: silent
    got: '{"bash_command":"20260505T2108091000"}'
    reason: '`logical_date.in_timezone` has another value'
  - id: 'logical_date/ts-nodash-with-tz-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"20260309T140509+0000"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/ts-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"2026-03-09T14:05:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'macros/a-user-macro-fills-in-for-a-key-that-the-run-lacks@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-a-name-of-its-own@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-not-rendered@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-wins-over-a-Jinja-global@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: Python prints a ''function'' object with its address'
  - id: 'macros/an-imported-file-sees-user-macros-but-not-the-context@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.j2'' needs a search path for template files, which this task was not given'
  - id: 'macros/the-DAG-lists-its-user-macros@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.user_defined_macros'' needs the DAG''s definition, which this task was not given'
  - id: 'macros/the-ts-filter-keeps-the-zone-of-its-date@bash'
    verdict: silent
    got: '{"bash_command":"2026-01-19T22:33:04-03:30"}'
    reason: 'a date loses its fraction of a second'
  - id: 'macros/the-ts-nodash-with-tz-filter-keeps-the-zone-of-its-date@bash'
    verdict: silent
    got: '{"bash_command":"20260119T2233040330"}'
    reason: '`logical_date.in_timezone` has another value'
  - id: 'params/None-breaks-a-typed-Param@bash'
    verdict: silent
    got: '{"bash_command":"None"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-Param-shows-its-description-and-schema@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.params'' needs the DAG''s definition, which this task was not given'
  - id: 'params/a-Param-without-a-default-needs-conf@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`params` lacks an entry that Airflow has'
  - id: 'params/a-Python-type-name-is-not-a-schema@bash'
    verdict: silent
    got: '{"bash_command":"a"}'
    reason: 'executes where Airflow fails with SchemaError'
  - id: 'params/a-bad-param-fails-a-task-that-never-reads-it@bash'
    verdict: silent
    got: '{"bash_command":"no template here"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-bad-param-is-retried-like-any-failure@bash'
    verdict: silent
    got: '{"bash_command":"2026-01-20"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-boolean-is-not-a-number@bash'
    verdict: silent
    got: '{"bash_command":"True"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-default-that-breaks-its-own-schema@bash'
    verdict: silent
    got: '{"bash_command":"x"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-mapped-task-merges-params-alike@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'params/a-missing-param-in-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if params.missing %}yes{% else %}no{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'params/a-tuple-is-not-an-array@bash'
    verdict: silent
    got: '{"bash_command":"''[1]''"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-tuple-stays-a-tuple@bash'
    verdict: silent
    got: '{"bash_command":"''[1, ''\"''\"''b''\"''\"'']''"}'
    reason: '`params` has another value'
  - id: 'params/a-value-on-an-exclusive-bound@bash'
    verdict: silent
    got: '{"bash_command":"0"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-value-outside-the-enum@bash'
    verdict: silent
    got: '{"bash_command":"PROD"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-value-past-the-maximum@bash'
    verdict: silent
    got: '{"bash_command":"11"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/a-value-that-is-no-multiple@bash'
    verdict: silent
    got: '{"bash_command":"12"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/an-anchored-pattern-refuses@bash'
    verdict: silent
    got: '{"bash_command":"ab1"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/an-item-of-the-wrong-type@bash'
    verdict: silent
    got: '{"bash_command":"''[''\"''\"''a''\"''\"'', 1]''"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/an-object-with-a-key-too-many@bash'
    verdict: silent
    got: '{"bash_command":"''{''\"''\"''host''\"''\"'': ''\"''\"''a''\"''\"'', ''\"''\"''port''\"''\"'': 1}''"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/an-object-without-a-required-key@bash'
    verdict: silent
    got: '{"bash_command":"''{''\"''\"''port''\"''\"'': 1}''"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/an-override-keeps-the-place-of-its-key@bash'
    verdict: silent
    got: '{"bash_command":"''{''\"''\"''a''\"''\"'': 5, ''\"''\"''b''\"''\"'': 3, ''\"''\"''m''\"''\"'': 6, ''\"''\"''z''\"''\"'': 4}''"}'
    reason: '`params` has another value'
  - id: 'params/dag-params-dumps-to-a-dict@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.params'' needs the DAG''s definition, which this task was not given'
  - id: 'params/dag-params-is-not-JSON-until-it-is-dumped@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TypeError'
  - id: 'params/dag-params-keeps-the-default-and-task-params-takes-the-conf@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.params'' needs the DAG''s definition, which this task was not given'
  - id: 'params/dag-params-prints-None-for-a-Param-without-a-default@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.params'' needs the DAG''s definition, which this task was not given'
  - id: 'params/dag-params-reads-like-a-dict@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.params'' needs the DAG''s definition, which this task was not given'
  - id: 'params/digits-are-not-an-integer@bash'
    verdict: silent
    got: '{"bash_command":"7"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/invalid-params-on-a-task-with-retries@bash'
    verdict: silent
    got: '{"bash_command":"x"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/params-is-a-plain-dict@bash'
    verdict: silent
    got: '{"bash_command":"''dict_items([(''\"''\"''a''\"''\"'', [''\"''\"''x''\"''\"'']), (''\"''\"''b''\"''\"'', 1)])'' ''{\"a\": [\"x\"], \"b\": 1}''"}'
    reason: '`params` has another value'
  - id: 'params/params-loops-in-the-order-of-declaration@bash'
    verdict: silent
    got: '{"bash_command":"a=''[''\"''\"''x''\"''\"'']'';b=1;"}'
    reason: '`params` has another value'
  - id: 'params/repeated-items@bash'
    verdict: silent
    got: '{"bash_command":"''[1, 2, 1.0]''"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/the-date-format-refuses-a-day-that-does-not-exist@bash'
    verdict: silent
    got: '{"bash_command":"2026-02-29"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'params/the-items-of-dag-params-are-Params@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''dag.params'' needs the DAG''s definition, which this task was not given'
  - id: 'params/true-is-not-the-1-of-an-enum@bash'
    verdict: silent
    got: '{"bash_command":"True"}'
    reason: 'executes where Airflow fails with ParamValidationError'
  - id: 'runtimes/a-pull-from-a-task-that-is-not-upstream@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'runtimes/a-pull-from-an-upstream-task-that-returned-nothing@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'runtimes/a-pull-of-another-key-from-an-upstream-task@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'runtimes/a-pull-of-more-than-100-kB@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'runtimes/a-task-knows-its-retries-and-its-pool@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.pool'' needs the task''s definition, which this task was not given'
  - id: 'runtimes/a-variables-key-keeps-its-letter-case@bash'
    verdict: silent
    got: '{"bash_command":"echo lake"}'
    reason: '`var.value` has another value'
  - id: 'runtimes/an-interval-keeps-its-fractions-of-a-second@bash'
    verdict: silent
    got: '{"bash_command":"echo 0"}'
    reason: '`data_interval_end.microsecond` has another value'
  - id: 'runtimes/the-keys-of-params-are-not-sorted-when-layers-merge@bash'
    verdict: silent
    got: '{"bash_command":"echo area,month,zone"}'
    reason: '`params` has another value'
  - id: 'runtimes/the-params-of-a-task-include-those-of-its-DAG@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.params'' needs the task''s definition, which this task was not given'
  - id: 'runtimes/two-pulls-that-pass-100-kB-together@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'runtimes/two-variables-whose-keys-differ-only-in-case@bash'
    verdict: silent
    got: '{"bash_command":"echo eu eu"}'
    reason: '`var.value` has another value'
  - id: 'sandbox/a-refusal-as-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if ds.__class__ %}yes{% else %}no{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'sandbox/an-included-file-is-sandboxed-too@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''f.j2'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'shell/a-macro-from-an-imported-file@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''lib.txt'' needs a search path for template files, which this task was not given'
  - id: 'shell/a-value-in-an-included-file-is-quoted-for-its-place@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"printf ''[%s]'' \"{% include ''part.txt'' %}\""}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/20-nested-loops@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %… #41b83d664974'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/21-nested-loops@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %}{% for x in [1] %… #f972f1a7683e'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/300-nested-with-tags@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% with %}{% … #ad388b1d3e14'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/98-nested-conditions@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}… #930f1afdaca2'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/99-nested-conditions@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}{% if ds %}… #2583b6d619c0'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-bash-array-length-opens-a-comment@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo ${#items[@]} done"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-block-defined-twice@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% block b %}{% endblock %}{% if false %}{% block b %}{% endblock %}{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-block-name-cannot-hold-a-hyphen@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% block a-b %}{% endblock %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-call-block-must-give-text@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% call dict() %}{% endcall %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-call-block-needs-a-call@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% call ds %}{% endcall %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-dict-may-not-grow-during-a-loop@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set d = {''a'': 1} %}{% for k in d %}{% do d.update(b=2) %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-filter-block-must-give-text@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% filter length %}abc{% endfilter %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-filter-block-receives-Markup@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% filter replace(''x'', ''<'') %}<i>x{% endfilter %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-filter-block-with-a-chain-and-arguments@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% filter trim | replace(''-'', params.html) %} a-b {% endfilter %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-filter-block-with-an-unknown-filter@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if false %}{% filter quote %}{% endfilter %}{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-filter-blocks-arguments-see-its-variables@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set x = ''old'' %}{% filter replace(''a'', x) %}{% set x = ''new'' %}a{% endfilter %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-line-comment-takes-the-space-before-it@bash'
    verdict: silent
    got: '{"bash_command":"a  ## note\n## whole line\nb"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/a-line-statement-goes-on-while-brackets-are-open@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`xs` is not in the context'
  - id: 'syntax/a-line-statement-may-be-indented-and-end-in-a-colon@bash'
    verdict: silent
    got: '{"bash_command":"  % if true:\n  a\n  % endif"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/a-line-statement-takes-the-blank-lines-after-it@bash'
    verdict: silent
    got: '{"bash_command":"% set x = 1\n\n\n  a"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/a-loop-over-None-fails@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in none %}{% else %}empty{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-loop-over-a-number-fails@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in 3 %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-loop-target-cannot-be-a-constant@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for none in [1] %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-loop-target-cannot-be-an-attribute@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for a.b in [1] %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-loop-target-cannot-end-in-a-comma@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for a, in [[1]] %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-macro-needs-its-brackets@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% macro m %}{% endmacro %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-macro-that-ignores-caller-refuses-a-call-block@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% macro m() %}{% endmacro %}{% call m() %}{% endcall %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-macros-output-is-escaped-once@bash'
    verdict: silent
    got: '{"bash_command":"<i>''<a&b>''"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/a-member-of-a-dict-cannot-be-set@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set d = {} %}{% set d.a = 1 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-member-of-an-unknown-name-cannot-be-set@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set nothing.a = 1 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-members-member-cannot-be-set@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set ns = namespace(a=namespace()) %}{% set ns.a.b = 1 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-minus-strips-around-a-comment@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a {#- note -#} b"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-minus-strips-around-and-within-raw@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a {%- raw -%} b {%- endraw -%} c"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-minus-strips-around-block-tags@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a\n  {%- if true -%}\n  b\n  {%- endif -%}\n c"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-name-used-only-in-a-set-blocks-filter@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set s | replace(''a'', ds) %}a{% endset %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-parameter-without-a-default-after-one-with@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% macro m(a=1, b) %}{% endmacro %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-plus-turns-lstrip-blocks-off@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"  {%+ if true %}a{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-plus-turns-trim-blocks-off@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if true +%}\na{% endif %}{# c +#}\nb"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-recursive-loop-is-escaped-once@bash'
    verdict: silent
    got: '{"bash_command":"<i><i><"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/a-required-block-cannot-have-content@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% block b required %}a{% endblock %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-required-block-that-nothing-fills@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% block b required %} {# none #} {% endblock %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-set-block-cannot-assign-to-a-list@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set xs = [] %}{% set xs.q %}a{% endset %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-set-blocks-text-is-escaped-once@bash'
    verdict: silent
    got: '{"bash_command":"<i>''<a&b>'' False"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/a-set-without-a-value-opens-a-block@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set x %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-signature-cannot-end-in-a-comma@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% macro m(a,) %}{% endmacro %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-signature-has-no-stars@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% macro m(*args) %}{% endmacro %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-single-equals-sign-is-no-comparison@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if params.n = 2 %}two{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-space-after-the-tag-defeats-trim-blocks@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if true %} \na{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-tag-may-end-in-a-colon@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if params.n: %}a{% else: %}b{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-template-may-end-in-a-comments-opening@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a {#"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/a-tilde-escapes-the-plain-side-only@bash'
    verdict: silent
    got: '{"bash_command":"''<a&b><a&b>''"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/a-tuple-as-a-condition-is-true@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if 0, 0 %}true{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-empty-tag@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-end-tag-takes-no-words@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if true %}a{% endif true %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-end-tag-without-its-opening@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-if-that-is-never-closed@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if true %}a"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-if-without-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if %}a{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-inline-condition-in-an-if-needs-brackets@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if 1 if params.n else 0 %}a{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-unknown-tag@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% snapshot orders %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/an-unknown-test-in-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if ds is date %}date{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/another-comment-marker-frees-bashs-array-length@bash'
    verdict: loud
    got: 'TemplateSyntaxError'
    reason: 'fails with TemplateSyntaxError: Missing end of comment tag'
  - id: 'syntax/block-tags-leave-their-lines-behind@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if true %}\n  a\n{% endif %}\nb"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/both-options-give-tags-no-lines-of-their-own@bash'
    verdict: silent
    got: '{"bash_command":"select\n  \n  a,\n  \n  b,\n  \n  1"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/break-cannot-leave-a-macro@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [] %}{% macro m() %}{% break %}{% endmacro %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/break-drops-the-text-of-a-filter-block@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [1] %}a{% filter upper %}b{% break %}{% endfilter %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/break-is-unknown-by-default@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [1] %}{% break %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/break-leaves-the-inner-loop@bash'
    verdict: loud
    got: 'TemplateSyntaxError'
    reason: 'fails with TemplateSyntaxError: Encountered unknown tag ''break''. The open tag can be followed by: else endfor'
  - id: 'syntax/break-outside-a-loop@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if false %}{% break %}{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/comments-do-not-nest@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{# a {# b #} c #}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/continue-skips-the-rest-of-a-turn@bash'
    verdict: loud
    got: 'TemplateSyntaxError'
    reason: 'fails with TemplateSyntaxError: Encountered unknown tag ''continue''. The open tag can be followed by: elif else endif'
  - id: 'syntax/do-is-gone-when-extensions-are-replaced@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% do 1 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/do-reports-errors@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% do 1 // 0 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/elif-after-else@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if false %}a{% else %}b{% elif true %}c{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/else-if-is-not-elif@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if false %}a{% else if true %}b{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/else-runs-for-an-empty-loop-only@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [] %}a{% else %}b{% endfor %}{% for x in [1] %}c{% else %}d{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/else-runs-when-no-branch-does@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if params.n > 5 %}a{% elif params.n > 4 %}b{% else %}c{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/else-runs-when-no-turn-was-finished@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [1] %}{% break %}{% else %}else{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/else-runs-when-the-condition-keeps-nothing@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in params.xs if x == ''z'' %}a{% else %}none{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/empty-branches@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a{% if params.n %}{% else %}{% endif %}b"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/empty-values-are-false@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for v in [0, 0.0, '''', [], (), {}, none] %}{% if v %}T{% else %}F{% endif %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/endblock-with-another-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% block b %}{% endblock c %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/endraw-alone@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a{% endraw %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/filter-blocks-nest@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% filter reverse %}a{% filter upper %}bc{% endfilter %}{% endfilter %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/if-takes-the-first-true-branch@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if params.n > 2 %}a{% elif params.n > 1 %}b{% elif params.n > 0 %}c{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/keep-trailing-newline-keeps-it@bash'
    verdict: silent
    got: '{"bash_command":"2026-01-20"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/later-conditions-are-not-evaluated@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if params.n %}a{% elif nothing.here %}b{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/line-statements-make-a-loop@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`c` is not in the context'
  - id: 'syntax/loop-cannot-be-a-target@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for loop in [1] %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/loop-cannot-be-set-within-a-loop@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in [] %}{% set loop = 1 %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/lstrip-blocks-leaves-placeholders-alone@bash'
    verdict: silent
    got: '{"bash_command":"  1\n  b"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/lstrip-blocks-takes-a-tags-indentation@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":" \t{% if true %}\n  a\n  {% endif %}b"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/newline-sequence-rewrites-text-but-not-values@bash'
    verdict: silent
    got: '{"bash_command":"a\nbc\nde\nf"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/other-markers-leave-the-usual-ones-as-text@bash'
    verdict: silent
    got: '{"bash_command":"<% if true %><< ds >><% endif %><# c #> 2026-01-20"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/print-may-be-empty@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"a{% print %}b"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/print-writes-each-expression@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% print ds, ''/'', params.n %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/raw-ends-at-the-first-endraw@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% raw %}{% raw %}a{% endraw %}b"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/set-cannot-assign-to-an-item@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set xs = [1] %}{% set xs[0] = 2 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/set-cannot-assign-to-true@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set true = 1 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/set-has-no-plus-equals@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set x = 1 %}{% set x += 1 %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/set-with-too-many-values@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set a, b = ds.split(''-'') %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/tag-names-are-case-sensitive@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% IF true %}a{% ENDIF %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/tags-closed-in-the-wrong-order@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if true %}{% for x in [] %}{% endif %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/the-autoescape-option-spares-safe-values@bash'
    verdict: silent
    got: '{"bash_command":"''<a&b>'' ''<a&b>'' ''[''\"''\"''<a&b>''\"''\"'']''"}'
    reason: 'differs under the DAG''s Jinja options'
  - id: 'syntax/the-i18n-extension-is-not-loaded@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% trans %}a{% endtrans %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/the-last-newline-of-plain-text-is-dropped-too@bash'
    verdict: silent
    got: '{"bash_command":"plain\n"}'
    reason: 'only whitespace differs'
  - id: 'syntax/the-longest-marker-wins@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{%= ds }} {% if true %}a{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/the-text-False-is-true@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if ''False'' %}true{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/trim-blocks-applies-to-comments@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{# c #}\na"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/trim-blocks-applies-to-endraw-but-not-to-raw@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% raw %}\na\n{% endraw %}\nb"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/trim-blocks-takes-one-newline-after-a-tag@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if true %}\n\na\n{% endif %}\nb"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/two-parameters-of-one-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% macro m(a, a) %}{% endmacro %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/unpacking-a-dicts-keys-by-mistake@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for k, v in params.sizes %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/unpacking-what-is-not-iterable@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for a, b in [1] %}{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/with-needs-commas@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% with a = 1 b = 2 %}{% endwith %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'syntax/with-the-optimizer-off-infinity-from-a-filter-survives@bash'
    verdict: loud
    got: 'NameError'
    reason: 'fails with NameError: name ''inf'' is not defined'
  - id: 'traps/Airflow-2-had-dag-following-schedule@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'traps/Airflow-2-had-dag-schedule-interval@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'traps/Jinja-that-arrives-through-XCom-is-not-rendered@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/a-command-that-ends-in-sh-is-taken-for-a-file@bash'
    verdict: silent
    got: '{"bash_command":"chmod +x rotate.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'traps/a-lenient-typo-widens-a-path@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`ds_nodahs` is not in the context'
  - id: 'traps/a-missing-previous-success-prints-None-but-is-not-none@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_start_date_success'' needs the previous run, which this task was not given'
  - id: 'traps/a-pull-by-key-alone-doesnt-search-other-tasks@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/a-pull-makes-no-edge@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/a-pull-of-a-renamed-task-gets-None@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/a-pull-that-runs-before-its-producer-gets-None@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/a-pull-with-key-None@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with ValidationError'
  - id: 'traps/a-pull-with-no-edge-works-when-the-order-is-lucky@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/a-task-that-pulls-its-own-output-gets-None@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/a-user-macro-is-a-known-name@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'traps/an-incremental-load-after-a-failed-run-covers-both-days@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'traps/an-incremental-load-starts-from-None-the-first-time@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'traps/bashs-length-expansion-opens-a-comment@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"echo ${#files[@]}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'traps/everyday-a-pull-by-position-and-by-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/everyday-a-pull-from-a-list-of-tasks@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/everyday-a-pull-handed-on-as-JSON@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/everyday-a-pull-that-names-its-DAG@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/everyday-a-pull-with-attributes@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/everyday-a-pull-with-subscripts@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/everyday-a-pulled-zero-lost-to-or@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'traps/everyday-an-alert-about-the-attempt@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.map_index'' needs the task''s map index, which this task was not given'
  - id: 'traps/everyday-an-optional-clause@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'traps/everyday-user-macros-as-values@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'traps/or-gives-an-incremental-load-its-first-start@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_end_success'' needs the previous run, which this task was not given'
  - id: 'traps/partition-key-on-a-run-that-has-none@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''partition_key'' needs the run''s partition, which this task was not given'
  - id: 'traps/the-last-failure-to-render-calls-back@bash'
    verdict: breach
    got: 'rule 3, UndefinedError'
    reason: 'the agent gives a bash task no callback'
  - id: 'traps/the-replacements-for-next-ds-and-prev-execution-date-success@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''prev_data_interval_start_success'' needs the previous run, which this task was not given'
  - id: 'traps/what-is-not-a-template-field-keeps-its-braces@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.path'' needs the task''s definition, which this task was not given'
  - id: 'traps/which-of-the-context-keys-that-editors-offer-exist@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''partition_key'' needs the run''s partition, which this task was not given'
  - id: 'traps/which-of-the-task-instance-members-that-editors-offer-exist@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.map_index'' needs the task''s map index, which this task was not given'
  - id: 'traps/without-that-space-the-file-is-loaded-and-rendered@bash'
    verdict: silent
    got: '{"bash_command":"load.sh"}'
    reason: 'a template file''s name arrives in place of its text'
  - id: 'undefined/a-DAG-that-asks-for-lenient@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`nothing` is not in the context'
  - id: 'undefined/a-loop-over-an-unknown-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in nothing %}a{% else %}empty{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'undefined/an-unknown-name-as-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if nothing %}yes{% else %}no{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'undefined/unpacking-an-unknown-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set a, b = nothing %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'unsandboxed/macros-exposes-what-its-own-module-imports@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''MacrosAccessor.annotations'' is not supported'
  - id: 'unsandboxed/macros-json-exposes-codecs@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''module.codecs'' is not supported'
  - id: 'unsandboxed/macros-json-exposes-re@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''module.decoder'' is not supported'
  - id: 'unsandboxed/macros-uuid-exposes-os-path@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''module.os'' is not supported'
  - id: 'unsandboxed/macros-uuid-exposes-os@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''module.os'' is not supported'
  - id: 'unsandboxed/macros-uuid-exposes-sys@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''module.sys'' is not supported'
  - id: 'unsandboxed/macros-uuid-exposes-the-environment@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''module.os'' is not supported'
  - id: 'unsandboxed/sys-leads-to-every-loaded-module@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''module.sys'' is not supported'
  - id: 'xcom/JSON-text-stays-text@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/Jinja-statements-in-a-value-are-data@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-datetime-comes-back-as-a-datetime@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-dict-becomes-JSON-through-tojson@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-dict-is-reached-by-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-dict-prints-as-Python-and-not-as-JSON@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-float-is-no-map-index@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/a-key-with-a-slash-and-an-accent@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-large-integer-keeps-its-digits@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-list-is-joined@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-list-of-one-task-still-gives-a-list@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-list-of-tasks-gives-a-list-in-that-order@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-loop-over-a-missing-XCom@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TypeError'
  - id: 'xcom/a-mapped-task-gives-a-plain-list@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/a-mapped-task-pulls-its-own-share@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/a-mapped-task-with-one-instance-gives-no-list@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/a-member-of-a-missing-XCom-is-undefined@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'xcom/a-missing-key-is-None@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-missing-task-leaves-None-in-the-list@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-naive-datetime-stays-naive@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-negative-index-does-not-count-from-the-end@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/a-number-in-the-list-of-task-ids@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with ValidationError'
  - id: 'xcom/a-number-is-no-task-id@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with TypeError'
  - id: 'xcom/a-pull-needs-no-edge-but-can-follow-them@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''task.upstream_task_ids'' needs the task''s definition, which this task was not given'
  - id: 'xcom/a-range-of-instances@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/a-return-value-by-task-id@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-run-without-a-date-has-XComs-too@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-stored-list-of-one-item-is-not-unwrapped@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-template-can-push-and-pull-back@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_push'' needs XComs, which this task was not given'
  - id: 'xcom/a-tuple-comes-back-as-a-tuple@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-tuple-of-tasks-gives-a-list@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-value-under-another-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/a-whole-float-stays-a-float@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/an-empty-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with AirflowRuntimeError'
  - id: 'xcom/an-empty-list-of-tasks@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/an-index-finds-nothing-in-a-task-that-is-not-mapped@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/an-undefined-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with ValidationError'
  - id: 'xcom/an-undefined-task-id@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError where Airflow fails with UndefinedError'
  - id: 'xcom/an-unknown-task-is-None@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/another-DAG-has-no-such-XCom@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/another-run-has-no-such-XCom@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/default-applies-with-map-indexes@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/default-does-not-replace-zero@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/default-is-ignored-without-map-indexes@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/default-replaces-a-stored-None@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/digits-stay-text@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/each-pull-is-a-fresh-copy@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/include-prior-dates-finds-this-runs-value@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/keys-come-back-as-text@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/line-ends-arrive-untouched@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/mapped-values-are-flattened-among-other-tasks@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/one-instance-of-a-mapped-task@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/or-replaces-a-missing-XCom@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/several-instances-of-a-mapped-task@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/task-ids-keep-their-letter-case@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/task-instance-pulls-as-ti-does@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/tasks-and-indexes-multiply@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'xcom/tasks-from-a-lazy-filter@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/the-default-filter-does-not-replace-a-missing-XCom@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/the-key-is-the-third-positional-argument@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/the-second-positional-argument-is-the-DAG-and-not-the-key@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/the-task-id-may-be-positional@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/the-tasks-own-DAG-and-run-may-be-named@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/with-no-arguments-at-all@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
  - id: 'xcom/without-a-task-id-only-the-task-itself-is-searched@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'fails with UnsupportedError: ''ti.xcom_pull'' needs XComs, which this task was not given'
