"""A small task runtime on Jinja2 that follows the Dexaflow agent's contract.

It keeps the render contract's outline and little more: undefined names are lenient, the context is
minimal, dates are plain datetimes, and bash values go through `shlex.quote`. The reports find what
that costs.
"""
