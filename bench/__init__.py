"""Measures airpact beside its peers. ci/bench sets it up, and docs/performance.md explains it."""
