"""`validate`, which has no cache, against lychee: on the playbook wiki and on 41 copies of it."""

from functools import partial

from measure import Bench, Sample, medians

FOUND_DEAD_LINKS = {"groom": (1,), "lychee": (2,)}


def validate(bench: Bench, copies: int) -> Sample:
    argv = ["groom", "-C", str(bench.playbook(copies)), "validate"]
    return bench.once(argv, statuses=FOUND_DEAD_LINKS["groom"])


def lychee(bench: Bench, copies: int) -> Sample:
    argv = ["lychee", "--offline", "--include-fragments", str(bench.playbook(copies))]
    return bench.once(argv, statuses=FOUND_DEAD_LINKS["lychee"])


def run(bench: Bench) -> None:
    ours, peer = medians(21, partial(validate, bench, 1), partial(lychee, bench, 1))
    bench.ratio("validate / lychee, 243 pages", ours, peer, 0.5)

    ours, peer = medians(5, partial(validate, bench, 41), partial(lychee, bench, 41))
    bench.ratio("validate / lychee, 9,963 pages", ours, peer, 0.5)
    peak = bench.weighed([bench.groom, "-C", bench.playbook(41), "validate"], statuses=(1,))
    bench.figure("validate, memory at 9,963 pages", peak.megabytes, 300, "MB")

    many, few = medians(9, partial(validate, bench, 40), partial(validate, bench, 4))
    bench.ratio("validate, 9,720 pages / 972 pages", many, few, 12)
