"""Mistakes behind special methods, context managers, validators and `while` loops."""

from contextlib import ExitStack, contextmanager, suppress

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, BaseOperator, TaskGroup, chain
from pydantic import BaseModel, field_validator


def run(name, command="date"):
    return BashOperator(task_id=name, bash_command=command)


class Settings:
    only = None

    def __new__(cls):
        if cls.only is None:
            cls.only = super().__new__(cls)
            cls.only.__dict__.update(macros={})
        return cls.only

    def __setattr__(self, name, value):
        self.macros[name] = value


class Job(BaseModel):
    macros: dict

    @field_validator("macros")
    @classmethod
    def add_day(cls, given):
        return {"day": 1, **given}


class Query(BaseOperator):
    template_fields = ("sql",)

    def __init__(self, sql, **kwargs):
        super().__init__(**kwargs)
        self.sql = sql

    @property
    def sql(self):
        return self._sql

    @sql.setter
    def sql(self, text):
        self._sql = text


class Stored:
    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, task, owner):
        return task.__dict__[self.name] if task else self

    def __set__(self, task, value):
        task.__dict__[self.name] = value


class StoredQuery(Query):
    sql = Stored()


class Fan:
    """Puts each task after the same one."""

    def __init__(self, first):
        self.first = first

    def __rshift__(self, other):
        self.first >> other
        return self


@contextmanager
def in_turn():
    steps = []
    yield steps
    chain(*steps)


with suppress(LookupError):
    Settings().region = "eu"

with ExitStack() as stack:
    stack.enter_context(DAG("protocols", user_defined_macros=Job(macros=Settings().macros).macros))
    run("names", "{{ region }} {{ day }} {{ country }}")  # expect: unknown-name
    Query(task_id="query", sql="select {{ country }}")  # expect: unknown-name
    StoredQuery(task_id="stored", sql="select {{ country }}")  # expect: unknown-name
    Fan(run("a")) >> run("b") >> run("c", "{{ ti.xcom_pull('b') }}")  # expect: pull-without-edge

    with in_turn() as steps:
        steps.append(run("d", "{{ ti.xcom_pull('a') }}"))  # expect: pull-without-edge

    number, last = 0, run("start")
    while number < 3:
        last = last >> run(f"part_{number}")
        number += 1
    last >> run("e", "{{ ti.xcom_pull('part_2') }}")
    last >> run("f", "{{ ti.xcom_pull('part_3') }}")  # expect: pull-from-unknown-task

    stack.enter_context(TaskGroup("load"))
    run("rows") >> run("g", "{{ ti.xcom_pull('rows') }}")  # expect: pull-without-group
