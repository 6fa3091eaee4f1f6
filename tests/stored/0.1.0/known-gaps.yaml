# Written by `airpact accept`, which keeps the reasons: edit them freely.
format: 1
gaps:
  - id: 'shop/a-date-on-a-run-without-one@bash'
    verdict: silent
    got: '{"bash_command":"day ''''"}'
    reason: 'executes where Airflow fails with UndefinedError'
  - id: 'shop/a-date-on-a-run-without-one@operator'
    verdict: silent
    got: '{"text":"day "}'
    reason: 'executes where Airflow fails with UndefinedError'
  - id: 'shop/a-date-on-a-run-without-one@python'
    verdict: silent
    got: '{"text":"day "}'
    reason: 'executes where Airflow fails with UndefinedError'
  - id: 'shop/a-misspelt-name@bash'
    verdict: silent
    got: '{"bash_command":"day ''''"}'
    reason: 'undefined names print nothing'
  - id: 'shop/a-misspelt-name@operator'
    verdict: silent
    got: '{"text":"day "}'
    reason: 'undefined names print nothing'
  - id: 'shop/a-misspelt-name@python'
    verdict: silent
    got: '{"text":"day "}'
    reason: 'undefined names print nothing'
