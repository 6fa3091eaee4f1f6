"""What Airflow's classes, functions and decorators do while a DAG file is imported."""
