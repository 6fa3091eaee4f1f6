"""Reads DAG files without running them, with the standard library alone.

Each file's syntax tree is interpreted over values that may be unknown. Nothing of the user's is
ever imported or called. Whatever cannot be followed widens what counts as possible, so that a gap
in the reading can hide a mistake but never invent one.

Start at batch.py. docs/reader.md gives the order of the folders, and the format of the output.
"""
