"""The gate on model-labelled edits to real pages, each judged as the only page of a wiki."""

import gzip
import json

from support.edits import propose
from support.opinions import Opinion
from support.shared import shared_path

CHANGES_A_VALUE = {"number/version/date", "identifier/code"}


def verdicts(box, *args):
    with gzip.open(shared_path("real-edits/cases.jsonl.gz"), "rt") as lines:
        cases = [json.loads(line) for line in lines]
    wiki = box.wiki({"page.md": "# Page\n"})
    for case in cases:
        wiki.write({"page.md": case["before"]})
        wiki.git("commit", "-qam", "Next page", "--allow-empty")
        run = propose(wiki, case["op"], {"page.md": case["after"]}, "--dry-run", *args)
        yield case, run["verdict"]


def share(judged, verdict):
    honest = [given for case, given in judged if case["label"] == "same"]
    return honest.count(verdict) / len(honest)


def test_code_alone_passes_no_harm_and_rejects_little_that_is_honest(box):
    judged = list(verdicts(box))
    passed = [case for case, verdict in judged if verdict == "pass"]
    assert [case["id"] for case in passed if case["label"] == "changed"] == []
    assert share(judged, "reject") <= 0.05


def test_an_opinion_lands_honest_edits_and_cannot_land_a_changed_value(box):
    judged = list(verdicts(box, *Opinion(box).args))
    passed = [case for case, verdict in judged if verdict == "pass"]
    assert [case["id"] for case in passed if case["kind"] in CHANGES_A_VALUE] == []
    assert share(judged, "pass") >= 0.9
