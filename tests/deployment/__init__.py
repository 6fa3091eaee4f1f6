"""Holds the recordings to a real Airflow deployment. docs/deployment.md describes it."""
