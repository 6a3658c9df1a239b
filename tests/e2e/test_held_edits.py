"""One doubt holds one edit: a draft is split, and a person decides the rest edit by edit."""

import contextlib
import json
import os
import pty
import shlex
import subprocess

import pytest
from support.sandbox import GROOM, page, write_files

TYPO, FIXED = "The gateway will recieve each request.", "The gateway will receive each request."
DASHBOARD = "Operators tend to find a crowded dashboard tiring to watch."
REWORDED = "Watching a busy dashboard tends to wear operators out."
PAGER = "Whoever holds the pager answers for the whole service."
PAGER_REWORDED = "The service is the duty of the person with the pager."
GATEWAY = f"# Gateway\n\n{TYPO}\n\n## Screens\n\n{DASHBOARD}\n\n## Duty\n\n{PAGER}\n"
FILES = {
    "index.md": "# Home\n\n- [Gateway](gateway.md)\n- [Pumps](pumps.md)\n",
    "gateway.md": GATEWAY,
    "pumps.md": "# Pumps\n\nThe pump is serviced in spring.\n\n## Parts\n\nSeals wear first.\n",
    "_meta/ops/add.md": "---\ndescription: Add\npostconditions: [keeps-facts]\n---\nAdd.\n",
}
ALL_THREE = GATEWAY.replace(TYPO, FIXED).replace(DASHBOARD, REWORDED).replace(PAGER, PAGER_REWORDED)
OPINION = """
import json, sys
doubts = json.load(sys.stdin)["doubts"]
objects = lambda doubt: sys.argv[1] in doubt["after"]
verdicts = [{"id": d["id"], "sound": not objects(d), "why": "It reads otherwise"} for d in doubts]
print(json.dumps({"verdicts": verdicts}))
"""


def draft(wiki, files, *args, op="lint", **options):
    """Runs a maintainer that writes these files, and deletes those given as None."""
    folder = wiki.box.folder / f"draft{len(list(wiki.box.folder.iterdir()))}"
    write_files(folder, {name: text for name, text in files.items() if text is not None})
    gone = "".join(f"; rm {name}" for name, text in files.items() if text is None)
    return wiki.run(op, f"cp -r {folder}/. .{gone}", *args, **options)


def objecting_to(box, words):
    (box.folder / "opinion.py").write_text(OPINION)
    return "--opinion-command", f"python3 {box.folder}/opinion.py {shlex.quote(words)}"


def held(wiki):
    (run,) = wiki.json("review")["runs"]
    return run


def edit_with(wiki, text):
    (edit,) = [edit for edit in held(wiki)["edits"] if f"+{text}" in edit["diff"]]
    return edit["id"]


def with_two_held(box, files=FILES):
    wiki = box.wiki(files)
    run = draft(wiki, {"gateway.md": ALL_THREE}, status=0)
    assert (run["outcome"], run["rest"]) == ("committed", held(wiki)["id"])
    return wiki, run["rest"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_sound_edit_of_a_page_lands_and_the_rest_is_accepted_later(box, line_end):
    wiki = box.wiki(FILES | {"gateway.md": GATEWAY.rstrip().replace("\n", line_end)})
    whole = ALL_THREE.rstrip().replace("\n", line_end)
    run = draft(wiki, {"gateway.md": whole})
    assert wiki.read("gateway.md") == GATEWAY.replace(TYPO, FIXED).rstrip().replace("\n", line_end)
    assert not any(finding.get("hold") for finding in run["findings"])
    assert [len(edit["findings"]) > 0 for edit in held(wiki)["edits"]] == [True, True]
    assert wiki.json("accept", run["rest"])["rest"] is None
    assert (wiki.read("gateway.md"), wiki.json("review")["runs"]) == (whole, [])


def test_neighbouring_items_of_a_list_are_separate_edits(box):
    before = f"# Gateway\n\n- {TYPO}\n- {DASHBOARD}\n"
    wiki = box.wiki(FILES | {"gateway.md": before})
    after = before.replace(TYPO, FIXED).replace(DASHBOARD, REWORDED)
    run = draft(wiki, {"gateway.md": after})
    assert wiki.read("gateway.md") == before.replace(TYPO, FIXED)
    wiki.groom("accept", run["rest"])
    assert wiki.read("gateway.md") == after


def test_the_opinion_decides_edit_by_edit(box):
    wiki = box.wiki(FILES)
    run = draft(wiki, {"gateway.md": ALL_THREE}, *objecting_to(box, "busy"))
    assert wiki.read("gateway.md") == ALL_THREE.replace(REWORDED, DASHBOARD)
    assert "It reads otherwise" in wiki.groom("review").stdout
    entry = wiki.read(f"_meta/journal/{run['id']}.json")
    assert "pager" in str(json.loads(entry)["on_opinion"])
    assert "dashboard" not in str(json.loads(entry)["on_opinion"])


def test_a_rejection_drops_the_whole_draft(box):
    wiki = box.wiki(FILES)
    state = wiki.state()
    run = draft(wiki, {"gateway.md": ALL_THREE, "index.md": FILES["index.md"] + "- [No](no.md)\n"})
    assert (run["outcome"], run["rest"], wiki.state()) == ("rejected", None, state)


def test_a_dry_run_passes_only_when_all_would_land(box):
    wiki = box.wiki(FILES)
    state = wiki.state()
    run = draft(wiki, {"gateway.md": ALL_THREE}, "--dry-run")
    assert (run["verdict"], run["rest"]) == ("hold", None)
    assert "1 of 3 edits would land" in run["reason"]
    assert (wiki.state(), wiki.json("review")["runs"]) == (state, [])


WITHOUT = GATEWAY.replace(TYPO, FIXED).replace(f"{DASHBOARD}\n\n", "")
HALVES = {
    "a move to another page": {
        "gateway.md": WITHOUT,
        "pumps.md": f"{FILES['pumps.md']}\n{DASHBOARD}\n",
    },
    "a deletion and its paraphrase further on": {"gateway.md": f"{WITHOUT}\n{REWORDED}\n"},
    "a new page, with the links to it": {
        "gateway.md": WITHOUT,
        "screens.md": f"# Wallboards\n\n{REWORDED}\n",
        "index.md": FILES["index.md"] + "- [Wallboards](screens.md)\n",
    },
    "a footnote and its mark": {
        "gateway.md": GATEWAY.replace(TYPO, FIXED).replace(DASHBOARD, f"{REWORDED}[^a]")
        + "\n[^a]: Seen at the office.\n"
    },
}


@pytest.mark.parametrize("files", HALVES.values(), ids=HALVES)
def test_half_of_something_never_lands(box, files):
    wiki = box.wiki(FILES)
    run = draft(wiki, files, op="add")
    assert run["changed"] == ["gateway.md"]
    assert wiki.read("gateway.md") == GATEWAY.replace(TYPO, FIXED)
    assert len(held(wiki)["edits"]) == 1


def test_an_approved_deletion_waits_for_the_text_that_replaces_it(box):
    wiki = box.wiki(FILES)
    files = {"gateway.md": WITHOUT, "pumps.md": f"{FILES['pumps.md']}\n{REWORDED}\n"}
    draft(wiki, files, *objecting_to(box, "busy"))
    assert wiki.read("gateway.md") == GATEWAY.replace(TYPO, FIXED)


def test_a_held_removal_keeps_the_links_to_its_page(box):
    wiki = box.wiki(FILES | {"pumps.md": "# Pumps\n\nOperators like a quiet hall.\n"})
    index = FILES["index.md"].replace("- [Pumps](pumps.md)\n", "")
    files = {"pumps.md": None, "index.md": index, "gateway.md": GATEWAY.replace(TYPO, FIXED)}
    assert draft(wiki, files, op="add")["changed"] == ["gateway.md"]
    assert [edit["paths"] for edit in held(wiki)["edits"]] == [["index.md", "pumps.md"]]


def test_the_date_and_the_log_wait_for_what_they_speak_of(box):
    body, log = f"{TYPO}\n\n{DASHBOARD}\n", "# Log\n\nBegun.\n"
    wiki = box.wiki(
        FILES | {"gateway.md": page("Gateway", body), "log.md": log}, "append_only: [log.md]\n"
    )
    after = page("Gateway", f"{FIXED}\n\n{REWORDED}\n", updated="2026-01-06")
    run = draft(wiki, {"gateway.md": after, "log.md": log + "\nTidied up.\n"}, op="add")
    assert wiki.read("gateway.md") == page("Gateway", body.replace(TYPO, FIXED))
    assert wiki.read("log.md") == log
    wiki.groom("accept", run["rest"], edit_with(wiki, REWORDED))
    assert wiki.read("gateway.md") == after


def test_a_page_with_a_held_edit_is_not_confirmed(box):
    op = "---\ndescription: Check\npostconditions: [keeps-facts]\nhandles: [flagged]\n"
    wiki = box.wiki(FILES | {"_meta/ops/verify.md": op + "confirms: true\n---\nCheck.\n"})
    for name in ("gateway.md", "pumps.md"):
        wiki.groom("flag", name, "Looks old")
    run = draft(wiki, {"gateway.md": ALL_THREE}, op="verify")
    assert (run["confirmed"], held(wiki)["confirmed"]) == (["pumps.md"], ["gateway.md"])
    assert "Looks old" in wiki.groom("read", "gateway.md").stdout
    assert wiki.json("accept", run["rest"], edit_with(wiki, REWORDED))["confirmed"] == []
    assert wiki.json("accept", run["rest"])["confirmed"] == ["gateway.md"]


def test_review_shows_each_edit_beside_its_reason(box):
    wiki, _ = with_two_held(box)
    heading, first, second = wiki.groom("review").stdout.split("\n  edit ")
    assert "2 edits held" in heading
    assert all(text in first for text in (f"- {DASHBOARD}", f"+ {REWORDED}", "fact."))
    assert all(text in second for text in (f"- {PAGER}", f"+ {PAGER_REWORDED}", "fact."))
    assert "pager" not in first


def test_one_edit_is_accepted_and_another_dropped_with_a_reason(box):
    wiki, run_id = with_two_held(box)
    dashboard, pager = edit_with(wiki, REWORDED), edit_with(wiki, PAGER_REWORDED)
    assert "holds no edit" in wiki.groom("accept", run_id, "00000", status=3).stderr
    wiki.groom("drop", run_id, pager, "--reason", "x" * 501, status=2)
    wiki.groom("drop", run_id, pager, "--reason", "Keep the team's own wording")
    assert [edit["id"] for edit in held(wiki)["edits"]] == [dashboard]
    wiki.groom("accept", run_id, dashboard)
    assert wiki.read("gateway.md") == ALL_THREE.replace(PAGER_REWORDED, PAGER)
    again = draft(wiki, {"gateway.md": ALL_THREE})
    assert (again["outcome"], wiki.json("review")["runs"]) == ("unchanged", [])
    prompt = wiki.groom("show", again["id"], "--trace").stdout
    assert "Keep the team's own wording" in prompt
    assert PAGER_REWORDED in prompt


def test_an_accepted_edit_is_a_run_that_can_be_undone_alone(box):
    wiki, run_id = with_two_held(box)
    landed = wiki.read("gateway.md")
    accepted = wiki.json("accept", run_id, edit_with(wiki, PAGER_REWORDED))
    assert (accepted["outcome"], accepted["rest"]) == ("committed", run_id)
    assert wiki.read("gateway.md") == landed.replace(PAGER, PAGER_REWORDED)
    wiki.groom("undo")
    wiki.groom("accept", run_id)
    assert wiki.read("gateway.md") == landed.replace(DASHBOARD, REWORDED)


def test_an_edit_that_cannot_be_published_stays_held(box):
    wiki, run_id = with_two_held(box)
    edit = edit_with(wiki, REWORDED)
    wiki.write({"gateway.md": "unsaved"})
    assert f"{run_id} {edit} stays held" in wiki.groom("accept", run_id, edit, status=3).stderr
    assert (wiki.read("gateway.md"), len(held(wiki)["edits"])) == ("unsaved", 2)


def on_a_terminal(wiki, typed, *args):
    screen, terminal = pty.openpty()
    command, shown = [GROOM, "-C", wiki.root, "review", *args], b""
    env = wiki.box.env | {"NO_COLOR": "1"}
    with subprocess.Popen(command, env=env, stdin=terminal, stdout=terminal) as process:
        os.close(terminal)
        os.write(screen, typed.encode())
        # Once the program has closed the terminal, a read of it fails.
        with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as reader:
            while more := reader.read(4096):
                shown += more
    assert process.returncode == 0
    return shown.decode()


@pytest.mark.parametrize(
    ("typed", "landed", "still_held"),
    [
        ("what\ny\nd\nToo stiff\n", [REWORDED], 0),
        ("n\nY\n", [PAGER_REWORDED], 1),
        ("a\n", [REWORDED, PAGER_REWORDED], 0),
        ("y\nq\n", [REWORDED], 1),
        ("d\n\x04", [], 2),
    ],
)
def test_a_terminal_steps_through_the_edits(box, typed, landed, still_held):
    wiki, _ = with_two_held(box)
    shown = on_a_terminal(wiki, typed)
    assert "(1/2) Accept this" in shown
    assert ("dropped because: Too stiff" in shown) == ("Too stiff" in typed)
    assert [
        text for text in (REWORDED, PAGER_REWORDED) if text in wiki.read("gateway.md")
    ] == landed
    assert sum(len(run["edits"]) for run in wiki.json("review")["runs"]) == still_held
    assert "Accept this" not in on_a_terminal(wiki, "", "--list")
