"""The team's classes, whose special methods and validators fill in macros and join tasks."""

import functools
import json
import os

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, task
from pydantic import BaseModel, computed_field, field_validator, model_validator

OVERRIDES = json.loads(os.environ.get("OVERRIDES", '{"macros": {"region": "eu"}}'))


def uses_region(name, macros):
    with DAG(name, user_defined_macros=macros):
        BashOperator(task_id="show", bash_command="echo {{ region }}")


def after(name, source):
    return BashOperator(task_id=name, bash_command=f"{{{{ ti.xcom_pull('{source}') }}}}")


class Settings:
    def __init__(self):
        self.macros = {}

    @property
    def region(self):
        return self.macros["region"]

    @region.setter
    def region(self, value):
        self.macros["region"] = value


settings = Settings()
settings.region = "eu"
uses_region("setter", settings.macros)


class Bag:
    def __init__(self):
        super().__setattr__("macros", {})

    def __setattr__(self, name, value):
        self.macros[name] = value


bag = Bag()
bag.region = "eu"
uses_region("any_attribute", bag.macros)


class Registry:
    macros = {}

    def __new__(cls):
        if not hasattr(cls, "only"):
            cls.only = super().__new__(cls)
        return cls.only


Registry().macros = {"region": "eu"}
uses_region("singleton", Registry().macros)

updated, by_name = Settings(), Settings()
vars(updated).update(OVERRIDES)
for key, value in OVERRIDES.items():
    setattr(by_name, key, value)
uses_region("unknown_attributes", updated.macros)
uses_region("unknown_names", by_name.macros)
uses_region("unknown_keys", {"macros": {}, **OVERRIDES}["macros"])


class Job(BaseModel):
    macros: dict

    @field_validator("macros")
    @classmethod
    def add_region(cls, given):
        return {"region": "eu", **given}


class Plan(BaseModel):
    jobs: list[Job]
    macros: dict

    @model_validator(mode="after")
    def share(self):
        self.macros.update(self.jobs[0].macros)
        return self


uses_region("validators", Plan(jobs=[{"macros": {}}], macros={}).macros)


class Rates(BaseModel):
    base: int = 1

    @computed_field
    def region(self) -> str:
        return "eu"


uses_region("computed", Rates().model_dump())


class Pipeline:
    last = None

    def __rshift__(self, step):
        step = BashOperator(task_id=step, bash_command="date") if isinstance(step, str) else step
        if self.last:
            self.last >> step
        self.last = step
        return self


class Join:
    def __rrshift__(self, tasks):
        return tasks >> BashOperator(task_id="join", bash_command="date")


class Audited(BashOperator):
    def __rshift__(self, other):
        return super().__rshift__(BashOperator(task_id="audit", bash_command="date")) >> other


with DAG("builders"):
    Pipeline() >> "extract" >> after("load", "extract")
    [BashOperator(task_id="part", bash_command="date")] >> Join() >> after("sum", "part")
    Audited(task_id="pay", bash_command="date") >> after("file", "audit") >> after("mail", "pay")


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


with DAG("tasks", params={"day": "today"}) as dag:

    @task
    @logged
    def count():
        return 1

    count() >> after("report", "count")
    BashOperator(task_id="sign", bash_command="echo {{ params.owner }}")
    for each in dag.tasks:
        each.params["owner"] = "finance"
