"""A sweep repeats a check over many cases: all in `make test-long`, and some in `make test`."""

import os
import random

FULL = os.environ.get("GROOM_TEST_SWEEPS") == "full"


def count(short, full):
    return full if FULL else short


def sample(cases, one_in):
    """The first case, the last, and a seeded choice of those between, in their order."""
    cases = list(cases)
    if FULL or len(cases) <= 2:
        return cases
    between = range(1, len(cases) - 1)
    chosen = random.Random(0).sample(between, -(-len(between) // one_in))
    return [cases[index] for index in (0, *sorted(chosen), -1)]
