"""What the first release stored opens whole, and its commands keep working on it.

The data was written by that release: see tests/data/first-release/record.sh.
"""

import json
import re
import shutil
import time

import pytest
from support.sandbox import PROJECT, Wiki
from support.upkeep import agenda, clone, report_data

DATA = PROJECT / "tests/data/first-release"
[LOG] = DATA.glob("state/*/runs.jsonl")
# A later record of a run replaces an earlier one.
RECORDS = {run["id"]: run for run in map(json.loads, LOG.read_text().splitlines())}
PRUNE, LINT, UNDONE, UNDO, REJECTED, DROPPED, HELD = RECORDS
ONLY_STORED = {"version", "spends", "pages", "errors", "warnings", "tasks", "fingerprints", "wiki"}
STATUS_FIELDS = (
    "running pages errors warnings held last_run stale upkeep off stalls due profile branch "
    "maintainer model confined last_24_hours last_30_days"
)


@pytest.fixture
def wiki(box):
    repo = box.folder / "plant"
    box.call("git", "init", "-q", repo)
    wiki = Wiki(box, repo, repo / "docs")
    wiki.git("fast-import", "--quiet", stdin=(DATA / "history.txt").read_text())
    wiki.git("reset", "-q", "--hard")
    state = shutil.copytree(DATA / "state", repo / ".git/groom")
    # Demand fades with age, so its rows are dated today.
    for name in ("reads", "misses", "flags"):
        [ledger] = state.glob(f"*/{name}")
        ledger.write_text(re.sub(r"\b\d{10}\b", str(int(time.time())), ledger.read_text()))
    return wiki


def holds(shown, stored):
    """True when `shown` has all of `stored`, and perhaps more keys."""
    if isinstance(stored, dict):
        return all(key in shown and holds(shown[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(shown) == len(stored) and all(map(holds, shown, stored))
    return shown == stored


def test_the_log_shows_every_run_with_every_field(wiki):
    shown = {run["id"]: run for run in wiki.runs()}
    assert list(shown) == list(reversed(RECORDS))
    for name, record in RECORDS.items():
        fields = {key: record[key] for key in record.keys() - ONLY_STORED - {"milliseconds"}}
        assert holds(shown[name], fields), name


@pytest.mark.parametrize(
    ("run", "line"),
    [
        (LINT, "+It feeds [the boiler](boiler.md)."),
        (REJECTED, "+The boiler runs at 4.5 bar."),
        (HELD, "+The roof carries 40 panels."),
    ],
)
def test_each_kind_of_run_still_has_its_diff(wiki, run, line):
    assert line in wiki.groom("show", run).stdout


def test_status_and_validate_keep_their_fields(wiki):
    status = wiki.json("status")
    assert set(STATUS_FIELDS.split()) <= status.keys()
    assert holds(status, {"pages": 5, "errors": 0, "held": 1, "stalls": [], "branch": "main"})
    assert holds(wiki.json("validate"), {"ok": True, "pages": 5, "findings": []})


def test_the_flag_the_read_and_the_missed_search_are_remembered(wiki):
    assert [page["path"] for page in report_data(wiki)["pages"] if page["reads"]] == ["pump.md"]
    reasons = {item["kind"]: item["reason"] for item in agenda(wiki, "--offline")}
    assert "7 pm in summer" in reasons["flagged"]
    assert "chimney sweep" in reasons["missed"]
    assert "7 pm in summer" in wiki.groom("read", "gate").stdout


def test_the_reading_commands_answer(wiki):
    assert wiki.json("search", "cellar")["hits"][0]["path"] == "pump.md"
    assert "90 days" in wiki.groom("brief", "boiler service").stdout
    assert "3.5 bar" in wiki.groom("canary", "list").stdout


def test_the_held_change_can_be_accepted(wiki):
    assert [run["id"] for run in wiki.json("review")["runs"]] == [HELD]
    assert wiki.json("accept", HELD)["outcome"] == "committed"
    assert "carries" in wiki.read("roof.md")
    assert wiki.json("review")["runs"] == []


def test_the_held_change_can_be_dropped(wiki):
    assert wiki.json("drop", HELD)["standing"] == "dropped"
    assert "holds" in wiki.read("roof.md")


@pytest.mark.parametrize(
    ("command", "run"),
    [("sed -i s/closes/shuts/ gate.md", DROPPED), ("sed -i 's/40/**40**/' roof.md", UNDONE)],
)
def test_what_was_dropped_or_undone_is_not_made_again(wiki, command, run):
    again = wiki.run("tidy", command)
    assert again["outcome"] == "unchanged" and run in again["reason"]


def test_the_canary_still_guards_its_fact(wiki):
    run = wiki.run("tidy", "sed -i s/3.5/4.5/ boiler.md", status=1)
    assert "canary.lost" in [finding["rule"] for finding in run["findings"]]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_its_runs_can_be_undone(wiki, elsewhere):
    wiki = clone(wiki, "mate") if elsewhere else wiki
    for run in (UNDO, LINT, PRUNE):
        assert wiki.json("undo", run)["undoes"] == run
    assert "**40**" in wiki.read("roof.md") and "(Boiler.md)" in wiki.read("pump.md")
    assert wiki.read("boiler-copy.md") == wiki.read("boiler.md")


def test_a_run_that_recorded_no_lines_is_not_undone_after_an_amend(wiki):
    wiki.git("reset", "-q", "--hard", RECORDS[LINT]["commit"])
    wiki.write({"pump.md": wiki.read("pump.md") + "Seals are in drawer 9.\n"})
    wiki.git("commit", "-qa", "--amend", "--no-edit")
    assert "was rewritten" in clone(wiki, "mate").groom("undo", LINT, status=3).stderr
    wiki.groom("undo", LINT)
    assert "drawer 9" in wiki.read("pump.md") and "(Boiler.md)" in wiki.read("pump.md")


def test_a_read_starts_upkeep_without_a_new_init(wiki):
    wiki.git("mv", "docs/gate.md", "docs/entrance.md")
    wiki.commit()
    assert wiki.json("trigger", "--wait", env={"GROOM_BACKGROUND": "1"})["started"]
    assert "(entrance.md)" in wiki.read("index.md")
