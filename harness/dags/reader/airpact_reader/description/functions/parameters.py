"""The parameters of a task's function, or of a sensor's `execution_date_fn`, that get a value other
than by keyword, or none."""

import ast

from airpact_reader.airflow import operators
from airpact_reader.description import Json
from airpact_reader.description.functions import bodies
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Task
from airpact_reader.state.values import is_open

_NOT_NONE = (str, int, float, list, tuple, dict)

DATE_FUNCTION = "execution_date_fn"
WITHHELD = ("logical_date", "execution_date")  # the keys that are not among its keywords


def date_function(task: Task) -> Function | None:
    """The `execution_date_fn` of a sensor, which gets a date and then the context as keywords."""
    function = task.names.get(DATE_FUNCTION)
    if type(function) is not Function or bodies.is_wrapped(function, 0):
        return None
    is_sensor = operators.class_name(task) == "ExternalTaskSensor"
    return function if is_sensor and not operators.own_classes(task) else None


def withheld(function: Function) -> list[ast.arg]:
    """The parameters of that function which wait in vain for the date by its name."""
    signature = function.node.args
    return [
        one
        for one in (*(*signature.posonlyargs, *signature.args)[1:], *signature.kwonlyargs)
        if one.arg in WITHHELD and one.arg not in function.defaults
    ]


def describe(task: Task) -> Json:
    """Those that are given by position, and under `@task` those with a default other than None.
    There are none if other code may stand between Airflow and the function."""
    if of_date := date_function(task):
        return {"by_position": [name for name in of_date.positional[:1] if name not in WITHHELD]}
    function = task.body or task.names.get("python_callable")
    if type(function) is not Function or operators.own_classes(task):
        return {}
    if bodies.is_wrapped(function, 1 if task.body else 0):
        return {}
    described: Json = {}
    given = task.names.get("op_args")
    if given and isinstance(given, (list, tuple)) and not is_open(given):
        described["by_position"] = function.positional[: len(given)]
    if task.body and function.defaults:
        defaults = function.defaults.items()
        described["defaulted"] = [name for name, value in defaults if isinstance(value, _NOT_NONE)]
    return described
