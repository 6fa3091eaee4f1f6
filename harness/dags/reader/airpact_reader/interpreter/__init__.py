"""Walks syntax trees. dag_file.py is the entry point."""
