"""Text from whoever triggers a run, which a condition holds to the author's own values."""

import os

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, Param, task

PARAMS = {"title": Param("untitled"), "note": Param("none"), "tags": Param([], type="array")}
TITLE = "{% set t = params.title %}"
ids = iter(range(99))


def run(command):
    BashOperator(task_id=f"t{next(ids)}", bash_command=command)


with DAG("held", schedule=None, params=PARAMS):
    for test in ("== 'a'", "in ['a', 'b']", "is in ['a']"):
        run(
            "{% set b = '' %}{% if params.title " + test + " %}"
            "{% set b = params.title %}{% endif %}lend {{ b }}"
        )
    run("{% set b = params.title if params.title in ('a', 'b') else 'a' %}lend {{ b }}")
    run("lend {{ params.title if params.title == 'a' else 'b' }}")
    run("lend {{ 'b' if params.title is ne 'a' else params.title }}")
    run("{% if 'a' == params.title or params.title == 'b' %}lend {{ params.title }}{% endif %}")
    run("{% if params.note and params.title == 'a' %}lend {{ params['title'] }}{% endif %}")
    run("{% if params.title != 'a' %}true{% elif params.note %}lend {{ params.title }}{% endif %}")
    run("{% if not params.title in ['a'] %}true{% else %}lend {{ params.title }}{% endif %}")
    run("{% if params.title == 'a' %}{% if params.note %}a{% endif %} {{ params.title }}{% endif %}")
    run("{% if dag_run.conf.get('book', 'a') == 'b' %}lend {{ dag_run.conf.book }}{% endif %}")
    run("{% if dag_run.conf.book.kind == 'a' %}lend {{ dag_run.conf.book.kind }}{% endif %}")
    run("{% if params.title | lower == 'a' %}lend {{ params.title }}{% endif %}")
    run("{% for t in params.tags if t in ['a', 'b'] %}tag {{ t }};{% endfor %}")
    run(TITLE + "{% if t == 'a' %}lend {{ t }} {{ params.title }}{% endif %}")
    run(TITLE + "{% set c = 'lend ' ~ t %}{% if params.title == 'a' %}{{ c }}{% endif %}")
    run(TITLE + "{% if t != 'a' %}{% set t = 'b' %}{% endif %}lend {{ t }}")
    run(TITLE + "{% if t not in ['a', 'b'] %}{% set t = 'b' %}{% endif %}lend {{ t }}")
    run("{% if params.title == 'a' %}lend {{ params.title }};{% endif %}" * 100)
    run("{% if params.note %}{% set b %}-n {{ params.title | int }}{% endset %}{% endif %}a {{ b }}")

    @task.bash
    def matched(dag_run):
        match dag_run.conf["kind"]:
            case "book" | "map":
                return f"lend {dag_run.conf['kind']}"
        return "true"

    @task.bash
    def refused(dag_run):
        kind = dag_run.conf.get("kind", "book")
        match kind.lower():
            case "book" | "map":
                pass
            case _:
                raise ValueError(kind)
        return f"lend {kind}"

    @task.bash
    def captured(dag_run):
        kind = dag_run.conf["kind"]
        match dag_run.conf["size"]:
            case ("s" | "m") as kind:
                return f"lend {kind}"
        return "true"

    @task
    def by_keys(**context):
        conf = context["dag_run"].conf
        match conf:
            case {"kind": "book" | "map"}:
                os.system(f"lend {conf['kind']}")

    @task
    def by_pair(params):
        match params["title"], params["note"]:
            case "a", "b":
                os.system(f"lend {params['title']} {params['note']}")

    @task.bash
    def dispatched(dag_run):
        kind = dag_run.conf["kind"]
        match kind:
            case "book" | "map" | None:
                pass
            case other:
                if other:
                    raise ValueError(other)
                else:
                    raise TypeError(other)
        return f"lend {kind}"

    @task.bash
    def flagged(dag_run):
        kind = dag_run.conf["kind"]
        match kind:
            case "book" | "map":
                is_known = True
            case _:
                is_known = False
        return f"lend {kind}" if is_known else "true"

    for one in (dispatched, flagged, matched, refused, captured, by_keys, by_pair):
        one()

with DAG("not_held", schedule=None, params=PARAMS):
    run("{% if params.title == 'a' %}a{% else %}b {{ params.title }}{% endif %}")  # expect: shell-injection
    run("{% if params.title == 'a' %}a{% endif %} b {{ params.title }}")  # expect: shell-injection
    run("{% if params.title == 'a' %}a {{ params.note }}{% endif %}")  # expect: shell-injection
    run("{% if params.title == params.note %}a {{ params.note }}{% endif %}")  # expect: shell-injection
    run("{% if params.title == 'a' or params.note %}a {{ params.title }}{% endif %}")  # expect: shell-injection
    run("{% if params.title[:2] == 's3' %}a {{ params.title }}{% endif %}")  # expect: shell-injection
    run("{% if 'a' in params.title %}a {{ params.title }}{% endif %}")  # expect: shell-injection
    run("lend {{ 'b' if params.title == 'a' else params.title }}")  # expect: shell-injection
    run(
        "{% set t = params.title %}"  # expect: shell-injection
        "{% if t == 'a' %}{% set t = 'b' %}{% endif %}lend {{ t }}"
    )
    run(
        "{% if params.note %}"
        "{% set b %}-n {{ params.title }}{% endset %}"  # expect: shell-injection
        "{% else %}{% set b = '' %}{% endif %}lend {{ b }}"
    )
    run(
        "{% if params.note %}"
        "{% set b | trim %} -n {{ params.title }}{% endset %}"  # expect: shell-injection
        "{% endif %}lend {{ b }}"
    )
    run("{% if (params.note or params.title) == 'a' %}a {{ params.title }}{% endif %}")  # expect: shell-injection
    run("{% if dag_run.conf.a.default == 'a' %}a {{ dag_run.conf.a.book }}{% endif %}")  # expect: shell-injection
    run(
        "{% for k in dag_run.conf.options %}{% if k == 'book' %}"
        "lend {{ dag_run.conf.options[k] }}"  # expect: shell-injection
        "{% endif %}{% endfor %}"
    )
    run(
        "{% set kind, book = dag_run.conf.loan %}"  # expect: shell-injection
        "{% if kind == 'a' %}lend {{ book }}{% endif %}"
    )
    run(
        "{% set t = dag_run.conf.loan.kind %}{% if t == 'a' %}"
        "{% set t = dag_run.conf.loan.book %}"  # expect: shell-injection
        "lend {{ t }}{% endif %}"
    )
    run(
        TITLE + "{% if params.tags %}{% set t = params.note %}{% endif %}"
        "{% if t == 'a' %}lend {{ params.title }}{% endif %}"  # expect: shell-injection
    )
    run(
        "{% set t = params.title ~ params.note %}"  # expect: shell-injection
        "{% if params.title != 'a' %}{% set t = 'a' %}{% endif %}lend {{ t }}"
    )
    run(
        "{% macro same(a, b) %}{% if a == b %}{{ a }}{% endif %}{% endmacro %}"
        "lend {{ same(params.title, 'a') }}"
        " {{ same(params.title, params.note) }}"  # expect: shell-injection
    )

    @task.bash
    def unmatched(dag_run):
        book = dag_run.conf["book"]  # expect: shell-injection
        match dag_run.conf["kind"]:
            case "map" as kind:
                return f"lend {kind} {book}"
        return "true"

    unmatched()
