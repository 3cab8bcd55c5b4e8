"""How many cases a seeded test runs: a quick slice, or the full number under CREWTABLE_SOAK."""

import os


def seeds(quick, full):
    return range(full if os.environ.get("CREWTABLE_SOAK") else quick)


def cases(quick, more):
    """For parameters that a quick run does without."""
    return [*quick, *more][: len(seeds(len(quick), len(quick) + len(more)))]
