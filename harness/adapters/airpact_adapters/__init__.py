"""Targets written in Python. The modules at this level need only the standard library."""
