"""A kill or a failed call at each step of publishing, and of recovery."""

import json
import re
import shutil
import signal

import pytest
from support import sweeps
from support.faults import (
    BRANCH,
    MOVED,
    PAGES,
    RECORD,
    USER_STATUS,
    VISIBLE,
    Trial,
    git_locks,
    naming,
    pages_on_disk,
    status,
)


def kill_run(trial, at):
    assert trial.run(kill=at)[0].returncode == -signal.SIGKILL


def remove_locks(trial):
    for lock in git_locks(trial.wiki):
        lock.unlink()


def test_a_kill_at_any_call_leaves_the_wiki_wholly_old_or_wholly_new(box):
    trial = Trial(box)
    landed = []
    # A kill before a sync leaves what a kill before the next call leaves.
    points = trial.points("", names=("open", "write", "mkdir", "rmdir", *VISIBLE))
    for at, call in sweeps.sample(points, one_in=3):
        with naming(at, call):
            kill_run(trial, at)
            trial.recover()
            landed.append(trial.assert_whole())
            tip = (trial.wiki.repo / BRANCH).read_text() if landed[-1] else trial.checkpoint
            for log in ("logs/HEAD", "logs/refs/heads/main"):
                entries = (trial.wiki.repo / ".git" / log).read_text().splitlines()
                assert [entry.split()[1] for entry in entries[1:]] == [tip.strip()] * landed[-1]
    assert landed == sorted(landed) and len(set(landed)) == 2


@pytest.mark.parametrize("kind", ["fail", "full"])
def test_a_failed_call_is_reported_truly_and_loses_nothing(box, kind):
    trial = Trial(box)
    outcomes = set()
    if kind == "fail":
        points = sweeps.sample(trial.points(""), one_in=5)
    else:
        points = trial.points(RECORD, BRANCH, VISIBLE)
    for at, call in points:
        with naming(at, call):
            done, _ = trial.run(**{kind: at})
            outcome = json.loads(done.stdout)["outcome"]
            outcomes.add(outcome)
            if outcome != "committed":
                assert re.search("No space left on device|the disk is full", done.stdout)
                assert pages_on_disk(trial.wiki) == PAGES
                assert not git_locks(trial.wiki)
            if (trial.wiki.repo / RECORD).exists():
                trial.recover()
            assert trial.assert_whole() == (outcome == "committed")
    assert "committed" in outcomes and len(outcomes) > 1


@pytest.mark.parametrize("lacks", ["exchange", "exchange links"])
def test_kills_are_survived_on_file_systems_without_an_atomic_swap(box, lacks):
    trial = Trial(box, lacks)
    for at, call in trial.points(".git/groom/intent.d/ref", BRANCH, VISIBLE):
        with naming(at, call):
            kill_run(trial, at)
            trial.recover()
            assert not trial.assert_whole()
    trial.run()
    assert trial.assert_whole()


def test_the_next_consultation_recovers_whatever_the_debounce_says(box):
    trial = Trial(box)
    box.allow_launching()
    trial.model.groom("trigger")
    box.settle()
    kill_run(trial, trial.point("docs/valves.md"))
    assert len(git_locks(trial.wiki)) == 3
    trial.wiki.groom("search", "pump")
    box.settle()
    assert not trial.assert_whole()


CARRYING_ON = {
    "commits what is staged": "git commit -qm Mine",
    "commits tracked files": "git commit -qam Mine",
    "commits everything": "git add -A && git commit -qm Mine",
    "stages everything": "git add -A",
    "switches branch": "git switch -q other",
    "restores the wiki": "git restore --source=HEAD --staged --worktree docs",
}


@pytest.mark.parametrize("action", CARRYING_ON)
def test_the_user_may_remove_the_locks_and_carry_on(box, action):
    trial = Trial(box)
    points = trial.points("docs/machines/pumps.md", BRANCH + ".lock", VISIBLE)
    for at, call in sweeps.sample(points, one_in=2):
        with naming(at, call):
            kill_run(trial, at)
            remove_locks(trial)
            box.call("sh", "-c", CARRYING_ON[action], cwd=trial.wiki.repo)
            theirs = trial.wiki.head()
            trial.recover()
            trial.assert_tidy()
            assert pages_on_disk(trial.wiki) in (PAGES, MOVED)
            assert not [line for line in status(trial.wiki) if "docs/" in line]
            trial.wiki.git("merge-base", "--is-ancestor", theirs, "HEAD")
            assert trial.wiki.git("show", ":staged.txt") == "staged"


def test_an_edit_of_a_swapped_page_makes_recovery_finish_the_change(box):
    trial = Trial(box)
    kill_run(trial, trial.point("docs/valves.md"))
    edited = trial.wiki.read("index.md") + "\nAsk Ada first.\n"
    trial.wiki.write({"index.md": edited})
    trial.recover()
    trial.assert_tidy()
    assert pages_on_disk(trial.wiki) == MOVED | {"index.md": edited}
    assert status(trial.wiki) == sorted([*USER_STATUS, " M docs/index.md"])
    assert trial.wiki.runs()[0]["outcome"] == "committed"


def test_an_edit_of_the_old_page_survives_the_undoing(box):
    trial = Trial(box)
    kill_run(trial, trial.point("docs/valves.md"))
    edits = {name: PAGES[name] + "\nAsk Ada first.\n" for name in ("index.md", "valves.md")}
    trial.wiki.write(edits)
    trial.recover()
    trial.assert_tidy()
    assert pages_on_disk(trial.wiki) == PAGES | edits
    assert trial.wiki.head() == trial.checkpoint


def test_a_save_that_was_displaced_just_before_the_kill_is_put_back(box):
    trial = Trial(box)
    at = trial.point("docs/valves.md")
    save = "echo Saved. >> docs/valves.md"
    trial.run(pause=at, command=save, kill=at + 1)
    assert "Saved." not in trial.wiki.read("valves.md")
    trial.recover()
    trial.assert_tidy()
    assert pages_on_disk(trial.wiki) == PAGES | {"valves.md": PAGES["valves.md"] + "Saved.\n"}


def test_two_saves_that_cannot_both_be_in_the_page_are_both_kept(box):
    trial = Trial(box)
    at = trial.point("docs/valves.md")
    trial.run(pause=at, command="echo First. >> docs/valves.md", kill=at + 1)
    trial.wiki.write({"valves.md": PAGES["valves.md"] + "Second.\n"})
    trial.recover()
    assert trial.wiki.read("valves.md").endswith("Second.\n")
    assert trial.wiki.read("valves.md.groom-saved").endswith("First.\n")


def test_lines_appended_before_and_after_a_swap_both_end_in_the_page(box):
    trial = Trial(box)
    at = trial.point("docs/index.md")
    trial.run(pause=at, command="echo First. >> docs/index.md", kill=at + 1)
    trial.wiki.write({"index.md": MOVED["index.md"] + "Second.\n"})
    trial.recover()
    pages = pages_on_disk(trial.wiki)
    assert pages == PAGES | {"index.md": PAGES["index.md"] + "First.\nSecond.\n"}


def test_a_record_of_a_newer_release_is_left_for_it(box):
    wiki = box.wiki(PAGES)
    record = wiki.repo / RECORD
    record.write_bytes(b"groom intent 2\0main\0")
    assert "newer release" in wiki.run("lint")["summary"]
    assert record.exists()


def test_status_owns_up_to_the_locks_of_a_killed_publish(box):
    trial = Trial(box)
    kill_run(trial, trial.point(BRANCH))
    assert "a publish by groom" in trial.wiki.json("status")["stalls"][0]["reason"]


def test_recovery_leaves_a_lock_that_is_not_grooms(box):
    trial = Trial(box)
    kill_run(trial, trial.point("docs/valves.md"))
    theirs = trial.wiki.repo / ".git/index.lock"
    theirs.unlink()
    theirs.touch()
    assert "index.lock" in trial.recover()[0].stderr
    assert git_locks(trial.wiki) == [theirs]
    theirs.unlink()
    trial.recover()
    assert not trial.assert_whole()


@pytest.mark.parametrize("ending", ["undo", "finish"])
@pytest.mark.parametrize("kind", ["kill", "fail"])
def test_recovery_itself_survives_a_fault_at_any_call(box, kind, ending):
    trial = Trial(box)
    kill_run(trial, trial.point(BRANCH if ending == "undo" else "docs/valves.md"))
    remove_locks(trial)
    if ending == "finish":
        trial.wiki.git("commit", "-qm", "Mine", "docs/index.md")
    wreck = shutil.copytree(trial.wiki.repo, box.folder / "wreck")
    calls = trial.recover()[1]
    assert len(calls) > 20
    for at, call in sweeps.sample(enumerate(calls, 1), one_in=6):
        if kind == "kill" and call.startswith("fsync"):
            continue
        with naming(at, call):
            trial.reset(wreck)
            trial.recover(**{kind: at})
            trial.recover()
            assert trial.assert_whole() == (ending == "finish")
