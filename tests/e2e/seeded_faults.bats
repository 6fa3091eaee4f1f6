#!/usr/bin/env bats
# The harness sees: each fault, seeded alone into the example runtime, turns a green case red.

load common
load example

# Each fault is a line that names it, and then: file, old text, new text, the scenario that must
# catch it, and how.
faults() {
    cat <<'END'
render errors are swallowed
render.py¦raise RenderError(line) from error¦print(line)¦attempt/with-no-retries-the-first-failure-is-the-last@operator¦breach rule 1
lists are not rendered
render.py¦isinstance(value, list)¦False¦fields/strings-in-a-list@python¦breach rule 1
the wrong field is named
render.py¦with rendering(field, type(operator).__name__)¦with rendering(fields[0], type(operator).__name__)¦attempt/the-last-of-three-fields-fails@operator¦breach rule 2: the log line names the wrong field
the line is worded otherwise
render.py¦failed to render:¦is broken:¦attempt/the-first-of-three-fields-fails@python¦breach rule 2: no log line
the trace comes first
__main__.py¦print("[example]", error)¦print(__import__("traceback").format_exc() + str(error))¦attempt/the-first-of-three-fields-fails@operator¦breach rule 2: a trace comes before
a message runs over several lines
render.py¦.replace("\n", "\\n")¦¦attempt/a-message-of-several-lines@bash¦breach rule 2: the log line's message runs over
the callback runs on every attempt
__main__.py¦ and is_last_try()¦¦attempt/an-undefined-attribute-on-try-1-of-3@operator¦breach rule 3: on_failure_callback runs although
the callback never runs
context.py¦>= int¦> int¦attempt/an-undefined-attribute-on-try-3-of-3@python¦breach rule 3: on_failure_callback does not run
the callback runs twice
__main__.py¦in find_callbacks():¦in find_callbacks() * 2:¦attempt/a-syntax-error-on-try-3-of-3@operator¦breach rule 3: on_failure_callback runs more
a failure exits with 0
__main__.py¦        raise¦        sys.exit(0)¦attempt/a-syntax-error-on-try-1-of-3@bash¦breach rule 3: the attempt's state
raw text runs without Jinja2
render.py¦    from jinja2.sandbox¦    if not __import__("importlib.util").util.find_spec("jinja2"): return text\n    from jinja2.sandbox¦jinja2_absence/a-date@bash¦breach rule 4: without Jinja2, raw
a plain task needs Jinja2
render.py¦import shlex¦import shlex, jinja2¦jinja2_absence/a-plain-command@python¦breach rule 4: without Jinja2, a task with no template
values are not quoted
render.py¦shlex.quote(str(value))¦str(value)¦shell/a-second-command-stays-text-in-a-bare-word@bash¦breach rule 5
values are put in double quotes
render.py¦shlex.quote(str(value))¦f'"{value}"'¦shell/a-command-substitution-stays-text-in-a-bare-word@bash¦breach rule 5
there is no macros
context.py¦"macros": Macros(),¦¦macros/ds-add-crosses-a-month-end@operator¦breach rule 6: `macros`
there is no logical_date
context.py¦"logical_date": logical_date,¦¦jinja2_absence/logical-date-without-the-SDK@python¦breach rule 6: `logical_date`
macros needs the Task SDK
context.py¦"example_runtime.macros"¦"airflow.macros"¦jinja2_absence/ds-add-without-the-SDK@bash¦breach rule 6: without the Task SDK
there is no sandbox
render.py¦jinja2.sandbox import SandboxedEnvironment¦jinja2 import Environment as SandboxedEnvironment¦sandbox/the-name-of-a-class@python¦silent executes where Airflow fails with SecurityError
ds is taken from the interval
context.py¦"ds": date.date()¦"ds": delivered_date("DATA_INTERVAL_START").date()¦logical_date/ds-on-a-manual-run@operator¦silent `ds` has another value
ts ends in Z
context.py¦"ts": date.isoformat()¦"ts": os.environ["LEOFLOW_TS"]¦logical_date/ts-on-a-scheduled-run@bash¦silent `ts` has another value
a run without a date gets one
context.py¦if logical_date else {})¦if logical_date else date_keys(datetime(1970, 1, 1)))¦logical_date/ds-is-missing-on-an-asset-triggered-run@python¦silent
XCom text is rendered again
__main__.py¦ if field not in wired]¦]¦xcom/a-reference-to-a-return-value-that-holds-Jinja-is-not-rendered@operator¦silent
a pull gives nothing
context.py¦delivered("UPSTREAM_XCOM").get(task_ids)¦None¦xcom/a-return-value-by-task-id@python¦silent `ti.xcom_pull` has another value
a param's text is rendered again
render.py¦return render_text(value, context) if¦return render_text(render_text(value, context), context) if¦fields/template-text-in-a-param-is-not-rendered-again@operator¦silent
the trailing newline is kept
render.py¦finalize=finalize,¦finalize=finalize, keep_trailing_newline=True,¦fields/one-trailing-newline-is-dropped@python¦silent only whitespace differs
values are escaped for HTML
render.py¦finalize=finalize,¦finalize=finalize, autoescape=True,¦params/a-list-prints-with-Pythons-quotes@operator¦silent `params` has another value
conf does not override params
context.py¦"params": delivered("PARAMS")¦"params": {k: v for k, v in delivered("PARAMS").items() if k not in delivered("RUN_CONF")}¦params/conf-overrides-the-tasks-param@python¦silent `params` is empty
a member of an undefined name is empty
render.py¦finalize=finalize,¦finalize=finalize, undefined=__import__("jinja2").ChainableUndefined,¦attempt/an-undefined-attribute-on-try-1-of-3@operator¦silent
a JSON variable stays text
context.py¦Variables(json.loads)¦Variables(str)¦secrets/a-JSON-variable-by-path@python¦loud
ds_add subtracts
macros.py¦day + timedelta¦day - timedelta¦jinja2_absence/ds-add-without-the-SDK@python¦silent `macros.ds_add` has another value
END
}

@test "without a fault, every one of those scenarios is green" {
    own_runtime
    mapfile -t ids < <(faults | jq -Rr 'split("¦")[3] // empty | "--id=\(.)"' | sort -u)
    ((${#ids[@]} >= 20))
    run -0 airpact run --target mine --jobs 1 "${ids[@]}"
}

@test "each fault turns its scenario red, for the right reason" {
    local missed=0 name line parts found
    while read -r -u 4 name && IFS= read -r -u 4 line; do
        mapfile -t parts <<<"${line//¦/$'\n'}"
        own_runtime
        edit "${parts[@]:0:3}"
        run airpact run --target mine --jobs 1 --id "${parts[3]}" "$ROOT/cases/${parts[3]%%/*}"
        found=$(jq -r '.results[] | "\(.verdict) \(.symptom // .cause)"' reports/out/report.json)
        if ((status != 1)) || [[ $found != "${parts[4]}"* ]]; then
            echo "$name: exit status $status, and: $found"
            missed=$((missed + 1))
        fi
    done 4< <(faults)
    equals "$missed" 0
}
