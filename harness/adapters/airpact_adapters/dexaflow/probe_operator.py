"""Stands for a provider's module. Any class asked of it is an operator with the scenario's fields.

It inherits the Task SDK's renderer and has none of its own. Where the SDK is absent, or can't load
for want of Jinja2, it is a plain class, which only a runtime that renders `template_fields` itself
can use. A failure to import this module would be blamed on the runtime.
"""

import importlib.util
import inspect
import logging
from typing import Any

from airpact_adapters.dexaflow import image
from airpact_adapters.dexaflow.probe import Probe


class PlainOperator:
    def __init__(self, **arguments: object) -> None:
        vars(self).update(arguments)


Base: Any = PlainOperator
if image.has_task_sdk() and importlib.util.find_spec("jinja2"):
    from airflow.sdk import BaseOperator

    Base = BaseOperator
    # The renderer logs a trace of its own before the runtime hears of the error. That is Airflow's
    # doing, and would make every failure on this path the same breach of the rule about logs.
    logging.getLogger("airflow.sdk.definitions._internal.templater").disabled = True

_BASE_ARGUMENTS = frozenset(inspect.signature(Base.__init__).parameters)


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    probe = Probe()
    fields = tuple(probe.settings["fields"])
    own = {*fields, *set(probe.settings["attributes"]) - _BASE_ARGUMENTS}

    class Operator(Base):  # type: ignore[misc]
        template_fields = fields
        template_ext = tuple(probe.settings["template_ext"])

        def __init__(self, **kwargs: object) -> None:
            if missing := [field for field in fields if field not in kwargs]:
                raise TypeError(f"{name} is missing the argument {missing[0]!r}")
            values = {key: kwargs.pop(key) for key in own & kwargs.keys()}
            super().__init__(**kwargs)
            for key, value in values.items():
                setattr(self, key, value)

        def execute(self, context: object) -> None:
            probe.receive({field: getattr(self, field) for field in fields})

    Operator.__name__ = Operator.__qualname__ = name
    return Operator
