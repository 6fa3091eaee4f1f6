"""Context managers, errors that are passed over, and `while` loops."""

import os
from contextlib import ExitStack, contextmanager, nullcontext, suppress

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, TaskGroup, chain

IS_GROUPED = os.environ.get("IS_GROUPED")


def step(name):
    return BashOperator(task_id=name, bash_command="date")


def after(name, source):
    return BashOperator(task_id=name, bash_command=f"{{{{ ti.xcom_pull('{source}') }}}}")


def macros_for(stage):
    macros = {}
    with suppress(LookupError):
        if stage != "live":
            raise LookupError(stage)
        macros["pager"] = "on call"
    macros["region"] = "eu"
    return macros


with ExitStack() as stack:
    stack.enter_context(DAG("stacked", user_defined_macros=macros_for("trial")))
    for name in ("sales", "daily"):
        stack.enter_context(TaskGroup(name))
    BashOperator(task_id="a", bash_command="echo {{ region }}") >> after("b", "sales.daily.a")

with DAG("perhaps_grouped"):
    with ExitStack() as stack:
        if IS_GROUPED:
            stack.enter_context(TaskGroup("first"))
        first = step("a")
    with TaskGroup("second") if IS_GROUPED else nullcontext():
        second = step("b")
    first >> second >> after("c", "a") >> after("d", "b")


@contextmanager
def in_turn():
    steps = []
    yield steps
    chain(*steps)


with DAG("joined_at_the_end"), in_turn() as steps:
    steps += [step("a"), after("b", "a")]


class Stage(TaskGroup):
    def __enter__(self):
        return TaskGroup.__enter__(self)

    def __exit__(self, *error):
        TaskGroup.__exit__(self, *error)


with DAG("own_group"):
    with Stage("stage"):
        first = step("a")
    first >> after("b", "stage.a") >> after("c", "b")

with DAG("chained_members"):
    with TaskGroup("group") as group:
        step("a"), after("b", "group.a")
    chain(*group)

with DAG("queues"):
    known, unknown = [step("b"), after("c", "a")], [step("d"), after("e", "a")]
    last = step("a")
    while known:
        last = last >> known.pop(0)
    while unknown and not IS_GROUPED:
        last = last >> unknown.pop(0)

link, names = {"name": "day", "next": {"name": "region", "next": None}}, {}
while not IS_GROUPED and link:
    names[link["name"]] = "eu"
    link = link["next"]
with DAG("linked", user_defined_macros=names):
    BashOperator(task_id="a", bash_command="echo {{ region }}")

MADE = {}


def shared(name):
    try:
        return MADE[name]
    except KeyError:
        pass
    MADE[name] = step(name)
    return MADE[name]


with DAG("made_once"):
    shared("a") >> after("b", "a")
