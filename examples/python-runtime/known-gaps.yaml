# Written by `airpact accept`, which keeps the reasons: edit them freely.
format: 1
gaps:
  - id: 'attempt/a-failure-inside-a-template-file-names-the-field@operator'
    verdict: silent
    got: '{"table":"2026-01-20","sql":"load.sql"}'
    reason: 'executes where Airflow fails with UndefinedError'
  - id: 'attempt/a-failure-inside-a-template-file-names-the-field@python'
    verdict: silent
    got: '{"table":"2026-01-20","sql":"load.sql"}'
    reason: 'executes where Airflow fails with UndefinedError'
  - id: 'attempt/a-failure-inside-an-included-macro@bash'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError where Airflow fails with ZeroDivisionError'
  - id: 'attempt/a-failure-inside-an-included-macro@operator'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError where Airflow fails with ZeroDivisionError'
  - id: 'attempt/a-failure-inside-an-included-macro@python'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError where Airflow fails with ZeroDivisionError'
  - id: 'attempt/a-mapped-task-retries-like-any-other@bash'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'attempt/a-mapped-task-retries-like-any-other@operator'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'attempt/a-mapped-task-retries-like-any-other@python'
    verdict: unsupported
    got: 'refused'
    reason: 'refused: Dexaflow has no mapped tasks'
  - id: 'attempt/a-missing-file-whose-name-has-several-lines@bash'
    verdict: silent
    got: '{"bash_command":"set -e\ncd /opt/jobs\n./rotate.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-file-whose-name-has-several-lines@operator'
    verdict: silent
    got: '{"text":"set -e\ncd /opt/jobs\n./rotate.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-file-whose-name-has-several-lines@python'
    verdict: silent
    got: '{"text":"set -e\ncd /opt/jobs\n./rotate.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-1-of-2@bash'
    verdict: silent
    got: '{"bash_command":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-1-of-2@operator'
    verdict: silent
    got: '{"text":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-1-of-2@python'
    verdict: silent
    got: '{"text":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-2-of-2@bash'
    verdict: silent
    got: '{"bash_command":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-2-of-2@operator'
    verdict: silent
    got: '{"text":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-template-file-on-try-2-of-2@python'
    verdict: silent
    got: '{"text":"missing.sh"}'
    reason: 'executes where Airflow fails with TemplateNotFound'
  - id: 'attempt/a-missing-variable-on-try-1-of-3@bash'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
  - id: 'attempt/a-missing-variable-on-try-1-of-3@operator'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
  - id: 'attempt/a-missing-variable-on-try-1-of-3@python'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
  - id: 'attempt/a-missing-variable-on-try-2-of-3@bash'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
  - id: 'attempt/a-missing-variable-on-try-2-of-3@operator'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
  - id: 'attempt/a-missing-variable-on-try-2-of-3@python'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
  - id: 'attempt/a-missing-variable-on-try-3-of-3@bash'
    verdict: breach
    got: 'rule 3, KeyError'
    reason: 'the agent gives a bash task no callback'
  - id: 'attempt/a-missing-variable-on-try-3-of-3@operator'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
  - id: 'attempt/a-missing-variable-on-try-3-of-3@python'
    verdict: loud
    got: 'KeyError'
    reason: 'fails with KeyError where Airflow fails with AirflowRuntimeError'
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
  - id: 'attempt/no-field-is-at-fault-when-a-rendered-one-cannot-be-stored@operator'
    verdict: silent
    got: '{"day":"2026-01-20","size":"1180591620717411303424"}'
    reason: 'differs under native rendering'
  - id: 'attempt/no-field-is-at-fault-when-a-rendered-one-cannot-be-stored@python'
    verdict: silent
    got: '{"day":"2026-01-20","size":"1180591620717411303424"}'
    reason: 'differs under native rendering'
  - id: 'jinja2_absence/a-template-file@bash'
    verdict: silent
    got: '{"bash_command":"load.sh"}'
    reason: 'a template file''s name arrives in place of its text'
  - id: 'jinja2_absence/a-template-file@operator'
    verdict: silent
    got: '{"text":"load.sh"}'
    reason: 'a template file''s name arrives in place of its text'
  - id: 'jinja2_absence/a-template-file@python'
    verdict: silent
    got: '{"text":"load.sh"}'
    reason: 'a template file''s name arrives in place of its text'
  - id: 'jinja2_absence/a-template-on-its-last-try@bash'
    verdict: breach
    got: 'rule 3, ModuleNotFoundError'
    reason: 'the agent gives a bash task no callback'
  - id: 'jinja2_absence/only-statements@bash'
    verdict: breach
    got: 'rule 4, {"bash_command":"echo {% if ds %}dated{% endif %}"}'
    reason: 'the agent gives a command without {{ straight to bash'
  - id: 'logical_date/Fridays-interval-on-weekdays-covers-the-weekend@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/Fridays-interval-on-weekdays-covers-the-weekend@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/Fridays-interval-on-weekdays-covers-the-weekend@python'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/a-backfill-run-has-every-date-key@bash'
    verdict: silent
    got: '{"bash_command":"logical_date=True ds=True ds_nodash=True ts=True ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_d… #4fd1ddd12929'
    reason: '`ts_nodash` is not defined'
  - id: 'logical_date/a-backfill-run-has-every-date-key@operator'
    verdict: silent
    got: '{"text":"logical_date=True ds=True ds_nodash=True ts=True ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_data_inte… #a8a5f6171951'
    reason: '`ts_nodash` is not defined'
  - id: 'logical_date/a-backfill-run-has-every-date-key@python'
    verdict: silent
    got: '{"text":"logical_date=True ds=True ds_nodash=True ts=True ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_data_inte… #a8a5f6171951'
    reason: '`ts_nodash` is not defined'
  - id: 'logical_date/a-backfill-runs-keys-are-about-its-own-day@bash'
    verdict: silent
    got: '{"bash_command":"2019-06-01 '''' ''2019-06-02 00:00:00+00:00'' backfill__2019-06-01T00:00:00+00:00"}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/a-backfill-runs-keys-are-about-its-own-day@operator'
    verdict: silent
    got: '{"text":"2019-06-01  2019-06-02 00:00:00+00:00 backfill__2019-06-01T00:00:00+00:00"}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/a-backfill-runs-keys-are-about-its-own-day@python'
    verdict: silent
    got: '{"text":"2019-06-01  2019-06-02 00:00:00+00:00 backfill__2019-06-01T00:00:00+00:00"}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/a-filter-on-the-missing-interval-of-a-dated-run@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/a-filter-on-the-missing-interval-of-a-dated-run@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/a-filter-on-the-missing-interval-of-a-dated-run@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/a-first-run-has-no-previous-interval@bash'
    verdict: silent
    got: '{"bash_command":"'''' ''''"}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/a-first-run-has-no-previous-interval@operator'
    verdict: silent
    got: '{"text":" "}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/a-first-run-has-no-previous-interval@python'
    verdict: silent
    got: '{"text":" "}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/a-guard-is-skipped-when-the-run-has-a-date@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/a-guard-is-skipped-when-the-run-has-a-date@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/a-guard-is-skipped-when-the-run-has-a-date@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/a-manual-run-without-a-date-lacks-every-date-key@bash'
    verdict: silent
    got: '{"bash_command":"logical_date=True ds=False ds_nodash=False ts=False ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True pre… #a51a05294088'
    reason: '`data_interval_start` has another value'
  - id: 'logical_date/a-manual-run-without-a-date-lacks-every-date-key@operator'
    verdict: silent
    got: '{"text":"logical_date=True ds=False ds_nodash=False ts=False ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_data_i… #dd4f3dbac9bc'
    reason: '`data_interval_start` has another value'
  - id: 'logical_date/a-manual-run-without-a-date-lacks-every-date-key@python'
    verdict: silent
    got: '{"text":"logical_date=True ds=False ds_nodash=False ts=False ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_data_i… #dd4f3dbac9bc'
    reason: '`data_interval_start` has another value'
  - id: 'logical_date/a-run-without-a-date-sees-no-previous-success@bash'
    verdict: silent
    got: '{"bash_command":"'''' ''''"}'
    reason: '`prev_start_date_success` is empty'
  - id: 'logical_date/a-run-without-a-date-sees-no-previous-success@operator'
    verdict: silent
    got: '{"text":" "}'
    reason: '`prev_start_date_success` is empty'
  - id: 'logical_date/a-run-without-a-date-sees-no-previous-success@python'
    verdict: silent
    got: '{"text":" "}'
    reason: '`prev_start_date_success` is empty'
  - id: 'logical_date/a-user-macro-called-ds-stands-in-when-there-is-no-date@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'logical_date/a-user-macro-called-ds-stands-in-when-there-is-no-date@operator'
    verdict: silent
    got: '{"text":""}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'logical_date/a-user-macro-called-ds-stands-in-when-there-is-no-date@python'
    verdict: silent
    got: '{"text":""}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'logical_date/an-absent-ds-with-default@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/an-absent-ds-with-default@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/an-absent-ds-with-default@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/an-absent-logical-date-as-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if logical_date %}dated{% else %}undated{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'logical_date/an-absent-logical-date-assigned-and-never-read@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set day = logical_date %}fine"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'logical_date/an-absent-logical-date-before-or@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`logical_date` is empty'
  - id: 'logical_date/an-absent-logical-date-before-or@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`logical_date` is empty'
  - id: 'logical_date/an-absent-logical-date-before-or@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`logical_date` is empty'
  - id: 'logical_date/an-absent-logical-date-through-the-ds-filter@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/an-absent-logical-date-through-the-ds-filter@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/an-absent-logical-date-through-the-ds-filter@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/an-asset-triggered-run-that-was-given-a-date-has-every-date-key@bash'
    verdict: silent
    got: '{"bash_command":"logical_date=True ds=True ds_nodash=True ts=True ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_d… #4fd1ddd12929'
    reason: '`ts_nodash` is not defined'
  - id: 'logical_date/an-asset-triggered-run-that-was-given-a-date-has-every-date-key@operator'
    verdict: silent
    got: '{"text":"logical_date=True ds=True ds_nodash=True ts=True ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_data_inte… #a8a5f6171951'
    reason: '`ts_nodash` is not defined'
  - id: 'logical_date/an-asset-triggered-run-that-was-given-a-date-has-every-date-key@python'
    verdict: silent
    got: '{"text":"logical_date=True ds=True ds_nodash=True ts=True ts_nodash=False ts_nodash_with_tz=False data_interval_start=True data_interval_end=True prev_data_inte… #a8a5f6171951'
    reason: '`ts_nodash` is not defined'
  - id: 'logical_date/dag-run-data-interval-end-is-None-without-a-date@bash'
    verdict: silent
    got: '{"bash_command":"'''' False"}'
    reason: '`dag_run.data_interval_end` is empty'
  - id: 'logical_date/dag-run-data-interval-end-is-None-without-a-date@operator'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.data_interval_end` is empty'
  - id: 'logical_date/dag-run-data-interval-end-is-None-without-a-date@python'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.data_interval_end` is empty'
  - id: 'logical_date/dag-run-data-interval-start-is-None-without-a-date@bash'
    verdict: silent
    got: '{"bash_command":"'''' False"}'
    reason: '`dag_run.data_interval_start` is empty'
  - id: 'logical_date/dag-run-data-interval-start-is-None-without-a-date@operator'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.data_interval_start` is empty'
  - id: 'logical_date/dag-run-data-interval-start-is-None-without-a-date@python'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.data_interval_start` is empty'
  - id: 'logical_date/dag-run-logical-date-has-what-a-plain-datetime-has@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/dag-run-logical-date-has-what-a-plain-datetime-has@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/dag-run-logical-date-has-what-a-plain-datetime-has@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/dag-run-logical-date-is-None-without-a-date@bash'
    verdict: silent
    got: '{"bash_command":"'''' False"}'
    reason: '`dag_run.logical_date` is empty'
  - id: 'logical_date/dag-run-logical-date-is-None-without-a-date@operator'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.logical_date` is empty'
  - id: 'logical_date/dag-run-logical-date-is-None-without-a-date@python'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.logical_date` is empty'
  - id: 'logical_date/dag-run-logical-date-is-the-same-instant@bash'
    verdict: silent
    got: '{"bash_command":"'''' False"}'
    reason: '`dag_run.logical_date` is empty'
  - id: 'logical_date/dag-run-logical-date-is-the-same-instant@operator'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.logical_date` is empty'
  - id: 'logical_date/dag-run-logical-date-is-the-same-instant@python'
    verdict: silent
    got: '{"text":" False"}'
    reason: '`dag_run.logical_date` is empty'
  - id: 'logical_date/dag-run-logical-date-shows-a-plain-repr@bash'
    verdict: silent
    got: '{"bash_command":"''[Undefined]''"}'
    reason: '`dag_run.logical_date` has another value'
  - id: 'logical_date/dag-run-logical-date-shows-a-plain-repr@operator'
    verdict: silent
    got: '{"text":"[Undefined]"}'
    reason: '`dag_run.logical_date` has another value'
  - id: 'logical_date/dag-run-logical-date-shows-a-plain-repr@python'
    verdict: silent
    got: '{"text":"[Undefined]"}'
    reason: '`dag_run.logical_date` has another value'
  - id: 'logical_date/data-interval-end-is-missing-on-an-asset-triggered-run@bash'
    verdict: silent
    got: '{"bash_command":"None"}'
    reason: '`data_interval_end` has another value'
  - id: 'logical_date/data-interval-end-is-missing-on-an-asset-triggered-run@operator'
    verdict: silent
    got: '{"text":"None"}'
    reason: '`data_interval_end` has another value'
  - id: 'logical_date/data-interval-end-is-missing-on-an-asset-triggered-run@python'
    verdict: silent
    got: '{"text":"None"}'
    reason: '`data_interval_end` has another value'
  - id: 'logical_date/data-interval-start-is-missing-on-an-asset-triggered-run@bash'
    verdict: silent
    got: '{"bash_command":"None"}'
    reason: '`data_interval_start` has another value'
  - id: 'logical_date/data-interval-start-is-missing-on-an-asset-triggered-run@operator'
    verdict: silent
    got: '{"text":"None"}'
    reason: '`data_interval_start` has another value'
  - id: 'logical_date/data-interval-start-is-missing-on-an-asset-triggered-run@python'
    verdict: silent
    got: '{"text":"None"}'
    reason: '`data_interval_start` has another value'
  - id: 'logical_date/default-doesnt-replace-the-None-of-dag-run-logical-date@bash'
    verdict: silent
    got: '{"bash_command":"undated"}'
    reason: '`dag_run.logical_date` has another value'
  - id: 'logical_date/default-doesnt-replace-the-None-of-dag-run-logical-date@operator'
    verdict: silent
    got: '{"text":"undated"}'
    reason: '`dag_run.logical_date` has another value'
  - id: 'logical_date/default-doesnt-replace-the-None-of-dag-run-logical-date@python'
    verdict: silent
    got: '{"text":"undated"}'
    reason: '`dag_run.logical_date` has another value'
  - id: 'logical_date/every-spelling-of-a-date-at-the-Unix-epoch@bash'
    verdict: silent
    got: '{"bash_command":"''1970-01-01 00:00:00+00:00'' 1970-01-01 19700101 1970-01-01T00:00:00+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-at-the-Unix-epoch@operator'
    verdict: silent
    got: '{"text":"1970-01-01 00:00:00+00:00 1970-01-01 19700101 1970-01-01T00:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-at-the-Unix-epoch@python'
    verdict: silent
    got: '{"text":"1970-01-01 00:00:00+00:00 1970-01-01 19700101 1970-01-01T00:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-before-the-Unix-epoch@bash'
    verdict: silent
    got: '{"bash_command":"''1969-07-20 20:17:40+00:00'' 1969-07-20 19690720 1969-07-20T20:17:40+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-before-the-Unix-epoch@operator'
    verdict: silent
    got: '{"text":"1969-07-20 20:17:40+00:00 1969-07-20 19690720 1969-07-20T20:17:40+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-before-the-Unix-epoch@python'
    verdict: silent
    got: '{"text":"1969-07-20 20:17:40+00:00 1969-07-20 19690720 1969-07-20T20:17:40+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-given-at-an-offset-of-45-minutes@bash'
    verdict: silent
    got: '{"bash_command":"''2026-05-31 18:15:00+00:00'' 2026-05-31 20260531 2026-05-31T18:15:00+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-given-at-an-offset-of-45-minutes@operator'
    verdict: silent
    got: '{"text":"2026-05-31 18:15:00+00:00 2026-05-31 20260531 2026-05-31T18:15:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-given-at-an-offset-of-45-minutes@python'
    verdict: silent
    got: '{"text":"2026-05-31 18:15:00+00:00 2026-05-31 20260531 2026-05-31T18:15:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-given-east-of-UTC-where-it-is-tomorrow@bash'
    verdict: silent
    got: '{"bash_command":"''2025-12-31 17:00:00+00:00'' 2025-12-31 20251231 2025-12-31T17:00:00+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-given-east-of-UTC-where-it-is-tomorrow@operator'
    verdict: silent
    got: '{"text":"2025-12-31 17:00:00+00:00 2025-12-31 20251231 2025-12-31T17:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-given-east-of-UTC-where-it-is-tomorrow@python'
    verdict: silent
    got: '{"text":"2025-12-31 17:00:00+00:00 2025-12-31 20251231 2025-12-31T17:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-given-west-of-UTC-where-it-is-yesterday@bash'
    verdict: silent
    got: '{"bash_command":"''2026-03-01 04:00:00+00:00'' 2026-03-01 20260301 2026-03-01T04:00:00+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-given-west-of-UTC-where-it-is-yesterday@operator'
    verdict: silent
    got: '{"text":"2026-03-01 04:00:00+00:00 2026-03-01 20260301 2026-03-01T04:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-given-west-of-UTC-where-it-is-yesterday@python'
    verdict: silent
    got: '{"text":"2026-03-01 04:00:00+00:00 2026-03-01 20260301 2026-03-01T04:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-in-the-last-microsecond-of-a-day@bash'
    verdict: silent
    got: '{"bash_command":"''2026-05-06 23:59:59+00:00'' 2026-05-06 20260506 2026-05-06T23:59:59+00:00 '''' ''''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-in-the-last-microsecond-of-a-day@operator'
    verdict: silent
    got: '{"text":"2026-05-06 23:59:59+00:00 2026-05-06 20260506 2026-05-06T23:59:59+00:00  "}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-in-the-last-microsecond-of-a-day@python'
    verdict: silent
    got: '{"text":"2026-05-06 23:59:59+00:00 2026-05-06 20260506 2026-05-06T23:59:59+00:00  "}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-in-the-last-second-of-a-year@bash'
    verdict: silent
    got: '{"bash_command":"''2025-12-31 23:59:59+00:00'' 2025-12-31 20251231 2025-12-31T23:59:59+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-in-the-last-second-of-a-year@operator'
    verdict: silent
    got: '{"text":"2025-12-31 23:59:59+00:00 2025-12-31 20251231 2025-12-31T23:59:59+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-in-the-last-second-of-a-year@python'
    verdict: silent
    got: '{"text":"2025-12-31 23:59:59+00:00 2025-12-31 20251231 2025-12-31T23:59:59+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-on-a-leap-day@bash'
    verdict: silent
    got: '{"bash_command":"''2024-02-29 00:00:00+00:00'' 2024-02-29 20240229 2024-02-29T00:00:00+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-on-a-leap-day@operator'
    verdict: silent
    got: '{"text":"2024-02-29 00:00:00+00:00 2024-02-29 20240229 2024-02-29T00:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-on-a-leap-day@python'
    verdict: silent
    got: '{"text":"2024-02-29 00:00:00+00:00 2024-02-29 20240229 2024-02-29T00:00:00+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-past-the-end-of-32-bit-time@bash'
    verdict: silent
    got: '{"bash_command":"''2038-01-19 03:14:08+00:00'' 2038-01-19 20380119 2038-01-19T03:14:08+00:00 '''' ''''"}'
    reason: '`ts_nodash` has another value'
  - id: 'logical_date/every-spelling-of-a-date-past-the-end-of-32-bit-time@operator'
    verdict: silent
    got: '{"text":"2038-01-19 03:14:08+00:00 2038-01-19 20380119 2038-01-19T03:14:08+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-past-the-end-of-32-bit-time@python'
    verdict: silent
    got: '{"text":"2038-01-19 03:14:08+00:00 2038-01-19 20380119 2038-01-19T03:14:08+00:00  "}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/every-spelling-of-a-date-with-microseconds@bash'
    verdict: silent
    got: '{"bash_command":"''2026-05-06 07:08:09+00:00'' 2026-05-06 20260506 2026-05-06T07:08:09+00:00 '''' ''''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-with-microseconds@operator'
    verdict: silent
    got: '{"text":"2026-05-06 07:08:09+00:00 2026-05-06 20260506 2026-05-06T07:08:09+00:00  "}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-with-microseconds@python'
    verdict: silent
    got: '{"text":"2026-05-06 07:08:09+00:00 2026-05-06 20260506 2026-05-06T07:08:09+00:00  "}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-with-milliseconds-only@bash'
    verdict: silent
    got: '{"bash_command":"''2026-05-06 07:08:09+00:00'' 2026-05-06 20260506 2026-05-06T07:08:09+00:00 '''' ''''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-with-milliseconds-only@operator'
    verdict: silent
    got: '{"text":"2026-05-06 07:08:09+00:00 2026-05-06 20260506 2026-05-06T07:08:09+00:00  "}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/every-spelling-of-a-date-with-milliseconds-only@python'
    verdict: silent
    got: '{"text":"2026-05-06 07:08:09+00:00 2026-05-06 20260506 2026-05-06T07:08:09+00:00  "}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/falling-back-to-run-after@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/falling-back-to-run-after@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/falling-back-to-run-after@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/inside-a-list-the-date-shows-its-repr@bash'
    verdict: silent
    got: '{"bash_command":"''[datetime.datetime(2026, 5, 6, 7, 8, 9, tzinfo=datetime.timezone.utc)]''"}'
    reason: '`logical_date` has another value'
  - id: 'logical_date/inside-a-list-the-date-shows-its-repr@operator'
    verdict: silent
    got: '{"text":"[datetime.datetime(2026, 5, 6, 7, 8, 9, tzinfo=datetime.timezone.utc)]"}'
    reason: '`logical_date` has another value'
  - id: 'logical_date/inside-a-list-the-date-shows-its-repr@python'
    verdict: silent
    got: '{"text":"[datetime.datetime(2026, 5, 6, 7, 8, 9, tzinfo=datetime.timezone.utc)]"}'
    reason: '`logical_date` has another value'
  - id: 'logical_date/joining-with-a-tilde-prints-the-date@bash'
    verdict: silent
    got: '{"bash_command":"''at 2026-05-06 07:08:09+00:00''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/joining-with-a-tilde-prints-the-date@operator'
    verdict: silent
    got: '{"text":"at 2026-05-06 07:08:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/joining-with-a-tilde-prints-the-date@python'
    verdict: silent
    got: '{"text":"at 2026-05-06 07:08:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/keys-that-every-run-has-even-without-a-date@bash'
    verdict: silent
    got: '{"bash_command":"run_id=True task_instance_key_str=False prev_start_date_success=False prev_end_date_success=False"}'
    reason: '`task_instance_key_str` is not defined'
  - id: 'logical_date/keys-that-every-run-has-even-without-a-date@operator'
    verdict: silent
    got: '{"text":"run_id=True task_instance_key_str=False prev_start_date_success=False prev_end_date_success=False"}'
    reason: '`task_instance_key_str` is not defined'
  - id: 'logical_date/keys-that-every-run-has-even-without-a-date@python'
    verdict: silent
    got: '{"text":"run_id=True task_instance_key_str=False prev_start_date_success=False prev_end_date_success=False"}'
    reason: '`task_instance_key_str` is not defined'
  - id: 'logical_date/logical-date-has-add@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `add`'
  - id: 'logical_date/logical-date-has-add@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `add`'
  - id: 'logical_date/logical-date-has-add@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `add`'
  - id: 'logical_date/logical-date-has-at@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `at`'
  - id: 'logical_date/logical-date-has-at@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `at`'
  - id: 'logical_date/logical-date-has-at@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `at`'
  - id: 'logical_date/logical-date-has-end-of@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `end_of`'
  - id: 'logical_date/logical-date-has-end-of@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `end_of`'
  - id: 'logical_date/logical-date-has-end-of@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `end_of`'
  - id: 'logical_date/logical-date-has-format@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `format`'
  - id: 'logical_date/logical-date-has-format@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `format`'
  - id: 'logical_date/logical-date-has-format@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `format`'
  - id: 'logical_date/logical-date-has-in-timezone@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `in_timezone`'
  - id: 'logical_date/logical-date-has-in-timezone@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `in_timezone`'
  - id: 'logical_date/logical-date-has-in-timezone@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `in_timezone`'
  - id: 'logical_date/logical-date-has-in-tz@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/logical-date-has-in-tz@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/logical-date-has-in-tz@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/logical-date-has-int-timestamp@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`logical_date.int_timestamp` is empty'
  - id: 'logical_date/logical-date-has-int-timestamp@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`logical_date.int_timestamp` is empty'
  - id: 'logical_date/logical-date-has-int-timestamp@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`logical_date.int_timestamp` is empty'
  - id: 'logical_date/logical-date-has-next-and-previous@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/logical-date-has-next-and-previous@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/logical-date-has-next-and-previous@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/logical-date-has-quarter-and-week@bash'
    verdict: silent
    got: '{"bash_command":"'''' '''' ''''"}'
    reason: '`logical_date.quarter` is empty'
  - id: 'logical_date/logical-date-has-quarter-and-week@operator'
    verdict: silent
    got: '{"text":"  "}'
    reason: '`logical_date.quarter` is empty'
  - id: 'logical_date/logical-date-has-quarter-and-week@python'
    verdict: silent
    got: '{"text":"  "}'
    reason: '`logical_date.quarter` is empty'
  - id: 'logical_date/logical-date-has-start-of@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `start_of`'
  - id: 'logical_date/logical-date-has-start-of@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `start_of`'
  - id: 'logical_date/logical-date-has-start-of@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `start_of`'
  - id: 'logical_date/logical-date-has-subtract@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `subtract`'
  - id: 'logical_date/logical-date-has-subtract@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `subtract`'
  - id: 'logical_date/logical-date-has-subtract@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `subtract`'
  - id: 'logical_date/logical-date-has-to-date-string@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `to_date_string`'
  - id: 'logical_date/logical-date-has-to-date-string@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `to_date_string`'
  - id: 'logical_date/logical-date-has-to-date-string@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `to_date_string`'
  - id: 'logical_date/logical-date-has-to-iso8601-string@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `to_iso8601_string`'
  - id: 'logical_date/logical-date-has-to-iso8601-string@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `to_iso8601_string`'
  - id: 'logical_date/logical-date-has-to-iso8601-string@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `to_iso8601_string`'
  - id: 'logical_date/logical-date-minus-a-timedelta-is-still-pendulums@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.datetime` has no `to_date_string`'
  - id: 'logical_date/logical-date-minus-a-timedelta-is-still-pendulums@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.datetime` has no `to_date_string`'
  - id: 'logical_date/logical-date-minus-a-timedelta-is-still-pendulums@python'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.datetime` has no `to_date_string`'
  - id: 'logical_date/logical-date-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"''2026-03-09 14:05:09+00:00''"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/logical-date-on-a-manual-run@operator'
    verdict: silent
    got: '{"text":"2026-03-09 14:05:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/logical-date-on-a-manual-run@python'
    verdict: silent
    got: '{"text":"2026-03-09 14:05:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/native-rendering-hands-over-the-date-itself@operator'
    verdict: silent
    got: '{"text":"2026-01-20 00:00:00+00:00"}'
    reason: 'differs under native rendering'
  - id: 'logical_date/native-rendering-hands-over-the-date-itself@python'
    verdict: silent
    got: '{"text":"2026-01-20 00:00:00+00:00"}'
    reason: 'differs under native rendering'
  - id: 'logical_date/native-rendering-makes-a-number-of-ds-nodash-but-not-of-ds@operator'
    verdict: silent
    got: '{"day":"2026-01-20","number":"20260120"}'
    reason: 'differs under native rendering'
  - id: 'logical_date/native-rendering-makes-a-number-of-ds-nodash-but-not-of-ds@python'
    verdict: silent
    got: '{"day":"2026-01-20","number":"20260120"}'
    reason: 'differs under native rendering'
  - id: 'logical_date/prev-data-interval-end-success-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`prev_data_interval_end_success` is empty'
  - id: 'logical_date/prev-data-interval-end-success-on-a-manual-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_end_success` is empty'
  - id: 'logical_date/prev-data-interval-end-success-on-a-manual-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_end_success` is empty'
  - id: 'logical_date/prev-data-interval-end-success-on-a-scheduled-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`prev_data_interval_end_success` is empty'
  - id: 'logical_date/prev-data-interval-end-success-on-a-scheduled-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_end_success` is empty'
  - id: 'logical_date/prev-data-interval-end-success-on-a-scheduled-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_end_success` is empty'
  - id: 'logical_date/prev-data-interval-start-success-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/prev-data-interval-start-success-on-a-manual-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/prev-data-interval-start-success-on-a-manual-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/prev-data-interval-start-success-on-a-scheduled-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/prev-data-interval-start-success-on-a-scheduled-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/prev-data-interval-start-success-on-a-scheduled-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`prev_data_interval_start_success` is empty'
  - id: 'logical_date/run-after-is-the-intervals-end@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`dag_run.run_after` is empty'
  - id: 'logical_date/run-after-is-the-intervals-end@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`dag_run.run_after` is empty'
  - id: 'logical_date/run-after-is-the-intervals-end@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`dag_run.run_after` is empty'
  - id: 'logical_date/task-instance-key-str-ends-in-the-day@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`task_instance_key_str` is empty'
  - id: 'logical_date/task-instance-key-str-ends-in-the-day@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`task_instance_key_str` is empty'
  - id: 'logical_date/task-instance-key-str-ends-in-the-day@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`task_instance_key_str` is empty'
  - id: 'logical_date/task-instance-key-str-without-a-date@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`task_instance_key_str` is empty'
  - id: 'logical_date/task-instance-key-str-without-a-date@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`task_instance_key_str` is empty'
  - id: 'logical_date/task-instance-key-str-without-a-date@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`task_instance_key_str` is empty'
  - id: 'logical_date/the-date-filters-pass-None-through@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-date-filters-pass-None-through@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-date-filters-pass-None-through@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-day-of-the-event-that-triggered-the-run@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-day-of-the-event-that-triggered-the-run@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-day-of-the-event-that-triggered-the-run@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-day-that-clocks-go-back-is-long@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-day-that-clocks-go-back-is-long@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-day-that-clocks-go-back-is-long@python'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-day-that-clocks-go-forward-is-short@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-day-that-clocks-go-forward-is-short@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-day-that-clocks-go-forward-is-short@python'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-ds-filter-agrees-with-the-key@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-ds-filter-agrees-with-the-key@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-ds-filter-agrees-with-the-key@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-ds-filter-in-another-zone@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-ds-filter-in-another-zone@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-ds-filter-in-another-zone@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-ds-filter-refuses-the-text-of-ds@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-filter-refuses-the-text-of-ds@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-filter-refuses-the-text-of-ds@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-nodash-filter-agrees-with-the-key@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-nodash-filter-agrees-with-the-key@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-nodash-filter-agrees-with-the-key@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-nodash-filter-in-another-zone@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-nodash-filter-in-another-zone@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-ds-nodash-filter-in-another-zone@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'logical_date/the-intervals-bounds-are-pendulums-too@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`data_interval_start` has no `start_of`'
  - id: 'logical_date/the-intervals-bounds-are-pendulums-too@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`data_interval_start` has no `start_of`'
  - id: 'logical_date/the-intervals-bounds-are-pendulums-too@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`data_interval_start` has no `start_of`'
  - id: 'logical_date/the-intervals-length@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-intervals-length@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-intervals-length@python'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the type `datetime.timedelta` has no `in_hours`'
  - id: 'logical_date/the-last-hour-of-a-day-ends-in-the-next@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-last-hour-of-a-day-ends-in-the-next@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-last-hour-of-a-day-ends-in-the-next@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'logical_date/the-run-starts-at-another-time-than-it-is-about@bash'
    verdict: silent
    got: '{"bash_command":"'''' ''2026-03-31 22:45:10+00:00''"}'
    reason: '`dag_run.start_date` is empty'
  - id: 'logical_date/the-run-starts-at-another-time-than-it-is-about@operator'
    verdict: silent
    got: '{"text":" 2026-03-31 22:45:10+00:00"}'
    reason: '`dag_run.start_date` is empty'
  - id: 'logical_date/the-run-starts-at-another-time-than-it-is-about@python'
    verdict: silent
    got: '{"text":" 2026-03-31 22:45:10+00:00"}'
    reason: '`dag_run.start_date` is empty'
  - id: 'logical_date/the-ts-filter-agrees-with-the-key@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/the-ts-filter-agrees-with-the-key@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/the-ts-filter-agrees-with-the-key@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/the-ts-filter-in-another-zone@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/the-ts-filter-in-another-zone@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/the-ts-filter-in-another-zone@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'logical_date/the-ts-nodash-filter-agrees-with-the-key@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'logical_date/the-ts-nodash-filter-agrees-with-the-key@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'logical_date/the-ts-nodash-filter-agrees-with-the-key@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'logical_date/the-ts-nodash-filter-in-another-zone@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'logical_date/the-ts-nodash-filter-in-another-zone@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'logical_date/the-ts-nodash-filter-in-another-zone@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-agrees-with-the-key@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-agrees-with-the-key@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-agrees-with-the-key@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-in-another-zone@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-in-another-zone@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'logical_date/the-ts-nodash-with-tz-filter-in-another-zone@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'logical_date/ts-nodash-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/ts-nodash-on-a-manual-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/ts-nodash-on-a-manual-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/ts-nodash-on-a-scheduled-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/ts-nodash-on-a-scheduled-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/ts-nodash-on-a-scheduled-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash` is empty'
  - id: 'logical_date/ts-nodash-with-tz-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`ts_nodash_with_tz` is empty'
  - id: 'logical_date/ts-nodash-with-tz-on-a-manual-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash_with_tz` is empty'
  - id: 'logical_date/ts-nodash-with-tz-on-a-manual-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash_with_tz` is empty'
  - id: 'logical_date/ts-nodash-with-tz-on-a-scheduled-run@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`ts_nodash_with_tz` is empty'
  - id: 'logical_date/ts-nodash-with-tz-on-a-scheduled-run@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash_with_tz` is empty'
  - id: 'logical_date/ts-nodash-with-tz-on-a-scheduled-run@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`ts_nodash_with_tz` is empty'
  - id: 'logical_date/ts-on-a-manual-run@bash'
    verdict: silent
    got: '{"bash_command":"2026-03-09T14:05:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/ts-on-a-manual-run@operator'
    verdict: silent
    got: '{"text":"2026-03-09T14:05:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'logical_date/ts-on-a-manual-run@python'
    verdict: silent
    got: '{"text":"2026-03-09T14:05:09+00:00"}'
    reason: 'a date loses its fraction of a second'
  - id: 'macros/a-date-filter-after-arithmetic-in-brackets@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-after-arithmetic-in-brackets@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-after-arithmetic-in-brackets@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-binds-tighter-than-minus@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-binds-tighter-than-minus@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-binds-tighter-than-minus@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-refuses-an-undefined-name@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-refuses-an-undefined-name@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-refuses-an-undefined-name@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-refuses-text@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/a-date-filter-refuses-text@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/a-date-filter-refuses-text@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/a-date-filter-takes-no-format@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-takes-no-format@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-takes-no-format@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-works-through-map@bash'
    verdict: loud
    got: 'TemplateRuntimeError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-works-through-map@operator'
    verdict: loud
    got: 'TemplateRuntimeError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-date-filter-works-through-map@python'
    verdict: loud
    got: 'TemplateRuntimeError'
    reason: 'there is no filter `ds`'
  - id: 'macros/a-user-macro-fills-in-for-a-key-that-the-run-lacks@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-fills-in-for-a-key-that-the-run-lacks@operator'
    verdict: silent
    got: '{"text":""}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-fills-in-for-a-key-that-the-run-lacks@python'
    verdict: silent
    got: '{"text":""}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-a-name-of-its-own@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-a-name-of-its-own@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-a-name-of-its-own@python'
    verdict: loud
    got: 'UndefinedError'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-not-rendered@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-not-rendered@operator'
    verdict: silent
    got: '{"text":""}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-is-not-rendered@python'
    verdict: silent
    got: '{"text":""}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-wins-over-a-Jinja-global@bash'
    verdict: silent
    got: '{"bash_command":"''<function safe_range at 0x…>''"}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-wins-over-a-Jinja-global@operator'
    verdict: silent
    got: '{"text":"<function safe_range at 0x…>"}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/a-user-macro-wins-over-a-Jinja-global@python'
    verdict: silent
    got: '{"text":"<function safe_range at 0x…>"}'
    reason: 'the DAG''s own macros are not in the context'
  - id: 'macros/an-imported-file-sees-user-macros-but-not-the-context@bash'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: no loader for this environment specified'
  - id: 'macros/an-imported-file-sees-user-macros-but-not-the-context@operator'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: no loader for this environment specified'
  - id: 'macros/an-imported-file-sees-user-macros-but-not-the-context@python'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: no loader for this environment specified'
  - id: 'macros/datetime-diff-for-humans-compares-with-now-by-default@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-compares-with-now-by-default@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-compares-with-now-by-default@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-in-weeks@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `subtract`'
  - id: 'macros/datetime-diff-for-humans-in-weeks@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `subtract`'
  - id: 'macros/datetime-diff-for-humans-in-weeks@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`logical_date` has no `subtract`'
  - id: 'macros/datetime-diff-for-humans-of-a-later-date@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-a-later-date@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-a-later-date@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-an-earlier-date@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-an-earlier-date@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-an-earlier-date@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-equal-dates@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-equal-dates@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-equal-dates@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-plain-datetimes@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-plain-datetimes@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-of-plain-datetimes@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-refuses-text@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-refuses-text@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-refuses-text@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-takes-a-naive-date-as-UTC@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-takes-a-naive-date-as-UTC@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/datetime-diff-for-humans-takes-a-naive-date-as-UTC@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `datetime_diff_for_humans`'
  - id: 'macros/ds-add-does-not-pad-an-early-year@bash'
    verdict: silent
    got: '{"bash_command":"0999-01-02"}'
    reason: '`macros.ds_add` has another value'
  - id: 'macros/ds-add-does-not-pad-an-early-year@operator'
    verdict: silent
    got: '{"text":"0999-01-02"}'
    reason: '`macros.ds_add` has another value'
  - id: 'macros/ds-add-does-not-pad-an-early-year@python'
    verdict: silent
    got: '{"text":"0999-01-02"}'
    reason: '`macros.ds_add` has another value'
  - id: 'macros/ds-add-of-None-days-returns-its-date@bash'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: NoneType'
  - id: 'macros/ds-add-of-None-days-returns-its-date@operator'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: NoneType'
  - id: 'macros/ds-add-of-None-days-returns-its-date@python'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: NoneType'
  - id: 'macros/ds-add-of-undefined-days@bash'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: Undefined'
  - id: 'macros/ds-add-of-undefined-days@operator'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: Undefined'
  - id: 'macros/ds-add-of-undefined-days@python'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: Undefined'
  - id: 'macros/ds-add-of-zero-days-does-not-parse-its-date@bash'
    verdict: loud
    got: 'ValueError'
    reason: 'fails with ValueError: time data ''not a date'' does not match format …'
  - id: 'macros/ds-add-of-zero-days-does-not-parse-its-date@operator'
    verdict: loud
    got: 'ValueError'
    reason: 'fails with ValueError: time data ''not a date'' does not match format …'
  - id: 'macros/ds-add-of-zero-days-does-not-parse-its-date@python'
    verdict: loud
    got: 'ValueError'
    reason: 'fails with ValueError: time data ''not a date'' does not match format …'
  - id: 'macros/ds-add-of-zero-days-prints-a-whole-datetime@bash'
    verdict: loud
    got: 'ValueError'
    reason: 'fails with ValueError: unconverted data remains:  …:…:…+…:…'
  - id: 'macros/ds-add-of-zero-days-prints-a-whole-datetime@operator'
    verdict: loud
    got: 'ValueError'
    reason: 'fails with ValueError: unconverted data remains:  …:…:…+…:…'
  - id: 'macros/ds-add-of-zero-days-prints-a-whole-datetime@python'
    verdict: loud
    got: 'ValueError'
    reason: 'fails with ValueError: unconverted data remains:  …:…:…+…:…'
  - id: 'macros/ds-format-locale-is-English-by-default@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-is-English-by-default@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-is-English-by-default@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-keeps-quoted-text@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-keeps-quoted-text@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-keeps-quoted-text@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-misreads-strftime-codes@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-misreads-strftime-codes@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-misreads-strftime-codes@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-takes-Unicode-patterns@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-takes-Unicode-patterns@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/ds-format-locale-takes-Unicode-patterns@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `ds_format_locale`'
  - id: 'macros/json-dumps-writes-an-enum-as-its-value@bash'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: Object of type Undefined is not JSON serializable'
  - id: 'macros/json-dumps-writes-an-enum-as-its-value@operator'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: Object of type Undefined is not JSON serializable'
  - id: 'macros/json-dumps-writes-an-enum-as-its-value@python'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: Object of type Undefined is not JSON serializable'
  - id: 'macros/macros-dateutil-finds-the-end-of-last-month@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/macros-dateutil-finds-the-end-of-last-month@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/macros-dateutil-finds-the-end-of-last-month@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/macros-dateutil-knows-zones@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`dag_run` has no `logical_date`'
  - id: 'macros/macros-dateutil-knows-zones@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`dag_run` has no `logical_date`'
  - id: 'macros/macros-dateutil-knows-zones@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`dag_run` has no `logical_date`'
  - id: 'macros/macros-dateutil-parses-ISO-text@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `dateutil`'
  - id: 'macros/macros-dateutil-parses-ISO-text@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `dateutil`'
  - id: 'macros/macros-dateutil-parses-ISO-text@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `dateutil`'
  - id: 'macros/macros-prints-as-an-accessor@bash'
    verdict: silent
    got: '{"bash_command":"''<example_runtime.context.Macros object at 0x…>''"}'
    reason: '`macros` has another value'
  - id: 'macros/macros-prints-as-an-accessor@operator'
    verdict: silent
    got: '{"text":"<example_runtime.context.Macros object at 0x…>"}'
    reason: '`macros` has another value'
  - id: 'macros/macros-prints-as-an-accessor@python'
    verdict: silent
    got: '{"text":"<example_runtime.context.Macros object at 0x…>"}'
    reason: '`macros` has another value'
  - id: 'macros/the-DAG-lists-its-user-macros@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`dag.user_defined_macros` is empty'
  - id: 'macros/the-DAG-lists-its-user-macros@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`dag.user_defined_macros` is empty'
  - id: 'macros/the-DAG-lists-its-user-macros@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`dag.user_defined_macros` is empty'
  - id: 'macros/the-ds-filter-keeps-the-zone-of-its-date@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-keeps-the-zone-of-its-date@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-keeps-the-zone-of-its-date@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-passes-None-through@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-passes-None-through@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-passes-None-through@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-takes-a-date-without-a-time@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-takes-a-date-without-a-time@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-filter-takes-a-date-without-a-time@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'macros/the-ds-nodash-filter-keeps-the-zone-of-its-date@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-keeps-the-zone-of-its-date@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-keeps-the-zone-of-its-date@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-passes-None-through@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-passes-None-through@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-passes-None-through@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-takes-a-date-without-a-time@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-takes-a-date-without-a-time@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ds-nodash-filter-takes-a-date-without-a-time@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds_nodash`'
  - id: 'macros/the-ts-filter-keeps-the-zone-of-its-date@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-keeps-the-zone-of-its-date@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-keeps-the-zone-of-its-date@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-of-a-naive-datetime-has-no-offset@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-of-a-naive-datetime-has-no-offset@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-of-a-naive-datetime-has-no-offset@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-passes-None-through@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-passes-None-through@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-passes-None-through@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-takes-a-date-without-a-time@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-takes-a-date-without-a-time@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-filter-takes-a-date-without-a-time@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts`'
  - id: 'macros/the-ts-nodash-filter-keeps-the-zone-of-its-date@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-keeps-the-zone-of-its-date@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-keeps-the-zone-of-its-date@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-passes-None-through@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-passes-None-through@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-passes-None-through@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-takes-a-date-without-a-time@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-takes-a-date-without-a-time@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-filter-takes-a-date-without-a-time@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash`'
  - id: 'macros/the-ts-nodash-with-tz-filter-keeps-the-zone-of-its-date@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-keeps-the-zone-of-its-date@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-keeps-the-zone-of-its-date@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-passes-None-through@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-passes-None-through@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-passes-None-through@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-takes-a-date-without-a-time@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-takes-a-date-without-a-time@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/the-ts-nodash-with-tz-filter-takes-a-date-without-a-time@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ts_nodash_with_tz`'
  - id: 'macros/yaml-dump-escapes-accents-unless-allowed@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-escapes-accents-unless-allowed@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-escapes-accents-unless-allowed@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-in-flow-style-and-in-order@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-in-flow-style-and-in-order@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-in-flow-style-and-in-order@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-quotes-text-that-would-read-as-something-else@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-quotes-text-that-would-read-as-something-else@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-quotes-text-that-would-read-as-something-else@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-refuses-a-pendulum-date@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-refuses-a-pendulum-date@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-refuses-a-pendulum-date@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-sorts-keys-and-ends-in-a-newline@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-sorts-keys-and-ends-in-a-newline@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-sorts-keys-and-ends-in-a-newline@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-writes-a-plain-datetime@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-writes-a-plain-datetime@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-dump-writes-a-plain-datetime@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-follows-YAML-1-1@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-follows-YAML-1-1@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-follows-YAML-1-1@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-follows-aliases@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-follows-aliases@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-follows-aliases@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-of-nothing-is-None@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-of-nothing-is-None@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-of-nothing-is-None@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-refuses-an-open-bracket@bash'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-refuses-an-open-bracket@operator'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'macros/yaml-safe-load-refuses-an-open-bracket@python'
    verdict: loud
    got: 'UndefinedError'
    reason: '`macros` has no `yaml`'
  - id: 'sandbox/a-namespace-member-with-one-underscore-is-allowed@bash'
    verdict: silent
    got: '{"bash_command":"''''"}'
    reason: '`namespace` is empty'
  - id: 'sandbox/a-namespace-member-with-one-underscore-is-allowed@operator'
    verdict: silent
    got: '{"text":""}'
    reason: '`namespace` is empty'
  - id: 'sandbox/a-namespace-member-with-one-underscore-is-allowed@python'
    verdict: silent
    got: '{"text":""}'
    reason: '`namespace` is empty'
  - id: 'sandbox/a-refusal-as-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if ds.__class__ %}yes{% else %}no{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'sandbox/an-included-file-is-sandboxed-too@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% include ''f.j2'' %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'sandbox/an-included-file-is-sandboxed-too@operator'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError where Airflow fails with SecurityError'
  - id: 'sandbox/an-included-file-is-sandboxed-too@python'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError where Airflow fails with SecurityError'
  - id: 'shell/a-backslash-before-a-value-stays-text@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"C:\\''$HOME''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-call-block-of-text-and-data@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' first ''-x ''\"''\"''a''\"''\"''\"''\"''\"''\"''\"''\"''b\"c; touch M $(touch M)''\"''\"'''' last end"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-double-quote-stays-text-in-ANSI-C-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' $''a\\t''say \"hi\"; touch M; \"'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-double-quote-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na ''say \"hi\"; touch M; \"'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-double-quote-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na ''say \"hi\"; touch M; \"'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-double-quote-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a ''say \"hi\"; touch M; \"'' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-double-quote-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a ''say \"hi\"; touch M; \"'' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-double-quote-stays-text-in-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''a ''say \"hi\"; touch M; \"'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-single-quote-stays-text-in-ANSI-C-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' $''a\\t''it''\"''\"''s''\"''\"''; touch M; ''\"''\"'''' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-single-quote-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na ''it''\"''\"''s''\"''\"''; touch M; ''\"''\"'''' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-single-quote-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na ''it''\"''\"''s''\"''\"''; touch M; ''\"''\"'''' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-single-quote-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a ''it''\"''\"''s''\"''\"''; touch M; ''\"''\"'''' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-single-quote-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a ''it''\"''\"''s''\"''\"''; touch M; ''\"''\"'''' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-closing-single-quote-stays-text-in-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''a ''it''\"''\"''s''\"''\"''; touch M; ''\"''\"'''' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-may-compare-a-value@bash'
    verdict: silent
    got: '{"bash_command":"if [ \"''a b''\" = ''a b'' ]; then echo same; fi"}'
    reason: 'a bash value is not quoted for the place where it stands'
  - id: 'shell/a-command-may-compute-with-a-value@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s ''a''\"''\"''b\"c; touch M $(touch M)'' | wc -c; printf %s ''''a''\"''\"''b\"c; touch M $(touch M)'''' | tr a-z A-Z"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-never-runs-from-a-comment@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"echo start # ''x\ntouch M #''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-never-runs-from-a-numeric-test@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"if [[ ''a[$(touch M)]'' -eq 41 ]]; then echo same; else echo other; fi"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-never-runs-from-a-parameters-default@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"echo \"${unset:-''}\"; touch M; \"''}\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-never-runs-from-an-arithmetic-command@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"(( n = ''a[$(touch M)]'' + 1 )); echo $n"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-never-runs-from-an-array-subscript@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"a[''a[$(touch M)]'']=x; echo ${!a[@]}"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-never-runs-from-arithmetic@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"echo $(( ''a[$(touch M)]'' + 1 ))"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-never-runs-from-backticks@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"echo `echo ''`; touch M; `''`"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-substitution-stays-text-in-ANSI-C-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' $''a\\t''$(touch M) `touch M` $HOME'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-substitution-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na ''$(touch M) `touch M` $HOME'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-substitution-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na ''$(touch M) `touch M` $HOME'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-substitution-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a ''$(touch M) `touch M` $HOME'' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-substitution-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a ''$(touch M) `touch M` $HOME'' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-command-substitution-stays-text-in-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''a ''$(touch M) `touch M` $HOME'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-hash-inside-a-word-starts-no-comment@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' a#b ''''a''\"''\"''b\"c; touch M $(touch M)''''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-list-joined-inside-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"''a b\" \"c\" \"a''\"''\"''b\"c; touch M $(touch M)''\" end"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-macro-from-an-imported-file@bash'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: no loader for this environment specified'
  - id: 'shell/a-macro-of-text-and-data@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''--name ''\"''\"''''\"''\"''a''\"''\"''\"''\"''\"''\"''\"''\"''b\"c; touch M $(touch M)''\"''\"''''\"''\"'''' end"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-macro-that-opens-a-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''\"$(printf %s ''\"''\"''a''\"''\"''\"''\"''\"''\"''\"''\"''b\"c; touch M $(touch M)''\"''\"'' | tr a-z A-Z)\"'' end"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-newline-stays-text-in-ANSI-C-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' $''a\\t''one\ntouch M'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-newline-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na ''one\ntouch M'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-newline-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na ''one\ntouch M'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-newline-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a ''one\ntouch M'' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-newline-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a ''one\ntouch M'' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-newline-stays-text-in-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''a ''one\ntouch M'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-quote-opened-in-a-branch-is-followed@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''''a''\"''\"''b\"c; touch M $(touch M)''''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-second-command-stays-text-in-ANSI-C-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' $''a\\t''x; touch M'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-second-command-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na ''x; touch M'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-second-command-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na ''x; touch M'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-second-command-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a ''x; touch M'' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-second-command-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a ''x; touch M'' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-second-command-stays-text-in-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''a ''x; touch M'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-set-block-of-text-and-data@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''-a \"''\"''\"''a''\"''\"''\"''\"''\"''\"''\"''\"''b\"c; touch M $(touch M)''\"''\"''\" -b'' end"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-trailing-backslash-stays-text-in-ANSI-C-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' $''a\\t''C:\\new\\'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-trailing-backslash-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na ''C:\\new\\'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-trailing-backslash-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na ''C:\\new\\'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-trailing-backslash-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a ''C:\\new\\'' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-trailing-backslash-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a ''C:\\new\\'' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-trailing-backslash-stays-text-in-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''a ''C:\\new\\'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-after-a-closed-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"$(echo a) ''a''\"''\"''b\"c; touch M $(touch M)''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-cannot-end-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\n''x\nEND\ntouch M''\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-cannot-end-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\n''x\nEND\ntouch M''\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-cannot-slip-its-quote-past-a-backslash@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"echo \\''; touch M #''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-from-a-Variable-stays-text@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''''a''\"''\"''b\"c; touch M $(touch M)''''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-from-the-runs-conf-stays-text@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"''a''\"''\"''b\"c; touch M $(touch M)''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-in-JSON-inside-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s ''{\"name\": \"''a''\"''\"''b\"c; touch M $(touch M)''\"}''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-in-SQL-inside-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"where name = ''''a''\"''\"''b\"c; touch M $(touch M)''''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-in-an-included-file-is-quoted-for-its-place@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"printf ''[%s]'' \"{% include ''part.txt'' %}\""}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'shell/a-value-in-an-indented-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<-END\n\tx ''a''\"''\"''b\"c; touch M $(touch M)''\n\tEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-in-the-second-heredoc-of-a-line@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<A; cat <<''B''\none\nA\n''a''\"''\"''b\"c; touch M $(touch M)''\nB"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-here-string-for-a-shell@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"bash <<< \"echo ''a[$(touch M)]''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-heredoc-for-a-shell@bash'
    verdict: silent
    got: '{"bash_command":"bash <<''END''\necho ''a[$(touch M)]''\nEND"}'
    reason: 'a bash value is not quoted for the place where it stands'
  - id: 'shell/a-value-never-runs-from-a-heredoc-piped-to-a-shell@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END | sh\necho ''a[$(touch M)]''\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-remote-command@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"ssh() { shift; bash -c \"$*\"; }; ssh host.invalid echo ''a[$(touch M)]''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-script-behind-env@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"env A=1 bash -c ''echo ''a[$(touch M)]''''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-script-for-bash@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"bash -c \"echo ''a[$(touch M)]''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-script-for-sh@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"sh -ec ''echo ''a[$(touch M)]''''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-script-kept-in-a-variable@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"script=\"echo ''a[$(touch M)]''\"; eval \"$script\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-script-written-to-a-file@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat > job <<END\necho ''a[$(touch M)]''\nEND\nbash job"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-sourced-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"source <(echo \"echo ''a[$(touch M)]''\")"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-trap@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"trap ''echo ''a[$(touch M)]'''' EXIT"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-variable-in-a-numeric-test@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"n=\"''a[$(touch M)]''\"; [[ $n -gt 0 ]]; echo $?"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-a-variable-in-arithmetic@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"a=''a[$(touch M)]''; b=$a; echo $((b + 1))"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-an-argument-in-arithmetic@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"next() { echo $(($1 + 1)); }; next ''a[$(touch M)]''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-an-argument-that-a-script-evaluates@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"bash -c ''eval \"echo $1\"'' _ ''a[$(touch M)]''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-eval@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"eval echo ''a[$(touch M)]''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-text-piped-to-a-shell@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"echo \"echo ''a[$(touch M)]''\" | bash"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-never-runs-from-the-trace-prompt@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"exec 2>&1; PS4=\"''a[$(touch M)]'' \"; set -x; true"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-with-a-NUL-is-refused@bash'
    verdict: breach
    got: 'rule 2, ValueError'
    reason: 'the task fails after rendering, so no field is named'
  - id: 'shell/a-value-with-spaces-stays-text-in-ANSI-C-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' $''a\\t''two  words'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-with-spaces-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na ''two  words'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-with-spaces-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na ''two  words'' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-with-spaces-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a ''two  words'' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-with-spaces-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a ''two  words'' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-value-with-spaces-stays-text-in-single-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''a ''two  words'' z''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/a-whole-script-runs-in-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"sh -c \"''echo ''\"''\"''one  two''\"''\"'' > out; cat out''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/an-empty-value-stays-text-in-ANSI-C-quotes@bash'
    verdict: silent
    got: '{"bash_command":"printf ''[%s]'' $''a\\t'''' z''"}'
    reason: 'a bash value is not quoted for the place where it stands'
  - id: 'shell/an-empty-value-stays-text-in-a-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<END\na '''' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/an-empty-value-stays-text-in-a-quoted-heredoc@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"cat <<''END''\na '''' z\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/an-empty-value-stays-text-in-double-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"a '''' z\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/an-empty-value-stays-text-in-quotes-in-a-command-substitution@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf %s \"$(printf ''[%s]'' \"a '''' z\")\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/an-escaped-double-quote-closes-nothing@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"say \\\" ''a''\"''\"''b\"c; touch M $(touch M)''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/several-files-from-a-pattern-in-a-variable@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"touch a.csv b.csv; pattern=\"''*.csv''\"; printf ''[%s]'' $pattern end"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/several-words-from-a-list-by-a-loop-in-quotes@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"''a b''\" \"c\" \"''a''\"''\"''b\"c; touch M $(touch M)''\"  end"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/the-input-of-a-script-stays-text@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"bash -c cat <<END\n''a[$(touch M)]''\nEND"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/the-output-of-a-call-block-is-quoted-once@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' <''''\"''\"''a''\"''\"''\"''\"''\"''\"''\"''\"''b\"c; touch M $(touch M)''\"''\"''''>"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/the-output-of-a-macro-is-quoted-once@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''--v=''\"''\"''a''\"''\"''\"''\"''\"''\"''\"''\"''b\"c; touch M $(touch M)''\"''\"''''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/the-output-of-a-set-block-is-quoted-once@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' ''--v=''\"''\"''a''\"''\"''\"''\"''\"''\"''\"''\"''b\"c; touch M $(touch M)''\"''\"''''"}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'shell/the-word-case-as-an-argument-opens-nothing@bash'
    verdict: breach
    got: 'rule 5, {"bash_command":"printf ''[%s]'' \"$(echo in case of) ''a''\"''\"''b\"c; touch M $(touch M)''\""}'
    reason: 'shlex.quote suits only a bare word'
  - id: 'undefined/a-DAG-that-asks-for-strict@bash'
    verdict: silent
    got: '{"bash_command":"['''']"}'
    reason: 'stays lenient in a DAG that asks for StrictUndefined'
  - id: 'undefined/a-DAG-that-asks-for-strict@operator'
    verdict: silent
    got: '{"text":"[]"}'
    reason: 'stays lenient in a DAG that asks for StrictUndefined'
  - id: 'undefined/a-DAG-that-asks-for-strict@python'
    verdict: silent
    got: '{"text":"[]"}'
    reason: 'stays lenient in a DAG that asks for StrictUndefined'
  - id: 'undefined/a-loop-over-an-unknown-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% for x in nothing %}a{% else %}empty{% endfor %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'undefined/a-macro-parameter-that-was-not-given@bash'
    verdict: silent
    got: '{"bash_command":"''[''\"''\"''''\"''\"'']''"}'
    reason: 'a bash value is not quoted for the place where it stands'
  - id: 'undefined/an-unknown-name-as-a-condition@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% if nothing %}yes{% else %}no{% endif %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
  - id: 'undefined/an-unknown-name-as-a-number-of-days@bash'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: Undefined'
  - id: 'undefined/an-unknown-name-as-a-number-of-days@operator'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: Undefined'
  - id: 'undefined/an-unknown-name-as-a-number-of-days@python'
    verdict: loud
    got: 'TypeError'
    reason: 'fails with TypeError: unsupported type for timedelta days component: Undefined'
  - id: 'undefined/an-unknown-name-under-autoescape@bash'
    verdict: silent
    got: '{"bash_command":"[&#39;&#39;]"}'
    reason: '`nothing` has another value'
  - id: 'undefined/the-ds-filter-on-an-unknown-name@bash'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'undefined/the-ds-filter-on-an-unknown-name@operator'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'undefined/the-ds-filter-on-an-unknown-name@python'
    verdict: loud
    got: 'TemplateAssertionError'
    reason: 'there is no filter `ds`'
  - id: 'undefined/unpacking-an-unknown-name@bash'
    verdict: breach
    got: 'rule 1, {"bash_command":"{% set a, b = nothing %}"}'
    reason: 'the agent renders only commands that hold {{, and the example only text with {{ or {%'
