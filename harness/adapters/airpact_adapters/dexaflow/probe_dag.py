"""Stands for the DAG's file: it has the python path's function, and the task with its callback.

It differs with each scenario, so only an attempt may import it.
"""

from airpact_adapters.dexaflow.probe import Probe

function = Probe().function()
dag = Probe().dag()
