"""One module for each row. Its `measure` gives a Comparison, or raises Failure."""
