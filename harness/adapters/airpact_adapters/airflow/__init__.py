"""Real Apache Airflow as a target: `python -m airpact_adapters.airflow`.

Airflow reads its settings when it is imported, so `machine.pin` runs before any module that
imports it.
"""
