"""Text from whoever triggers a run, in shell commands."""

import shlex

from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.providers.docker.operators.docker import DockerOperator
from airflow.providers.ssh.operators.ssh import SSHOperator
from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, Param, task
from kubernetes.client.models import V1EnvVar

PARAMS = {
    "title": Param("untitled"),
    "reader": "",
    "branch": "north",
    "note": Param(None, type=["null", "string"]),
    "loose": Param("a", type="string", pattern="^[a-z]+"),
    "wide": Param("a", type="string", pattern="^.+$"),
    "tags": Param([], type="array"),
    "copies": 2,
    "shelf": Param("a", enum=["a", "b"]),
    "pages": Param(1, type="integer"),
    "day": Param("2026-01-01", type="string", format="date"),
    "isbn": Param("1", type="string", pattern=r"^[0-9-]{1,17}$"),
    "years": Param([], type="array", items={"type": "integer"}),
    "label": Param("a", pattern=r"^[a-z ,]+\Z"),
    "due": Param(None, type=["null", "string"], format="date-time"),
    "author": Param("a", type="string"),
    "opens": Param("2026-01-01T09:00:00Z", format="date-time", pattern=r"^[0-9:TZ-]+$"),
    "bound": Param(True, schema={"type": "boolean"}),
}
FILTERS = {"quote": shlex.quote, "shell_quote": shlex.quote, "tidy": str.strip}
ids = iter(range(99))


def run(command, **more):
    BashOperator(task_id=f"t{next(ids)}", bash_command=command, **more)


class Printer(BashOperator):
    def __init__(self, what, **more):
        super().__init__(bash_command="lp " + what, **more)


with DAG("library", schedule=None, params=PARAMS, user_defined_filters=FILTERS):
    run("lend {{ dag_run.conf['book'] }}")  # expect: shell-injection
    run("lend '{{ dag_run.conf.get('book', 'none') | upper }}'")  # expect: shell-injection
    run("lend {{ (dag_run.conf or {}).get('book') }}")  # expect: shell-injection
    run("lend {{ dag_run.conf.book if dag_run else '' }}")  # expect: shell-injection
    run("{% set b = 'x' ~ params.title %}lend {{ b.strip() }}")  # expect: shell-injection
    run("{% set c = dag_run.conf %}lend {{ c.book }}")  # expect: shell-injection
    run("{% if ti.map_index %}{% set b = params.note %}{% endif %}a {{ b }}")  # expect: shell-injection
    run(
        "{% if params.note %}{% set b = params.note %}"  # expect: shell-injection
        "{% else %}{% set b = params.shelf %}{% endif %}lend {{ b }}"
    )
    run(
        "{% set b = params.title %}"  # expect: shell-injection
        "{% if params.note %}{% set b = 'a' %}{% else %}{% set b = b ~ 'x' %}{% endif %}a {{ b }}"
    )
    run(
        "{% set b = params.title %}"  # expect: shell-injection
        "{% if params.note %}{% set b = params.shelf %}{% endif %}lend {{ b }}"
    )
    run("{% for t in params.tags %}tag {{ t }};{% endfor %}")  # expect: shell-injection
    run("{% macro m(x) %}lend {{ x }}{% endmacro %}{{ m(params.title) }}")  # expect: shell-injection
    run("lend {{ ['a', params.title] | join(' ') }}")  # expect: shell-injection
    run("lend {{ '-t %s' % params['title'] }}")  # expect: shell-injection
    run("lend {{ params.loose }}")  # expect: shell-injection
    run("lend {{ params.reader }}")  # expect: shell-injection
    run("lend {{ params.wide }}")  # expect: shell-injection
    run("lend {{ dag_run.conf | tojson }}")  # expect: shell-injection
    run("{% set r = dag_run %}lend {{ r.conf.book }}")  # expect: shell-injection
    run("{% if params.note != 'a' %}lend {{ params.note }}{% endif %}")  # expect: shell-injection
    run('lend "{{ params.title | shell_quote }}"')  # expect: shell-injection
    run("eval lend {{ params.title | shell_quote }}")  # expect: shell-injection
    run("bash -c 'lend {{ dag_run.conf | tojson }}'")  # expect: shell-injection
    run('eval "lend $BOOK"', env={"BOOK": "{{ params.title }}"})  # expect: shell-injection
    run('sudo sh -c "lend ${BOOK}"', env={"BOOK": "-t {{ params.title }}"})  # expect: shell-injection
    run('ssh desk "lend $BOOK"', env={"BOOK": "{{ params.title }}"})  # expect: shell-injection
    run("scripts/lend.sh", env={"READER": "{{ params.reader }}"})  # expect: shell-injection
    Printer("{{ params.title }}", task_id="print")  # expect: shell-injection
    SSHOperator(task_id="far", command="lend {{ params.title }}")  # expect: shell-injection
    DockerOperator(task_id="box", command="sh -c 'a {{ params.title }}'")  # expect: shell-injection
    DockerOperator(
        task_id="options",
        command='/bin/bash -euo pipefail -c "a {{ params.title }}"',  # expect: shell-injection
    )
    DockerOperator(
        task_id="written_list",
        command='["bash", "-c", "a {{ params.title }}"]',  # expect: shell-injection
    )
    DockerOperator(
        task_id="entry",
        entrypoint=["bash", "-c"],
        command=["a {{ params.title }}"],  # expect: shell-injection
    )
    DockerOperator(
        task_id="entry_text",
        entrypoint="/bin/sh -c",
        command="'a {{ params.title }}'",  # expect: shell-injection
    )
    KubernetesPodOperator(
        task_id="evaluates",
        cmds=["tini", "--", "bash", "-c", "eval lend $BOOK"],
        env_vars=[V1EnvVar(name="BOOK", value="{{ params.title }}")],  # expect: shell-injection
    )
    KubernetesPodOperator.partial(task_id="pods", cmds=["bash", "-c"]).expand(
        arguments=[["true"], ["lend {{ params.title }}"]]  # expect: shell-injection
    )
    KubernetesPodOperator(
        task_id="pod",
        cmds=["/bin/bash", "-cx"],
        arguments=["lend {{ params.title }} $1", "_", "{{ params.note }}"],  # expect: shell-injection
    )
    BashOperator.partial(task_id="each").expand(
        bash_command=["true", "lend {{ params.title }}"]  # expect: shell-injection
    )

    @task.bash
    def shelve():
        return "shelve {{ params.title }}"  # expect: shell-injection

    shelve()

    run("lend {{ params.author.split()[0] }}")  # expect: shell-injection
    run("lend {{ params.author[1:] }}")  # expect: shell-injection
    run("lend {{ params.title[0] }}")  # expect: shell-injection
    run("lend {{ run_id }}")  # advice: shell-injection
    run("lend {{ params.branch }}")  # advice: shell-injection
    run("lend {{ params.copies }}")  # advice: shell-injection
    run("lend {{ params.room }}", params={"room": "east"})  # advice: shell-injection
    run("lend {{ params.title | tidy }}")  # advice: shell-injection
    run("{% if params.title.isalnum() %}a {{ params.title }}{% endif %}")  # advice: shell-injection
    run("lend {{ params.due }}")  # advice: shell-injection
    run('eval "$JOB"', env={"JOB": "{{ dag_run.conf.job }}"})  # advice: shell-injection
    for script in ('[[ $B =~ ^[a-z]+$ ]] && sh -c "lend $B"', 'B=$(clean "$B"); sh -c "lend $B"'):
        run(script, env={"B": "{{ params.title }}"})  # advice: shell-injection
    run("cd /srv && {{ dag_run.conf.command }}")  # advice: shell-injection

    run("lend {{ params.shelf }} {{ params.pages }} {{ params.day }} {{ params.isbn }}")
    run("lend {{ params.years | join(',') }} {{ params.bound }} {{ dag_run.conf.pages }}")
    run("lend {{ dag_run.conf.count | int }} {{ params.title | length }} {{ params.copies + 1 }}")
    run("lend {{ params.title | quote }} {{ params.title | urlencode }}")
    run("lend '{{ dag_run.conf | tojson }}'")
    run("lend {{ '--all' if params.title else '' }} {{ {'a': 1}[dag_run.conf.shelf] }}")
    run("lend {{ macros.ds_add(dag_run.conf.due, 1) }} {{ var.value.get(params.title) }}")
    run(
        "{% set b = params.title %}"
        "{% if b == 'all' %}{% set b = '-a' %}{% else %}{% set b = '' %}{% endif %}lend {{ b }}"
    )
    run("{% for t in params.tags %}a;{% endfor %}{% for t in var.json.tags %}b {{ t }};{% endfor %}")
    run("{% set run_id = 'mine' %}lend {{ run_id }}")
    run('lend "$BOOK"', env={"BOOK": "{{ params.title }}"}, append_env=True)
    run("lend {{ params.author[0] }} {{ params.author | last }} {{ params.opens }}")
    run("lend {{ params.label }} {{ params.title | shell_quote }}")
    run("lend {{ '%d' % dag_run.conf.a }} {{ '{:d}'.format(dag_run.conf.b) }}")
    run("lend {{ params.tags | select('in', ['a', 'b']) | join(' ') }}")
    run("{% if params.title in ['a'] %}a {{ params.title }}{% endif %}")
    run("{% if params.title == 'atlas' %}lend {{ params.title }}{% endif %}")
    for script in (
        "bash -c 'lend \"$BOOK\"'",
        'eval "lend ${BOOK@Q} \\$BOOK $BOOKS"',
        'eval "$(desk open "$BOOK")"; desk eval "$BOOK"',
        'ssh -i "$BOOK" desk true; bash -c "lend" _ "$BOOK"',
        'rsync -e ssh "new books/$BOOK" desk:; ssh desk list > "old books/$BOOK"',
    ):
        run(script, env={"BOOK": "{{ params.title }}"})
    DockerOperator(task_id="after", command="bash -c 'lend \"$0\"' {{ params.title }}")
    KubernetesPodOperator(task_id="no_shell", cmds=["flush", "-c", "{{ params.title }}"])
    KubernetesPodOperator(task_id="argv", cmds=["python", "-c"], arguments=["{{ params.title }}"])
    DockerOperator(task_id="plain", command="lend {{ params.title }}")
