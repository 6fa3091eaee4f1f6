COPY = "copy {name} {day} {{{{ run_id }}}}"
REPORT = """
    report
      --day {{ ds }} \
      --next {{ next_ds }}
"""  # expect above: not-in-version
BODY_QUERY = "select 1 where day = '{{ ds }}'"  # expect: jinja-in-task-body
