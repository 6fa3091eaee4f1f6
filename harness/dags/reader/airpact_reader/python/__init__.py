"""Python's strings, containers, operators and paths, over values that may be partly unknown."""
