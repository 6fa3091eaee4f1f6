"""Text from whoever triggers a run, which one task pushes and another gives to a shell."""

import shlex

from airflow.providers.ssh.operators.ssh import SSHOperator
from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, Param, task

PARAMS = {
    "title": Param("untitled"),
    "tags": Param([], type="array"),
    "years": Param([], type="array", items={"type": "integer"}),
    "shelf": Param("a", enum=["a", "b"]),
    "author": Param("a", type="string"),
}
ids = iter(range(99))


def run(source, command, **more):
    source >> BashOperator(task_id=f"t{next(ids)}", bash_command=command, **more)


@task.bash
def lend(word):
    return f"lend {word}"


with DAG("pushed", schedule=None, params=PARAMS):

    @task
    def book(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    @task
    def by_key(ti, dag_run):
        ti.xcom_push(key="room", value=dag_run.conf["room"])  # expect: shell-injection
        ti.xcom_push("days", int(dag_run.conf["days"]))
        ti.xcom_push("unused", dag_run.conf["unused"])

    @task
    def request(dag_run):
        reader = dag_run.conf["reader"]  # expect: shell-injection
        return {"reader": reader, "note": dag_run.conf["note"], "fee": 1}

    @task
    def pasted(params):
        return params["title"]  # expect: shell-injection

    @task
    def command(params):
        return f"lend {params['shelf']} {params['title']}"  # expect: shell-injection

    @task
    def commands(params):
        return [f"tag {tag}" for tag in params["tags"]]  # expect: shell-injection

    @task
    def books(dag_run):
        return dag_run.conf["books"].split(",")  # expect: shell-injection

    keyed, wanted, title = by_key(), request(), pasted()
    run(book(), "lend '{{ ti.xcom_pull('book') }}' ${HOME} {{ run_id | length }}")
    run(keyed, "lend {{ task_instance.xcom_pull(task_ids='by_key', key='room') }}")
    run(keyed, "lend {{ ti.xcom_pull(key='days', task_ids='by_key') }}")
    run(wanted, "lend {{ ti.xcom_pull('request')['reader'] }} {{ ti.xcom_pull('request').fee }}")
    run(title, f"lend {title}")
    BashOperator(task_id="whole", bash_command=command())
    BashOperator.partial(task_id="each").expand(bash_command=commands())
    lend.expand(word=books())
    lend.expand(word=["atlas", "{{ params.title }}"])  # expect: shell-injection


with DAG("harmless", schedule=None, params=PARAMS):

    @task
    def raw(dag_run):
        return dag_run.conf["book"]

    @task
    def quoted(dag_run):
        return shlex.quote(dag_run.conf["book"])

    @task
    def checked(dag_run):
        names = dag_run.conf["books"]
        if not all(name.isalnum() for name in names):
            raise ValueError(names)
        return names

    @task
    def years(params):
        return params["years"]

    source = raw()
    run(source, 'lend "$BOOK"', env={"BOOK": "{{ ti.xcom_pull('raw') }}"})
    run(source, "lend {{ ti.xcom_pull('raw') | int }} {{ ti.xcom_pull('raw', 'another_dag') }}")
    run(source, "{% if ti.xcom_pull('raw') in ['a'] %}lend {{ ti.xcom_pull('raw') }}{% endif %}")
    run(quoted(), "lend {{ ti.xcom_pull('quoted') }}")
    lend.expand(word=checked())
    lend.expand(word=years())
    lend.expand(word=["atlas", "{{ params.shelf }}"])
    run(source, "{% set b = ti.xcom_pull('raw') %}{% if b == 'a' %}lend {{ b }}{% endif %}")
    run(source, "{% set b = ti.xcom_pull('raw') %}lend {{ b | length }} '{{ b | tojson }}'")

    @task
    def valid(params):
        if not params["title"].isalnum():
            raise ValueError(params)
        return params

    @task
    def rows(dag_run):
        return [{"word": "atlas", "note": note} for note in dag_run.conf["notes"]]

    @task
    def overridden(dag_run):
        return {**dag_run.conf, "book": "atlas"}

    @task
    def author(params):
        return params["author"]

    @task.bash
    def annotate(word, note):
        return f"lend {word}"

    run(valid(), "lend {{ ti.xcom_pull('valid').title }}")
    run(overridden(), "lend {{ ti.xcom_pull('overridden').book }}")
    run(author(), "lend {{ ti.xcom_pull('author')[0] }}")
    annotate.expand_kwargs(noted := rows())
    annotate.expand_kwargs([{"word": "{{ params.shelf }}", "note": "{{ params.title }}"}])
    run(noted, "lend {{ ti.xcom_pull('rows') | map(attribute='word') | join(' ') }}")
    run(noted, "{% for row in ti.xcom_pull('rows') %}lend {{ row.word }};{% endfor %}")


with DAG("evaluated", schedule=None, params=PARAMS):

    @task
    def filtered(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    @task
    def assigned(dag_run):
        return {"loan": {"book": dag_run.conf["book"]}}  # expect: shell-injection

    @task
    def looped(dag_run):
        return [{"book": book} for book in dag_run.conf["books"]]  # expect: shell-injection

    @task
    def split(dag_run) -> dict:
        return {"book": dag_run.conf["book"]}  # expect: shell-injection

    @task
    def all_of_it(dag_run):
        return dag_run.conf  # expect: shell-injection

    @task
    def whole_dict(dag_run):
        return {"book": dag_run.conf["book"]}  # advice: shell-injection

    @task
    def pair(dag_run):
        return "atlas", dag_run.conf["note"]  # advice: shell-injection

    @task.bash
    def unpacking(loan):
        book, _ = loan
        return f"lend {book}"

    @task
    def several(dag_run):
        return ["atlas", dag_run.conf["book"]]  # expect: shell-injection

    @task
    def joined(dag_run):
        return [{"book": "atlas"}, {"book": dag_run.conf["book"]}]  # expect: shell-injection

    @task
    def listed(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    @task
    def scripted(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    @task
    def named(run_id):
        return run_id  # advice: shell-injection

    @task
    def job(dag_run):
        return dag_run.conf["job"]  # advice: shell-injection

    @task
    def far(dag_run):
        return {"book": dag_run.conf["book"], "fee": 1}  # expect: shell-injection

    @task
    def handed_on(value):
        return value

    @task
    def remote(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    @task
    def variable(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    @task
    def for_python(ti, dag_run):
        ti.xcom_push("book", dag_run.conf["book"])  # expect: shell-injection

    @task.bash
    def pulling(ti):
        return f"lend {ti.xcom_pull('for_python', key='book')}"

    run(filtered(), "lend {{ ti.xcom_pull('filtered') | default('none') | upper }}")
    run(assigned(), "{% set x = ti.xcom_pull('assigned') %}lend {{ x.get('loan').book }}")
    run(looped(), "{% for row in ti.xcom_pull('looped') %}lend {{ row.book }};{% endfor %}")
    run(split(), "lend {{ ti.xcom_pull('split', key='book') }}")
    run(all_of_it(), "lend {{ ti.xcom_pull('all_of_it')['book'] }}")
    run(whole_dict(), "lend {{ ti.xcom_pull('whole_dict') }}")
    run(loan := pair(), "lend {{ ti.xcom_pull('pair')[0] }}")
    unpacking(loan)
    lend.expand(word=several())
    run(joined(), "lend {{ ti.xcom_pull('joined') | map(attribute='book') | join(' ') }}")
    run(listed(), "lend {{ ti.xcom_pull(['listed']) | join(' ') }}")
    run(scripted(), "scripts/pulled.sh")
    run(named(), "lend {{ ti.xcom_pull('named') }}")
    run(job(), "{{ ti.xcom_pull('job') }}")
    run(handed_on(far()), "lend {{ ti.xcom_pull('handed_on').book }}")
    lend(handed_on("{{ params.title }}"))  # expect: shell-injection
    remote() >> SSHOperator(task_id="ssh", command="lend {{ ti.xcom_pull('remote') }}")
    run(variable(), 'eval "lend $BOOK"', env={"BOOK": "{{ ti.xcom_pull('variable') }}"})
    for_python() >> pulling()


with DAG("whole", schedule=None, params=PARAMS):

    @task
    def extended(dag_run):
        return {**dag_run.conf, "day": "monday"}  # expect: shell-injection

    @task
    def half_checked(dag_run):
        conf = dag_run.conf  # expect: shell-injection
        if conf["kind"] not in ("book", "map"):
            raise ValueError(conf)
        return conf

    @task(multiple_outputs=True)
    def outputs(dag_run):
        return dag_run.conf  # expect: shell-injection

    @task(multiple_outputs=True)
    def safe_outputs(params):
        return {**params, "title": "atlas"}

    @task
    def parts(dag_run):
        path = dag_run.conf["path"]  # expect: shell-injection
        return {"kind": path.split(".")[-1], "path": path}

    run(extended(), "lend {{ ti.xcom_pull('extended').book }}")
    run(half_checked(), "lend {{ ti.xcom_pull('half_checked').book }}")
    lend(outputs()["book"])
    lend((safe := safe_outputs())["title"])
    lend(safe["shelf"])
    run(
        parts(),
        "{% set p = ti.xcom_pull('parts') %}{% if p.kind == 'pdf' %}lend {{ p.path }}{% endif %}",
    )


with DAG("circular", schedule=None, params=PARAMS):

    @task
    def again(ti, dag_run):
        last = ti.xcom_pull("again")  # expect: pull-from-itself
        text = f"{last}{last}{last}{last}{last}{last}{last}{last}" + dag_run.conf["note"]
        return {"a": text, "b": text, "c": text, "d": text, "e": text, "f": text, "fee": 1}

    run(again(), "lend {{ ti.xcom_pull('again').fee }} {{ params.title }}")  # expect: shell-injection


def for_any_dag():
    @task
    def stray(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    return lend(stray())


with DAG("by_keywords", schedule=None, params=PARAMS):

    @task
    def words(dag_run):
        return [{"word": book} for book in dag_run.conf["books"]]  # expect: shell-injection

    @task
    def arguments(params):
        found = []
        for tag in params["tags"]:  # expect: shell-injection
            found.append({"bash_command": f"tag {tag}", "cwd": params["title"]})
        return found

    @task
    def row(dag_run):
        return {"word": dag_run.conf["book"]}  # expect: shell-injection

    @task
    def item(dag_run):
        return dag_run.conf["book"]  # expect: shell-injection

    lend.expand_kwargs(words())
    lend.expand_kwargs([row(), {"word": "atlas"}])
    lend.expand_kwargs([{"word": item()}])
    lend.expand_kwargs([{"word": "a"}, {"word": "{{ params.title }}"}])  # expect: shell-injection
    BashOperator.partial(task_id="returned").expand_kwargs(arguments())
    BashOperator.partial(task_id="written").expand_kwargs(
        [{"bash_command": "lend {{ params.title }}"}]  # expect: shell-injection
    )
