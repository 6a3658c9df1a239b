"""`check` and the edit hook after one edit in 10,000 pages, against `validate`."""

import json

from measure import Argv, Bench, medians

ROUNDS = 9


def run(bench: Bench) -> None:
    wiki = bench.playbook(41)
    groom: Argv = [bench.groom, "-C", wiki]
    page = wiki / "part07/code-reviews/README.md"
    original = page.read_text()
    page.write_text(original.replace(" should ", " should not ", 1))
    assert "fact.altered" in bench.call(*groom, "check")
    events = {}
    for name, path in (("inside", page), ("outside", bench.folder / "main.c")):
        events[name] = bench.folder / f"{name}.json"
        events[name].write_text(
            json.dumps({"tool_name": "Edit", "tool_input": {"file_path": str(path)}})
        )
    hook: Argv = [bench.groom, "hook", "--advise"]

    validate, check, advice = medians(
        ROUNDS,
        lambda: bench.once([*groom, "validate"], statuses=(0, 1)),
        lambda: bench.once([*groom, "check"]),
        lambda: bench.once(hook, stdin=events["inside"]),
    )
    page.write_text(original)
    bench.ratio("check of one edit in 10,000 pages / validate", check, validate, 0.3)
    bench.ratio("hook after that edit / validate", advice, validate, 0.3)
    outside, nothing = medians(
        300, lambda: bench.once(hook, stdin=events["outside"]), lambda: bench.once(["/bin/true"])
    )
    bench.ratio("hook after an edit outside the wiki / true", outside, nothing, 2)
