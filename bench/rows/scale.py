"""`airpact run` on ten times the corpus, beside the corpus itself."""

import shutil
from collections import Counter
from functools import partial
from pathlib import Path

from bench import target
from bench.measure import ROOT, Bench, check_same, typical
from bench.rows import corpus
from bench.tables import Comparison

COPIES = 10


def _copy_corpus(cases: Path, copies: int) -> Path:
    """Each copy of a family has a name of its own, and so its cases have their own ids."""
    for family in target.families():
        for copy in range(copies):
            name = f"{family.name}_{copy}"
            shutil.copytree(family, cases / name)
            for recordings in ROOT.glob(f"cases/recordings/*/{family.name}"):
                shutil.copytree(recordings, cases / "recordings" / recordings.parent.name / name)
    return cases


def measure(bench: Bench) -> Comparison:
    # No known gap names a copy's ids, so the copies of those gaps fail the run.
    run = partial(corpus.run, bench, statuses=(0, 1))
    sides = {
        name: partial(run, name, [_copy_corpus(bench.scratch / name / "cases", copies)])
        for name, copies in {"Once": 1, "Ten times": COPIES}.items()
    }
    runs = bench.interleave(5, sides)
    once, many = (corpus.verdicts(bench, name) for name in runs)
    check_same("the verdicts", Counter({key: COPIES * count for key, count in once.items()}), many)
    check_same("unrecorded results", once["unrecorded"], 0)
    return Comparison(
        "Ten times the corpus",
        [
            corpus.HEADINGS,
            corpus.row("Once", typical(runs["Once"]), once.total()),
            corpus.row("Ten times", typical(runs["Ten times"]), many.total()),
        ],
    )
